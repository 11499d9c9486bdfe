import json
import random
import re
import shutil

import pytest

from router import ItemNotFoundError, RouteError, Router
from router.catalog.catalog import STRATEGY_NAMES
from router.catalog.loading import load_files
from router.depth import UpgradeLimiter
from tests.strategies import generated
from tests.support import ROOT, catalog_of, slugs

RIVALS = {
    "best": {"display_name": "Lag of a replica set", "description": "Fix replica lag for good."},
    "other": "Edit a DNS record.",
}
WEAKER = {"display_name": "Replica", "description": "A replica, its lag and many other matters."}
FALLS = [
    ("disabled", WEAKER | {"enabled": False}, {}),
    ("superseded", WEAKER, {}),
    ("scope", WEAKER | {"scope": {"user_id": "u1"}}, {}),
    ("filter", WEAKER, {"kinds": "skill"}),
    ("filter", WEAKER, {"domain": "ops"}),
    ("glob", WEAKER | {"globs": "web/**"}, {"paths": "src/[id].py"}),
    ("no_evidence", {"description": "Bake bread."}, {}),
    ("outranked", WEAKER, {}),
    ("beyond_limit", WEAKER, {"limit": 1}),
    ("over_budget", WEAKER | {"body": "words " * 200}, {"budget": 50}),
    ("always", {"pinned": True}, {}),
]


def applied(catalog, strategy, slug, problem, options, proposal, **settings):
    """Make a proposal's edit as a user would, and route from scratch."""
    entries = [
        e | proposal["entry_changes"] if e["slug"] == slug else e for e in catalog["entries"]
    ]
    router = Router({"entries": entries}, strategy, settings | proposal["setting_changes"])
    return router.route(problem, **options | proposal["option_changes"])


def assert_keeps_its_promise(result, slug, proposal):
    if proposal["outcome"] == "always":
        assert slug in [item.slug for item in result.always]
    else:
        assert slugs(result).index(slug) + 1 == proposal["rank"]
        assert (proposal["outcome"] == "selected") == (proposal["rank"] == 1)


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
@pytest.mark.parametrize(("stage", "mine", "options"), FALLS, ids=[fall[0] for fall in FALLS])
def test_each_stage_is_named_and_mended(strategy, stage, mine, options):
    newer = {"newer": {"supersedes": "mine"}} if stage == "superseded" else {}
    catalog = catalog_of(**RIVALS, mine=mine, **newer)
    answer = Router(catalog, strategy).why_not("mine", "replica lag", **options)
    record = json.loads(json.dumps(answer.to_dict()))
    assert record["stage"] == stage
    assert record["reason"] in str(answer)
    # Scoped gives a name more than any sentence can earn, and renaming is never proposed.
    is_hopeless = (strategy, stage) == ("scoped", "outranked")
    has_no_edit = is_hopeless or stage in ("disabled", "superseded", "scope", "always")
    assert bool(record["proposal"]) != has_no_edit
    for proposal in record["proposals"]:
        result = applied(catalog, strategy, "mine", "replica lag", options, proposal)
        assert_keeps_its_promise(result, "mine", proposal)


@pytest.mark.parametrize(
    ("strategy", "settings"),
    [
        ("weighted", {"min_confidence": 0.5}),
        ("depth", {"min_confidence": 0.5, "mode": "fast"}),
        ("rules", {"min_score": 0.9}),
        ("scoped", {"min_rank": 0.5}),
    ],
)
def test_under_a_threshold(strategy, settings):
    catalog = catalog_of(**RIVALS, mine="A replica and many other matters besides it.")
    record = Router(catalog, strategy, settings).why_not("mine", "replica lag").to_dict()
    assert record["stage"] == "under_threshold"
    lowered = next(proposal for proposal in record["proposals"] if proposal["setting_changes"])
    result = applied(catalog, strategy, "mine", "replica lag", {}, lowered, **settings)
    assert_keeps_its_promise(result, "mine", lowered)


@pytest.mark.parametrize("slug", ["broken", "photo"])
def test_a_file_that_was_not_loaded(slug):
    files = {"ok.md": b"# Fine\n\nText.", "broken/SKILL.md": b"\0\1", "photo.png": b"\x89PNG"}
    answer = Router(load_files(files)).why_not(slug, "anything")
    assert answer.stage == "file_not_loaded"
    assert slug in answer.reason


def test_mistakes_get_near_names():
    router = Router(catalog_of(**RIVALS, bests={"scope": {"asset_id": "a"}}))
    with pytest.raises(ItemNotFoundError, match=r"Did you mean 'best'\?"):
        router.why_not("bset", "lag")
    with pytest.raises(RouteError, match="Did you mean 'limit'"):
        router.why_not("best", "lag", limt=1)


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
def test_the_gap_adds_up_as_recorded_and_as_printed(strategy):
    shared = "replica lag primary standby failover backup vacuum index locks quorum disk"
    catalog = catalog_of(best=f"{shared} dashboard", mine=f"{shared} and other matters", other="")
    router = Router(catalog, strategy)
    problem = f"{shared} dashboard"
    winner, row = router.route(problem).rows[:2]
    answer = router.why_not(row.slug, problem)
    printed = [line.split()[-2:] for line in str(answer).split("\n") if line.startswith("word ")]
    assert 1 < len(printed) <= 9
    for column, (side, score) in enumerate((("own", row.score), ("winner", winner.score))):
        for parts in (answer.gap["by_tier"], answer.gap["by_word"]):
            assert sum(part[side] for part in parts) == pytest.approx(score, abs=1e-4)
        assert sum(float(cells[column]) for cells in printed) == pytest.approx(score, abs=5e-3)


