"""The MCP server's three tools."""

import gc
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from router.api.router import Router
from router.basics.errors import ItemNotFoundError, RouteError, describe
from router.catalog.entry import Entry
from router.catalog.readers.tools import tool_definition
from router.model import fate
from router.render.cards import Card, cards, entry_card
from router.text.display import one_line

_DEFAULT_LIMIT, _MOST_CARDS = 5, 25
_PROBLEM = {"type": "string", "description": "The task or symptom, in a sentence of plain words."}
_SLUG = {"type": "string", "description": "A card's slug if it shows one, else its name."}
_PATHS = {
    "type": "array",
    "items": {"type": "string"},
    "description": "Files being worked on. Rules for such files are included.",
}
_LIMIT = {"type": "integer", "minimum": 1, "maximum": _MOST_CARDS, "description": "Cards at most."}


def _tool(name: str, about: str, required: dict[str, Any], **optional: Any) -> dict[str, Any]:
    return {
        "name": name,
        "description": about,
        "inputSchema": {
            "type": "object",
            "properties": required | optional,
            "required": list(required),
            "additionalProperties": False,
        },
        "annotations": {"readOnlyHint": True, "openWorldHint": False},
    }


class CatalogTools:
    """Each call opens the catalog anew, and so sees edits. No call can change the scope."""

    instructions = (
        "This project's skills, rules and runbooks. Call find when you start a task, "
        "then read any entry that fits."
    )
    definitions: Sequence[Mapping[str, Any]] = (
        _tool(
            "find",
            "Find the skills, rules, runbooks and tools that fit a task, an error or an alert. "
            "Call it before starting a task. Gives a short card for each, best first.",
            {"problem": _PROBLEM},
            paths=_PATHS,
            limit=_LIMIT,
        ),
        _tool("read", "Read the whole text or schema of an entry that find gave.", {"slug": _SLUG}),
        _tool(
            "why_not",
            "Say why find did or did not give an entry for a problem, and which edit would "
            "change that. Nothing is edited.",
            {"slug": _SLUG, "problem": _PROBLEM},
            paths=_PATHS,
            limit=_LIMIT,
        ),
    )

    def __init__(
        self,
        open_router: Callable[[], Router],
        scope: Mapping[str, str],
        locate: Callable[[str], str],
    ) -> None:
        self._open_router = open_router
        self._scope = scope
        self._locate = locate

    def call(self, name: str, arguments: Mapping[str, Any]) -> str:
        schema = next(tool["inputSchema"] for tool in self.definitions if tool["name"] == name)
        given = _checked(name, arguments, schema)
        # The last call's index refers to itself, and holds its file open until it is collected.
        gc.collect()
        router = self._open_router()
        options: dict[str, Any] = {"limit": _DEFAULT_LIMIT, "scope": self._scope} | given
        if name == "find":
            return self._find(router, options)
        entry = self._visible_entry(router, options.pop("slug"), name == "read")
        if name == "why_not":
            return str(router.why_not(entry.slug, **options))
        return _whole_text(entry, self._placed(entry_card(entry)))

    def _find(self, router: Router, options: dict[str, Any]) -> str:
        result = router.route(**options)
        lines = [] if result.rows else [f"No match. {result.reason}"]
        for card in map(self._placed, cards(result.always, result.rows)):
            slug = f"\n  slug: {one_line(card.slug)}"
            lines.append(f"{card}{slug if card.slug != card.name else ''}")
        return "\n".join([*lines, *(f"Warning: {warning}" for warning in result.warnings)])

    def _visible_entry(self, router: Router, name: str, is_read: bool) -> Entry:
        """By slug, else by a card's name. Another owner's entry is as if it did not exist."""
        catalog, fate_of = router.catalog, router.route("", scope=self._scope).fate_of
        hidden = fate.HIDDEN if is_read else (fate.SCOPE,)
        named = [catalog.get(name)] if name in catalog else [e for e in catalog if e.invoke == name]
        named = [entry for entry in named if fate_of(entry.slug).stage not in hidden]
        if len(named) > 1:
            slugs = ", ".join(repr(entry.slug) for entry in named[:_MOST_CARDS])
            raise ItemNotFoundError(f"several entries are named {describe(name)}: use {slugs}")
        if not named:
            raise ItemNotFoundError(f"no entry in scope is named {describe(name)}; call find")
        return named[0]

    def _placed(self, card: Card) -> Card:
        return card._replace(path=self._locate(card.path))


def _checked(tool: str, arguments: Mapping[str, Any], schema: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that have a value. `Router.route` checks what is not checked here."""
    given = {key: value for key, value in arguments.items() if value is not None}
    for key in given.keys() - schema["properties"].keys():
        raise RouteError(f"{tool} takes {', '.join(schema['properties'])}, not {describe(key)}")
    for key in schema["required"]:
        if not isinstance(given.get(key), str):
            raise RouteError(f"{tool} needs {key!r}, as text")
    if given.get("limit", 1) not in range(1, _MOST_CARDS + 1):
        raise RouteError(f"limit must be a whole number from 1 to {_MOST_CARDS}")
    return given


def _whole_text(entry: Entry, card: Card) -> str:
    description = "" if entry.description in entry.body else entry.description
    parts = [f"# {entry.name}", card.path and f"Path: {card.path}", description, entry.body]
    # A document's pointers are its own headings, and a tool's are its parameters.
    if not entry.body and entry.kind != "tool":
        parts += [f"Open first: {summary} {path}".strip() for summary, path in entry.open_first]
    parts += [f"Note: {note.note}" for note in entry.notes if note.note]
    if data := tool_definition(entry) if entry.tool_definition else entry.payload:
        parts.append(json.dumps(data, indent=1, ensure_ascii=False))
    return "\n\n".join(filter(None, parts))
