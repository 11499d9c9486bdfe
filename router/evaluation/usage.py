"""Reading the logs that `agent/log.py` writes: which cards were given, and what was then used."""

import codecs
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from sys import intern
from typing import Any, NamedTuple

from router.basics.errors import CatalogError
from router.catalog.files import decode

_SLUGS_UNDER = {"prompt": "suggested", "failure": "suggested", "search": "found", "use": "slug"}
_TYPES = {"paths": list, "always": list, "scope": dict} | dict.fromkeys(
    ("problem", "host", "conversation", "time", "how"), str
)
# An MCP server is not told its conversation. It is taken to serve the latest, if that is recent.
_SAME_SITTING = timedelta(hours=1)


class Event(NamedTuple):
    """A line of a log. `slugs` are a turn's cards, a search's results, or the one entry used."""

    kind: str
    file: str
    line: int
    slugs: tuple[str, ...]
    fields: Mapping[str, Any]
    conversation: str = ""

    @property
    def time(self) -> str:
        return str(self.fields.get("time", ""))


class LogFile(NamedTuple):
    """`foreign` has the lines that are torn or another program's, by number."""

    events: list[Event]
    foreign: dict[int, bytes]


class LoggedTurn(NamedTuple):
    """A prompt or a failed command, or a search or use that came after neither.

    `followed` are its cards that the agent used, then or later. `uncarded` says how each entry
    was come by that the agent used with no card. `used` is all that the conversation used.
    """

    event: Event
    followed: list[str]
    uncarded: dict[str, str]
    used: set[str]


def read_log(data: bytes, file: str) -> LogFile:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data, file).encode()
    log = LogFile([], {})
    latest: dict[str, Event] = {}
    for number, line in enumerate(data.splitlines(), 1):
        if event := _event(line, file, number):
            host = event.fields.get("host", "")
            event = event._replace(conversation=_conversation(event, latest.get(host)))
            if event.kind != "use" or host not in latest:
                latest[host] = latest[""] = event
            log.events.append(event)
        elif line.strip():
            log.foreign[number] = line
    return log


def conversations(logs: Sequence[LogFile]) -> list[list[Event]]:
    """The events of each, in order. What an earlier file had too, as a copy does, counts once."""
    merged: dict[str, list[Event]] = {}
    seen: set[object] = set()
    for log in logs:
        for event in log.events:
            if not seen or _identity(event) not in seen:
                merged.setdefault(event.conversation, []).append(event)
        if log is not logs[-1]:
            seen.update(map(_identity, log.events))
    return [sorted(events, key=lambda event: event.time) for events in merged.values()]


def turns_of(conversation: Iterable[Event]) -> list[LoggedTurn]:
    """Each entry's first use is put down to its card, or else to the latest prompt."""
    turns: list[LoggedTurn] = []
    carded: dict[str, LoggedTurn] = {}
    found: set[str] = set()
    used: set[str] = set()
    current = None
    for event in conversation:
        if event.kind in ("prompt", "failure") or current is None:
            turns.append(LoggedTurn(event, [], {}, used))
            current = turns[-1] if event.kind == "prompt" else current or turns[-1]
        if event.kind == "search":
            found.update(event.slugs)
        elif event.kind != "use":
            carded.update(dict.fromkeys(event.slugs, turns[-1]))
        else:
            (slug,), how = event.slugs, event.fields.get("how", "invoked")
            card_turn = carded.pop(slug, None)
            # What the person asked for by name is neither the card's doing nor the router's miss.
            if how != "typed" and card_turn:
                card_turn.followed.append(slug)
            elif how != "typed" and slug not in used:
                current.uncarded[slug] = "found" if slug in found else how
            used.add(slug)
    return turns


def labels_from_use(log: LogFile) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """By line, `relevant` and `allowed` for each prompt on a host that reports what is used."""
    for conversation in conversations([log]):
        for turn in turns_of(conversation):
            fields = turn.event.fields
            if turn.event.kind == "prompt" and fields.get("watched") and "problem" in fields:
                relevant = [*turn.followed, *turn.uncarded]
                allowed = sorted(turn.used.difference(relevant))
                yield turn.event.line, {"relevant": relevant, "allowed": allowed}


def _identity(event: Event) -> object:
    named = (event.fields.get(key) for key in ("conversation", "problem"))
    return event.kind, event.time, event.slugs, *named


def _event(line: bytes, file: str, number: int) -> Event | None:
    try:
        # Line by line, since one that is torn within a character must not spoil the others.
        fields = json.loads(decode(line, file))
        kind = fields.get("event", "prompt")
        slugs = [fields["slug"]] if kind == "use" else fields[_SLUGS_UNDER[kind]]
    except (CatalogError, ValueError, RecursionError, AttributeError, KeyError, TypeError):
        return None
    is_sound = (
        isinstance(slugs, list)
        and all(isinstance(fields[key], kind) for key, kind in _TYPES.items() if key in fields)
        and all(isinstance(text, str) for text in (*slugs, *fields.get("paths", ())))
    )
    if not is_sound:
        return None
    # Every line brings its own copy of the same few keys, which would be most of the memory.
    return Event(kind, file, number, tuple(slugs), {intern(k): v for k, v in fields.items()})


def _conversation(event: Event, latest: Event | None) -> str:
    if named := event.fields.get("conversation"):
        return str(named)
    if latest and _is_soon_after(latest, event):
        # With no hook to name a conversation, each search starts one.
        is_hooked = latest.kind in ("prompt", "failure") or "#" not in latest.conversation
        if event.kind == "use" or (event.kind == "search" and is_hooked):
            return latest.conversation
    return f"{event.file}#{event.line}"


def _is_soon_after(earlier: Event, later: Event) -> bool:
    try:
        start, end = (datetime.fromisoformat(e.time[:19]) for e in (earlier, later))
        return end - start <= _SAME_SITTING
    except (ValueError, TypeError):
        return False
