"""Every visible rule as selected or dropped, with its reason."""

from typing import Any

from router.model import fate
from router.stages.run import Run

Line = dict[str, Any]


def selected(run: Run) -> list[Line]:
    """The rules in the bundle, in its order."""
    position_of = run.corpus.position_of
    lines = [_line(run, position_of[item.slug], fate.ALWAYS, item.reason) for item in run.always]
    for place, row in enumerate(run.rows, 1):
        lines.append(_line(run, row.position, fate.SELECTED, f"rank {place}"))
    return lines


def dropped(run: Run) -> list[Line]:
    """The other visible rules, by falling score and then slug."""
    kept = {item.slug for item in run.always} | {row.slug for row in run.rows}
    entries = run.corpus.entries
    lines = [
        _line(run, position, *run.fate_of(entries[position])[0])
        for position in run.visible
        if entries[position].slug not in kept
    ]
    return sorted(lines, key=lambda line: (line["score"] is None, -(line["score"] or 0)))


def _line(run: Run, position: int, stage: str, reason: str) -> Line:
    entry = run.corpus.entries[position]
    row = run.ranking.row(position) if run.ranking and position in run.candidates else None
    return {
        "slug": entry.slug,
        "display_name": entry.name,
        "stage": stage,
        "reason": reason,
        "score": row.score if row else None,
        "tokens": run.costs.in_bundle(entry),
    }
