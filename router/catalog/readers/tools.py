"""Tool lists: MCP's `tools/list`, and the arrays that OpenAI's and Anthropic's APIs take."""

from collections.abc import Iterator
from typing import Any

from router.catalog.readers.fields import build_entry, gather
from router.catalog.readers.reading import Reading
from router.catalog.readers.spelling import by_fold, fold, respelled
from router.errors import CatalogError, describe
from router.text.display import one_line

_KEYS = by_fold(
    "result tools functions nextCursor function name title description type annotations "
    "inputSchema parameters properties items".split()
)
_SCHEMA_KEYS = ("inputSchema", "parameters")
_PARAMETER_WIDTH = 200
_PARAMETER_DEPTH = 3


def read_tools(data: Any, reading: Reading) -> bool:
    """Read the data if it is a tool list, and say whether it was."""
    reply = respelled(data, _KEYS)
    if isinstance(reply, dict) and "result" in reply:
        reply = respelled(reply["result"], _KEYS)
    if isinstance(reply, dict):
        tools = [reply] if is_tool(reply) else reply.get("tools", reply.get("functions"))
    else:
        tools = reply if isinstance(reply, list) and any(map(_may_be_tool, reply)) else None
    # Settings files list the tools that they allow by name alone.
    if not isinstance(tools, list) or (tools and not any(isinstance(t, dict) for t in tools)):
        return False
    if isinstance(reply, dict) and reply.get("nextCursor"):
        mend = "Fetch the remaining pages, and add their tools to this list."
        reading.warn("incomplete-list", "the list has a 'nextCursor', so it is incomplete", mend)
    for number, tool in enumerate(tools, 1):
        add_tool(tool, f"tool {number}", reading)
    return True


def is_tool(data: dict[str, Any]) -> bool:
    """Whether an object has a tool's schema, or the wrapper of OpenAI's chat API."""
    found = {_KEYS.get(fold(key)): value for key, value in data.items()}
    has_schema = "name" in found and any(isinstance(found.get(key), dict) for key in _SCHEMA_KEYS)
    return has_schema or isinstance(found.get("function"), dict)


def _may_be_tool(item: object) -> bool:
    if not isinstance(item, dict) or "slug" in item:
        return False
    return is_tool(item) or ("name" in item and ("description" in item or "type" in item))


def add_tool(tool: object, place: str, reading: Reading) -> None:
    try:
        if not isinstance(tool, dict):
            raise CatalogError(f"{place} is {describe(tool)}; write an object with a 'name'")
        reading.entries.append(build_entry(_fields(tool, place, reading), reading, place))
    except CatalogError as error:
        reading.reject(error)


def _fields(given: dict[str, Any], place: str, reading: Reading) -> dict[str, Any]:
    tool = respelled(given, _KEYS)
    if isinstance(tool.get("function"), dict):
        tool |= respelled(tool.pop("function"), _KEYS)
    # A provider's built-in tool, such as web search, has a type and no name.
    built_in = tool.pop("type", None)
    name = tool.pop("name", None if built_in in ("function", "custom") else built_in)
    if not isinstance(name, str) or not name.strip():
        raise CatalogError(f"{place} has no 'name' in text; give it one")
    annotations = respelled(tool.get("annotations"), _KEYS)
    title = annotations.get("title") if isinstance(annotations, dict) else None
    schema = next((tool.pop(key) for key in _SCHEMA_KEYS if key in tool), None)
    fields = gather([*tool.items(), ("schema", schema)], reading, place)
    defaults = {
        "display_name": fields.get("title", title),
        "kind": "tool",
        "source_kind": "tool_list",
        "path": reading.file.path,
        "namespace": reading.file.stem,
        "clusters": [reading.file.stem],
        "open_first": [{"summary": line} for line in _parameters(schema, _PARAMETER_DEPTH)],
    }
    return defaults | fields | {"slug": name.strip(), "invoke": name}


def _parameters(schema: object, depth: int) -> Iterator[str]:
    """Each parameter's name, with its choices and description."""
    properties = respelled(schema, _KEYS).get("properties") if isinstance(schema, dict) else None
    if not depth or not isinstance(properties, dict):
        return
    for name, given in properties.items():
        about = respelled(given, _KEYS) if isinstance(given, dict) else {}
        listed = about.get("enum")
        choices = [c for c in listed if isinstance(c, str)] if isinstance(listed, list) else []
        label = f"{name} ({', '.join(choices)})" if choices else name
        text = about.get("description")
        yield one_line(f"{label}: {text}" if isinstance(text, str) else label, _PARAMETER_WIDTH)
        yield from _parameters(about.get("items", about), depth - 1)
