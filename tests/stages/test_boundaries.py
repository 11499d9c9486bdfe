"""What every strategy promises of boundaries, safeguards and the budget, on seeded catalogs."""

import json
import random
from functools import cache
from typing import NamedTuple

import pytest

from router import Router
from router.catalog.catalog import STRATEGY_NAMES
from router.text.tokens import estimate_tokens
from tests.support import assert_adds_up

OWNERS = ("asset_id", "project_id", "user_id")
WORDS = "disk lock replica backup timeout snapshot migration payment retry index 表空间".split()
KINDS = ("", "rule", "error_resolution", "human_correction", "environment_fact", "preference")
OPENERS = ("", "", "why did the root cause lead to", "explain every", "who uses")
CASE_COUNT = 60


class Case(NamedTuple):
    entries: list
    visible: list
    problem: str
    options: dict


def secrets(entry):
    """What only this entry has: its slug, a word, a code, an entity and a domain."""
    word, code, entity = entry["tags"][0], entry["codes"][0], entry["entities"]["host"][0]
    return [entry["slug"], word, code, entity, entry["routing"]["domains"][0]]


def make_entry(chance, number, slugs):
    def text(most):
        return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))

    word = "".join(chance.choices("bcdfghjklmnpqrtvwxz", k=12))
    tags = (*OWNERS, "db_type", "env")
    return {
        "slug": slugs[number],
        "display_name": f"{text(2)} {word}",
        "description": text(8),
        "body": text(60),
        "tags": [word],
        "kind": chance.choice(KINDS),
        "namespace": f"{chance.choice([word, 'shared'])}.tools",
        "routing": {"domains": [f"zone{word[::-1]}", "ops"], "problem_spaces": [text(2)]},
        "scope": {key: chance.choice("ab") for key in tags if chance.random() < 0.15},
        "globs": chance.choice([[], [], ["**/*"], ["src/**"], ["web/**"]]),
        "codes": [f"ORA-7{number:04}", "ORA-01555"][: chance.randint(1, 2)],
        "entities": {"host": [f"Host{word[2:].title()}"], "service": [chance.choice(WORDS)]},
        "links": [{"to": slug, "type": "causes"} for slug in chance.sample(slugs, 2)],
        "created": f"2026-11-{chance.randint(1, 30):02}",
        "updated": f"2026-11-{chance.randint(1, 30):02}",
        "pinned": chance.random() < 0.12,
        "severity": chance.choice(["high", *["low"] * 7]),
        "priority": chance.randint(1, 5),
        "enabled": chance.random() > 0.1,
        "supersedes": chance.sample(slugs[:number], 1) if number and chance.random() < 0.1 else [],
    }


def is_visible(entry, entries, scope):
    if not entry["enabled"] or any(entry["slug"] in other["supersedes"] for other in entries):
        return False
    return all(
        scope.get(key, None if key in OWNERS else tag) == tag for key, tag in entry["scope"].items()
    )


@cache
def make_case(seed):
    """A catalog, and a query that does its best to reach a hidden entry."""
    chance = random.Random(seed)
    slugs = [f"card{number:03}x" for number in chance.sample(range(1_000), chance.randint(12, 45))]
    entries = [make_entry(chance, number, slugs) for number in range(len(slugs))]
    scope = {key: chance.choice("ab") for key in (*OWNERS, "db_type") if chance.random() < 0.6}
    visible = [entry for entry in entries if is_visible(entry, entries, scope)]
    slug, word, code, entity, domain = secrets(
        chance.choice([entry for entry in entries if entry not in visible] or entries)
    )
    bait = chance.choice([slug, word, word[:-1], word[:-1] + "y", code, "ORA-01555", entity])
    common = chance.sample(WORDS, chance.choice([0, 1, 1, 2, 3]))
    options = {
        "scope": scope,
        "now": "2026-12-01",
        "limit": chance.choice([None, 0, 2]),
        "budget": chance.choice([None, 0, 150, 400, 700, 1_500]),
        "paths": chance.choice([None, ["src/app.py"]]),
        "domain": chance.choice([None] * 6 + ["ops", domain[:-1]]),
        "kinds": chance.choice([None] * 6 + [["rule", "preference"]]),
    }
    return Case(entries, visible, " ".join([chance.choice(OPENERS), bait, *common]), options)


