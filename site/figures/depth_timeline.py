"""The deep path on a time axis: chunks above, and below them the best rows and their chains."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Any

from figures.depth_questions import ATTACK, NOW, OUTAGE, RELEASE, asked, path_taken
from router.model.row import Row
from router.text.words import terms
from view.catalogs import sample_router
from view.controls import checkbox, slider, text
from view.evidence import swatch
from view.markup import Html, el, join
from view.rows import results

CAPTION = (
    "Filled notes are joined to another, by a link or a shared name; hollow ones only match. The "
    "band is the time asked about. Each column is a time chunk, solid if it is among the best "
    "five. A row under a faded one was rescued: a chain crosses months, so the strongest notes "
    "stay whatever their chunk."
)
CONTROLS = (
    text("problem", "Problem", ATTACK),
    slider("limit", "Rows", 6, 3, 10),
    checkbox("forced", "Force deep"),
)
PRESETS = {
    "an attack": {},
    "an outage": {"problem": OUTAGE},
    "a release": {"problem": RELEASE},
    "a root cause": {"problem": "What was the root cause of the duplicate invoices?"},
    "a plain why": {"problem": "Why did INC-1711 happen?"},
    "a look-up": {"problem": "redis eviction policy"},
}
_MARGIN_DAYS = 12
_MOST_TICKS = 5


class _Axis:
    """Dates as percentages of the width."""

    def __init__(self, dates: Sequence[str]) -> None:
        self._first = _day(min(dates)) - _MARGIN_DAYS
        self._last = _day(max(dates)) + _MARGIN_DAYS

    def at(self, iso: str) -> float:
        share = (_day(iso) - self._first) / (self._last - self._first)
        return round(100 * min(max(share, 0), 1), 2)

    def of(self, row: Row) -> float:
        """Where a row's date falls. An undated row stands at the start, as it is sorted."""
        return self.at(row.created) if row.created else 0

    def ticks(self) -> list[Html]:
        first, last = date.fromordinal(self._first), date.fromordinal(self._last)
        months = range(first.year * 12 + first.month, last.year * 12 + last.month)
        step = next((n for n in (1, 3, 6) if len(months) <= n * _MOST_TICKS), 12)
        days = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
        return [el("span", f"{d:%b %Y}", style=f"left:{self.at(d.isoformat())}%") for d in days]


def render(values: dict[str, Any]) -> Html:
    problem, limit = values["problem"], values["limit"]
    router = sample_router("depth", mode="deep" if values["forced"] else "auto")
    result = router.route(problem, now=NOW, limit=limit)
    steps = {step.stage: step for step in result.trace}
    opening = join(asked(problem, steps["profile"].detail), path_taken(steps))
    if result.depth == "fast" or not result.rows:
        return join(opening, results(result))
    chunks, window = steps["chunks"].detail["chunks"], steps["profile"].detail["window"]
    rows = sorted(result.rows, key=lambda row: row.entry.created or 0)
    axis = _Axis(
        [chunk["start"] for chunk in chunks] + [row.created for row in rows if row.created]
    )
    kept = {chunk["start"] for chunk in chunks if chunk["kept"]}
    joined = {slug for row in rows for slug in row.evidence_path}
    lanes = [
        _lane(
            row,
            result.rows.index(row) + 1,
            axis,
            _note(row, problem),
            is_kept=row.chunk in kept,
            is_chained=row.slug in joined,
        )
        for row in rows
    ]
    legend = [el("span", swatch(f"fill-{n}"), part) for n, part in enumerate(chunks[0]["parts"])]
    title = el("p", f"{steps['chunks'].outcome} chunks", class_="eyebrow")
    columns = [_column(chunk, axis, chunks[0]["score"]) for chunk in reversed(chunks)]
    timeline = el(
        "div",
        el("div", title, el("p", legend[::-1], class_="key"), class_="about"),
        window and el("div", _band(window, axis), class_="band"),
        el("div", columns, class_="chunks"),
        el("div", axis.ticks(), class_="ticks"),
        el("div", _chains(rows, axis), el("ol", lanes), class_="lanes"),
        class_="timeline",
    )
    return join(opening, timeline)


def _day(iso: str) -> int:
    return date.fromisoformat(iso[:10]).toordinal()


def _band(window: Mapping[str, Any], axis: _Axis) -> Html:
    left = axis.at(window["start"]) if window["start"] else 0
    right = axis.at(window["end"]) if window["end"] else 100
    return el("i", style=f"left:{left}%;width:{right - left:.2f}%")


def _column(chunk: Mapping[str, Any], axis: _Axis, best: float) -> Html:
    parts = chunk["parts"].items()
    return el(
        "span",
        [
            el("i", class_=f"fill-{number}", style=f"height:{points / best:.1%}")
            for number, (_, points) in enumerate(parts)
        ],
        class_="kept" if chunk["kept"] else None,
        style=f"left:{axis.at(chunk['start'])}%",
        title=f"{chunk['start']}: " + ", ".join(f"{part} {points:.2f}" for part, points in parts),
        data_chunk=chunk["start"],
    )


def _note(row: Row, problem: str) -> Html:
    """What joins a row to the question."""
    entry, path = row.entry, row.evidence_path
    said = [f"names {', '.join(row.named_entities)}"] if row.named_entities else []
    if row.slug in path[1:] and (row.match_breakdown["chain"] or not said):
        said.insert(0, row.evidence_ties[path.index(row.slug) - 1])
    if row.in_window is False:
        said.append("another date")
    if set(terms(f"{entry.slug} {entry.name} {entry.description}")).isdisjoint(terms(problem)):
        return el("small", " · ".join([*said, "no word of the question"]), class_="bridge")
    return el("small", " · ".join(said))


def _lane(row: Row, place: int, axis: _Axis, note: Html, is_kept: bool, is_chained: bool) -> Html:
    at = axis.of(row)
    dot = el("i", place, class_="chained" if is_chained else None, style=f"left:{at}%")
    beside = f"right:{100 - at:.2f}%" if at > 75 else f"left:{at}%"
    rescued = None if is_kept else el("small", "rescued", style=beside)
    return el(
        "li",
        el("span", el("b", row.entry.name), note, class_="who"),
        el("span", dot, rescued, class_="when"),
        title=f"{row.created}: {row.entry.description}",
        data_slug=row.slug,
        data_score=row.score,
    )


def _chains(rows: Sequence[Row], axis: _Axis) -> Html:
    points = {row.slug: (axis.of(row), lane + 0.5) for lane, row in enumerate(rows)}
    hops = {
        (points[first], points[second])
        for row in rows
        for first, second in pairwise(row.evidence_path)
        if first in points and second in points
    }
    lines = [el("path", d=f"M{x} {y}C{x} {v} {x} {v} {u} {v}") for (x, y), (u, v) in sorted(hops)]
    box = {"viewBox": f"0 0 100 {len(rows)}", "preserveAspectRatio": "none"}
    return el("span", el("svg", lines, aria_hidden="true", **box), class_="chains")
