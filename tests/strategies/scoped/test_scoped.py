import json
import math
import random

import pytest

from router import RouteError, Router, evaluate_fixture_dir
from router.cli import main
from router.samples import sample_catalog
from router.strategies.scoped.ranking import ORDER_KEYS
from tests.support import ROOT, assert_adds_up, outcomes, slugs

RUNBOOKS = Router(sample_catalog("runbooks"))
BASELINE = ["clocks-in-utc", "maintenance-window", "read-only-first"]
ONE_HIT = 6 / math.pi**2


def card(slug, title="", description="", **fields):
    return {"slug": slug, "display_name": title or "untitled", "description": description, **fields}


def fix(slug, title="", description="", **fields):
    return card(slug, title, description, kind="error_resolution", **fields)


def scoped(*cards, **settings):
    return Router({"entries": cards}, "scoped", **settings)


def test_fixtures_pass():
    assert evaluate_fixture_dir(ROOT / "fixtures" / "scoped")["status"] == "pass"


@pytest.mark.parametrize(
    ("asset", "own"),
    [("orders-ora-01", "orders-undo-retention"), ("ledger-ora-02", "ledger-fetch-across-commit")],
)
def test_the_command_line_gives_the_assets_card_and_no_mysql_one(capsys, asset, own):
    problem = "ORA-01555 snapshot too old"
    assert "mysql-purge-lag" in slugs(RUNBOOKS.route(problem))
    flags = ["--strategy", "scoped", "--asset-id", asset, "--db-type", "oracle"]
    assert main(["route", problem, *flags, "--json"]) == 0
    printed = capsys.readouterr().out
    assert [row["slug"] for row in json.loads(printed)["rows"]] == [own, "oracle-undo-sizing"]
    assert "mysql" not in printed.lower()

    main(["route", problem, *flags])
    printed, entry = capsys.readouterr().out, RUNBOOKS.catalog.get(own)
    seen = (f"seen {entry.occurrence_count} times", str(entry.last_seen.date()))
    for fact in (own, entry.kind, entry.display_name, entry.path, *seen):
        assert fact in printed


def test_an_unknown_failure_on_a_new_asset_gives_the_baseline_and_advice():
    scope = {"asset_id": "billing-ora-03", "db_type": "oracle"}
    result = RUNBOOKS.route("ORA-04031 large pool exhausted", scope=scope)
    record = result.to_dict()
    assert (record["status"], record["rows"]) == ("no_match", [])
    assert [item["slug"] for item in record["always"]] == BASELINE
    assert "Diagnose first" in record["advice"]
    assert "write a card" in record["advice"]
    assert record["advice"] in str(result)
    assert record["advice"] in result.to_markdown()


def test_there_is_no_advice_when_a_card_matches_even_if_it_does_not_fit():
    assert RUNBOOKS.route("deadlock").advice is None
    assert RUNBOOKS.route("deadlock", budget=1).advice is None


def test_the_baseline_has_no_scope_at_all_and_yields_to_kinds():
    router = scoped(
        card("general", "clocks", kind="environment_fact"),
        card("tagged", "clocks", kind="environment_fact", scope={"env": "prod"}),
        card("owned", "clocks", kind="preference", scope={"project_id": "p"}),
    )
    result = router.route("clocks", scope={"project_id": "p"})
    assert [(item.slug, item.reason) for item in result.always] == [("general", "baseline")]
    assert slugs(result) == ["owned", "tagged"]
    restricted = router.route("clocks", kinds="environment_fact")
    assert (restricted.always, slugs(restricted)) == ([], ["general", "tagged"])


@pytest.mark.parametrize(
    ("written", "problem", "is_selected"),
    [
        ("ORA-01555", "got ora-01555: again", True),
        ("ORA-01555", "导出时出现ORA-01555错误", True),
        ("ORA-01555", "ＯＲＡ－01555", True),
        ("ORA-01555", "ORA-1555", True),
        ("ORA-600", "ORA-00600", True),
        ("PLS-00302", "(PLS-00302)", True),
        ("CRS-4535", "crs-4535", True),
        ("42P01", "SQLSTATE[42P01]", True),
        ("SQLSTATE 23505", "duplicate key 23505", True),
        ("ORA-01555", "ORA-01556", False),
        ("ORA-01555", "ORA-015550", False),
        ("ORA-01555", "XORA-01555", False),
        ("ORA-01555", "TNS-01555", False),
        ("23505 rows", "23505 rows", False),
        ("100ms 500GB UTF-8 ISO-8601 db-01", "100ms 500GB UTF-8 ISO-8601 db-01", False),
    ],
)
def test_codes_in_a_resolutions_text(written, problem, is_selected):
    rows = scoped(fix("card", description=f"Seen with {written}.")).route(problem).rows
    assert any(row.matched_codes for row in rows) == is_selected


