"""The report's sentences, which the terminal and the page share."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from router.text.display import counted, one_line

Report = Mapping[str, Any]
TITLES = {
    "followed": "Cards followed",
    "ignored": "Cards ignored",
    "unknown": "Cards with no known outcome",
    "used_without_card": "Used with no card",
}
_ABOUT = {
    "followed": "The agent invoked or read the entry after its card, in the same conversation.",
    "ignored": "The agent never did. A description may promise too much.",
    "unknown": "Their host, or the hook that logged them, does not report what is used.",
    "used_without_card": "The agent found these by itself. A description may lack people's words.",
}
_ITEMS_SHOWN = 10


class Item(NamedTuple):
    name: str
    amount: int
    example: str
    command: str


class Topic(NamedTuple):
    """One kind of finding. `key` is its name in the JSON, and `total` is None if unknown."""

    key: str
    title: str
    total: int | None
    about: str
    items: list[Item]


def summary(report: Report) -> str:
    first, last = (one_line((report[key] or "")[:10]) for key in ("first", "last"))
    span = f", {first}" * bool(first) + f" to {last}" * (last != first)
    skipped = counted(report["skipped_line_count"], "torn or foreign line")
    return (
        f"{counted(report['turn_count'], 'turn')} and "
        f"{counted(report['search_count'], 'search', 'searches')} in "
        f"{counted(report['log_count'], 'log')}{span}."
    ) + f" Skipped {skipped}." * bool(report["skipped_line_count"])


def topics(report: Report) -> Iterator[Topic]:
    for key, title in TITLES.items():
        if key != "unknown" or report[key]:
            items = [
                Item(_named(one), one["count"], one["problem"] or "", one["why_not"])
                for one in report[key]
            ]
            yield Topic(key, title, report["totals"][key], _ABOUT[key], items)
    yield _never_used(report)
    items = [
        Item(one["problem"] or "(not logged)", one["count"], "", one["why_not"])
        for one in report["empty_searches"]
    ]
    about = "An entry may be missing. If one should have come up, put it in place of SLUG."
    total = sum(item.amount for item in items)
    yield Topic("empty_searches", "Searches that found nothing", total, about, items)


def as_text(report: Report) -> str:
    lines = [summary(report), report["caveat"]]
    for _, title, total, about, items in topics(report):
        lines += ["", f"{title}: {'unknown' if total is None else format(total, ',')}"]
        lines += [about] * (total != 0)
        for name, amount, example, command in items[:_ITEMS_SHOWN]:
            quoted = f'  "{one_line(example, 60)}"' * bool(example)
            lines += [f"{amount:>6,}  {one_line(name, 80)}{quoted}", f"        {command}"]
        if len(items) > _ITEMS_SHOWN:
            lines.append(f"        and {len(items) - _ITEMS_SHOWN:,} more; --json lists all")
    return "\n".join(lines)


def _named(finding: Report) -> str:
    ways = ", ".join(finding.get("how", ()))
    return f"{finding['slug']} ({ways})" if ways else str(finding["slug"])


def _never_used(report: Report) -> Topic:
    unused = report["never_used"]
    if unused is None:
        about = "This needs the catalog, and a log of a host that reports what is used."
        return Topic("never_used", "Entries never used", None, about, [])
    about = (
        f"Listing them adds about {counted(report['never_used_tokens'], 'token')} to each request. "
        "The figures are each one's tokens. For PROBLEM, put a prompt that it should answer."
    )
    items = [Item(one["slug"], one["tokens"], "", one["why_not"]) for one in unused]
    return Topic("never_used", "Entries never used", len(unused), about, items)
