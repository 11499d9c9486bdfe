import pytest

from router.catalog.editing import reread
from router.catalog.validation import parse_entry
from tests.catalog.readers.loaded import load, page

BODY = "Opening words.\n\n## When to use\n- billing a client"
DESCRIPTIONS = ["", "Invoices.", "Invoices. Use when billing a client.", "Use when tax is due."]


@pytest.mark.parametrize("old", DESCRIPTIONS)
@pytest.mark.parametrize("new", DESCRIPTIONS[1:])
def test_an_edited_description_gives_what_the_edited_file_would(old, new):
    before, after = (
        load({"a/SKILL.md": page(f"name: a\ndescription: {text}", BODY), "b/SKILL.md": "B."})
        for text in (old, new)
    )
    edited = before.get("a").to_dict() | {"description": new}
    entry, notices = reread(before.get("a"), edited, before.notices)
    assert (entry.routing, entry.description) == (after.get("a").routing, new)
    assert notices == after.notices


def test_a_description_that_is_removed_is_missed():
    (before,) = load({"a/SKILL.md": page(f"description: {DESCRIPTIONS[3]}", BODY)})
    entry, notices = reread(before, before.to_dict() | {"description": ""})
    assert (entry.description, entry.routing.problem_spaces) == (
        "Opening words.",
        ("billing a client",),
    )
    assert [notice.code for notice in notices] == ["missing-description"]


def test_a_field_that_is_mended_loses_its_notice():
    catalog = load({"a.md": page("priority: urgent")})
    edited = catalog.get("a").to_dict() | {"priority": 1}
    assert (len(catalog.notices), reread(catalog.get("a"), edited, catalog.notices)[1]) == (1, [])


def test_an_entry_of_a_json_catalog_is_taken_as_it_stands():
    edited = {"slug": "a", "description": DESCRIPTIONS[3]}
    assert reread(parse_entry({"slug": "a"}), edited) == (parse_entry(edited), [])
