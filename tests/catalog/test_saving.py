import copy
import json
import pickle
from dataclasses import fields, replace
from datetime import datetime, timezone

import pytest

from router import Catalog
from router.catalog.entry import Entry
from router.catalog.parts import Link, Note, Pointer, Routing
from router.catalog.validation import parse_entry

MOMENT = datetime(2025, 3, 31, 14, tzinfo=timezone.utc)
EDITS = {
    "body_line": 7,
    **dict.fromkeys(("slug", "display_name", "description", "source_kind", "path", "body"), "new"),
    **dict.fromkeys(("kind", "namespace", "severity", "invoke", "glob_root"), "new"),
    **dict.fromkeys(("tags", "globs", "codes", "supersedes"), ("a", "b")),
    **dict.fromkeys(("created", "updated", "last_seen"), MOMENT),
    **dict.fromkeys(("priority", "occurrence_count", "recall_hit_count"), 2),
    "routing": Routing(domains=("d",), problem_spaces=("p",)),
    "open_first": (Pointer("first", "a.md"),),
    "notes": (Note("n", "text", 70, ("space",), ("can",)),),
    "scope": {"asset_id": "db-7"},
    "entities": {"host": ("db1",)},
    "links": (Link("b", "causes"),),
    "tool_definition": {"given": {"name": "a"}},
    "pinned": True,
    "globs_only_restrict": True,
    "enabled": False,
    "payload": {"a": [1, None]},
}
WRITTEN = {
    "slug": "a",
    "tags": "one",
    "mine": [1],
    "notes": [{"note": "old", "routing": {"problem_spaces": ["noted"]}}],
}


def reopened(entry):
    (again,) = Catalog.from_dict(json.loads(json.dumps(Catalog([entry]).to_dict())))
    return again


def test_the_edits_cover_every_field():
    assert {*EDITS, "source"} == {field.name for field in fields(Entry)}


@pytest.mark.parametrize("name", EDITS)
@pytest.mark.parametrize(
    "entry",
    [
        Entry("a"),
        parse_entry(WRITTEN),
        parse_entry(WRITTEN | {"routing_summary": {"domains": ["old"]}}),
    ],
)
def test_an_edit_in_python_is_saved(entry, name):
    edited = replace(entry, **{name: EDITS[name]})
    assert reopened(edited) == edited


@pytest.mark.parametrize("name", sorted(EDITS.keys() - {"slug"}))
def test_a_field_that_is_cleared_stays_cleared(name):
    cleared = replace(reopened(Entry(**EDITS)), **{name: getattr(Entry("a"), name)})
    assert reopened(cleared) == cleared


def test_what_was_not_edited_is_saved_as_written():
    assert parse_entry(WRITTEN).to_dict() == WRITTEN
    assert replace(parse_entry(WRITTEN), body="b").to_dict() == WRITTEN | {"body": "b"}
    assert Entry("a", description="b").to_dict() == {"slug": "a", "description": "b"}


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_entries_and_catalogs_can_be_copied(clone):
    catalog = Catalog([Entry(**EDITS), WRITTEN])
    assert list(clone(catalog)) == list(catalog)
    assert clone(catalog).to_dict() == catalog.to_dict()