def test_the_table_shows_the_entrys_own_best_word():
    words = "replica lag primary standby failover backup vacuum index locks quorum disk"
    router = Router(catalog_of(best=words, mine="Kubernetes.", other=""), "weighted")
    assert "word kubernetes" in str(router.why_not("mine", f"{words} kubernetes"))


def test_it_says_when_no_edit_would_do():
    catalog = catalog_of(replica_lag="Fix it.", mine=WEAKER)
    answer = Router(catalog, "weighted").why_not("mine", "replica_lag")
    assert (answer.stage, answer.proposal) == ("outranked", None)
    assert "No sensible edit" in str(answer)


@pytest.mark.parametrize("limit", [1, 5])
def test_scoped_names_the_key_that_decided(limit):
    catalog = catalog_of(mine="replica lag", own=WEAKER | {"scope": {"asset_id": "a"}})
    router = Router(catalog, "scoped")
    answer = router.why_not("mine", "replica lag", scope={"asset_id": "a"}, limit=limit)
    assert answer.reason.endswith(": it is not bound to this asset.")


def test_the_least_budget_is_proposed():
    router = Router(catalog_of(**RIVALS, mine=WEAKER))
    budget = router.why_not("mine", "replica lag", budget=10).proposal.option_changes["budget"]
    assert [
        "mine" in slugs(router.route("replica lag", budget=b)) for b in (budget - 1, budget)
    ] == [False, True]


def test_diagnosis_spends_no_upgrades():
    class Counting(UpgradeLimiter):
        def admit(self, is_wanted):
            raise AssertionError("asked")

    router = Router(catalog_of(**RIVALS), "depth", limiter=Counting())
    assert router.why_not("other", "replica").stage == "no_evidence"


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
def test_every_proposal_gives_its_promised_outcome(strategy):
    proposed = 0
    for seed in range(16):
        chance = random.Random(seed)
        # One catalog is large enough for the search to run among the nearest rivals only.
        catalog = {"entries": generated.entries(chance, 8 if seed else 150)}
        slug, problem = chance.choice(catalog["entries"])["slug"], generated.text(chance, 4)
        options = {
            "limit": chance.choice([None, 2]),
            "domain": chance.choice([None, None, "x"]),
            "budget": chance.choice([None, None, 80]),
        }
        for proposal in (
            Router(catalog, strategy).why_not(slug, problem, **options).to_dict()["proposals"]
        ):
            assert_keeps_its_promise(
                applied(catalog, strategy, slug, problem, options, proposal), slug, proposal
            )
            proposed += 1
    assert proposed >= 8


def test_a_proposal_names_the_file_and_works_when_typed_into_it(tmp_path):
    shutil.copytree(ROOT / "router/samples/files/skills", tmp_path / "skills")
    slug, problem = "flaky-test-triage", "tests fail only sometimes in CI"
    file = tmp_path / "skills" / slug / "SKILL.md"
    router = Router.load(tmp_path / "skills")
    before, diagnosis = router.catalog.get(slug).to_dict(), router.why_not(slug, problem)
    assert f"The file to edit is {file.as_posix()}" in str(diagnosis)
    sentence = diagnosis.proposal.description.removeprefix("add to the description:")
    file.write_text(re.sub("(?m)^description: .*", rf"\g<0>{sentence}", file.read_text()))
    edited = Router.load(tmp_path / "skills")
    assert edited.why_not(slug, problem).stage == "selected"
    assert edited.catalog.get(slug).to_dict() == before | diagnosis.proposal.entry_changes


def test_an_entry_registered_after_the_router_was_built():
    router = Router(catalog_of(**RIVALS))
    router.catalog.register({"slug": "late", "description": "Replica lag."})
    assert router.why_not("other", "replica lag").stage == "no_evidence"
    with pytest.raises(ItemNotFoundError, match="late"):
        router.why_not("late", "replica lag")


@pytest.mark.parametrize(
    ("description", "problem"),
    [("Lag matters. " * 28_000, "replica lag"), ("Lag matters.", "replica lag again " * 5_500)],
    ids=["description", "problem"],
)
def test_long_input_is_read_only_a_few_times(monkeypatch, description, problem):
    router = Router(catalog_of(**RIVALS, mine=description), "weighted")
    routed, route = [], Router.route
    monkeypatch.setattr(Router, "route", lambda *a, **k: routed.append(1) or route(*a, **k))
    assert router.why_not("mine", problem).stage == "outranked"
    assert len(routed) <= 2
