"""Every fixture, asked through the demo's own controls, gives what CPython gives."""

import os
from decimal import Decimal
from pathlib import Path

import pytest

from builder import ROOT
from router.fixtures import fixture_files, route_fixture
from tests.browser.support import lit, record, settle
from view.fixtures import demo_state

CASES = {
    Path(file).relative_to(ROOT / "fixtures").as_posix(): (case, os.path.dirname(file))
    for file, case in fixture_files(ROOT / "fixtures")
}
ROWS = """(rows) => rows.map((row) => ({
    slug: row.dataset.slug,
    score: Number(row.dataset.score),
    total: row.querySelector(".score").textContent,
    numbers: [...row.querySelectorAll(".parts b")].map((number) => number.textContent),
    bars: [...row.querySelectorAll("[data-tier]")].map(
        (part) => [part.dataset.tier, parseFloat(part.style.width)]),
}))"""


@pytest.fixture(scope="module")
def demo(regular):
    return regular.open("index.html")


def ask(page, state):
    # Choosing a catalog clears every option and setting.
    page.get_by_label("Catalog", exact=True).select_option(state.pop("catalog"))
    page.get_by_role("radio", name=state.pop("strategy"), exact=True).check()
    page.get_by_label("Problem").fill(state.pop("problem"))
    settle(page)
    for name, value in state.items():
        control = page.locator(f'#demo [name="{name}"]')
        if not control.is_visible():
            page.get_by_text("More options").click()
        kind = control.evaluate("(control) => control.type")
        if kind == "checkbox":
            control.set_checked(value == "true")
        elif kind == "select-one":
            control.select_option(value)
        else:
            control.fill(value)
    settle(page)


@pytest.mark.parametrize("name", CASES)
def test_the_demo_shows_what_cpython_answers(demo, name):
    ask(demo, demo_state(name))
    result = route_fixture(*CASES[name])

    assert record(demo) == result.to_dict()
    shown = demo.locator("[data-slug]").evaluate_all(ROWS)
    assert [(r["slug"], r["score"]) for r in shown] == [(r.slug, r.score) for r in result.rows]
    longest = max((sum(map(abs, row.match_breakdown.values())) for row in result.rows), default=0)
    for drawn, row in zip(shown, result.rows, strict=True):
        parts = {tier: points for tier, points in row.match_breakdown.items() if points}
        numbers = [Decimal(number) for number in drawn["numbers"]]
        assert list(map(float, numbers)) == pytest.approx(list(parts.values()), abs=0.001)
        assert sum(numbers) == Decimal(drawn["total"])
        widths = {tier: 100 * abs(points) / longest for tier, points in parts.items()}
        assert dict(drawn["bars"]) == pytest.approx(widths, abs=0.06)
    assert lit(demo) == list(dict.fromkeys(step.stage for step in result.trace))


def test_the_fixtures_page_runs_them_all(visitor):
    page = visitor.open("fixtures.html")
    tally = page.get_by_text("fixtures pass in your browser").inner_text()
    assert tally.startswith(f"{len(CASES)} of {len(CASES)} ")
    assert page.locator("[data-verdict=pass]").count() == len(CASES)

    page.get_by_role("link", name="domain_filter_no_match").click()
    page.wait_for_url("**/index.html#*")
    assert settle(page).get_by_label("Domain").input_value() == "agent-runtime"
    assert page.locator(".no-match").is_visible()
