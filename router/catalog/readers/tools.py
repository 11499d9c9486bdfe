"""Tool lists: MCP's `tools/list`, and what the APIs of OpenAI, Anthropic and Gemini take."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any

from router.basics.errors import CatalogError, describe
from router.basics.limits import MAX_NESTING
from router.catalog import values
from router.catalog.entry import Entry
from router.catalog.listing import File
from router.catalog.readers.cells import keyword
from router.catalog.readers.fields import build_entry, gather
from router.catalog.readers.reading import Reading
from router.catalog.readers.schemas import parameter_lines
from router.catalog.readers.spelling import by_fold, fold, respelled
from router.text.display import one_line

# Keys under which a reply or a request holds its list, a list its tools, and a tool its fields.
_ENVELOPES = ("result", "config", "toolConfig")
_LISTS = ("tools", "functions", "functionDeclarations")
_WRAPPERS = ("function", "custom", "toolSpec")
_SCHEMAS = ("inputSchema", "parameters", "parametersJsonSchema", "paramsJsonSchema")
_PLAIN_KEYS = ("name", "title", "description", "type", "annotations")
_KEYS = by_fold((*_ENVELOPES, *_LISTS, *_WRAPPERS, *_SCHEMAS, *_PLAIN_KEYS, "nextCursor"))
_IN_PAYLOAD = "payload.schema"

Data = dict[str, Any]


def read_tools(data: Any, reading: Reading) -> bool:
    """Read the data if it is a tool list, or the pages of one, and say whether it was."""
    pages = [page for page in map(_page, data if isinstance(data, list) else [data]) if page]
    if pages and (not isinstance(data, list) or not any(map(_may_be_tool, data))):
        tools = [tool for _, listed in pages for tool in listed]
    elif isinstance(data, list):
        pages, tools = [], data
    else:
        tools = [data] if isinstance(data, dict) and is_tool(data) else []
    if not (pages or tools) or not _are_tools(tools, bool(pages), reading.file.is_named):
        return False
    fix = "Fetch the remaining pages, and add their tools to this list."
    if pages and pages[-1][0].get("nextCursor") is not None:
        reading.warn("incomplete-list", "the list has a 'nextCursor', so it is incomplete", fix)
    elif pages and isinstance(data, list) and any(type(r) is dict and r.get("error") for r in data):
        reading.warn("incomplete-list", "a reply is an error, so the list may be incomplete", fix)
    for number, tool in enumerate(tools, 1):
        add_tool(tool, f"tool {number}", reading)
    return True


def read_tool_objects(tools: object, reading: Reading) -> None:
    """The same for dictionaries, dataclasses and the SDKs' own objects."""
    reading.is_list = True
    try:
        data = values.plain_copy(_dumped(tools, 0))
    except values.BadValue as error:
        raise CatalogError(f"tools {error}") from None
    if data != [] and not read_tools(data, reading):
        raise CatalogError(
            "tools must be a list of tool definitions, each with a 'name', or a reply that "
            f"holds one, not {describe(tools)}"
        )


def server_entries(server: str, tools: Iterable[Data]) -> tuple[dict[str, Entry], list[str]]:
    """A live server's tools by name, as entries `server/tool`, and why any could not be read."""
    reading = Reading(File("", f"{server}.json", ()))
    for tool in tools:
        try:
            place = f"the tool {describe(tool['name'])}"
            found = _fields(tool, None, place, reading) | {"slug": f"{server}/{tool['name']}"}
            found["display_name"] = found["display_name"] or tool["name"]
            reading.entries.append(build_entry(found, reading, place))
        except CatalogError as error:
            reading.reject(error)
    faults = [notice.message for notice in reading.notices]
    return {entry.invoke: entry for entry in reading.entries}, faults


