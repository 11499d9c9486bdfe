import json
from decimal import Decimal

import pytest

from router import RouteError, Router, evaluate_fixture_dir
from router.samples import sample_catalog
from router.text.words import terms
from tests.strategies.depth import planted
from tests.strategies.depth.asking import MOTIVATING, NOW, depth, detail
from tests.support import ROOT, assert_adds_up, outcomes, slugs

CHAIN = (
    {"slug": "start", "description": "CVE-2024-3400 dropped Glasswing"},
    {"slug": "bridge", "entities": {"malware": "Glasswing", "actor": "Copper Heron"}},
    {"slug": "end", "description": "Copper Heron", "entities": {"sector": "healthcare"}},
)
WORDY = {"slug": "wordy", "description": "threat actor campaigns targeted, used and targeted"}


@pytest.fixture(scope="module")
def incidents():
    return Router(sample_catalog("incidents"))


def dated(slug, created, **fields):
    return {"slug": slug, "created": created, "description": "INC-2041", **fields}


def test_a_bridge_is_found_with_no_shared_word_and_outranks_words_alone():
    router = depth(*CHAIN, WORDY, {"slug": "lunch", "created": "2024-10-01"})
    result = router.route(MOTIVATING, now=NOW)
    assert slugs(result)[2:] == ["bridge", "wordy"]
    assert result.rows[2].evidence_path == ["start", "bridge", "end"]
    assert result.rows[2].evidence_ties == ["shares Glasswing", "shares Copper Heron"]
    assert result.rows[2].match_breakdown["text"] < result.rows[2].match_breakdown["neighbour"]
    assert result.fate_of("lunch").stage == "no_evidence"
    assert_adds_up(result.to_dict())


@pytest.mark.parametrize(
    "hiding", [{"scope": {"user_id": "u1"}}, {"enabled": False}, {"kind": "other"}]
)
def test_an_entry_that_is_not_a_candidate_is_no_bridge(hiding):
    entries = [
        {"slug": "start", "description": "CVE-2024-3400", "links": "secret", "kind": "note"},
        {"slug": "secret", "links": "beyond", "kind": "note", **hiding},
        {"slug": "beyond", "kind": "note"},
    ]
    record = depth(*entries).route(MOTIVATING, kinds="note").to_dict()
    assert [row["slug"] for row in record["rows"]] == ["start"]
    assert "secret" not in json.dumps(record)


def test_a_name_that_only_a_hidden_entry_declares_is_no_entity():
    hidden = {"slug": "h", "entities": {"codename": "Otter"}, "scope": {"user_id": "u1"}}
    pair = {"slug": "a", "description": "INC-2041 otter"}, {"slug": "b", "description": "otter"}
    router = depth(hidden, *pair, mode="deep", related_words=False)
    assert detail(router.route("otter"), "profile")["entities"] == []
    assert slugs(router.route("INC-2041")) == ["a"]
    assert "b" in slugs(router.route("INC-2041", scope={"user_id": "u1"}))


def test_a_hub_neither_bridges_nor_crowds_out_a_chain():
    crowd = [
        {"slug": f"x{n}", "entities": {"sector": "healthcare", "env": "prod"}} for n in range(700)
    ]
    start = CHAIN[0] | {"entities": {"env": "prod"}}
    router = depth(start, *CHAIN[1:], *crowd, {"slug": "other", "entities": {"env": "prod"}})
    result = router.route(MOTIVATING)
    assert set(slugs(result)[:3]) == {"start", "bridge", "end"}
    assert result.fate_of("other").stage == "no_evidence"
    assert detail(result, "candidates")["count"] == 500
    assert len(router.route(MOTIVATING, limit=0).rows) == 100
    assert result.fate_of("x699").stage == "under_threshold"


@pytest.mark.parametrize(("sharers", "is_found"), [(0, True), (8, False)])
def test_two_hops_alone_are_evidence_only_through_rare_names(sharers, is_found):
    others = [{"slug": f"x{n}", "description": "Copper Heron"} for n in range(sharers)]
    result = depth(*CHAIN, *others, mode="deep").route("CVE-2024-3400")
    assert ("end" in slugs(result)) == is_found


def test_notes_that_name_two_hubs_rank_below_a_rare_entitys_neighbours():
    hubs = {"sector": "healthcare", "region": "Europe"}
    crowd = [{"slug": f"x{n}", "entities": hubs} for n in range(700)]
    result = depth(*CHAIN[:2], *crowd).route(f"In Europe, {MOTIVATING}")
    assert slugs(result)[:2] == ["start", "bridge"]


def test_without_entities_links_are_followed_from_the_best_text():
    entries = {"slug": "checkout-timeouts", "links": "pool"}, {"slug": "pool"}, {"slug": "lunch"}
    result = depth(*entries, mode="deep").route("why the checkout timeouts")
    assert slugs(result) == ["checkout-timeouts", "pool"]