def route(strategy, entries, case):
    return Router({"entries": entries}, strategy).route(case.problem, **case.options)


@pytest.fixture(scope="module", params=STRATEGY_NAMES)
def runs(request):
    cases = [make_case(seed) for seed in range(CASE_COUNT)]
    return [(case, route(request.param, case.entries, case)) for case in cases]


def test_the_cases_reach_what_they_are_meant_to_test(runs):
    assert sum(bool(result.rows) for _, result in runs) > CASE_COUNT / 4
    assert any(result.summary for _, result in runs)
    assert any("over the budget" in "".join(result.warnings) for _, result in runs)
    assert any(e["pinned"] for case, _ in runs for e in case.entries if e not in case.visible)


def test_a_hidden_entry_appears_nowhere(runs):
    for case, result in runs:
        record = result.to_dict()
        shown = [json.dumps(record, ensure_ascii=False), result.to_markdown(), str(result)]
        everything = "\n".join(shown).lower()
        returned = {item["slug"] for item in record["rows"] + record["always"]}
        assert returned <= {entry["slug"] for entry in case.visible}
        for entry in case.entries:
            # A record may repeat what the problem itself said.
            untold = [s.lower() for s in secrets(entry) if s.lower() not in case.problem.lower()]
            assert entry in case.visible or not [s for s in untold if s in everything], case.problem


def test_a_hidden_entrys_text_changes_nothing(runs):
    blank = {"display_name": "", "description": "", "body": "", "tags": [], "codes": []}
    for case, result in runs:
        blanked = [entry if entry in case.visible else entry | blank for entry in case.entries]
        assert route(result.strategy, blanked, case).to_dict() == result.to_dict()


def test_why_not_gives_only_the_stage_of_a_hidden_entry(runs):
    for case, result in runs[:15]:
        router = Router({"entries": case.entries}, result.strategy)
        for entry in (entry for entry in case.entries if entry not in case.visible):
            answer = router.why_not(entry["slug"], "disk lock", scope=case.options["scope"])
            assert answer.to_dict()["stage"] in ("disabled", "superseded", "scope")
            told = json.dumps(answer.to_dict()).lower()
            assert not [secret for secret in secrets(entry)[1:] if secret.lower() in told]


def test_visible_safeguards_always_appear(runs):
    for case, result in runs:
        assert safeguards(case, result.strategy) <= {item.slug for item in result.always}


def test_all_else_fits_in_what_safeguards_leave(runs):
    for case, result in runs:
        budget = case.options["budget"]
        if budget is None:
            continue
        guarded = safeguards(case, result.strategy)
        others = [item.slug for item in (*result.always, *result.rows) if item.slug not in guarded]
        assert len(others) == len(set(others))
        over = estimate_tokens(result.to_markdown()) - budget
        assert over <= 0 or not (others or result.summary)
        assert (over > 0) == any(f"{over} over" in warning for warning in result.warnings)


def test_explanations_add_up(runs):
    for _, result in runs:
        assert_adds_up(result.to_dict())


def test_shuffling_the_catalog_changes_nothing(runs):
    for case, result in runs:
        shuffled = random.Random(0).sample(case.entries, len(case.entries))
        assert route(result.strategy, shuffled, case).to_dict() == result.to_dict()


def safeguards(case, strategy):
    """Pinned entries and high-severity rules; under `rules`, every entry is a rule."""
    return {
        entry["slug"]
        for entry in case.visible
        if entry["pinned"]
        or (entry["severity"] == "high" and (strategy == "rules" or entry["kind"] in ("", "rule")))
    }
