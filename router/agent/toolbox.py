"""The MCP server's three tools."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from router.agent.excerpts import WHOLE, excerpt_of
from router.agent.log import Log
from router.api.router import Router
from router.basics.errors import ItemNotFoundError, RouteError, RouterError, describe
from router.catalog.entry import Entry
from router.catalog.readers.schemas import signature
from router.model import fate
from router.render.cards import Card, as_text, entry_card, included_card, row_card
from router.text.display import one_line

_DEFAULT_LIMIT, _MOST_CARDS = 5, 25
_PROBLEM = {"type": "string", "description": "The task or symptom, in a sentence of plain words."}
SLUG = {"type": "string", "description": "A card's slug if it shows one, else its name."}
_PATHS = {
    "type": "array",
    "items": {"type": "string"},
    "description": "Files being worked on. Rules for such files are included.",
}
_LIMIT = {"type": "integer", "minimum": 1, "maximum": _MOST_CARDS, "description": "Cards at most."}
_SECTION = {"type": "string", "description": f'A heading or line number, or "{WHOLE}" for all.'}


def definition(name: str, about: str, required: dict[str, Any], **optional: Any) -> dict[str, Any]:
    """A read-only tool, as `tools/list` gives it."""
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
    """`router_for` gives the router of the files as they are now. No call can change the scope."""

    definitions: Sequence[Mapping[str, Any]] = (
        definition(
            "find",
            "Find the skills, rules, runbooks and tools that fit a task, an error or an alert. "
            "Call it before starting a task. Gives a short card for each, best first.",
            {"problem": _PROBLEM},
            paths=_PATHS,
            limit=_LIMIT,
        ),
        definition(
            "read",
            "Read the text or schema of an entry that find gave, or one section of it. "
            "A long file gives its outline first.",
            {"slug": SLUG},
            section=_SECTION,
        ),
        definition(
            "why_not",
            "Say why find did or did not give an entry for a problem, and which edit would "
            "change that. Nothing is edited.",
            {"slug": SLUG, "problem": _PROBLEM},
            paths=_PATHS,
            limit=_LIMIT,
        ),
    )

    def __init__(
        self,
        router_for: Callable[[Sequence[str]], Router],
        scope: Mapping[str, str],
        locate: Callable[[str], str],
        log: Log | None,
        instructions: str = "",
    ) -> None:
        self.instructions = instructions
        self._router_for = router_for
        self._scope = scope
        self._locate = locate
        self._log = log

    def call(self, name: str, arguments: Mapping[str, Any], on_progress: object = None) -> str:
        given = self.checked(name, arguments)
        router = self._router_for(given.get("paths", ()))
        options: dict[str, Any] = {"limit": _DEFAULT_LIMIT, "scope": self._scope} | given
        if name == "find":
            return self._find(router, options)
        entry = self._visible_entry(router, options.pop("slug"), name == "read")
        if name == "why_not":
            return str(router.why_not(entry.slug, **options))
        text = excerpt_of(entry, self._locate(entry_card(entry).path), given.get("section"))
        self.record(lambda log: log.use(entry.slug, "read"))
        return text

    def checked(self, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments that have a value. `Router.route` checks what is not checked here."""
        schema = next(tool["inputSchema"] for tool in self.definitions if tool["name"] == name)
        given = {key: value for key, value in arguments.items() if value is not None}
        for key in given.keys() - schema["properties"].keys():
            raise RouteError(f"{name} takes {', '.join(schema['properties'])}, not {describe(key)}")
        for key in schema["required"]:
            if not isinstance(given.get(key), str):
                raise RouteError(f"{name} needs {key!r}, as text")
        if given.get("limit", 1) not in range(1, _MOST_CARDS + 1):
            raise RouteError(f"limit must be a whole number from 1 to {_MOST_CARDS}")
        if isinstance(paths := given.get("paths", []), str):
            given["paths"] = [paths]
        elif not isinstance(paths, list) or not all(isinstance(path, str) for path in paths):
            raise RouteError("paths must be a list of texts")
        return given

    def record(self, write: Callable[[Log], None]) -> None:
        """Write to the log, if there is one. A log that cannot be written costs only itself."""
        try:
            if self._log:
                write(self._log)
        except RouterError as error:
            print(f"knowledge-router: {error}", file=sys.stderr)

    def _find(self, router: Router, options: dict[str, Any]) -> str:
        result = router.route(**options)
        self.record(lambda log: log.search(options["problem"], (r.slug for r in result.rows)))
        return "\n".join(
            [
                *([] if result.rows else [f"No match. {result.reason}"]),
                *(self.card_text(included_card(item), item.entry) for item in result.always),
                *(self.card_text(row_card(row), row.entry) for row in result.rows),
                *(f"Warning: {warning}" for warning in result.warnings),
            ]
        )

    def card_text(self, card: Card, entry: Entry) -> str:
        lines = [""]
        if card.slug != card.name:
            lines.append(f"  slug: {one_line(card.slug)}")
        if entry.kind == "tool" and isinstance(entry.payload, dict) and "schema" in entry.payload:
            lines.append(f"  arguments: {signature(entry.payload['schema']) or 'none'}")
        return str(card._replace(path=self._locate(card.path))) + as_text("\n".join(lines))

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
