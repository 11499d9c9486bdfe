import pytest

from tests.browser.support import attributes, lit, settle, slugs


@pytest.fixture(scope="module")
def page(regular):
    return regular.open("scoped.html")


def test_the_funnel_narrows_as_the_scope_changes(page):
    figure = page.locator("[data-figure=scoped_funnel]")

    def counts_after_choosing(label, value):
        figure.get_by_label(label).select_option(value)
        settle(page)
        counts = list(map(int, attributes(figure, "[data-level]", "data-count")))
        assert figure.locator(".cards i:not(.gone)").count() == sum(counts)
        return counts

    assert counts_after_choosing("Asset", "orders-ora-01") == [32, 30, 25, 23, 18, 18, 15, 2]
    assert slugs(figure) == ["orders-undo-retention", "oracle-undo-sizing"]
    assert counts_after_choosing("Asset", "") == [32, 30, 21, 19, 14, 14, 11, 1]
    assert counts_after_choosing("Database", "mysql") == [32, 30, 21, 19, 10, 10, 7, 1]
    assert slugs(figure) == ["mysql-purge-lag"]
    assert counts_after_choosing("Profile", "oltp") == [32, 30, 21, 19, 10, 9, 6, 1]

    counts_after_choosing("Asset", "events-pg-01")
    assert figure.get_by_label("Database").input_value() == "postgresql"

    figure.get_by_role("button", name="a new host").click()
    settle(page)
    assert slugs(figure) == []
    assert figure.locator("[data-always]").count() == 3
    assert figure.get_by_text("Diagnose first").count() == 1


def test_the_funnel_says_when_it_has_cut_rows(page):
    figure = page.locator("[data-figure=scoped_funnel]")
    figure.get_by_role("button", name="this host").click()
    figure.get_by_label("Problem").fill("ORA-01555 ORA-00257 ORA-01653 ORA-12514 PLS-00302")
    settle(page)
    found, shown = map(int, attributes(figure, "[data-level]", "data-count")[-2:])
    assert found > shown == len(slugs(figure))
    assert "Cut to the best 5" in figure.inner_text()


@pytest.mark.parametrize(
    ("preset", "searches"),
    [
        ("phase one is enough", ["phase_one"]),
        ("a correction leads", ["phase_one", "phase_two"]),
        ("a typo", ["phase_one", "phase_two", "trigram"]),
    ],
)
def test_the_flowchart_lights_only_the_searches_that_ran(page, preset, searches):
    figure = page.locator("[data-figure=scoped_flow]")
    figure.get_by_role("button", name=preset).click()
    settle(page)
    stages = lit(figure)
    assert stages[stages.index("empty") + 1 : stages.index("evidence")] == searches


def test_the_rank_follows_the_cards_words(page):
    figure = page.locator("[data-figure=scoped_rank]")
    figure.get_by_label("Problem").fill("reused")
    settle(page)
    assert "rank 0.243" in figure.inner_text()
    figure.get_by_role("button", name="too thin").click()
    settle(page)
    assert "it is dropped" in figure.inner_text()
