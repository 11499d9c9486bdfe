import json
import re
from dataclasses import dataclass

import pytest
from anthropic.types import ToolResultBlockParam
from openai.types.responses import ResponseToolSearchOutputItemParamParam
from pydantic import TypeAdapter, ValidationError

from router import Router
from router.agent.tool_search import anthropic_reply, openai_reply
from router.samples import sample_catalog
from tests.agent.support import write, write_skill
from tests.support import ROOT

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
ABOUT = {"name": "getWeather", "description": "The weather forecast for a city."}
FUNCTION = {"type": "function", **ABOUT, "parameters": SCHEMA, "strict": None}
OTHER = {"type": "function", "name": "send_mail", "description": "Send an email.", "parameters": {}}
SHAPES = {
    "responses": FUNCTION,
    "chat": {"type": "function", "function": {**ABOUT, "parameters": SCHEMA}},
    "anthropic": {**ABOUT, "input_schema": SCHEMA, "cache_control": {"type": "ephemeral"}},
    "mcp": {**ABOUT, "title": "Weather", "inputSchema": SCHEMA},
    "gemini": {"functionDeclarations": [{**ABOUT, "parameters": SCHEMA}]},
}
ANTHROPIC = TypeAdapter(ToolResultBlockParam)
OPENAI = TypeAdapter(ResponseToolSearchOutputItemParamParam)


def read_through(value):
    """The SDKs' lists are checked only as they are read."""
    if isinstance(value, dict):
        return {key: read_through(item) for key, item in value.items()}
    is_list = hasattr(value, "__iter__") and not isinstance(value, str)
    return list(map(read_through, value)) if is_list else value


def replies(result):
    """Both replies, once each has passed through its vendor's type and lost nothing."""
    made = anthropic_reply(result, "toolu_1"), openai_reply(result, "call_1")
    for adapter, reply in zip((ANTHROPIC, OPENAI), made, strict=True):
        assert read_through(adapter.validate_python(reply)) == reply
    assert (made[0]["tool_use_id"], made[1]["call_id"]) == ("toolu_1", "call_1")
    return made[0]["content"], made[1]["tools"]


def test_the_vendors_types_do_refuse_a_wrong_reply():
    block = {"type": "tool_result", "tool_use_id": "a", "content": [{"type": "tool_reference"}]}
    item = {"type": "tool_search_output", "tools": [{"type": "function", "name": "a"}]}
    for adapter, reply in ((ANTHROPIC, block), (OPENAI, item)):
        with pytest.raises(ValidationError):
            read_through(adapter.validate_python(reply))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_tool_in_any_shape_keeps_its_name_and_schema(shape):
    content, tools = replies(Router.from_tools([SHAPES[shape], OTHER]).route("weather", limit=1))
    assert content == [{"type": "tool_reference", "tool_name": "getWeather"}]
    assert tools == [FUNCTION]


def test_namespaces_and_custom_tools_come_back_as_given():
    strict = FUNCTION | {"strict": True, "defer_loading": True}
    custom = {"type": "custom", "name": "weather_map", "format": {"type": "text"}}
    group = {"type": "namespace", "name": "met", "description": "The met office."}
    router = Router.from_tools([group | {"tools": [strict, custom]}, OTHER])
    result = router.route("getWeather weather map", limit=2)
    (found,) = replies(result)[1]
    assert found == group | {"tools": [strict, custom]}
    found["tools"][0]["parameters"].clear()
    assert replies(result)[1][0]["tools"][0] == strict


@pytest.mark.filterwarnings("ignore:warning")
def test_prefixed_slugs_and_skills_never_reach_the_api(project):
    for server in ("north", "south"):
        write(project / f"kb/{server}.json", json.dumps({"tools": [SHAPES["mcp"]]}))
    write_skill(project / "kb", "weather-talk", "Chat about the weather forecast.")
    result = Router.load(project / "kb").route("weather forecast")
    assert {row.slug for row in result.rows} > {"north/getWeather", "south/getWeather"}
    assert replies(result) == ([{"type": "tool_reference", "tool_name": "getWeather"}], [FUNCTION])


def test_a_catalogs_own_tool_entries_are_served():
    router = Router(sample_catalog("tools"))
    result = router.route("start a virtual machine", limit=1)
    (tool,) = replies(result)[1]
    assert tool["parameters"] == router.hydrate(result.rows[0].slug)["schema"]
    assert tool["description"] == result.rows[0].entry.description


def test_no_match_is_a_valid_reply():
    content, tools = replies(Router.from_tools([OTHER]).route("zzzz"))
    assert ([block["type"] for block in content], tools) == (["text"], [])


def test_a_search_is_never_refused_as_conversation():
    blame = {"name": "git_blame", "description": "Show the commit that last changed each line."}
    result = Router.from_tools([FUNCTION, OTHER, blame]).route("who last changed this line")
    assert replies(result)[0][0] == {"type": "tool_reference", "tool_name": "git_blame"}


def test_dataclasses_give_the_entries_of_their_data():
    @dataclass(slots=True)
    class Tool:
        name: str
        description: str
        params_json_schema: dict
        tags: tuple = ("outdoors",)
        kind: str = "function"
        title: str | None = None
        run: object = print

    (entry,) = Router.from_tools([Tool(**ABOUT, params_json_schema=SCHEMA)]).catalog
    assert (entry.invoke, entry.kind, entry.tags) == ("getWeather", "tool", ("outdoors",))
    assert entry.payload == {"schema": SCHEMA}


def test_the_manuals_recipe_for_pydantic_ai():
    ai = pytest.importorskip("pydantic_ai")
    from pydantic_ai.models.function import FunctionModel

    page = (ROOT / "site/pages/sources/tools.md").read_text("utf-8")
    recipe = {}
    exec(re.search(r"```python\n(from pydantic_ai.*?)```", page, re.DOTALL)[1], recipe)

    def forecast(city: str) -> str:
        """The weather in a city."""
        return f"Snow in {city}"

    def send_mail(to: str) -> str:
        """Send an email."""

    script = [
        ai.ToolCallPart("search_tools", {"queries": ["will it rain"]}),
        ai.ToolCallPart("forecast", {"city": "Oslo"}),
    ]
    results = []

    def model(messages, info):
        results.append(messages[-1].parts[0].content)
        part = script.pop(0) if script else ai.TextPart(results[-1])
        return ai.ModelResponse([part])

    tools = [ai.Tool(function, defer_loading=True) for function in (send_mail, forecast)]
    agent = ai.Agent(FunctionModel(model), tools=tools, capabilities=recipe["capabilities"])
    assert agent.run_sync("hello").output == "Snow in Oslo"
    # No word is shared, so the framework's own search would find nothing.
    assert results[1]["discovered_tools"][0] == {"name": "forecast"}