def test_of_many_neighbours_the_one_that_supplies_the_missing_words_is_first():
    lead = {"slug": "lead", "description": "The rusty barge was built in Varnholm"}
    texts = {"a": "Varnholm has a fair", "b": "Varnholm has a mayor", "c": "A choir in Varnholm"}
    others = [{"slug": slug, "description": text} for slug, text in texts.items()]
    rival = {"slug": "rival", "description": "the mayor of somewhere else"}
    result = depth(lead, *others, rival).route("who is mayor where the rusty barge was built")
    assert slugs(result)[:2] == ["lead", "b"]
    assert result.rows[1].match_breakdown["chain"] > 0
    assert_adds_up(result.to_dict())


def test_both_entries_that_a_question_names_by_title_outrank_passing_mentions():
    titled = [{"slug": name, "display_name": name} for name in ("Varnholm", "Port Alder")]
    passing = [{"slug": f"x{n}", "body": f"from Port Alder, older than {n}"} for n in range(40)]
    result = depth(*titled, *passing, mode="deep").route("Which is older, Varnholm or Port Alder?")
    assert set(slugs(result)[:2]) == {"Varnholm", "Port Alder"}


def test_a_chunks_five_parts():
    links = [{"to": "b", "type": "causes"}]
    entries = dated("a", "2025-05-19", links=links), {"slug": "b", "created": "2025-05-19"}
    result = depth(*entries, mode="deep").route("INC-2041 and INC-9999", now=NOW)
    (chunk,) = detail(result, "chunks")["chunks"]
    halves = {"coverage": 0.15, "density": 0.1, "causal": 0.1, "recency": 0.075}
    assert chunk["parts"] == halves | {"centrality": 0.15}


@pytest.mark.parametrize(
    ("problem", "size", "starts"),
    [
        ("INC-2041", "daily", ["2025-03-05", "2025-06-17"]),
        ("INC-2041 over time", "weekly", ["2025-03-03", "2025-06-16"]),
        ("INC-2041 yesterday", "hourly", ["2025-03-05T00:00Z", "2025-06-17T09:00Z"]),
    ],
)
def test_chunk_size_follows_the_question(problem, size, starts):
    entries = dated("a", "2025-03-05"), dated("b", "2025-06-17T09:30"), dated("c", None)
    result = depth(*entries, mode="deep").route(problem, now=NOW)
    assert outcomes(result)["chunks"] == size
    assert sorted(row.chunk for row in result.rows) == [*starts, "undated"]


def test_only_rescued_entries_survive_outside_the_kept_chunks():
    router = depth(*(dated(f"m{n}", f"2025-0{n}-01") for n in range(1, 7)), mode="deep")
    strict = router.using(max_chunks=2, max_rescued=0).route("INC-2041", now=NOW)
    assert slugs(strict) == ["m6", "m5"]
    assert "time chunk (2025-01-01)" in strict.fate_of("m1").reason
    assert strict.row_of("m1").score < strict.rows[-1].score
    assert len(router.using(max_chunks=2).route("INC-2041", now=NOW).rows) == 6


def test_a_callers_reranker_orders_the_shortlist():
    def by_slug_length(problem, entries):
        assert problem == MOTIVATING
        return (Decimal(-len(entry.slug)) for entry in entries)

    result = depth(*CHAIN, {"slug": "z"}, reranker=by_slug_length).route(MOTIVATING)
    assert slugs(result) == ["end", "start", "bridge"]
    assert_adds_up(result.to_dict())


@pytest.mark.parametrize("scores", [None, [1], ["1", "2", "3"], [1, 2, float("nan")]])
def test_a_rerankers_bad_answer_is_named(scores):
    with pytest.raises(RouteError, match="a finite number for each of the 3 entries"):
        depth(*CHAIN, reranker=lambda *_: scores).route(MOTIVATING)


def test_the_order_of_the_catalog_does_not_matter(incidents):
    backwards = Router({"entries": sample_catalog("incidents")["entries"][::-1]}, "depth")
    record = incidents.route(MOTIVATING, now=NOW, limit=0).to_dict()
    assert backwards.route(MOTIVATING, now=NOW, limit=0).to_dict() == record
    assert_adds_up(record)


def test_planted_chains_are_found_far_more_often_than_by_the_fast_path():
    catalog, cases = planted.planted(2_000, 24)
    router = Router(catalog)
    for case in cases:
        for slug in case.chain[1:-1]:
            assert set(terms(router.catalog.get(slug).description)).isdisjoint(terms(case.problem))
    deep = planted.share_found(router, cases)
    assert deep >= max(0.8, 2 * planted.share_found(router.using(mode="fast"), cases))


def test_the_fixtures_pass():
    report = evaluate_fixture_dir(ROOT / "fixtures" / "depth")
    assert [case["failures"] for case in report["cases"] if case["failures"]] == []
    assert report["status"] == "pass"