@pytest.mark.parametrize(
    ("code", "problem", "is_selected"),
    [
        ("ENOSPC", "write: enospc.", True),
        (1213, "ERROR 1213 (40001)", True),
        ("exit 137", "pod died with Exit  137", True),
        ("ER_LOCK_DEADLOCK", "ER_LOCK_DEADLOCK", True),
        ("IT", "IT", True),
        ("磁盘满", "出现磁盘满告警", True),
        (1213, "12134", False),
        ("ENOSPC", "ENOSPCX", False),
        ("exit 137", "exit 1", False),
        ("", "anything", False),
    ],
)
def test_declared_codes_select_without_a_shared_word(code, problem, is_selected):
    result = scoped(fix("card", codes=[code])).route(problem)
    assert [(row.matched_codes, row.score) for row in result.rows] == [
        ([str(code)], 0)
    ] * is_selected
    assert_adds_up(result.to_dict())


def test_codes_select_resolutions_and_plain_runbooks_only():
    kinds = ("error_resolution", "runbook", "failure_scenario", "human_correction")
    router = scoped(*(card(kind, kind=kind, codes=["E17"]) for kind in kinds))
    assert slugs(router.route("E17")) == ["error_resolution", "runbook"]


def test_a_code_is_one_term():
    router = scoped(card("a", "ORA-01555"), card("b", "ORA-00060"))
    (row,) = router.route("ORA-01555 tonight").rows
    assert (row.slug, row.rank) == ("a", pytest.approx(ONE_HIT / 2))


def test_phase_two_runs_only_when_the_limit_is_unfilled():
    router = scoped(
        card("both", "disk full"), card("partial", "disk", kind="human_correction"), card("none")
    )
    filled = router.route("disk full", limit=1)
    assert slugs(filled) == ["both"]
    assert "phase_two" not in outcomes(filled)
    assert "limit was already filled" in filled.fate_of("partial").reason
    assert filled.fate_of("none").stage == "no_evidence"
    for limit in (2, 0):
        assert slugs(router.route("disk full", limit=limit)) == ["partial", "both"]


def test_the_threshold_applies_to_the_rank_before_the_scope_weight():
    router = scoped(card("card", description="disk"), min_likeness=0)
    assert router.route("disk alpha").rows[0].score == pytest.approx(0.4 * ONE_HIT / 2 * 0.3)
    under = router.route("disk alpha beta")
    assert under.fate_of("card").stage == "under_threshold"
    assert under.row_of("card").rank == pytest.approx(0.4 * ONE_HIT / 3)
    assert under.path_of("card")[-2:] == ["evidence", "dropped"]


def test_a_typo_is_corrected_only_when_both_phases_find_nothing():
    router = scoped(card("space", "tablespace"), card("lock", "deadlock"))
    (row,) = router.route("tablespce").rows
    assert row.typos == [
        {"word": "tablespce", "stands_for": "tablespace", "similarity": pytest.approx(8 / 13)}
    ]
    assert 'Read "tablespce" as "tablespace"' in row.remark
    assert slugs(router.route("tablespce deadlock")) == ["lock"]
    assert slugs(router.route("table")) == []


def test_hidden_words_neither_correct_a_typo_nor_stop_its_correction():
    hidden = card("hidden", "tablespce nightingale connectedness", scope={"asset_id": "other"})
    router = scoped(card("open", "tablespace connect"), hidden)
    assert slugs(router.route("tablespce")) == ["open"]
    for typo, secret in (("nightingail", "nightingale"), ("conectedness", "connectedness")):
        assert secret not in json.dumps(router.route(typo).to_dict())
    assert slugs(router.route("nightingail", scope={"asset_id": "other"})) == ["hidden"]


def test_each_order_key_beats_all_later_ones_and_is_named():
    asset = {"scope": {"asset_id": "a"}}
    router = scoped(
        card("z", description="disk", kind="human_correction"),
        fix("y", codes=["IT"]),
        card("x", description="disk", **asset),
        card("w", description="disk full"),
        card("v", "disk disk"),
        card("u", "disk", occurrence_count=2),
        card("t", "disk", recall_hit_count=9),
        card("a", "disk"),
        card("b", "disk"),
    )
    rows = router.route("IT disk full", scope=asset["scope"], limit=0).rows
    assert [row.slug for row in rows] == list("zyxwvutab")
    assert [row.placed_by for row in rows] == [*ORDER_KEYS, "slug"]


