import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from router import Router
from router.samples import sample_catalog
from router.text.words import terms
from tests.strategies import generated
from tests.support import assert_adds_up, catalog_of, outcomes, slugs

SPEND = catalog_of(
    spend="Keep within a budget.", tracing="Follow a request.", health="Add a health check."
)


def weighted(catalog, **settings):
    return Router(catalog, "weighted", **settings)


@pytest.mark.parametrize("related_words", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_every_score_splits_exactly_by_word_and_by_tier(seed, related_words):
    chance = random.Random(seed)
    entries = generated.entries(chance, [6, 30, 60][seed % 3])
    for entry in chance.sample(entries, 2):
        entry["description"] += f" Deprecated, use {chance.choice(entries)['slug']}."
    router = weighted({"entries": entries}, min_confidence=0, related_words=related_words)
    for _ in range(12):
        frame = chance.choice(
            ["{}", "{}. {}", "which {}?", "delete {}", 'Fix the lock: "{} {} a b c"']
        )
        problem = frame.format(generated.problem(chance), generated.problem(chance))
        rows = router.route(problem, limit=0).rows
        assert [(-r.score, r.slug) for r in rows] == sorted((-r.score, r.slug) for r in rows)
        assert [r.confidence for r in rows] == sorted((r.confidence for r in rows), reverse=True)
        bars = [row.match_breakdown for row in rows]
        assert [sum(bar.values()) for bar in bars] == [row.score for row in rows]
        record = router.route(problem, limit=4).to_dict()
        assert_adds_up(record)
        assert [row.caption for row in rows[:4]] == [row["remark"] for row in record["rows"]]
        for row, bar in zip(record["rows"], bars, strict=False):
            assert sum(word["points"] for word in row["word_points"]) == row["score"]
            assert row["match_breakdown"] == bar
            assert {type(points) for points in bar.values()} == {int}


def test_a_problem_at_the_length_limit_overflows_nothing():
    vocabulary = [f"w{number}x" for number in range(14_000)]
    entries = [
        {"slug": f"e{n:02}", "description": " ".join(vocabulary[n * 9 :: n + 1])} for n in range(60)
    ]
    router = weighted({"entries": entries}, min_confidence=0)
    problem = " ".join(vocabulary)[:100_000]
    result = router.route(problem, limit=1)
    assert slugs(result) == ["e00"]
    assert result.rows[0].score > 2**16
    assert_adds_up(result.to_dict())


def test_meaning_says_which_word_it_comes_from():
    row = weighted(SPEND).route("something cheap").rows[0]
    assert row.slug == "spend"
    assert row.word_points[0].keys() == {"word", "points", "how", "says"}
    assert (row.word_points[0]["word"], row.word_points[0]["how"]) == ("cheap", "meaning")
    assert weighted(SPEND, related_words=False).route("something cheap").status == "no_match"


def test_the_explanation_derives_a_word_from_its_inputs():
    router = weighted(catalog_of(a="kafka kafka", b="redis", c="nginx"), related_words=False)
    (line,) = router.route("kafka").rows[0].explanation.children
    nodes = {node.name: node for node in line.walk()}
    assert nodes["rarity: ln((3 entries + 1) / (1 with the word + 0.5))"].value == pytest.approx(
        math.log(4 / 1.5), abs=1e-3
    )
    assert nodes["times"].value == 2
    count = 2 / (0.7 + 0.3 * 2 / (4 / 3))
    assert nodes["strength"].value == pytest.approx(count / (count + 1.2), abs=0.01)
    assert abs(nodes["rounding to whole points"].value) <= 1


def test_an_exact_word_beats_a_related_one_and_counts_once():
    router = weighted(catalog_of(a="cheap flights", b="budget flights", c="trains"))
    once, twice = router.route("cheap flights"), router.route("cheap cheap flights flights")
    assert slugs(once)[:2] == ["a", "b"]
    assert once.rows[0].score == twice.rows[0].score


def test_one_word_matches_its_two_halves():
    assert slugs(weighted(SPEND, related_words=False).route("healthcheck")) == ["health"]


@pytest.mark.parametrize("problem", ["wallet", "purse strings"])
def test_a_catalogs_own_synonyms(problem):
    catalog = SPEND | {"synonyms": [["wallet", "budget", "purse strings"]]}
    row = weighted(catalog, related_words=False).route(problem).rows[0]
    assert (row.slug, row.word_points[0]["how"]) == ("spend", "synonym")


def test_points_fall_in_the_tier_of_their_field():
    entry = {
        "routing": {"problem_spaces": ["kafka"]},
        "tags": ["redis"],
        "open_first": ["nginx"],
        "notes": [{"id": "n1", "note": "grafana"}],
    }
    router = weighted(catalog_of(a=entry), related_words=False, min_confidence=0)
    tiers = dict(kafka="structured", redis="family_text", nginx="open_first", grafana="notes")  # noqa: C408
    for word, tier in tiers.items():
        row = router.route(word).rows[0]
        assert row.match_breakdown[tier] == row.score
    assert router.route("grafana").rows[0].matched_note_ids == ["n1"]
    assert router.route("grafana", include_notes=False).status == "no_match"


def test_min_confidence_is_a_floor_on_every_row():
    router = weighted({"entries": generated.entries(random.Random(3), 80)}, min_confidence=0)
    everything = router.route("retry deadlock", limit=0).rows
    for floor in {row.confidence for row in everything[::7]}:
        kept = router.using(min_confidence=floor).route("retry deadlock", limit=0)
        assert slugs(kept) == [row.slug for row in everything if row.confidence >= floor]


def test_a_refusal_gives_its_reason():
    result = weighted(SPEND, min_confidence=0.99).route("budget")
    assert "under min_confidence 0.99" in result.reason
    assert list(outcomes(result))[-2:] == ["confidence", "too_weak"]
    assert "No entry has a word" in weighted(SPEND).route("xqzvk").reason


@pytest.mark.parametrize("problem", ["bake sourdough bread", "zxqv blorft qwzx"])
def test_faint_likeness_makes_no_row(problem):
    router = weighted(sample_catalog(), min_confidence=0)
    assert len(router.route(problem, limit=0).rows) < len(router.catalog) / 3
    assert router.using(min_confidence=0.05).route(problem).status == "no_match"


def test_an_answer_does_not_depend_on_earlier_problems():
    first, second = weighted(SPEND), weighted(SPEND)
    forms = ["requests", "requesting", "request"]
    records = [first.route(form).to_dict() for form in forms]
    assert records == [second.route(form).to_dict() for form in forms[::-1]][::-1]
    assert [record["rows"][0]["word_points"][0]["word"] for record in records] == forms


def test_threads_share_one_router():
    chance = random.Random(5)
    catalog = {"entries": generated.entries(chance, 120)}
    problems = [generated.problem(chance) for _ in range(60)]
    shared, alone = weighted(catalog), weighted(catalog)
    with ThreadPoolExecutor(6) as pool:
        records = list(pool.map(lambda p: shared.route(p, limit=2).to_dict(), problems))
    assert records == [alone.route(p, limit=2).to_dict() for p in problems[::-1]][::-1]


def test_a_name_of_stopwords_alone_is_found():
    assert terms("who are you") == []
    assert slugs(weighted(catalog_of(who_are_you="", other="x")).route("Who are you?")) == [
        "who_are_you"
    ]
