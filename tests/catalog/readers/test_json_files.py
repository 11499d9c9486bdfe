import json

import pytest

from router import Router
from router.basics.errors import CatalogError
from tests.catalog.readers.loaded import codes, load, only_entry

SCHEMA = {"properties": {"city": {"description": "A town"}, "unit": {"enum": ["C", "F"]}}}
ABOUT = {"name": "forecast", "description": "Get the weather. Use when planning a trip."}
MCP = {**ABOUT, "inputSchema": SCHEMA}


@pytest.mark.parametrize(
    "data",
    [
        {"tools": [MCP]},
        {"jsonrpc": "2.0", "result": {"tools": [MCP]}},
        {"Tools": [{key.upper(): value for key, value in MCP.items()}]},
        [MCP],
        [{"type": "function", "function": {**ABOUT, "parameters": SCHEMA}}],
        [{"type": "function", **ABOUT, "parameters": SCHEMA}],
        {"model": "m", "tools": [{**ABOUT, "input_schema": SCHEMA}]},
    ],
)
def test_every_tool_format_gives_the_same_entry(data):
    catalog = load({"weather.json": json.dumps(data)})
    (entry,) = catalog
    assert (entry.slug, entry.kind, entry.namespace) == ("forecast", "tool", "weather")
    assert entry.routing.clusters == ("weather",)
    assert entry.routing.problem_spaces == ("planning a trip",)
    assert [pointer.summary for pointer in entry.open_first] == ["city: A town", "unit (C, F)"]
    assert Router(catalog).hydrate("forecast") == {"schema": SCHEMA}
    assert (catalog.strategy, catalog.notices) == ("weighted", [])


def test_a_tool_keeps_its_title_annotations_and_scope():
    tool = {**MCP, "annotations": {"title": "Forecast"}, "project_id": "trips"}
    entry = only_entry("w.json", json.dumps([tool]))
    assert (entry.name, entry.scope) == ("Forecast", {"project_id": "trips"})
    assert entry.payload["annotations"] == {"title": "Forecast"}


def test_an_incomplete_list_and_bad_tools_are_reported():
    tools = [MCP, {"description": "Nameless"}, 3, {"type": "web_search"}]
    catalog = load({"w.json": json.dumps({"tools": tools, "nextCursor": "p2"})})
    assert [entry.slug for entry in catalog] == ["forecast", "web_search"]
    assert codes(catalog.notices) == ["incomplete-list", "broken-entry", "broken-entry"]


def test_a_catalog_may_spell_keys_dates_and_numbers_otherwise():
    clean = {
        "strategy": "rules",
        "entries": [{"slug": "a", "priority": 2, "last_seen": "2025-03-31", "payload": {"Id": 1}}],
    }
    other = {
        "Strategy": "rules",
        "ENTRIES": [{"Slug": "a", "priority": 2.0, "lastSeen": "31.3.2025", "payload": {"Id": 1}}],
    }
    assert load({"a.json": json.dumps(other)}).to_dict() == {"format_version": 1, **clean}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"entries": [{"slug": "a"},]}', "emove the comma"),
        ('// mine\n{"entries": []}', "emove the comment"),
        ('{"entries": [{"slug": "a", "scope": {"user_id": "x"}, "scope": {}}]}', "two values"),
        ('{"entries": [{"slug": "a", "Slug": "b"}]}', "given twice"),
        ('{"entries": [{"slug": "a", "updated": "1/2/2025"}]}', "'updated'.*ambiguous"),
        ('{"entrys": [{"slug": "a"}]}', "no 'entries' list"),
        ("[" * 100_000, "nested"),
    ],
)
def test_a_broken_catalog_is_refused_with_its_cause(text, cause):
    with pytest.raises(CatalogError, match=cause):
        load({"a.json": text})
