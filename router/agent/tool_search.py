"""Replies to a model's tool search, for programs that call Anthropic's or OpenAI's API."""

from copy import deepcopy
from typing import Any

from router.api.result import Result
from router.catalog.entry import Entry
from router.catalog.readers.tools import tool_definition, tool_namespace

__all__ = ["anthropic_reply", "openai_reply"]


def anthropic_reply(result: Result, tool_use_id: str) -> dict[str, Any]:
    """The `tool_result` block that has the API load the result's tools."""
    names = dict.fromkeys(entry.invoke or entry.slug for entry in _tools(result))
    content = [{"type": "tool_reference", "tool_name": name} for name in names]
    nothing = {"type": "text", "text": "No tool matches. Try other words."}
    return {"type": "tool_result", "tool_use_id": tool_use_id, "content": content or [nothing]}


def openai_reply(result: Result, call_id: str) -> dict[str, Any]:
    """The `tool_search_output` item of the Responses API, with whole definitions."""
    tools: list[dict[str, Any]] = []
    namespaces: dict[str, dict[str, Any]] = {}
    for entry in _tools(result):
        group, namespace = tools, tool_namespace(entry)
        if namespace:
            if namespace["name"] not in namespaces:
                made = {"type": "namespace", "description": "", **namespace, "tools": []}
                tools.append(namespaces.setdefault(namespace["name"], made))
            group = namespaces[namespace["name"]]["tools"]
        definition = _for_responses(entry)
        # A call names its tool, so of two namesakes only the better can be offered.
        if _identity(definition) not in map(_identity, group):
            group.append(definition)
    return {"type": "tool_search_output", "call_id": call_id, "execution": "client", "tools": tools}


def _tools(result: Result) -> list[Entry]:
    """Only tools, since the API fails a request that names anything else."""
    entries = [*(item.entry for item in result.always), *(row.entry for row in result.rows)]
    return [entry for entry in entries if entry.kind == "tool"]


def _identity(tool: dict[str, Any]) -> tuple[object, object]:
    return tool["type"], tool.get("name", tool.get("server_label"))


def _for_responses(entry: Entry) -> dict[str, Any]:
    """A definition as it was given if the API takes that shape, else the same function in it."""
    given = tool_definition(entry)
    if isinstance(given.get("function"), dict):
        given = given.pop("function") | given
    if "type" not in given or "input_schema" in given:
        payload = entry.payload if isinstance(entry.payload, dict) else {}
        kept: dict[str, Any] = {
            key: given[key] for key in ("description", "strict", "defer_loading") if key in given
        }
        name, schema = entry.invoke or entry.slug, deepcopy(payload.get("schema"))
        given = {"type": "function", "name": name, "parameters": schema, **kept}
    # The API's own types require both keys; null leaves each at its default.
    return {"parameters": None, "strict": None} | given if given["type"] == "function" else given
