"""One routable thing: a skill, rule, tool, runbook or technique bundle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from router.catalog.parts import DEFAULT_PRIORITY, Link, Note, Pointer, Routing


@dataclass(frozen=True, slots=True)
class Entry:
    """A validated entry. `parse_entry` makes one from plain data, kept whole in `source`.

    `source` does not follow `dataclasses.replace`; `to_dict` does.
    """

    slug: str
    display_name: str = ""
    description: str = ""
    tags: tuple[str, ...] = ()
    source_kind: str = ""
    path: str = ""
    body: str = ""
    routing: Routing = field(default=Routing())
    open_first: tuple[Pointer, ...] = ()
    notes: tuple[Note, ...] = ()
    kind: str = ""
    namespace: str = ""
    scope: Mapping[str, str] = field(default_factory=dict)
    globs: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    entities: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    links: tuple[Link, ...] = ()
    created: datetime | None = None
    updated: datetime | None = None
    last_seen: datetime | None = None
    pinned: bool = False
    severity: str = ""
    priority: int = DEFAULT_PRIORITY
    enabled: bool = True
    supersedes: tuple[str, ...] = ()
    occurrence_count: int = 0
    recall_hit_count: int = 0
    payload: Any = None
    source: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    # The name by which a host calls the skill, agent, command or tool; else empty.
    invoke: str = ""
    # The way from the file at `path` to the folder that its globs start in, such as "../..".
    glob_root: str = ""
    # What `readers.tools.tool_definition` needs to give a tool back as it was listed.
    tool_definition: Mapping[str, Any] | None = field(default=None, repr=False)
    # Whether its globs only say where it may be chosen, as a skill's always do.
    globs_only_restrict: bool = False
    # The line of the file at `path` on which `body` starts; 0 if it is a cell or a JSON text.
    body_line: int = 0

    @property
    def name(self) -> str:
        """What to call the entry: its display name, else its slug."""
        return self.display_name or self.slug

    @property
    def is_rule(self) -> bool:
        """Whether `severity` makes it a safeguard. On a runbook it describes the incident."""
        return self.kind.strip().casefold() in ("", "rule", "rules")

    def routing_summary(self) -> dict[str, Any]:
        """The summary as the author gave it, else as assembled from routing and notes."""
        given = self.source.get("routing_summary")
        assembled = {key: list(values) for key, values in self.routing._asdict().items()}
        return {key: assembled[key] for key in given if key in assembled} if given else assembled

    def to_dict(self) -> dict[str, Any]:
        """A copy of the entry as it was written, with unknown fields and any edits since."""
        from router.catalog.saving import as_data

        return as_data(self)
