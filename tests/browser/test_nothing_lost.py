"""What a visitor has typed, pasted or edited is still there afterwards."""

import json

import pytest

from tests.browser.support import (
    LINK_LAG_MS,
    paste,
    press,
    reload,
    settle,
    slugs,
    travel,
    write_skill,
)

PASTED = json.dumps(
    {"entries": [{"slug": "kettle", "description": "Boil water."}, {"slug": "oven"}]}
)


def test_back_undoes_an_example(visitor):
    page = visitor.open("index.html")
    page.get_by_label("Problem").fill("cache stampede")
    page.get_by_role("link", name="an exact match").click()
    assert slugs(settle(page))[0] == "forecast-error-scoring"
    assert travel(page).get_by_label("Problem").input_value() == "cache stampede"
    assert slugs(page)[0] == "cache-stampede-control"
    assert slugs(travel(page, 1))[0] == "forecast-error-scoring"


def test_back_returns_to_each_problem_that_was_entered(visitor):
    page = visitor.open("index.html")
    box = page.get_by_label("Problem")
    first = box.input_value()
    for problem in ("cache stampede", "slow query"):
        box.select_text()
        box.press_sequentially(problem)
        box.press("Enter")
    assert travel(page).get_by_label("Problem").input_value() == "cache stampede"
    assert slugs(page)[0] == "cache-stampede-control"
    assert travel(page).get_by_label("Problem").input_value() == first
    assert travel(page, 2).get_by_label("Problem").input_value() == "slow query"


def test_typing_changes_the_address_only_in_a_gap_and_a_sudden_reload_loses_no_key(visitor):
    page = visitor.open("index.html#problem=")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.get_by_label("Problem").press_sequentially("cache")
    assert "cache" not in page.url
    page.clock.run_for(LINK_LAG_MS)
    page.wait_for_url("**/*problem=cache")
    page.keyboard.type(" stampede")
    assert reload(page).get_by_label("Problem").input_value() == "cache stampede"


def test_a_slow_reload_loses_no_key_that_reached_the_address_after_it_began(visitor):
    page = visitor.open("index.html#problem=cache")

    def answer_late(route):
        page.wait_for_timeout(3 * LINK_LAG_MS)
        route.continue_()

    page.route("**/index.html", answer_late)
    page.get_by_label("Problem").press("Control+End")
    page.keyboard.type(" stampede")
    assert reload(page).get_by_label("Problem").input_value() == "cache stampede"


def test_the_skip_link_keeps_the_state_in_the_address(visitor):
    page = visitor.open("index.html#v=1&problem=cache+stampede")
    page.get_by_role("link", name="Skip to the content").press("Enter")
    assert reload(page).get_by_label("Problem").input_value() == "cache stampede"


def test_figures_keep_their_inputs_through_a_reload_and_back(visitor):
    page = visitor.open("tiered.html")
    typed = {"tiered_weights": "cache stampede", "tiered_no_match": "slow query"}
    figures = {name: page.locator(f"[data-figure={name}]") for name in typed}
    for name, figure in figures.items():
        figure.get_by_label("Problem").fill(typed[name])

    def assert_kept():
        assert {n: f.get_by_label("Problem").input_value() for n, f in figures.items()} == typed
        assert slugs(figures["tiered_weights"])[0] == "cache-stampede-control"

    reload(page)
    assert_kept()
    page.get_by_role("link", name="Install", exact=True).click()
    page.wait_for_url("**/getting-started.html")
    page.go_back()
    settle(page)
    assert_kept()


@pytest.fixture
def page(visitor):
    return paste(visitor.open("playground.html"), PASTED)


def describe(page, slug, text):
    page.get_by_label("Entry", exact=True).select_option(slug)
    settle(page).get_by_label("Description").fill(text)
    settle(page)


def test_two_tabs_keep_each_others_edits(visitor, page):
    second = visitor.context.new_page()
    second.goto(visitor.address + "playground.html")
    settle(second)
    describe(page, "kettle", "Brew tea.")
    describe(second, "oven", "Bake scones.")
    second.get_by_label("Problem").fill("tea scones")
    assert sorted(slugs(reload(second))) == ["kettle", "oven"]
    page.get_by_label("Problem").fill("tea scones")
    assert sorted(slugs(settle(page))) == ["kettle", "oven"]


