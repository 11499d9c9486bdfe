"""What the demo must show for each fixture, in any browser."""

import json
import os
from decimal import Decimal
from pathlib import Path

import pytest

from builder import ROOT
from router.api.fixtures import fixture_files, route_fixture

CASES = {
    Path(file).relative_to(ROOT / "fixtures").as_posix(): (case, os.path.dirname(file))
    for file, case in fixture_files(ROOT / "fixtures")
}
READ_ANSWER = """() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    return {
        record: document.getElementById("record").textContent,
        lit: all("[data-stage].taken").map((node) => node.dataset.stage),
        rows: all("[data-slug]").map((row) => ({
            slug: row.dataset.slug,
            score: Number(row.dataset.score),
            total: row.querySelector(".score").textContent,
            numbers: all(".parts b", row).map((number) => number.textContent),
            bars: all("[data-tier]", row).map(
                (part) => [part.dataset.tier, parseFloat(part.style.width)]),
        })),
    };
}"""


def assert_answers_as_cpython(name, answer):
    """`answer` is what READ_ANSWER gives while the JSON record is open."""
    result, shown = route_fixture(*CASES[name]), answer["rows"]
    assert json.loads(answer["record"]) == result.to_dict()
    assert [(r["slug"], r["score"]) for r in shown] == [(r.slug, r.score) for r in result.rows]
    longest = max((sum(map(abs, row.match_breakdown.values())) for row in result.rows), default=0)
    for drawn, row in zip(shown, result.rows, strict=True):
        parts = {tier: points for tier, points in row.match_breakdown.items() if points}
        numbers = [Decimal(number) for number in drawn["numbers"]]
        assert list(map(float, numbers)) == pytest.approx(list(parts.values()), abs=0.001)
        assert sum(numbers) == Decimal(drawn["total"])
        widths = {tier: 100 * abs(points) / longest for tier, points in parts.items()}
        assert dict(drawn["bars"]) == pytest.approx(widths, abs=0.06)
    assert answer["lit"] == list(dict.fromkeys(step.stage for step in result.trace))
