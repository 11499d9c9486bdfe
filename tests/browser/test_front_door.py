"""The site as a visitor meets it: from its bare address, by links, with whatever is stored."""

import json

import pytest

from tests.browser.support import Visitor, paste, press, served, settle, slugs, without_python

OWN_NAME = "knowledge-router /sub-path/"
WRONG_SHAPES = [
    *("{", "null", "7", '"text"', "{}", "[1]", "[null]", '[["pasted.json", {}], [1, "a"]]'),
    '{"left": 1, "last": 2}',
    '{"left": "HERE", "last": "https://example.org/"}',
    # What 0.2.0 left under the drafts' name, on leaving the front page.
    '{"replaced": [], "left": "HERE", "last": "HERE"}',
]
KEEP = """(value) => {
    const names = ["", "address "].flatMap((kind) =>
        [location.pathname, "/sub-path/"].map((path) => `knowledge-router ${kind}${path}`));
    const keep = () => names.forEach((name) => sessionStorage.setItem(name, value));
    addEventListener("pagehide", keep);
}"""
STORE = """([name, records]) => new Promise((done) => {
    indexedDB.open(name).onsuccess = ({ target }) => {
        const writing = target.result.transaction("playground", "readwrite");
        for (const [key, value] of Object.entries(records))
            writing.objectStore("playground").put(value, key);
        writing.oncomplete = () => done();
    };
})"""


@pytest.mark.parametrize("at_root", [True, False], ids=["at the root", "under a sub-path"])
def test_links_lead_from_the_bare_address_to_pages_that_work(browser, built, at_root):
    with served(built, at_root=at_root) as address:
        visitor = Visitor(browser, address)
        page = visitor.open("")
        page.get_by_label("Problem").fill("cache stampede")
        assert slugs(settle(page))[0] == "cache-stampede-control"
        for link, url in (("Playground", "playground.html"), ("Tiered", "tiered.html")):
            page.get_by_role("link", name=link, exact=True).first.click()
            page.wait_for_url(address + url)
            assert slugs(settle(page))
        page.evaluate("setTimeout(() => history.go(-2))")
        page.wait_for_url(f"{address}#*")
        assert slugs(settle(page))[0] == "cache-stampede-control"
        visitor.leave()


def test_an_uncaught_error_in_any_tab_fails_the_visit(browser, site):
    visitor = Visitor(browser, site)
    second = visitor.context.new_page()
    with visitor.context.expect_event("weberror"):
        second.evaluate("setTimeout(() => { throw new Error('on purpose') })")
    with pytest.raises(AssertionError, match="on purpose"):
        visitor.leave()


def assert_scripts_run(page):
    page.locator("[data-initial][data-settled]").wait_for()
    page.get_by_label("Problem").fill("kettle")
    page.wait_for_url("**/*problem=kettle*")


@pytest.mark.parametrize("path", ["", "playground.html"])
def test_a_tabs_value_of_the_wrong_shape_stops_no_page(visitor, path):
    page = without_python(visitor)
    page.goto(visitor.address + path)
    for value in WRONG_SHAPES:
        page.evaluate(KEEP, value.replace("HERE", page.url))
        page.reload()
        assert visitor.uncaught == [], value
        assert_scripts_run(page)
        assert not path or page.locator("#pasted").input_value() == ""


def test_drafts_that_the_last_release_kept_are_still_there(visitor):
    page = without_python(visitor)
    page.goto(visitor.address + "playground.html")
    kept = [["pasted.json", "[unfinished"], ["entry sample flaky-test-triage", "{unapplied"]]
    page.evaluate(KEEP, json.dumps(kept))
    page.reload()
    assert page.locator("#pasted").input_value() == "[unfinished"
    assert_scripts_run(page)
    page.go_back()
    page.locator("#workbench.has-draft").wait_for()
    assert page.locator("#edit-json").input_value() == "{unapplied"


def test_saved_work_of_the_wrong_shape_stops_nothing(visitor):
    page = visitor.page
    page.goto(visitor.address + "playground.html")
    page.locator("#workbench[data-settled]").wait_for()
    catalog = {"version": 1, "key": "k", "name": "old", "size": 1, "strategy": "tiered"}
    edits = {"version": 1, "key": "k", "entries": 7}
    page.evaluate(STORE, [OWN_NAME, {"catalog": catalog | {"stored": "{"}, "edits": edits}])
    page.reload()
    assert "cannot be read" in settle(page).locator("[data-slot=results]").inner_text()
    assert slugs(press(page, "Forget this catalog"))

    page.evaluate(STORE, [OWN_NAME, {"catalog": catalog, "edits": "text"}])
    page.get_by_label("Description").fill("Boil water.")
    assert settle(page).locator("#edit-count").inner_text() == ", 1 edited"
    page.on("dialog", lambda dialog: dialog.accept())
    paste(page, json.dumps({"entries": [{"slug": "kettle"}]}))
    assert page.locator("#refusal").is_hidden()
