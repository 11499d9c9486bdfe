"""Logs counted into findings, each with the `why-not` command that explains it."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from router.catalog import Entry
from router.evaluation.usage import Event, LogFile, conversations, turns_of
from router.text.display import one_line

CAVEAT = (
    "A followed card is not proof of a right one: agents follow wrong cards, ignore right ones, "
    "and may have found the entry anyway."
)
OUTCOMES = ("followed", "ignored", "unknown", "used_without_card")
NOT_KNOWN: dict[str, Any] = {"never_used": None, "never_used_tokens": None}
_PROMPT_SHOWN = 300


def findings(logs: Sequence[LogFile], source_flags: Sequence[str]) -> dict[str, Any]:
    """`source_flags` name the catalog in the commands, as it was named to `report`."""
    merged = conversations(logs)
    events = [event for conversation in merged for event in conversation]
    turns = [turn for conversation in merged for turn in turns_of(conversation)]
    cases: dict[str, dict[str, list[Event]]] = {name: defaultdict(list) for name in OUTCOMES}
    ways: dict[str, set[str]] = defaultdict(set)
    for event, followed, uncarded, _ in turns:
        unfollowed = "ignored" if event.fields.get("watched") else "unknown"
        for slug in event.slugs if event.kind in ("prompt", "failure") else ():
            # A safeguard's card is a reminder, which does its work unopened.
            if slug in followed or slug not in event.fields.get("always", ()):
                cases["followed" if slug in followed else unfollowed][slug].append(event)
        for slug, how in uncarded.items():
            cases["used_without_card"][slug].append(event)
            ways[slug].add(how)
    searches = [event for event in events if event.kind == "search"]
    empty = defaultdict(list)
    for search in (search for search in searches if not search.slugs):
        empty[one_line(search.fields.get("problem", "")).casefold()].append(search)

    def listed(name: str, *flags: str) -> list[dict[str, Any]]:
        return _commonest_first(
            {"slug": slug, **_finding(slug, when, [*flags, *source_flags])}
            for slug, when in cases[name].items()
        )

    times = sorted(filter(None, (event.time for event in events)))
    return {
        "format_version": 1,
        "caveat": CAVEAT,
        "log_count": len(logs),
        "skipped_line_count": sum(len(log.foreign) for log in logs),
        "first": times[0] if times else None,
        "last": times[-1] if times else None,
        "conversation_count": len({event.fields.get("conversation") for event in events} - {None}),
        "turn_count": sum(event.kind in ("prompt", "failure") for event in events),
        "search_count": len(searches),
        "totals": {name: sum(map(len, cases[name].values())) for name in OUTCOMES},
        "followed": listed("followed"),
        "ignored": listed("ignored", "--unwanted"),
        "unknown": listed("unknown"),
        "used_without_card": [
            finding | {"how": sorted(ways[finding["slug"]])}
            for finding in listed("used_without_card")
        ],
        "empty_searches": _commonest_first(
            _finding("SLUG", when, source_flags) for when in empty.values()
        ),
        "days": _by_day(cases),
    }


def never_used(
    logs: Iterable[LogFile],
    entries: Iterable[Entry],
    cost: Callable[[Sequence[Entry]], int],
    source_flags: Sequence[str],
) -> dict[str, Any]:
    """`cost` gives the tokens of a list of entries. Nothing is known if no use could be logged."""
    events = [event for log in logs for event in log.events]
    if not any(event.kind == "use" or event.fields.get("watched") for event in events):
        return NOT_KNOWN
    used = {event.slugs[0] for event in events if event.kind == "use"}
    offered = [entry for entry in entries if entry.enabled and not entry.pinned]
    unused = [
        {
            "slug": entry.slug,
            "tokens": cost([entry]),
            "why_not": _command(entry.slug, ["PROBLEM", *source_flags]),
        }
        for entry in offered
        if entry.slug not in used
    ]
    return {
        "never_used": sorted(unused, key=lambda one: (-one["tokens"], one["slug"])),
        # A host cuts its list to a budget, so the whole may cost less than its parts.
        "never_used_tokens": cost(offered) - cost([e for e in offered if e.slug in used]),
    }


def _finding(slug: str, when: Sequence[Event], flags: Sequence[str]) -> dict[str, Any]:
    """The latest case that has its prompt stands for all."""
    latest = max(when, key=lambda event: ("problem" in event.fields, event.time))
    problem = latest.fields.get("problem")
    asked = ["PROBLEM"] if problem is None else ["--from-log", f"{latest.file}:{latest.line}"]
    return {
        "count": len(when),
        "problem": problem and one_line(problem, _PROMPT_SHOWN),
        "why_not": _command(slug, [*asked, *flags]),
    }


def _command(slug: str, words: Sequence[str]) -> str:
    return shlex.join(["knowledge-router", "why-not", slug, *words])


def _commonest_first(found: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(found, key=lambda one: (-one["count"], one.get("slug", "")))


def _by_day(cases: dict[str, dict[str, list[Event]]]) -> list[dict[str, Any]]:
    counts = Counter(
        (event.time[:10], name)
        for name, by_slug in cases.items()
        for when in by_slug.values()
        for event in when
    )
    days = sorted({day for day, _ in counts if day})
    return [{"day": day, **{name: counts[day, name] for name in OUTCOMES}} for day in days]
