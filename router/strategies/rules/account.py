"""The explanation of a rule's score."""

from datetime import datetime
from typing import Any

from router.catalog.entry import Entry
from router.model.explanation import Explanation, format_number
from router.strategies.rules.index import Overlap
from router.strategies.rules.scoring import (
    FIELDS,
    LENGTH_CAP,
    LENGTH_TOKENS,
    RECENCY_DAYS,
    Parts,
    age_in_days,
)
from router.text.display import counted
from router.text.passage import Passage
from router.text.words import terms

# Marks are looked for this far into a query, so that a pasted log is not read again for each row.
_QUERY_SHOWN = 1_000


def explanation(
    entry: Entry, overlap: Overlap, measures: Parts, weights: Parts, tokens: int, now: datetime
) -> Explanation:
    """Five parts, each a measure times its weight. A part that adds nothing is a bare 0."""
    fields = {field.name: field.text(entry, ", ") for field in FIELDS}
    found = {field: overlap.counts.keys() & terms(text) for field, text in fields.items()}
    best = max(found, key=lambda field: len(found[field]))
    shared: set[str] = set().union(*found.values())
    matched = {"words": sorted(overlap.words[term] for term in shared), "how": "term"}
    days, cost = format_number(age_in_days(entry, now) or 0), counted(tokens, "token")
    measured = (
        ("cosine of term counts", Passage(fields[best]).marked(best, found[best]) | matched),
        (
            f"{len(shared)} of {counted(len(overlap.counts), 'term')} found",
            Passage(overlap.query[:_QUERY_SHOWN]).marked("query", shared) | matched,
        ),
        (f"(6 - {entry.priority}) / 5", {"text": f"priority {entry.priority}, where 1 is highest"}),
        (f"exp(-{days} / {RECENCY_DAYS})", {"text": f"days since it was updated: {days}"}),
        (f"min({tokens} / {LENGTH_TOKENS}, {LENGTH_CAP})", {"text": cost}),
    )
    parts = list(map(_part, Parts._fields, measures, weights, *zip(*measured, strict=True)))
    return Explanation.sum("score", parts)


def _part(
    name: str, measure: float, weight: float, formula: str, evidence: dict[str, Any]
) -> Explanation:
    if not measure * weight:
        return Explanation.leaf(name, 0.0)
    on_leaf = {key: evidence[key] for key in ("field", "words", "how") if key in evidence}
    factors = (Explanation.leaf(formula, measure, **on_leaf), Explanation.leaf("weight", weight))
    return Explanation.product(name, factors, **evidence)
