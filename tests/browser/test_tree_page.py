from tests.browser.support import settle, slugs


def lit_branches(figure, state):
    return [pill.get_attribute("data-branch") for pill in figure.locator(f".pill.{state}").all()]


def test_narrowing_the_beam_changes_the_work_and_not_the_cards(regular):
    page = regular.revisit("tree.html")
    figure = page.locator("[data-figure=tree_beam]")
    cards, beam = slugs(figure), lit_branches(figure, "beam")
    assert cards[0] == "billing.refund_payment"
    assert figure.locator(".tools i").count() == 150
    assert lit_branches(figure, "pruned")

    figure.get_by_label("Beam width").fill("1")
    settle(page)
    assert lit_branches(figure, "beam") == ["root/billing", "root/billing/payments"] != beam
    assert "root/data" in lit_branches(figure, "reopened")
    assert slugs(figure) == cards

    figure.get_by_role("button", name="gibberish").click()
    settle(page)
    assert figure.locator(".pill:not(.silent), .tools .card").count() == 0


def test_cards_cost_less_than_schemas(regular):
    page = regular.revisit("tree.html")
    figure = page.locator("[data-figure=tree_cards]")

    def costs():
        return [int(bar.get_attribute("data-tokens")) for bar in figure.locator(".costs li").all()]

    before = costs()
    assert before == sorted(before, reverse=True)
    figure.get_by_label("Cards").fill("2")
    settle(page)
    assert costs()[0] == before[0]
    assert costs()[-1] < before[-1]
