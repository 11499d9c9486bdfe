"""Every fixture, asked through the demo's own controls, gives what CPython gives."""

import pytest

from tests.browser.fixture_answers import CASES, READ_ANSWER, assert_answers_as_cpython
from tests.browser.support import record, settle
from view.fixtures import demo_state


@pytest.fixture(scope="module")
def demo(regular):
    return regular.revisit("index.html")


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
    record(demo)
    assert_answers_as_cpython(name, demo.evaluate(READ_ANSWER))


def test_the_fixtures_page_runs_them_all(visitor):
    page = visitor.open("fixtures.html")
    tally = page.get_by_text("fixtures pass in your browser").inner_text()
    assert tally.startswith(f"{len(CASES)} of {len(CASES)} ")
    assert page.locator("[data-verdict=pass]").count() == len(CASES)

    again = page.get_by_role("button", name="Run again")
    again.press("Enter")
    page.get_by_text("Running…").wait_for()
    assert again.is_disabled()
    assert page.locator(":focus").all_inner_texts() == ["Run again"]

    page.get_by_role("link", name="domain_filter_no_match").click()
    page.wait_for_url("**/index.html#*")
    assert settle(page).get_by_label("Domain").input_value() == "agent-runtime"
    assert page.locator(".no-match").is_visible()