def _dumped(value: Any, depth: int) -> Any:
    if callable(getattr(value, "model_dump", None)):
        return value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if depth > MAX_NESTING or isinstance(value, (str, bytes)):
        return value
    if is_dataclass(value) and not isinstance(value, type):
        return dict(_data_fields(value, depth))
    if isinstance(value, Mapping):
        holds = (*_ENVELOPES, *_LISTS, *_WRAPPERS)
        return {
            key: _dumped(item, depth + 1) if _KEYS.get(fold(str(key))) in holds else item
            for key, item in value.items()
        }
    return [_dumped(item, depth + 1) for item in value] if isinstance(value, Iterable) else value


def _data_fields(tool: Any, depth: int) -> Iterator[tuple[str, Any]]:
    """A dataclass's fields, less those such as a callback, and a framework's own `kind`."""
    for name in tool.__dataclass_fields__:
        with suppress(values.BadValue):
            if name != "kind" and (value := getattr(tool, name, None)) is not None:
                yield name, values.plain_copy(_dumped(value, depth + 1))


def _page(data: object) -> tuple[Data, list[Any]] | None:
    """A reply or a request, and its list."""
    if not isinstance(data, dict) or is_tool(data):
        return None
    outer = _known(data)
    for page in (outer, *(_known(outer[key]) for key in _ENVELOPES if key in outer)):
        if (listed := _listed(page)) is not None:
            return page, listed
    return None


def _known(data: object) -> Data:
    items = data.items() if isinstance(data, dict) else ()
    known = {_KEYS[fold(key)]: value for key, value in items if fold(key) in _KEYS}
    return known | {"type": keyword(known["type"])} if "type" in known else known


def _listed(known: Data) -> list[Any] | None:
    # Gemini takes one object in place of a list of them.
    if "functionDeclarations" in _known(known.get("tools")):
        return [known["tools"]]
    return next((known[key] for key in _LISTS if isinstance(known.get(key), list)), None)


def is_tool(data: Data) -> bool:
    """Whether an object has a tool's schema, a wrapper around a tool, or is a namespace."""
    found = _known(data)
    schemas = (found[key] for key in _SCHEMAS if isinstance(found.get(key), dict))
    return (
        ("name" in found and any(map(_is_schema, schemas)))
        or any("name" in _known(found.get(key)) for key in _WRAPPERS)
        or (found.get("type") == "function" and isinstance(found.get("function"), dict))
        or (found.get("type") in ("function", "custom") and _has_only_tool_keys(data))
        or (found.get("type") == "namespace" and _listed(found) is not None)
    )


def _has_only_tool_keys(data: Data) -> bool:
    others = {"type", "name", "description", "format", "strict", "defer_loading", "parameters"}
    return "name" in data and others.issuperset(data) and not data.get("parameters")


def _is_schema(given: Data) -> bool:
    marks = {"type", "properties", "ref", "schema", "anyof", "allof", "oneof"}
    return not given or not marks.isdisjoint(map(fold, given))


def _may_be_tool(item: object) -> bool:
    if not isinstance(item, dict) or "slug" in item:
        return False
    known = _known(item)
    is_plain = "name" in known and ("description" in known or "type" in known)
    return is_tool(item) or is_plain or "functionDeclarations" in known


def _are_tools(items: list[Any], is_labelled: bool, is_named: bool) -> bool:
    """Labels, settings and manifests have names too, so a file in a folder must leave no doubt."""
    objects = [item for item in items if isinstance(item, dict)]
    if is_named or not objects:
        return any(map(_may_be_tool, objects)) or (is_labelled and bool(objects or not items))
    for item in objects:
        known = _known(item)
        is_typed = "name" in known and known.get("type") in ("function", "custom")
        is_plain = len(known) == len(item) and "name" in known
        if is_tool(item) or "functionDeclarations" in known:
            return True
        if (is_plain or is_typed) and (is_labelled or "description" in known):
            return True
    return False


