import json
import warnings

import pytest

from router import Catalog, CatalogError, Router
from router.catalog.readers.tools import tool_definition, tool_namespace
from tests.catalog.readers.loaded import codes, load
from tests.support import slugs

SCHEMA = {"type": "object", "properties": {"city": {"description": "Town name"}}}
NAMED = {"name": "forecast", "description": "Get the weather."}
MCP = NAMED | {"title": "Weather", "inputSchema": SCHEMA}
GEMINI = NAMED | {"parametersJsonSchema": SCHEMA}
RESPONSES = NAMED | {"type": "function", "parameters": SCHEMA, "strict": None}
CHAT = {"type": "function", "function": NAMED | {"parameters": SCHEMA}}
BEDROCK = {"toolSpec": NAMED | {"inputSchema": {"json": SCHEMA}}}
CRM = {"name": "crm", "description": "Customer records."}


def reply(*tools, **more):
    return {"jsonrpc": "2.0", "id": 1, "result": {"tools": list(tools), **more}}


def parameters(schema):
    (entry,) = Router.from_tools([NAMED | {"inputSchema": schema}]).catalog
    return [pointer.summary for pointer in entry.open_first]


@pytest.mark.parametrize(
    ("listed", "tool"),
    [
        (reply(MCP), MCP),
        ([reply(nextCursor=""), reply(MCP)], MCP),
        ([CHAT], CHAT),
        ({"model": "m", "tools": [CRM | {"type": "namespace", "tools": [RESPONSES]}]}, RESPONSES),
        ([CRM | {"type": " NAMESPACE", "tools": [RESPONSES]}], RESPONSES),
        ({"functionDeclarations": [GEMINI]}, GEMINI),
        ({"tools": {"functionDeclarations": [GEMINI]}}, GEMINI),
        ([{"function_declarations": [GEMINI]}], GEMINI),
        ({"config": {"tools": [{"functionDeclarations": [GEMINI]}]}}, GEMINI),
        ({"toolConfig": {"tools": [BEDROCK]}}, BEDROCK),
    ],
)
def test_each_shape_loads_from_a_file_and_from_memory_and_comes_back_whole(listed, tool):
    from_file = load({"a.md": "A.", "tools.json": json.dumps(listed)})
    saved = Catalog.from_dict(json.loads(json.dumps(from_file.to_dict())))
    for router in (Router(from_file), Router(saved), Router.from_tools(listed)):
        assert (slugs(router.route("town name")), router.catalog.notices) == (["forecast"], [])
        assert tool_definition(router.catalog.get("forecast")) == tool


def test_custom_and_built_in_tools():
    tools = [
        {"type": "custom", "custom": {"name": "sql", "description": "Run SQL."}},
        {"type": "custom", "name": "shell", "format": {"type": "text"}},
        {"type": "web_search"},
        {"googleSearch": {}},
    ]
    catalog = Router.from_tools(tools).catalog
    assert [entry.slug for entry in catalog] == ["sql", "shell", "web_search", "googleSearch"]
    assert [tool_definition(entry) for entry in catalog] == tools


def test_namesakes_in_two_namespaces_keep_the_name_to_invoke():
    groups = [{"type": "namespace", "name": name, "tools": [RESPONSES]} for name in "ab"]
    with pytest.warns(UserWarning, match="2 entries are named 'forecast'"):
        catalog = Router.from_tools(groups).catalog
    found = [(e.slug, e.invoke, e.namespace, tool_namespace(e)) for e in catalog]
    assert found == [(f"{name}/forecast", "forecast", name, {"name": name}) for name in "ab"]


@pytest.mark.parametrize(("cursor", "is_cut"), [("x", True), ("", True), (None, False)])
def test_only_the_last_page_can_leave_a_list_incomplete(cursor, is_cut):
    pages = [{"id": 0, "result": {}}, reply(MCP, nextCursor="1"), reply(MCP, nextCursor=cursor)]
    catalog = load({"a.jsonl": "\n".join(map(json.dumps, pages))})
    assert (len(catalog), "incomplete-list" in codes(catalog.notices)) == (1, is_cut)


def test_pages_may_be_appended_to_one_file():
    pages = [reply(MCP, nextCursor="1"), reply(MCP | {"name": "tide"})]
    catalog = load({"a.json": "".join(json.dumps(page, indent=2) + "\n" for page in pages)})
    assert ([entry.slug for entry in catalog], catalog.notices) == (["forecast", "tide"], [])


def test_a_page_that_failed_is_reported():
    with pytest.warns(UserWarning, match="a reply is an error"):
        Router.from_tools([reply(MCP), {"id": 2, "error": {"code": -32602}}])


def test_a_custom_tool_may_stand_alone():
    assert "sql" in load({"a.md": "A.", "b.jsonl": '{"type": "custom", "name": "sql"}'})


def test_the_values_of_a_map_have_parameters_too():
    assert parameters({"additionalProperties": SCHEMA}) == ["city: Town name"]


def test_parameters_are_found_behind_references_and_combinations():
    schema = {
        "allOf": [{"$ref": "#/definitions/a~1b"}],
        "definitions": {
            "a/b": {"properties": {"stops": {"items": {"$ref": "#/definitions/Stop"}}}},
            "Stop": {
                "description": "A halt",
                "properties": {"next": {"$ref": "#/definitions/Stop"}},
            },
        },
        "properties": {
            "cabin": {"anyOf": [{"enum": ["economy"]}, {"oneOf": [{"const": "first"}]}]},
            "lost": {"$ref": "other.json#/a"},
            "self": {"$ref": "#/properties/self"},
        },
    }
    assert parameters(schema) == [
        *("cabin (economy, first)", "lost", "self", "stops: A halt", "next: A halt")
    ]


def test_a_schema_that_refers_to_itself_everywhere_is_listed_once():
    assert len(parameters({"properties": {f"p{n}": {"$ref": "#"} for n in range(300)}})) == 300


def test_the_sdks_own_objects_and_generators_serve():
    from mcp.types import ListToolsResult

    page = ListToolsResult.model_validate({"tools": [MCP]})
    for tools in (page, [page], page.tools, iter(page.tools)):
        assert Router.from_tools(tools).hydrate("forecast")["schema"] == SCHEMA


def test_from_tools_takes_a_strategy_and_an_empty_list():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert Router.from_tools([MCP]).strategy == "weighted"
        assert slugs(Router.from_tools([MCP], "tree").route("weather")) == ["forecast"]
        assert Router.from_tools([]).route("weather").status == "no_match"


@pytest.mark.parametrize(
    ("tools", "cause"),
    [
        ("tools.json", "must be a list of tool definitions"),
        (None, "must be a list of tool definitions"),
        ([MCP, {"description": "Nameless"}], "tool 2 has no 'name'"),
        ([print], "must be JSON data"),
    ],
)
def test_what_is_no_tool_list_is_refused(tools, cause):
    with pytest.raises(CatalogError, match=cause):
        Router.from_tools(tools)
