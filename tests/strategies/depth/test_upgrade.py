from concurrent.futures import ThreadPoolExecutor

import pytest

from router import RouteError, Router
from router.depth import UpgradeLimiter
from router.samples import sample_catalog
from tests.strategies.depth.asking import MOTIVATING, depth, detail
from tests.support import outcomes, slugs

INCIDENTS = Router(sample_catalog("incidents"))
WEAK = "lunch menu picnic parking cache"


@pytest.mark.parametrize(
    "problem", ["CVE-2024-1234", "redis eviction policy", "expired certificate", WEAK]
)
def test_unless_upgraded_rows_are_weighteds_own(problem):
    result = INCIDENTS.using(limiter=UpgradeLimiter(0)).route(problem)
    assert (outcomes(result)["gate"], result.depth) == ("fast", "fast")
    assert result.rows
    assert result.to_dict()["rows"] == INCIDENTS.using("weighted").route(problem).to_dict()["rows"]


def test_a_weak_answer_is_upgraded_after_the_gate():
    result = INCIDENTS.route(WEAK)
    stages = [(step.stage, step.outcome) for step in result.trace]
    assert stages[2:5] == [("gate", "fast"), ("fast", "scored"), ("upgrade", "upgraded")]
    assert result.depth == "deep"


@pytest.mark.parametrize(
    ("problem", "outcome"), [("why checkout?", "upgraded"), ("checkout", "not_needed")]
)
def test_few_rows_upgrade_only_a_cued_question(problem, outcome):
    router = depth({"slug": "checkout-timeouts"}, upgrade_confidence=0)
    assert outcomes(router.route(problem))["upgrade"] == outcome


def test_a_small_limit_is_not_few_rows():
    router = INCIDENTS.using(upgrade_confidence=0, upgrade_gap=1)
    result = router.route("why did the nightly backup fail", limit=1)
    assert outcomes(result)["upgrade"] == "not_needed"


NOTES = (
    {"slug": "breach", "description": "The intruder installed Glasswing on the gateway"},
    {"slug": "author", "description": "Every sample of Glasswing is signed by one group"},
    {"slug": "laptop", "description": "A laptop was left on the train"},
    {"slug": "outage", "description": "checkout timed out", "links": "pool"},
    {"slug": "pool"},
)


@pytest.mark.parametrize(
    ("problem", "reason"),
    [
        ("who wrote the malware that the intruder installed", "no single entry answers it"),
        ("why has checkout timed out", "it asks for a cause"),
        ("the intruder installed what on the gateway", None),
        ("who owned the laptop left on the train, and was it encrypted", None),
    ],
)
def test_the_fast_answer_itself_shows_when_to_go_deep(problem, reason):
    result = depth(*NOTES, upgrade_confidence=0, upgrade_rows=0).route(problem)
    reasons = detail(result, "upgrade")["reasons"]
    assert [found.startswith(reason) for found in reasons] == [True] * bool(reason)
    assert result.depth == ("deep" if reason else "fast")


def test_a_best_entry_without_the_name_that_was_asked_for_is_upgraded():
    named = {"slug": "named", "entities": {"host": "zorbix"}}
    result = depth(*NOTES, named).route("zorbix: a laptop was left on the train")
    assert "the best entry lacks a name that another has" in detail(result, "upgrade")["reasons"]
    assert set(slugs(result)[:2]) == {"laptop", "named"}


@pytest.mark.parametrize(
    "problem",
    [
        "Why did INC-1711 happen?",
        "What led to INC-1711?",
        "what was behind INC-1711",
        "How did INC-1711 come about?",
    ],
)
def test_a_plain_why_shows_the_linked_causes_whatever_its_words(problem):
    result = INCIDENTS.route(problem, limit=4)
    assert "a link gives the cause of what it asks about" in detail(result, "upgrade")["reasons"]
    assert {"eu-outage", "resolver-overload", "dns-ttl-change"} <= set(slugs(result))
    assert result.row_of("dns-ttl-change").evidence_ties == ["caused by link"] * 2


@pytest.mark.parametrize("problem", ["INC-1711", "what is INC-1711?"])
def test_asking_what_a_name_is_stays_fast(problem):
    assert INCIDENTS.using(upgrade_confidence=0).route(problem).depth == "fast"


def test_causes_are_followed_backwards_only_and_round_no_circle():
    router = depth(
        {"slug": "outage", "description": "INC-77", "links": [{"to": "a", "type": "caused_by"}]},
        {"slug": "a", "links": [{"to": "effect", "type": "causes"}]},
        {
            "slug": "b",
            "links": [{"to": "a", "type": "causes"}, {"to": "outage", "type": "caused by"}],
        },
        {"slug": "effect"},
    )
    rows = router.route("why INC-77").rows
    assert {row.slug for row in rows if row.match_breakdown["chain"]} == {"outage", "a", "b"}


def test_a_root_cause_is_followed_back():
    result = INCIDENTS.route("What was the root cause of the duplicate invoices?")
    assert slugs(result)[0] == "duplicate-invoices"
    assert {"rebalance-loop", "broker-upgrade"} <= set(slugs(result))


@pytest.mark.parametrize(
    "problem",
    ["redis eviction policy", "kafka consumer lag", "clock drift on login-service", "INC-1931"],
)
def test_going_deep_keeps_a_lookups_first_row(problem):
    fast, deep = (INCIDENTS.using(mode=mode).route(problem) for mode in ("fast", "deep"))
    assert slugs(deep)[0] == slugs(fast)[0]


def test_notes_from_other_dates_are_marked_or_dropped():
    first, *rest = INCIDENTS.route("what happened to Redis in April 2025", limit=3).rows
    assert (first.slug, first.in_window) == ("redis-upgrade", True)
    assert [row.in_window for row in rest] == [False, False]
    assert 'outside "in April 2025"' in rest[0].remark
    by_date = INCIDENTS.route("what happened on 2025-03-14?")
    assert {row.created for row in by_date.rows} == {"2025-03-14"}


def test_the_limiter_counts_every_query_and_refusals_are_traced():
    router = INCIDENTS.using(limiter=UpgradeLimiter(0.25, window=4))
    results = [router.route(p) for p in (WEAK, WEAK, MOTIVATING, "redis eviction policy", WEAK)]
    expected = ["upgraded", "refused", None, "not_needed", "upgraded"]
    assert [outcomes(result).get("upgrade") for result in results] == expected
    assert detail(results[1], "upgrade")["reasons"][0] == "top confidence is under 0.4"


def test_no_hundred_queries_hold_more_than_fifteen_upgrades():
    limiter = UpgradeLimiter()
    granted = [limiter.admit(True) for _ in range(350)]
    assert {sum(granted[start : start + 100]) for start in range(250)} == {15}


def test_threads_can_share_a_limiter():
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(UpgradeLimiter().admit, [True] * 1_000)) == 150


@pytest.mark.parametrize("arguments", [(15,), ("0.1",), (0.1, 0), (0.1, 2.5)])
def test_the_limiter_checks_its_arguments(arguments):
    with pytest.raises(RouteError, match="must be"):
        UpgradeLimiter(*arguments)
