"""An entry as it would be read had its file been edited, worked out without the file."""

from collections.abc import Iterable, Mapping
from typing import Any

from router.catalog import hosts, values
from router.catalog.catalog import Notice
from router.catalog.entry import Entry
from router.catalog.readers.documents import MISSING_DESCRIPTION
from router.catalog.readers.prose import outline, use_when_clauses
from router.catalog.severity import idle_severities
from router.catalog.validation import parse_entry

_DOCUMENTS = {"markdown", "agent_skill", *(rules.source_kind for rules in hosts.RULE_FORMATS)}
_LISTS = {"table", "jsonl", "tool_list"}


def reread(
    before: Entry, edited: Mapping[str, Any], notices: Iterable[Notice] = ()
) -> tuple[Entry, list[Notice]]:
    """The entry, and a catalog's `notices` as they would then be.

    `edited` is `before.to_dict()` with any changes. What a reader derived from the description is
    derived again; an entry of a JSON catalog is taken as it stands.
    """
    entry = parse_entry(edited)
    is_document = before.source_kind in _DOCUMENTS
    is_redescribed = entry.description != before.description
    is_blank = is_redescribed and not entry.description.strip()
    if is_redescribed and (is_document or before.source_kind in _LISTS):
        data = _with_triggers(entry, before.description)
        if is_blank and is_document:
            data["description"] = outline(entry.body).description
        entry = parse_entry(data)
    if not is_document:
        return entry, list(notices)
    written = before.to_dict()
    changed = [key for key in {*written, *edited} if written.get(key) != edited.get(key)]
    kept = [n for n in notices if n.path != before.path or not _is_resolved(n, changed)]
    if is_blank and entry.kind == "skill":
        kept.append(Notice("warning", "missing-description", entry.path, *MISSING_DESCRIPTION))
    if not {"severity", "kind", "pinned"}.isdisjoint(changed):
        kept += idle_severities([(entry, entry.path)], None)
    return entry, kept


def _with_triggers(entry: Entry, old_description: str) -> dict[str, Any]:
    data = entry.to_dict()
    routing = dict(data.get("routing") or {})
    spaces = list(values.labels(routing.pop("problem_spaces", None) or ()))
    for clause in use_when_clauses(old_description):
        # A reader lists these last, and the body may have given the same words before them.
        if clause in spaces:
            del spaces[len(spaces) - 1 - spaces[::-1].index(clause)]
    spaces += use_when_clauses(entry.description)
    routing |= {"problem_spaces": spaces} if spaces else {}
    return data | {"routing": routing} if routing or "routing" in data else data


def _is_resolved(notice: Notice, changed: list[str]) -> bool:
    """Whether a notice about a file was about a field that has since been given anew."""
    if notice.code == "no-effect" and notice.message.startswith("the severity"):
        return not {"severity", "kind", "pinned"}.isdisjoint(changed)
    if notice.code == "bad-field":
        return any(repr(key) in notice.message for key in changed)
    is_cut_short = notice.code == "front-matter" and notice.message.startswith("' #'")
    if notice.code == "missing-description" or is_cut_short:
        return "description" in changed
    return notice.code == "disabled" and "enabled" in changed
