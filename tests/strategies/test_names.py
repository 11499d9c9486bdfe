"""Names with inner capitals, under the strategies that compare term counts."""

import pytest

from router import Router
from tests.support import assert_adds_up, slugs

pytestmark = pytest.mark.parametrize("strategy", ["rules", "tree"])

ENTRIES = [
    {"slug": "analytics", "description": "Query files with DuckDB, or (DuckDB's) shell."},
    {"slug": "pond", "description": "Feed a duck."},
    {"slug": "cache", "description": "Tune a rocks db store."},
]


def marked(row):
    shown = [node.detail for node in row.explanation.walk() if "marks" in node.detail]
    return {one["text"][start:end] for one in shown for start, end in one["marks"]}


@pytest.mark.parametrize("typed", ["DuckDB", "duckdb", "DUCKDB"])
def test_a_known_name_is_one_word_however_it_is_typed(strategy, typed):
    router = Router({"entries": ENTRIES}, strategy)
    result = router.route(typed)
    assert slugs(result) == ["analytics"]
    assert result.rows[0].score == router.route("duckdb").rows[0].score
    assert marked(result.rows[0]) - {typed} <= {"DuckDB"} <= marked(result.rows[0])
    assert_adds_up(result.to_dict())


def test_a_name_is_still_found_by_its_parts(strategy):
    assert "analytics" in slugs(Router({"entries": ENTRIES}, strategy).route("duck db"))


def test_a_name_that_no_visible_entry_has_whole_is_just_its_parts(strategy):
    hidden = {"slug": "theirs", "description": "RocksDB", "scope": {"user_id": "someone"}}
    router = Router({"entries": [*ENTRIES, hidden]}, strategy)
    joined, apart = (router.route(typed).rows[0] for typed in ("RocksDB", "rocks db"))
    assert joined.slug == "cache"
    assert joined.to_dict()["score"] == apart.score
    assert joined.confidence == 1
