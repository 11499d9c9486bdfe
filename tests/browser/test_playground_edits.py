"""An edit in the playground is the same as editing the entry's file."""

import pytest

from router import Router
from tests.browser.support import scores, settle, write_skill

PROBLEM = "my orchids are wilting"


@pytest.fixture
def skills(tmp_path):
    write_skill(tmp_path / "skills", "pool-care", "Keep a pool clear. Use when water turns green.")
    write_skill(tmp_path / "skills", "houseplants", "Tend greenery. Use when ferns are wilting.")
    write_skill(tmp_path / "skills", "bread", "")
    return tmp_path / "skills"


@pytest.fixture
def page(visitor, skills):
    page = visitor.open("playground.html")
    page.locator("#folder").set_input_files(skills)
    page.get_by_text("3 entries").first.wait_for()
    return settle(page)


@pytest.mark.filterwarnings("ignore:.*has no .description.")
def test_an_edited_description_ranks_as_it_would_from_its_file(page, skills):
    page.get_by_label("Problem").fill(PROBLEM)
    settle(page).get_by_label("Entry", exact=True).select_option("houseplants")
    for text in ("Tend greenery. Use when orchids are wilting.", "Tend orchids.", ""):
        settle(page).get_by_label("Description").fill(text)
        write_skill(skills, "houseplants", text)
        rows = Router.load(skills).route(PROBLEM, limit=10).rows
        assert scores(settle(page)) == [(row.slug, row.score) for row in rows]


def test_a_mended_warning_goes(page):
    page.get_by_label("Entry", exact=True).select_option("bread")
    warning = page.locator(".findings [data-code=missing-description]")
    assert warning.count() == 1
    settle(page).get_by_label("Description").fill("Bake a loaf. Use when dough will not rise.")
    settle(page)
    assert warning.count() == 0


def test_lints_edit_leads_to_the_editor(page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.get_by_text("Lint:").click()
    page.locator("[data-code=missing-description]").get_by_role("button", name="Edit").click()
    box = settle(page).locator(".editor[data-key=bread] textarea:focus")
    assert box.count() == 1
    assert 0 <= box.bounding_box()["y"] < 700
