"""Helpers shared by the tests."""

import math
from pathlib import Path

import pytest

from router import lexicon

ROOT = Path(__file__).resolve().parent.parent

_OPS = {"sum": math.fsum, "product": math.prod, "max": lambda values: max(values, default=0)}
_MOST_ROUNDING = {
    "rounding to whole points": 1.001,
    # Both vectors are rounded too, to small whole numbers.
    "rounding to hundredths": 0.035,
    "rounding to thousandths": 0.000501,
}


def recompute(node):
    """An explanation's value after checking that each node's is what its children give."""
    if node["op"] == "value":
        assert not node["children"]
        # Otherwise any mistake in the arithmetic could be booked here.
        if node["name"].startswith("rounding"):
            assert abs(node["value"]) <= _MOST_ROUNDING[node["name"]]
        return node["value"]
    value = _OPS[node["op"]]([recompute(child) for child in node["children"]])
    assert node["value"] == pytest.approx(value, abs=1e-7), node["name"]
    return node["value"]


def assert_adds_up(record):
    """Every row's tree and breakdown give its score."""
    for row in record["rows"]:
        assert row["explanation"]["value"] == row["score"]
        assert recompute(row["explanation"]) == pytest.approx(row["score"], abs=1e-7)
        assert math.fsum(row["match_breakdown"].values()) == pytest.approx(row["score"], abs=1e-7)
        if tree := row.get("confidence_explanation"):
            assert recompute(tree) == pytest.approx(row["confidence"], abs=1e-6)


def slugs(result):
    return [row.slug for row in result.rows]


def outcomes(result):
    return {step.stage: step.outcome for step in result.trace}


def catalog_of(**descriptions):
    """A catalog from `slug="description"` keywords; a dictionary gives any other fields."""
    fields = {s: d if isinstance(d, dict) else {"description": d} for s, d in descriptions.items()}
    return {"entries": [{"slug": slug, **given} for slug, given in fields.items()]}


def forget_table():
    """Drop all that was read of the table, so that what follows starts cold."""
    for remembered in (lexicon.english, lexicon.vectors, lexicon.background, lexicon._measured):
        remembered.cache_clear()
