"""Ranked rows: a stacked bar each, which opens to its evidence."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from router.api.result import Result
from router.catalog.sections import Section
from router.model.explanation import format_number
from router.model.row import Row
from router.text.display import counted
from view.evidence import evidence, fill_of, swatch, tree
from view.folds import fold, is_open
from view.markup import Html, el, escape, join
from view.rounding import rounded_parts

MOST_ROWS = 100
_LONGEST_EXCERPT = 2_000
Link = Callable[[str], str]


def results(
    result: Result,
    most: int = MOST_ROWS,
    badges: Mapping[str, Html] | None = None,
    link: Link | None = None,
) -> Html:
    """Warnings, `always`, the rows or why there are none, and what was cut.

    `badges` go beside names, by slug. `link` gives the address of a slug's own page.
    """
    hidden = len(result.rows) - most
    return join(
        [el("p", warning, class_="notice warning") for warning in result.warnings],
        _always(result),
        rows(result.rows[:most], badges, link) if result.rows else _no_match(result),
        hidden > 0 and el("p", f"and {counted(hidden, 'more row')}", class_="quiet more-rows"),
        _budget(result),
    )


def rows(
    ranked: Sequence[Row], badges: Mapping[str, Html] | None = None, link: Link | None = None
) -> Html:
    """Rows in the order given, with their bars on one scale."""
    parts = [row.match_breakdown for row in ranked]
    longest = max(map(_length, parts), default=0)
    drawn = []
    for row, own in zip(ranked, parts, strict=True):
        slug = row.entry.slug
        why = _why(row, link) if is_open(f"row {slug}") else None
        head = _head(row, badges.get(slug) if badges else None, _bar(own, longest, row.score))
        folded = el("details", head, why, data_fold=f"row {slug}")
        drawn.append(el("li", folded, class_="row", data_slug=slug, data_score=row.score))
    return el("ol", drawn, class_="rows")


def bar(parts: Mapping[str, float], longest: float = 0) -> Html:
    """A stacked bar with its numbers. A part's place in `parts` decides its colour and pattern."""
    return _bar(parts, longest or _length(parts))


def _bar(parts: Mapping[str, float], longest: float, total: float | None = None) -> Html:
    scale = 100 / (longest or 1)
    segments = numbers = ""
    shown = rounded_parts(parts.values(), total)
    for place, (name, value) in enumerate(parts.items()):
        if value:
            named, key = _part(name, fill_of(place, value))
            width = abs(value) * scale
            segments += f'<span {named} style="width:{width:.1f}%" data-points="{value}"></span>'
            numbers += f"<span>{key} <b>{format_number(shown[place])}</b> </span>"
    return Html(
        f'<span class="bar" aria-hidden="true">{segments}</span>'
        f'<span class="parts">{numbers}</span>'
    )


def indented(data: object) -> Html:
    """JSON, laid out to be read."""
    return el("pre", json.dumps(data, indent=2, ensure_ascii=False), class_="json", tabindex=0)


def moves(before: Result, after: Result) -> dict[str, Html]:
    """A badge for each row that is new, or at another place than it was."""
    places = {row.slug: place for place, row in enumerate(before.rows)}
    badges = {}
    for place, row in enumerate(after.rows[:MOST_ROWS]):
        rise = places[row.slug] - place if row.slug in places else None
        if rise != 0:
            said = "new" if rise is None else f"↑ up {rise}" if rise > 0 else f"↓ down {-rise}"
            badges[row.slug] = el("span", said, class_="tag move")
    return badges


def _length(parts: Mapping[str, float]) -> float:
    return sum(map(abs, parts.values()))


@lru_cache(maxsize=64)
def _part(name: str, fill: str) -> tuple[str, Html]:
    """The attributes of a part's segment, and its name as the key shows it."""
    return f'class="{fill}" data-tier="{escape(name)}"', join(swatch(fill), name.replace("_", " "))


def _head(row: Row, badge: Html | None, bar: Html) -> Html:
    slug, name = row.entry.slug, row.entry.name
    beside = name != slug and el("span", slug, class_="slug")
    return el(
        "summary",
        el("span", el("b", name), " ", beside, badge, class_="name"),
        el("span", format_number(row.score), class_="score"),
        row.section and _place(row.section),
        bar,
        el("span", row.caption, class_="remark") if row.caption else None,
    )


def _place(section: Section) -> Html:
    first, last = section.line, section.end_line
    lines = f"lines {first}–{last}" if last > first else f"line {first}"
    heading = el("b", section.heading or "The opening")
    return el("span", "§ ", heading, f", {lines}", class_="section")


def _why(row: Row, link: Link | None) -> Html:
    entry, section = row.entry, row.section
    facts = " · ".join(filter(None, (entry.kind, entry.path)))
    is_tool = entry.kind == "tool" and bool(entry.payload)
    return el(
        "div",
        entry.description and el("p", entry.description[:600], class_="description"),
        section and el("pre", _excerpt(section.text), class_="excerpt", tabindex=0),
        evidence(row.explanation, list(row.match_breakdown)),
        fold(
            f"sum {entry.slug}", "All the arithmetic", lambda: tree(row.explanation), class_="whole"
        ),
        _confidence(row),
        is_tool and [el("p", "What hydrate gives", class_="eyebrow"), indented(entry.payload)],
        facts and el("p", facts, class_="quiet"),
        link and el("p", el("a", "Read this entry", href=link(entry.slug))),
        class_="why",
    )


def _excerpt(text: str) -> str:
    return text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT] + "…"


def _confidence(row: Row) -> Html | None:
    if row.confidence is None:
        return None
    said, why = f"Confidence {row.confidence:.2f}", row.confidence_explanation
    if why is None:
        return el("p", said, class_="quiet")
    return fold(f"confidence {row.slug}", f"{said}, and why", lambda: tree(why), class_="whole")


def _no_match(result: Result) -> Html:
    advice = result.advice if result.strategy == "scoped" else None
    return el("p", el("b", "No match."), " ", result.reason, " ", advice, class_="no-match")


def _always(result: Result) -> Html | None:
    if not result.always:
        return None
    items = [
        el("li", el("b", entry.name), " ", el("span", reason, class_="tag"), data_always=slug)
        for slug, reason, entry in result.always[:MOST_ROWS]
    ]
    return el("div", el("p", "Always included", class_="eyebrow"), el("ul", items), class_="always")


def _budget(result: Result) -> Html:
    spent = result.budget
    return join(
        result.summary and el("p", "Cut, and only summarised", class_="eyebrow cut"),
        result.summary and el("p", result.summary, class_="cut-summary"),
        spent and el("p", f"{spent['used']:,} of {spent['limit']:,} tokens used", class_="quiet"),
    )
