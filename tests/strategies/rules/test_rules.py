import json
import math
import random
from collections import Counter
from datetime import datetime, timedelta

import pytest

from router import RouteError, Router, evaluate_fixture_dir
from router.cli import main
from router.samples import sample_catalog
from tests.support import ROOT, assert_adds_up, outcomes, slugs

MODES = {"hybrid": (0.65, 0.35), "semantic": (1, 0), "keyword": (0, 1)}
NOW = "2026-12-01"


def rule(slug, description="", **fields):
    return {"slug": slug, "display_name": "The", "description": description, **fields}


def sized(slug, words, tokens, **fields):
    """A rule of exactly so many tokens, before the bundle's marks."""
    return rule(slug, words.ljust(4 * tokens - len("The\n"), "."), **fields)


def rules(*entries, **settings):
    return Router({"entries": entries}, "rules", **settings)


def always(result):
    return [item.slug for item in result.always]


def test_fixtures_pass():
    assert evaluate_fixture_dir(ROOT / "fixtures" / "rules")["status"] == "pass"


def test_the_five_parts_of_a_worked_example():
    entry = sized("a", "retry retry backoff", 200, tags=["http"], priority=2, updated="2026-11-10")
    result = rules(entry).route("retry http errors", now=NOW)
    assert result.rows[0].match_breakdown == pytest.approx(
        {
            "semantic": 0.65 * 3 / math.sqrt(3 * 6),
            "keyword": 0.35 * 2 / 3,
            "priority": 0.16,
            "recency": 0.12 / math.e,
            "length": -0.02,
        },
        abs=1e-8,
    )
    assert result.rows[0].confidence == pytest.approx(2 / 3)
    assert_adds_up(result.to_dict())


@pytest.mark.parametrize(
    ("updated", "boost"), [(None, 0), (NOW, 0.12), ("9999-01-01", 0.12), ("0001-01-01", 0)]
)
def test_recency(updated, boost):
    (row,) = rules(rule("a", "retry", updated=updated)).route("retry", now=NOW).rows
    assert row.match_breakdown["recency"] == boost


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("problem", ["flaky test", "the of", "", "测试"])
def test_a_rule_that_shares_no_word_is_never_routed(mode, problem):
    urgent = rule("urgent", "the freeze", priority=1, updated=NOW, severity="medium", globs="**/*")
    router = rules(urgent, mode=mode, min_score=0, top_k=0)
    result = router.route(problem, now=NOW, budget=10_000, paths="a.py")
    assert (result.rows, result.always, result.summary, result.to_markdown()) == ([], [], "", "")
    assert [(line["slug"], line["stage"]) for line in result.dropped] == [("urgent", "no_evidence")]


def test_a_score_equal_to_min_score_is_kept():
    router = rules(sized("a", "retry", 200), mode="keyword")
    assert slugs(router.using(min_score=0.6).route("retry later")) == ["a"]
    (line,) = router.using(min_score=0.600001).route("retry later").dropped
    assert (line["stage"], line["score"]) == ("under_threshold", 0.6)


def test_safeguards_are_outside_top_k_and_stay_over_budget():
    router = rules(
        sized("high", "retry", 30, severity="high", kind="runbook", globs="web/**"),
        sized("pin", "", 20, pinned=True, priority=5),
        sized("match", "retry", 5),
        top_k=1,
    )
    assert slugs(router.route("retry")) == ["match"]
    result = router.route("retry", budget=42, paths="api/a.py")
    assert (always(result), result.rows, result.summary) == (["pin", "high"], [], "")
    assert "11 over the budget of 42" in result.warnings[0]


def test_packing_skips_what_does_not_fit_and_summarises_it():
    router = rules(
        sized("long", "retry", 100, priority=1),
        sized("short", "retry", 10, priority=2),
        sized("third", "retry", 10, priority=3),
        sized("unrelated", "freeze", 5),
        top_k=2,
    )
    result = router.route("retry", budget=85)
    assert slugs(result) == ["short"]
    assert [line.split(":")[0] for line in result.summary.splitlines()] == ["- long", "- third"]
    assert result.budget["used"] <= 85
    assert [(line["slug"], line["stage"]) for line in result.selected + result.dropped] == [
        ("short", "selected"),
        ("long", "over_budget"),
        ("third", "beyond_limit"),
        ("unrelated", "no_evidence"),
    ]


def test_globs_attach_exclude_or_add_nothing():
    router = rules(
        sized("python", "", 10, globs="**/*.py"),
        sized("web", "retry", 10, globs="web/**"),
        sized("anywhere", "", 10, globs="**/*"),
    )
    result = router.route("retry", paths="api\\a.py")
    assert (always(result), slugs(result)) == (["python"], [])
    assert result.fate_of("web").stage == "glob"
    assert always(router.route("retry", paths="api/a.py", budget=9)) == []
    assert slugs(router.route("retry")) == ["web"]


