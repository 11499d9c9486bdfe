"""A new visitor can see what there is, search it, and take it home."""

import json
import subprocess
import sys

import pytest

from builder import ROOT
from builder.manual import all_pages
from router import __version__
from tests.browser.support import (
    Visitor,
    assert_accessible,
    attributes,
    press,
    settle,
    slugs,
    without_python,
)
from view.catalogs import sample_router


@pytest.fixture
def on_a_phone(browser, site):
    visitor = Visitor(browser, site, viewport={"width": 390, "height": 750}, has_touch=True)
    yield visitor
    visitor.leave()


def test_the_sample_can_be_read_before_typing_and_an_entry_tried(demo):
    catalog = sample_router("tiered").catalog
    demo.get_by_text(f"See the {len(catalog)} entries").click()
    listed = settle(demo).locator(".holdings li button").all_inner_texts()
    assert sorted(listed) == sorted(entry.name for entry in catalog)
    assert_accessible(demo)
    demo.get_by_role("button", name=catalog.get("circuit-breaker").name).click()
    assert slugs(settle(demo))[0] == "circuit-breaker"


def test_an_entry_brings_its_scope_and_an_asset_its_database(demo):
    demo.get_by_role("radio", name="scoped").check()
    settle(demo).locator(".holdings summary").click()
    name = sample_router("scoped").catalog.get("events-replica-conflict").name
    settle(demo).locator(".holdings").get_by_role("button", name=name).click()
    assert slugs(settle(demo))[0] == "events-replica-conflict"
    demo.get_by_label("asset_id").fill("shop-mysql-01")
    assert settle(demo).get_by_label("db_type").input_value() == "mysql"


def test_a_paraphrase_that_tiered_misses_leads_to_weighted(demo):
    demo.get_by_label("Problem").fill("my database is sluggish")
    assert slugs(press(settle(demo), "Try weighted"))[0] == "slow-query-plans"
    assert demo.get_by_role("radio", name="weighted").is_checked()
    assert demo.get_by_text("Try weighted").count() == 0


def test_the_install_command_is_above_the_rows_and_installs_this_source(demo, tmp_path):
    command = demo.locator("#install-command")
    assert command.bounding_box()["y"] < demo.get_by_label("Problem").bounding_box()["y"]
    pip, *arguments = command.text_content().split()
    options = ["--no-index", "--isolated", "--no-cache-dir", "--no-compile", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", pip, *arguments, *options], check=True)
    assert list(tmp_path.glob(f"knowledge_router-{__version__}.dist-info"))
    assert (tmp_path / "router/__init__.py").read_bytes() == (
        ROOT / "router/__init__.py"
    ).read_bytes()
    route = [sys.executable, "-S", "-m", "router", "route", "cache stampede", "--json"]
    done = subprocess.check_output([*route, "--strategy", "weighted"], cwd=tmp_path)
    assert json.loads(done)["rows"][0]["slug"] == "cache-stampede-control"


def test_the_front_page_leads_to_the_repository_and_to_the_agents_page(demo):
    assert attributes(demo, ".masthead a:text-is('Source')", "href") == ["https://example.org/kr"]
    assert "agent.html" in attributes(demo, ".get a", "href")


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_the_tour_is_linked_from_the_first_screen(browser, site, size):
    width, height = size
    visitor = Visitor(browser, site, viewport={"width": width, "height": height})
    page = without_python(visitor)
    page.goto(site)
    link = page.locator("main").get_by_role("link", name="Build a router in seven steps").first
    assert link.bounding_box()["y"] < height / 2
    link.click()
    page.wait_for_url("**/tour.html")
    visitor.leave()


def test_search_finds_a_section_from_any_page(visitor):
    page = visitor.open("sources/skills.html")
    box = page.get_by_role("searchbox")
    box.fill("qzxjkv")
    page.get_by_text("No pages for").wait_for()
    box.fill("CNAME")
    page.get_by_text("for “CNAME”").wait_for()
    assert_accessible(page)
    box.press("Enter")
    page.wait_for_url(visitor.address + "team-site.html#your-files-are-safe")


def test_enter_in_search_waits_for_the_results(visitor):
    page, held = visitor.open("limits.html"), []
    page.route("**/pagefind.js", lambda route: held.append(route))
    page.get_by_role("searchbox").fill("CNAME")
    page.keyboard.press("Enter")
    page.unroute("**/pagefind.js")
    page.wait_for_url("**/team-site.html#*")


def test_the_menu_closes_on_escape_and_on_a_tap_outside(on_a_phone):
    page = on_a_phone.open("limits.html")
    button, menu = page.locator(".menu summary"), page.get_by_role("navigation", name="Menu")
    button.tap()
    page.get_by_role("searchbox").tap()
    assert menu.is_visible()
    page.keyboard.press("Escape")
    assert menu.is_hidden()
    assert page.locator(":focus").inner_text() == "Menu"
    button.tap()
    page.touchscreen.tap(5, 700)
    menu.wait_for(state="hidden")


def test_a_phone_has_a_menu_of_every_page_on_its_first_screen(on_a_phone):
    page = on_a_phone.open("catalog.html")
    page.locator(".masthead").get_by_text("Menu").tap()
    menu = page.get_by_role("navigation", name="Menu")
    assert attributes(menu, "a", "href") == [found.url for found in all_pages()]
    assert menu.bounding_box()["y"] < 200
    assert page.get_by_role("searchbox").is_visible()
    menu.get_by_role("link", name="Team site").tap()
    page.wait_for_url("**/team-site.html")


def test_a_flag_has_a_row_of_its_own(visitor):
    page = visitor.open("command-line.html")
    for flag in ("--budget", "--now", "--cluster", "--min-confidence"):
        row = page.locator("tr", has=page.locator("td:first-child", has_text=flag)).first
        assert row.locator("td:first-child code").count() == 1


def test_a_tap_shows_what_a_hover_would(on_a_phone):
    page = on_a_phone.open("tiered.html")
    square = page.locator(".squares i[title]").last
    square.tap()
    tip = page.get_by_role("status").filter(has_text=square.get_attribute("title"))
    place = tip.bounding_box()
    assert 0 <= place["x"] <= 390 - place["width"]
    page.locator("h1").tap()
    assert tip.count() == 0


def test_the_sliders_that_would_change_nothing_are_dimmed(visitor):
    page = visitor.open("tiered.html")
    figure = page.locator("[data-figure=tiered_weights]")
    dimmed, idle = [], []
    for slider in figure.get_by_role("slider").all():
        dimmed.append(slider.evaluate("(slider) => getComputedStyle(slider).opacity < 1"))
        seen = set()
        for value in ("0", slider.get_attribute("max"), slider.input_value()):
            slider.fill(value)
            settle(page)
            seen.add(figure.locator(".rows").text_content())
        idle.append(len(seen) == 1)
    assert dimmed == idle
    assert idle.count(False) > idle.count(True)


def test_any_card_opens_to_its_own_schema(visitor):
    page = visitor.open("tree.html")
    figure = page.locator("[data-figure=tree_cards]")
    for problem in ("refund a payment", "restore from backup"):
        figure.get_by_label("Problem").fill(problem)
        settle(page)
        card = figure.locator("[data-card]").nth(2)
        if not card.locator("[open]").count():
            card.locator("summary").click()
        settle(page)
        schema = sample_router("tree").hydrate(card.get_attribute("data-card"))
        assert card.locator("pre").all_inner_texts()[1:] == [json.dumps(schema, indent=2)]
