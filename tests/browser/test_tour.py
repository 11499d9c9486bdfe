"""The tour: read without Python, and edited with it."""

import pytest

from tests.browser.cells import ENDLESS, click, code_of, reset, run, shown, start
from tests.browser.support import HOSTILE, Visitor, assert_accessible, attributes, settle
from tour.running import STEPS

TALLIES = ["4", "5", "6", "7", "8", "10", "12"]


@pytest.fixture
def tour(regular):
    """The page that these tests share, with its code put back afterwards."""
    yield regular.revisit("tour.html")
    reset(regular.page)


def bench(page, name):
    return page.locator(".bench").nth([step.name for step in STEPS].index(name))


def tallies(page):
    return page.locator(".overview tbody tr:last-child td").all_inner_texts()


def edit(step, old, new):
    cell = step.locator(".cell")
    assert old in code_of(cell)
    return run(cell, code_of(cell).replace(old, new))


def test_it_reads_without_javascript_as_it_does_after_a_run(browser, site, tour):
    plain = Visitor(browser, site, java_script_enabled=False)
    plain.page.goto(site + "tour.html")
    assert tallies(plain.page) == TALLIES
    assert plain.page.locator(".cell pre").all_inner_texts() == [f"{s.code()}\n" for s in STEPS]
    assert plain.page.get_by_role("button", name="Try it").count() == 0
    plain.page.locator(".overview").get_by_role("link", name="Meaning").click()
    assert plain.page.locator(":target").inner_text() == "4. Match meaning"

    for number, step in enumerate(STEPS):
        tour.get_by_label("Problem").nth(number).fill(step.opener)
    assert run(tour.locator(".cell").first) == ("", "")
    # The browser's Python draws the same, and none of it is lost to the filter.
    drawn = "(slots) => slots.map((slot) => slot.innerHTML.replace(/ aria-pressed=.\\w+./g, ''))"
    built, ran = (page.locator("[data-drawn]").evaluate_all(drawn) for page in (plain.page, tour))
    assert ran == built
    plain.leave()


def test_an_edit_changes_its_scoreboard_its_picture_and_later_steps(tour):
    step = bench(tour, "tiers")
    step.get_by_label("Problem").fill("disk full")
    assert edit(step, "notes=3", "notes=30") == ("", "")
    assert int(step.locator(".tally b").inner_text()) < int(TALLIES[1])
    assert "disk full → backups" in step.locator(".by-edits").inner_text()
    assert attributes(step, ".race li", "data-key")[0] == "backups"
    assert tallies(tour)[0] == TALLIES[0]
    assert "disk full" in bench(tour, "rarity").locator(".by-edits").inner_text()
    assert_accessible(tour)

    click(step, "Reset")
    assert tallies(settle(tour)) == TALLIES
    assert tour.locator(".by-edits").count() == 0


@pytest.mark.parametrize("name", [step.name for step in STEPS])
def test_a_suggested_change_is_made_once_and_changes_the_scoreboard(tour, name):
    step = bench(tour, name)
    click(step, "Try it")
    settle(tour)
    changed = code_of(step)
    assert step.locator(".by-edits li").count() > 0
    click(step, "Try it")
    assert shown(step.locator(".cell")) == ("", "")
    assert code_of(step) == changed


def test_a_picture_follows_a_typed_or_chosen_problem(tour):
    step = bench(tour, "meaning")
    step.get_by_label("Problem").clear()
    step.get_by_label("Problem").press_sequentially("my login")
    settle(tour)
    assert attributes(step, ".race li", "data-key")[0] == "passwords"
    click(step, "good morning: broke")
    settle(tour)
    assert step.get_by_label("Problem").input_value() == "good morning"
    assert "backups ✕ wrong" in step.locator(".verdicts").inner_text()
    assert step.locator("[aria-pressed=true]:focus").count() == 1


def test_a_mistake_or_a_loop_leaves_the_last_results(tour):
    step = bench(tour, "rarity")
    _, error = edit(step, " if having else 0", "")
    assert 'File "rarity.py", line 9, in rarity' in error
    assert "ZeroDivisionError" in error
    start(step.locator(".cell"), ENDLESS)
    click(step, "Stop")
    assert tallies(settle(tour)) == TALLIES
    assert run(bench(tour, "parts").locator(".cell")) == ("", "")


def test_markup_from_a_visitors_code_only_draws(tour, regular):
    planted = f'{HOSTILE}<a href="#">a</a><form><input name="remove"></form><b onclick="">kept</b>'
    cell = bench(tour, "substring").locator(".cell")
    once = f"""
from tour import page
def planted(*_, overview=page.overview):
    page.overview = overview
    return {planted!r}
page.overview = planted"""
    assert run(cell, code_of(cell) + once) == ("", "")
    overview = tour.locator("[data-drawn=overview]")
    assert overview.locator("*").evaluate_all("(all) => all.map((e) => e.outerHTML)") == [
        "<b>kept</b>"
    ]
    # The browser remarks on a handler as it parses one, before the filter drops it.
    regular.complaints = [line for line in regular.complaints if "inline event handler" not in line]