def test_the_pseudo_query_serves_only_when_the_problem_is_empty():
    router = rules(rule("pay", "refunds"), rule("api", "billing"), rule("other", "retry"))
    context = {"subpath": "services/billing", "recent_activity": ["refund", "export"]}
    result = router.route(" ", context=context)
    assert result.to_dict()["q_used"] == "refund export services/billing"
    assert (slugs(result), outcomes(result)["query"]) == (["api", "pay"], "pseudo_query")
    asked = router.route("retry", context=context)
    assert (asked.q_used, slugs(asked)) == ("retry", ["other"])


def test_with_routing_off_rules_are_packed_by_priority_alone():
    entries = [sized(f"r{n}", "retry" * (n == 0), 10, priority=5 - n % 5) for n in range(7)]
    router = rules(*entries, enabled=False)
    assert slugs(router.route("retry")) == ["r4", "r3", "r2", "r1", "r6", "r0", "r5"]
    result = router.route("", budget=25)
    assert slugs(result) == ["r4", "r3"]
    assert_adds_up(result.to_dict())
    lit = [(edge["from"], edge["to"]) for edge in result.flowchart()["edges"] if edge["taken"]]
    assert ("routing", "budget") in lit


def test_the_callers_counter_sets_both_the_penalty_and_the_cost():
    catalog = {"entries": [rule("a", "retry")]}
    router = Router(catalog, "rules", count_tokens=lambda text: 4_000)
    assert router.route("retry").rows[0].match_breakdown["length"] == -0.048
    assert router.route("retry", budget=3_999).rows == []


@pytest.mark.parametrize("change", [{"mode": "vector"}, {"top_k": -1}, {"enabled": "no"}])
def test_bad_settings_are_named(change):
    with pytest.raises(RouteError, match=next(iter(change))):
        rules(**change)


def test_the_command_line_prints_the_bundle_and_takes_the_settings(capsys):
    command = ["route", "retry a payment", "--strategy", "rules", "--now", NOW, "--top-k", "1"]
    assert main([*command, "--format", "markdown"]) == 0
    bundle = capsys.readouterr().out
    result = Router(sample_catalog("rules")).route("retry a payment", limit=1, now=NOW)
    assert bundle == result.to_markdown()
    assert bundle.index("Never commit secrets") < bundle.index(result.rows[0].entry.body)

    main([*command, "--mode", "keyword", "--min-score", "1.1", "--json"])
    (row,) = json.loads(capsys.readouterr().out)["rows"]
    assert (row["match_breakdown"]["semantic"], row["match_breakdown"]["keyword"]) == (0, 1)


def plain_score(entry, problem, mode, now):
    """The score as the page states it; None without a shared word."""
    asked, own = Counter(problem.split()), Counter(entry["description"].split())
    if not asked.keys() & own.keys():
        return None
    dot = sum(count * own[word] for word, count in asked.items())
    cosine = dot / math.hypot(*asked.values()) / math.hypot(*own.values())
    share = len(asked.keys() & own.keys()) / len(asked)
    days = max((now - entry["updated"]) / timedelta(days=1), 0) if entry["updated"] else math.inf
    tokens = math.ceil(len(f"The\n{entry['description']}") / 4)
    return (
        MODES[mode][0] * cosine
        + MODES[mode][1] * share
        + 0.2 * (6 - entry["priority"]) / 5
        + 0.12 * math.exp(-days / 21)
        - 0.08 * min(tokens / 800, 0.6)
    )


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("mode", MODES)
def test_agrees_with_the_plain_formula(seed, mode):
    chance = random.Random(seed)
    words = "test lock api key log form flag plan git sql".split()
    # Rare words and common ones are summed in different ways.
    words = words * 20 + [f"rare{number}" for number in range(100)]
    start = datetime(2026, 11, 1)

    def text(count):
        return " ".join(chance.choices(words, k=count))

    entries = [
        rule(
            f"rule{number}",
            text(chance.choice([0, 1, 2, 5, 9] * 8 + [500])),
            priority=chance.randint(1, 5),
            updated=chance.choice([None, start + timedelta(hours=chance.randrange(1_000))]),
        )
        for number in range(150)
    ]
    router = rules(*entries, mode=mode)
    # The longest problem would overflow a 16-bit lane.
    for top_k, min_score, length in ((0, 0, 2), (0, 0.6, 1), (5, 0.2, 6), (3, 0.2, 3_000)):
        problem, now = text(length), start + timedelta(hours=chance.randrange(900))
        result = router.using(top_k=top_k, min_score=min_score).route(problem, now=now)
        scores = [(plain_score(entry, problem, mode, now), entry["slug"]) for entry in entries]
        kept = sorted((-round(s, 8), slug) for s, slug in scores if s and s >= min_score)
        kept = kept[: top_k or None]
        assert slugs(result) == [slug for _, slug in kept]
        assert [-row.score for row in result.rows] == pytest.approx([s for s, _ in kept], abs=1e-7)
        assert len(result.selected) + len(result.dropped) == len(entries)
        assert_adds_up(result.to_dict())
