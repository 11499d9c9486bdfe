from tests.browser.support import lit, settle, slugs


def test_the_signals_stack_up_against_the_threshold(regular):
    page = regular.revisit("depth.html")
    figure = page.locator("[data-figure=depth_gate]")
    points = [line.get_attribute("data-points") for line in figure.locator(".stack li").all()]
    assert points == ["20", "25", "20", "10", "5", "80"]
    assert figure.locator("[data-gate=deep]").count() == 1

    figure.get_by_label("Threshold").fill("85")
    settle(page)
    assert figure.locator("[data-gate=fast]").count() == 1


def test_the_timeline_shows_kept_chunks_and_the_bridge(regular):
    page = regular.revisit("depth.html")
    figure = page.locator("[data-figure=depth_timeline]")
    assert figure.locator(".chunks .kept i").count() == 5 * 5
    assert figure.locator("[data-slug=implant-attribution] .bridge").count() == 1

    figure.get_by_role("button", name="an outage").click()
    figure.get_by_label("Rows").fill("3")
    settle(page)
    lanes = [lane.get_attribute("data-slug") for lane in figure.locator(".lanes li").all()]
    assert lanes == ["pool-size-change", "lock-queue", "checkout-outage"]
    assert figure.locator(".chains path").count() == 2


def test_the_timeline_takes_the_real_path_unless_it_is_forced(regular):
    page = regular.revisit("depth.html")
    figure = page.locator("[data-figure=depth_timeline]")
    assert figure.get_by_text("rescued", exact=True).count() > 0

    figure.get_by_role("button", name="a look-up").click()
    settle(page)
    assert figure.locator("[data-depth=fast]").count() == 1
    assert figure.locator(".timeline").count() == 0

    figure.get_by_label("Force deep").check()
    settle(page)
    assert "Forced deep" in figure.locator("[data-depth=deep]").inner_text()
    assert figure.locator(".timeline").count() == 1


def test_the_flowchart_lights_each_way_through(regular):
    page = regular.revisit("depth.html")
    figure = page.locator("[data-figure=depth_flow]")
    ways = {"fast": {"fast"}, "deep": {"chunks"}, "upgraded": {"fast", "chunks"}}
    for preset, stages in ways.items():
        figure.get_by_role("button", name=preset).click()
        settle(page)
        assert {"fast", "chunks"} & set(lit(figure)) == stages
        assert slugs(figure)