def test_equal_scores_from_different_scopes_tie_exactly():
    router = scoped(
        card("general", "disk full", occurrence_count=1),
        card("oracle", "disk", scope={"db_type": "oracle"}, occurrence_count=2),
    )
    rows = router.route("disk full alpha", scope={"db_type": "Oracle"}).rows
    assert rows[0].score == rows[1].score
    assert (rows[0].slug, rows[0].placed_by) == ("oracle", "occurrence_count")


def test_marks_show_words_codes_and_bigrams():
    (row,) = scoped(card("card", "Locks, ORA-00060 表空间")).route("locked ora-60 空间").rows
    leaves = [node.detail for node in row.explanation.walk() if "marks" in node.detail]
    marked = [leaf["text"][start:end] for leaf in leaves for start, end in leaf["marks"]]
    assert marked == ["Locks", "ORA-00060", "空间"]


def test_settings_change_the_weights_and_are_checked():
    router = scoped(card("card", description="disk"), body_weight=1, general_weight=0.5)
    assert router.route("disk").rows[0].score == pytest.approx(ONE_HIT * 0.5)
    with pytest.raises(RouteError, match="min_rank"):
        router.using(min_rank=2)


def test_a_problem_of_many_terms_does_not_overflow():
    words = [f"word{number}" for number in range(200)]
    router = scoped(*(card(f"has{count}", " ".join(words[:count])) for count in range(1, 201)))
    rows = router.route(" ".join(words), limit=0).rows
    assert [row.slug for row in rows] == [f"has{count}" for count in range(200, 32, -1)]


def plain_ranking(cards, problem, scope, limit):
    """The strategy as its page states it, for cards that are all visible."""
    terms, scored = set(problem.split()), []
    for entry in cards:
        title, body = entry["display_name"].split(), entry["description"].split()
        weights = [[1.0] * title.count(term) + [0.4] * body.count(term) for term in terms]
        total = math.fsum(w / k**2 for own in weights for k, w in enumerate(own, 1))
        rank = total * ONE_HIT / len(terms)
        same = entry["scope"].keys() & scope.keys()
        weight = 1 if same & {"asset_id", "profile_id"} else 0.6 if same else 0.3
        is_coded = entry["kind"] == "error_resolution" and bool(terms & set(entry["codes"]))
        scored.append((entry, is_coded, all(weights), rank, rank * weight))
    found = [item for item in scored if item[1] or item[2]]
    if not limit or len(found) < limit:
        found = [item for item in scored if item[1] or item[2] or item[3] >= 0.1]
    keys = sorted(
        (
            (entry["kind"] != "human_correction", not is_coded, "asset_id" not in entry["scope"]),
            (not is_complete, -round(score, 12), -entry["occurrence_count"]),
            (-entry["recall_hit_count"], entry["slug"], score),
        )
        for entry, is_coded, is_complete, _, score in found
    )
    return {slug: score for *_, (_, slug, score) in keys[: limit or None]}


@pytest.mark.parametrize("seed", range(15))
def test_agrees_with_the_plain_formulas(seed):
    chance = random.Random(seed)
    words = "disk lock undo redo swap page heap log".split() * 20
    words += [f"rare{number}" for number in range(100)]
    tags = {"asset_id": "a", "db_type": "oracle", "profile_id": "oltp"}

    def text(fewest, most):
        return " ".join(chance.choices(words, k=chance.randint(fewest, most)))

    cards = [
        card(
            f"card{number}",
            text(1, 3),
            text(0, 8),
            kind=chance.choice(["error_resolution", "failure_scenario"] * 5 + ["human_correction"]),
            codes=chance.sample(words, chance.random() < 0.2),
            scope={key: tag for key, tag in tags.items() if chance.random() < 0.2},
            occurrence_count=chance.randrange(2),
            recall_hit_count=chance.randrange(2),
        )
        for number in range(120)
    ]
    router = scoped(*cards, min_likeness=0)
    for limit in (0, 1, 5, 12):
        problem = text(1, 7)
        scope = {
            key: tag for key, tag in tags.items() if key == "asset_id" or chance.random() < 0.5
        }
        result = router.route(problem, scope=scope, limit=limit)
        expected = plain_ranking(cards, problem, scope, limit)
        assert slugs(result) == list(expected)
        assert [row.score for row in result.rows] == pytest.approx([*expected.values()], abs=1e-8)
        assert_adds_up(result.to_dict())
