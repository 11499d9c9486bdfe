"""Every visible rule as selected or dropped, with its reason."""

from typing import Any

from router.model import fate
from router.model.query import Query
from router.stages.delivery import Delivery

Line = dict[str, Any]


def query_text(query: Query) -> str:
    """The problem, or else a pseudo-query of the context's values."""
    return query.problem if query.problem.strip() else " ".join(query.context.values())


def q_used(delivery: Delivery) -> str:
    return query_text(delivery.run.query)


def selected(delivery: Delivery) -> list[Line]:
    """The rules in the bundle, in its order."""
    run = delivery.run
    position_of = run.corpus.position_of
    lines = [
        _line(delivery, position_of[item.slug], fate.ALWAYS, item.reason) for item in run.always
    ]
    for place, row in enumerate(delivery.rows, 1):
        lines.append(_line(delivery, row.position, fate.SELECTED, f"rank {place}"))
    return lines


def dropped(delivery: Delivery) -> list[Line]:
    """The other visible rules, by falling score and then slug."""
    run = delivery.run
    kept = {item.slug for item in run.always} | {row.slug for row in delivery.rows}
    entries = run.corpus.entries
    lines = [
        _line(delivery, position, *delivery.fate_of(entries[position])[0])
        for position in run.visible
        if entries[position].slug not in kept
    ]
    return sorted(lines, key=lambda line: (line["score"] is None, -(line["score"] or 0)))


def _line(delivery: Delivery, position: int, stage: str, reason: str) -> Line:
    run = delivery.run
    entry = run.corpus.entries[position]
    row = delivery.row_of(position)
    return {
        "slug": entry.slug,
        "display_name": entry.name,
        "stage": stage,
        "reason": reason,
        "score": row.score if row else None,
        "tokens": run.costs.in_bundle(entry),
    }


RECORD_FIELDS = {"q_used": q_used, "selected": selected, "dropped": dropped}