def add_tool(tool: object, place: str, reading: Reading) -> None:
    for member, where, namespace in _members(tool, place, None, 0):
        try:
            if not isinstance(member, dict):
                raise CatalogError(f"{where} is {describe(member)}; write an object with a 'name'")
            fields = _fields(member, namespace, where, reading)
            reading.entries.append(build_entry(fields, reading, where))
        except CatalogError as error:
            reading.reject(error)


def _members(
    tool: object, place: str, namespace: Data | None, depth: int
) -> Iterator[tuple[object, str, Data | None]]:
    """A tool, or those in an OpenAI namespace or among Gemini's declarations."""
    known = _known(tool)
    listed = _listed(known)
    if listed is None or depth > 2 or ("name" in known and known.get("type") != "namespace"):
        yield tool, place, namespace
        return
    if isinstance(known.get("name"), str):
        namespace = {key: known[key] for key in ("name", "description") if key in known}
    for number, member in enumerate(listed, 1):
        yield from _members(member, f"{place}.{number}", namespace, depth + 1)


def _fields(given: Data, namespace: Data | None, place: str, reading: Reading) -> Data:
    tool = respelled(given, _KEYS)
    for key in _WRAPPERS:
        if isinstance(tool.get(key), dict):
            tool |= respelled(tool.pop(key), _KEYS)
    # A provider's own tool, such as web search, has a type or a single key in place of a name.
    built_in = tool.pop("type", None)
    if built_in is None and len(tool) == 1 and not _known(given):
        built_in = next((key for key in tool if isinstance(tool[key], dict)), None)
    name = tool.pop("name", None if keyword(built_in) in ("function", "custom") else built_in)
    if not isinstance(name, str) or not name.strip():
        raise CatalogError(f"{place} has no 'name' in text; give it one")
    schema = next((tool.pop(key) for key in _SCHEMAS if tool.get(key) is not None), None)
    # Bedrock wraps the schema once more.
    bare = schema["json"] if isinstance(schema, dict) and [*schema] == ["json"] else schema
    fields = gather([*tool.items(), ("schema", schema)], reading, place)
    groups = [*filter(None, (reading.file.stem, namespace and namespace["name"]))]
    about = namespace and namespace.get("description")
    lines = [
        *parameter_lines(bare),
        *([one_line(about)] if isinstance(about, str) and about else []),
    ]
    defaults = {
        "display_name": fields.get("title", _known(tool.get("annotations")).get("title")),
        "kind": "tool",
        "source_kind": "tool_list",
        "path": reading.file.path,
        "namespace": groups[-1] if groups else "",
        "clusters": groups,
        "open_first": [{"summary": line} for line in lines],
    }
    # The schema is in the payload, and is too large to keep twice.
    kept = {"given": _swapped(given, schema, _IN_PAYLOAD) if schema else given}
    kept |= {"namespace": namespace} if namespace else {}
    return defaults | fields | {"slug": name.strip(), "invoke": name, "tool_definition": kept}


def _swapped(tool: Data, old: object, new: object) -> Data:
    """A definition with one schema in place of another."""
    return {
        key: _swapped(value, old, new)
        if _KEYS.get(fold(key)) in _WRAPPERS and isinstance(value, dict)
        else new
        if _KEYS.get(fold(key)) in _SCHEMAS and value == old
        else value
        for key, value in tool.items()
    }


def tool_definition(entry: Entry) -> Data:
    """A copy of the tool as it was listed. For any other entry, one in MCP's shape."""
    schema = entry.payload.get("schema") if isinstance(entry.payload, dict) else None
    if entry.tool_definition:
        found = _swapped(entry.tool_definition["given"], _IN_PAYLOAD, schema)
    else:
        found = {"name": entry.invoke or entry.slug, "description": entry.description}
        found["inputSchema"] = schema or {"type": "object", "properties": {}}
    copy: Data = values.plain_copy(found)
    return copy


def tool_namespace(entry: Entry) -> Data | None:
    """The `name` and `description` of the OpenAI namespace that a tool stood in."""
    namespace = (entry.tool_definition or {}).get("namespace")
    return dict(namespace) if namespace else None
