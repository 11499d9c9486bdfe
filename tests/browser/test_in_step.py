"""What a page shows belongs to what its controls ask."""

import json
from decimal import Decimal

import pytest

from tests.browser.support import (
    lit,
    open_row,
    paste,
    python_held_back,
    settle,
    slugs,
    without_python,
)
from view.catalogs import sample_router
from view.examples import STRATEGY_BLURBS, examples_of


def test_another_problem_shows_its_own_path_and_not_the_opened_entrys(demo):
    open_row(demo).get_by_label("Problem").fill("forecast error scoring")
    assert lit(settle(demo))[-1] == "ranked"
    assert "no field that shares" not in demo.locator(".answer").inner_text()
    assert demo.get_by_label("Entry").input_value() == ""
    demo.wait_for_url("**/*forecast+error+scoring*")
    assert "entry=" not in demo.url


def test_a_key_is_answered_wherever_it_is_typed(demo):
    box = demo.get_by_label("Problem")
    box.fill("cache forecast xx scoring")
    box.evaluate("(box) => box.setSelectionRange(15, 17)")
    box.press("e")
    shown = settle(demo).locator(".tokens").inner_text().split()[2:]
    assert shown == ["cache", "forecast", "e", "scoring"]


def test_an_entrys_path_names_the_entry(demo):
    demo.get_by_label("Problem").fill("cache stampede")
    demo.get_by_label("Entry").select_option("forecast-error-scoring")
    assert lit(settle(demo))[-1] == "dropped"
    assert "The path of Forecast Error Scoring" in demo.locator(".flow").inner_text()
    demo.get_by_role("button", name="Show the problem's path").press("Enter")
    assert lit(settle(demo))[-1] == "ranked"
    assert demo.locator(":focus").get_attribute("name") == "entry"


def test_filtered_out_names_the_filter_and_what_it_removed(demo):
    demo.get_by_role("link", name="filtered out").click()
    said = settle(demo).locator(".no-match").inner_text()
    assert "domain filter ('security')" in said
    assert "forecast-error-scoring" in said


def test_each_strategy_opens_on_an_example_of_its_own_catalog_and_keeps_the_limit(demo):
    demo.get_by_label("Limit").fill("2")
    for strategy in (*list(STRATEGY_BLURBS)[1:], "tiered"):
        settle(demo).get_by_role("radio", name=strategy).check()
        assert 1 <= len(slugs(settle(demo))) <= 2, strategy
        assert demo.get_by_label("Limit", exact=True).input_value() == "2"
        own = examples_of("tiered" if strategy == "weighted" else strategy)[0]
        assert demo.get_by_label("Problem").input_value() == own.state["problem"]


def test_a_typed_problem_goes_along_to_another_strategy(demo):
    demo.get_by_label("Problem").fill("refund a payment")
    settle(demo).get_by_role("radio", name="tree").check()
    assert slugs(settle(demo)) == [
        r.slug for r in sample_router("tree").route("refund a payment").rows
    ]


@pytest.mark.parametrize("strategy", ["scoped", "rules", "tree", "depth"])
def test_shown_parts_add_up_to_the_shown_total(demo, strategy):
    demo.get_by_role("radio", name=strategy).check()
    sums = []
    for example in examples_of(strategy):
        settle(demo).get_by_role("link", name=example.label, exact=True).click()
        for row in settle(demo).locator(".row").all():
            parts = map(Decimal, row.locator(".parts b").all_text_contents())
            sums.append((sum(parts), Decimal(row.locator(".score").text_content())))
    assert sums
    assert [pair for pair in sums if pair[0] != pair[1]] == []


def test_a_rows_detail_is_worked_out_when_it_is_opened_and_then_follows_the_problem(demo):
    demo.get_by_label("Problem").fill("rate limit")
    settle(demo).wait_for_timeout(500)
    assert demo.locator(".evidence, .tree, #record").count() == 0
    assert open_row(demo).locator(".evidence").count() == 1
    opened = demo.locator(f"[data-slug={slugs(demo)[0]}]")
    demo.get_by_label("Problem").fill("limit")
    settle(demo)
    assert {mark.lower() for mark in opened.locator("mark").all_inner_texts()} == {"limit"}


def test_the_bars_of_a_chart_share_one_scale(visitor):
    page = visitor.open("benchmarks.html")
    script = """(bars) => bars.map((bar) => [
        parseFloat(bar.closest("td").textContent.replaceAll(",", "")),
        bar.getBoundingClientRect().width])"""
    for chart in page.locator("table.chart").all():
        bars = chart.locator(".chart-bar").evaluate_all(script)
        most, longest = max(bars)
        to_scale = [max(2, longest * value / most) for value, _ in bars]
        assert [width for _, width in bars] == pytest.approx(to_scale, abs=1)
    assert page.locator("table.chart:has(tr td:has(.chart-bar) ~ td .chart-bar)").count()


def assert_no_answer(page):
    page.get_by_text("Loading Python").wait_for()
    assert slugs(page) == lit(page) == []
    assert page.locator("[data-slot=count]").inner_text() == ""


def test_a_shared_link_shows_no_other_answer_while_python_loads(visitor):
    page = visitor.page
    with python_held_back(visitor):
        page.goto(visitor.address + "index.html#v=1&strategy=tiered&problem=cache+stampede")
        assert_no_answer(page)
        assert page.get_by_label("Problem").input_value() == "cache stampede"
        assert "providers" not in page.locator("#demo .problem, .lesson").first.inner_text()
    assert slugs(settle(page))[0] == "cache-stampede-control"


@pytest.mark.parametrize("path", ["index.html", "playground.html"])
def test_a_row_opens_before_python_is_ready(visitor, path):
    page = without_python(visitor)
    page.goto(visitor.address + path)
    page.locator("[data-initial][data-settled]").wait_for()
    rows, stages = slugs(page), lit(page)
    page.locator(".row > details > summary").nth(0).click()
    page.wait_for_url(f"**/*entry={rows[0]}*")
    assert (slugs(page), lit(page)) == (rows, stages)
    assert page.locator(".row [open] .evidence").is_visible()
    assert page.locator("#editing textarea").count() == 0

    page.get_by_label("Problem").fill("another problem")
    assert_no_answer(page)


def test_a_reloaded_playground_shows_nothing_of_the_sample_while_python_loads(visitor):
    page = visitor.open("playground.html")
    paste(page, json.dumps({"entries": [{"slug": "kettle", "description": "Boil water."}]}))
    page.get_by_label("Problem").fill("boil")
    page.wait_for_url("**/*problem=boil*")
    with python_held_back(visitor):
        page.reload()
        page.locator("#catalog-name", has_text="pasted.json").wait_for()
        assert_no_answer(page)
        shown = page.locator("#workbench").inner_text()
        assert [word for word in ("entries", "Lint", "flaky") if word in shown] == []
    assert slugs(settle(page)) == ["kettle"]


def test_the_samples_editor_waits_for_python(visitor):
    page = visitor.page
    with python_held_back(visitor):
        page.goto(visitor.address + "playground.html")
        assert page.get_by_label("Description").is_disabled()
    assert settle(page).get_by_label("Description").is_enabled()


@pytest.mark.parametrize(
    ("link", "first"),
    [
        ("compare.html#v=1&problem=cache+stampede", "cache-stampede-control"),
        ("playground.html#v=1&strategy=tiered&problem=pdf&limit=6&entry=pdf-forms", "pdf-forms"),
    ],
)
def test_a_link_made_by_the_first_release_opens(visitor, link, first):
    assert slugs(visitor.open(link))[0] == first
