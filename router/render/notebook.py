"""A result as HTML bars, for notebooks."""

from collections.abc import Mapping
from html import escape
from itertools import cycle
from typing import Any

from router.model.explanation import format_number

_COLOURS = ("#1d5fbf", "#a8500a", "#1b7a55", "#7a45b5", "#a12d5d", "#55616e")
_BAR_PIXELS = 280


def bars(record: Mapping[str, Any]) -> str:
    """A table with a stacked bar for each row of a result record. All text is escaped."""
    rows = record["rows"]
    widest = max((sum(max(p, 0) for p in r["match_breakdown"].values()) for r in rows), default=0)
    notes = [
        *([f"No match. {record['reason']}"] if not rows else []),
        *(f"Always included: {item['slug']} ({item['reason']})" for item in record["always"]),
        *record["warnings"],
    ]
    return (
        f"<div><p><b>{escape(record['strategy'])}</b>: {escape(record['problem'][:200])}</p>"
        + "".join(f"<p>{escape(note)}</p>" for note in notes)
        + (f"<table>{''.join(_row(row, widest) for row in rows)}</table>" if rows else "")
        + "</div>"
    )


def _row(row: Mapping[str, Any], widest: float) -> str:
    parts = [(c, n, p) for c, (n, p) in zip(cycle(_COLOURS), row["match_breakdown"].items()) if p]
    bar = "".join(
        f'<span title="{escape(name)}" style="display:inline-block;height:1em;'
        f'width:{points / widest * _BAR_PIXELS:.0f}px;background:{colour}"></span>'
        for colour, name, points in parts
        if points > 0
    )
    legend = " + ".join(f"{escape(name)} {format_number(points)}" for _, name, points in parts)
    cells = (escape(row["slug"]), format_number(row["score"]), bar, legend)
    return "<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in cells) + "</tr>"
