"""Agreement with answers recorded from a real PostgreSQL by record_postgres.py."""

import json
from pathlib import Path

import pytest

from router import Router

RECORDED = json.loads(Path(__file__).with_name("postgres.json").read_text(encoding="utf-8"))
# PostgreSQL answers in single precision.
TOLERANCE = 1e-6


def test_rank_is_ts_rank_for_or_queries():
    cases = RECORDED["ts_rank"]
    assert len(cases) == 200
    assert len({case["rank"] for case in cases}) > 100
    for case in cases:
        card = {"slug": "card", "display_name": case["title"]}
        card |= {"description": case["description"], "body": case["body"]}
        router = Router({"entries": [card]}, "scoped", min_rank=0, min_similarity=1)
        rank = sum(row.rank for row in router.route(case["problem"]).rows)
        assert rank == pytest.approx(case["rank"], abs=TOLERANCE), case


@pytest.mark.parametrize("case", RECORDED["similarity"], ids=lambda case: case["typo"])
def test_typos_are_corrected_by_pg_trgm_similarity(case):
    router = Router({"entries": [{"slug": case["word"]}]}, "scoped")
    rows = router.route(case["typo"]).rows
    if rows and not rows[0].typos:
        assert rows[0].phase == 1, "a typo that only loses an ending has the word's stem"
    else:
        expected = [case["similarity"]] if case["similarity"] >= 0.5 else []
        found = [row.typos[0]["similarity"] for row in rows]
        assert found == pytest.approx(expected, abs=TOLERANCE)
