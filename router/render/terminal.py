"""A result as text, with a bar for each row."""

from collections.abc import Iterator, Mapping
from itertools import cycle
from typing import Protocol

from router.model.explanation import format_number
from router.model.row import Row
from router.stages.bundle import line_range
from router.stages.run import Included
from router.text.display import counted, one_line, printable

_BAR_WIDTH = 32
_TEXT_WIDTH = 94
_HEADING_WIDTH = 60
_SHADES = "█▓▒░▚▞"


class Renderable(Protocol):
    """What is shown of a `Result`."""

    strategy: str
    problem: str
    rows: list[Row]
    always: list[Included]
    warnings: list[str]

    @property
    def reason(self) -> str | None: ...
    @property
    def advice(self) -> str | None: ...
    @property
    def summary(self) -> str: ...
    @property
    def budget(self) -> dict[str, int] | None: ...


def render_result(result: Renderable, explain: bool = False) -> str:
    """Rows with bars by tier; with `explain`, each row's whole tree too."""
    problem = one_line(result.problem, 70)
    lines = [f'{counted(len(result.rows), "row")} for "{problem}" ({result.strategy})']
    if not result.rows:
        lines = [f'No match for "{problem}" ({result.strategy}). {result.reason}']
    lines += filter(None, [result.advice])
    if result.always:
        lines += ["", "Always included:"]
        for slug, reason, entry in result.always:
            lines.append(one_line(f"- {slug} ({reason}) {entry.path}"))
    widest = max((_positive_total(row.match_breakdown) for row in result.rows), default=0)
    for place, row in enumerate(result.rows, 1):
        lines += ["", *_row_lines(place, row, widest)]
        if explain:
            lines += [f"    {line}" for line in str(row.explanation).split("\n")]
    if result.summary:
        lines += ["", "Also relevant:", result.summary]
    if result.budget:
        lines += ["", f"Budget: {result.budget['used']} of {result.budget['limit']} tokens used."]
    lines += [f"\nWarning: {one_line(warning)}" for warning in result.warnings]
    return printable("\n".join(lines))


def _row_lines(place: int, row: Row, widest: float) -> Iterator[str]:
    entry, details = row.entry, row.details
    confidence = "" if row.confidence is None else f"  confidence {row.confidence:.2f}"
    yield f"{place:>2}. {one_line(entry.slug)}  {format_number(row.score)}{confidence}"
    shaded = list(zip(cycle(_SHADES), row.match_breakdown.items()))
    bar = "".join(
        shade * max(round(points / widest * _BAR_WIDTH), 1)
        for shade, (_, points) in shaded
        if points > 0
    )
    legend = "  ".join(
        f"{s} {name} {format_number(points)}" for s, (name, points) in shaded if points
    )
    yield f"    {bar:<{_BAR_WIDTH}}  {legend}".rstrip()
    title = entry.display_name if entry.display_name != entry.slug else ""
    about = ": ".join(filter(None, (title, row.description)))
    facts = [entry.kind, entry.path]
    if entry.occurrence_count or "occurrence_count" in details:
        facts.append(f"seen {counted(entry.occurrence_count, 'time')}")
    if entry.last_seen:
        facts.append(f"last seen {entry.last_seen.date()}")
    section = ""
    if row.section:
        heading = one_line(row.section.heading, _HEADING_WIDTH) or "the opening"
        section = f"Section: {heading} ({line_range(entry, row.section)})"
    lines = (one_line(about, _TEXT_WIDTH), " · ".join(filter(None, facts)), section, row.caption)
    yield from (f"    {one_line(line)}" for line in lines if line)


def _positive_total(breakdown: Mapping[str, float]) -> float:
    return sum(points for points in breakdown.values() if points > 0)