def test_a_folder_replaces_a_pasted_catalog_only_when_the_visitor_agrees(page, tmp_path):
    write_skill(tmp_path / "skills", "bread", "Bake a loaf.")
    for agrees, name in ((False, "pasted.json"), (True, "skills")):
        page.once("dialog", lambda dialog, yes=agrees: dialog.accept() if yes else dialog.dismiss())
        with page.expect_event("dialog"):
            page.locator("#folder").set_input_files(tmp_path / "skills")
        assert settle(page).locator("#catalog-name").inner_text() == name


def test_a_json_draft_outlasts_other_controls_and_a_reload(page):
    draft = '{"slug": "kettle", "description": "Brew tea'
    page.get_by_label("Entry", exact=True).select_option("kettle")
    settle(page).get_by_text("Every field").click()
    box = page.get_by_label("The entry as JSON")
    box.fill(draft)
    page.get_by_label("Problem").fill("tea")
    page.get_by_label("Tags").fill("kitchen")
    settle(page)
    assert box.input_value() == draft
    for slug in ("oven", "kettle"):
        page.get_by_label("Entry", exact=True).select_option(slug)
        settle(page)
        assert (box.input_value() == draft) == (slug == "kettle")

    reload(page).get_by_text("Every field").click()
    assert box.input_value() == draft
    box.fill(draft + '."}')
    assert slugs(press(page, "Apply JSON")) == ["kettle"]


def forget(page, agrees):
    page.once("dialog", lambda dialog: dialog.accept() if agrees else dialog.dismiss())
    press(page, "Forget this catalog")
    return page.locator("#catalog-name").inner_text()


def test_forget_asks_first_and_takes_only_the_text_that_was_loaded(page):
    assert forget(page, agrees=False) == "pasted.json"
    assert forget(page, agrees=True) == "Sample files"
    assert page.locator("#pasted").input_value() == ""
    assert reload(page).locator("#pasted").input_value() == ""

    press(paste(page, PASTED), "Paste JSON").locator("#pasted").fill("[never loaded")
    assert forget(page, agrees=True) == "Sample files"
    assert page.locator("#pasted").input_value() == "[never loaded"


def test_another_tabs_load_or_forget_leaves_this_tabs_unapplied_text(visitor, page):
    def write_json(slug, text):
        page.get_by_label("Entry", exact=True).select_option(slug)
        settle(page).get_by_text("Every field").click()
        page.get_by_label("The entry as JSON").fill(text)

    def orphans():
        return page.locator("#orphans textarea").all_text_contents()

    write_json("kettle", "{for the kettle")
    press(page, "Paste JSON").locator("#pasted").fill("[never loaded")
    second = visitor.context.new_page()
    second.goto(visitor.address + "playground.html")
    forget(settle(second), agrees=True)
    page.locator("#catalog-name", has_text="Sample files").wait_for()
    assert orphans() == ["{for the kettle"]

    write_json("pdf-forms", "{for the forms")
    paste(second, PASTED)
    page.locator("#catalog-name", has_text="pasted.json").wait_for()
    second.close()
    reload(page)
    assert orphans() == ["{for the kettle", "{for the forms"]
    assert page.locator("#pasted").input_value() == "[never loaded"
    press(page, "Discard this text")
    assert orphans() == ["{for the forms"]


def test_words_that_python_had_yet_to_read_outlast_a_reload(page):
    page.get_by_label("Problem").fill("tea")
    page.get_by_label("Entry", exact=True).select_option("kettle")
    settle(page).evaluate("() => void (Worker.prototype.postMessage = () => {})")
    page.get_by_label("Description").fill("Brew tea.")
    assert reload(page).get_by_label("Description").input_value() == "Brew tea."
    assert slugs(page) == ["kettle"]
    assert press(page, "Undo").get_by_label("Description").input_value() == "Boil water."
