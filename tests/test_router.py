import json
from pathlib import Path

import pytest

from router import ItemNotFoundError, RouteError, Router, route_annexes, route_catalog
from router.catalog.catalog import STRATEGY_NAMES
from router.samples import sample_catalog
from tests.support import catalog_of, slugs

CATALOG = catalog_of(
    disk={"description": "Grow a disk.", "routing": {"domains": ["ops"]}, "payload": {"n": 1}},
    quota={"description": "Raise a disk quota.", "routing": {"domains": ["billing"]}},
    dns={"description": "Edit a record.", "routing": {"domains": ["ops"]}},
    private={"description": "A disk of one host.", "scope": {"asset_id": "h1"}, "payload": [2]},
)
RECORD_FIELDS = """schema_version strategy status problem domain_filter cluster_filter row_count
    rows always trace warnings source_refs claim_ceiling anti_claims""".split()
ROW_FIELDS = """slug display_name description tags source_kind score match_breakdown
    matched_note_ids routing_summary explanation""".split()


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
def test_the_record_keeps_its_promised_fields(strategy):
    result = Router(CATALOG, strategy).route("disk")
    record = json.loads(json.dumps(result.to_dict()))
    assert record == result.to_dict()
    assert set(RECORD_FIELDS) <= record.keys()
    assert set(ROW_FIELDS) <= record["rows"][0].keys()
    assert ("confidence" in record["rows"][0]) == (strategy != "tiered")
    assert (result.row_count, result.rows[0].tags) == (record["row_count"], [])
    assert all(Path(__file__).parents[1].joinpath(ref).is_file() for ref in record["source_refs"])


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
@pytest.mark.parametrize("problem", ["disk", "", "xqzvk"])
def test_the_lit_chart_is_the_trace_and_is_connected(strategy, problem):
    result = Router(CATALOG, strategy).route(problem, domain="ops", limit=1, budget=99)
    chart = result.flowchart()
    lit = {node["id"] for node in chart["nodes"] if node["taken"]}
    assert lit == {step.stage for step in result.trace}
    assert {edge["to"] for edge in chart["edges"] if edge["taken"]} == lit - {result.trace[0].stage}


def test_each_entry_has_its_own_path():
    result = Router(CATALOG).route("disk", domain="ops")
    ends = {slug: result.path_of(slug)[-1] for slug in ("disk", "quota", "dns", "private")}
    assert ends == {"disk": "ranked", "quota": "excluded", "dns": "dropped", "private": "hidden"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"problem": None}, "problem must be text"),
        ({"problem": "x" * 100_001}, "100,000 characters"),
        ({"limit": -1}, "limit must be a whole number"),
        ({"limit": True}, "limit must be a whole number"),
        ({"now": "yesterday"}, "now must be an ISO date"),
        ({"scope": "h1"}, "scope must be an object"),
        ({"context": {"subpth": "x"}}, "Did you mean 'subpath'"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(RouteError, match=message):
        Router(CATALOG).route(**{"problem": "disk", **options})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"strategy": "best"}, "unknown strategy 'best'"),
        ({"strategy": "weighted", "min_confidnce": 1}, "Did you mean 'min_confidence'"),
        ({"strategy": "weighted", "min_confidence": 2}, "from 0 to 1"),
        ({"notes_token": 1.5}, "whole number"),
    ],
)
def test_a_bad_setting_is_named(arguments, message):
    with pytest.raises(RouteError, match=message):
        Router(CATALOG, **arguments)


def test_any_iterable_of_kinds_or_paths_will_do():
    router = Router(catalog_of(disk={"kind": "rule", "globs": "src/*"}))
    result = router.route("x", kinds=iter(["rule"]), paths=(Path(p) for p in ["src/a"]))
    assert [item.slug for item in result.always] == ["disk"]


def test_a_huge_limit_means_all():
    assert len(Router(CATALOG).route("disk", limit=2**62).rows) == 2


def test_using_leaves_the_first_router_alone():
    first = Router(CATALOG)
    second = first.using(family_text_exact=1, family_text_phrase=0)
    assert (first.route("disk").rows[0].score, second.route("disk").rows[0].score) == (32, 1)


def test_hydrate_respects_scope_and_suggests_only_what_is_visible():
    router = Router(CATALOG)
    assert router.hydrate("private", scope={"asset_id": "h1"}) == [2]
    with pytest.raises(ItemNotFoundError, match=r"slug 'private'\.$"):
        router.hydrate("private")
    with pytest.raises(ItemNotFoundError, match="Did you mean 'disk'"):
        router.hydrate("dsk")


def test_a_callers_token_counter_decides_what_fits():
    router = Router(CATALOG, count_tokens=lambda text: len(text.split()))
    assert slugs(router.route("disk", budget=5)) == ["disk"]
    assert slugs(router.route("disk", budget=11)) == ["disk", "quota"]


def test_the_plain_functions_are_always_tiered():
    catalog = sample_catalog() | {"strategy": "weighted"}
    record = route_catalog(catalog, problem="rate limit backoff", limit=2)
    assert (record["strategy"], record["row_count"]) == ("tiered", 2)
    assert route_annexes("rate limit backoff", catalog=catalog, limit=2) == record["rows"]
