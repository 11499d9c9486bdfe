"""Notices for a `severity` whose author may expect a safeguard, and gets none."""

from collections.abc import Iterable

from router.basics.errors import describe
from router.catalog.catalog import Notice
from router.catalog.entry import Entry
from router.catalog.parts import HIGH_SEVERITIES

_LOWER = frozenset("none trivial info low lowest minor normal moderate medium warn warning".split())
# There it says how bad the incident is, and nobody expects a pin.
_INCIDENT_KINDS = ("runbook", "incident", "alert", "postmortem")


def idle_severities(entries: Iterable[tuple[Entry, str]], strategy: str | None) -> list[Notice]:
    """At most one for each file. Each entry comes with its file's path."""
    notices: dict[str, Notice] = {}
    for entry, path in entries:
        if not entry.severity or entry.pinned or path in notices:
            continue
        is_high, is_rule = entry.severity in HIGH_SEVERITIES, entry.is_rule or strategy == "rules"
        said = f"the severity {describe(entry.severity)} of {describe(entry.slug)} has no effect"
        if is_high and not is_rule and entry.kind.casefold() not in _INCIDENT_KINDS:
            message = f"{said}, since its kind is {describe(entry.kind)} and not 'rule'"
            remedy = "To make it a safeguard, write 'pinned: true' or 'kind: rule'."
            notices[path] = Notice("warning", "no-effect", path, message, remedy)
        elif not is_high and entry.kind and entry.is_rule and entry.severity not in _LOWER:
            remedy = "To make it a safeguard, write 'high' or 'critical'."
            notices[path] = Notice("warning", "no-effect", path, said, remedy)
    return list(notices.values())
