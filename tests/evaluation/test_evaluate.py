import json
import math

import pytest

from router.evaluation import metrics
from tests.cli.running import run
from tests.support import catalog_of

CATALOG = catalog_of(disk="Grow a volume.", quota="Raise a volume limit.", dns="Edit a record.")
QUERIES = [
    {"problem": "grow volume", "relevant": ["disk"]},
    {"problem": "volume limit", "relevant": ["disk"]},
    {"problem": "nameserver", "relevant": ["dns"]},
    {"problem": "vinyl record", "relevant": []},
    {"problem": "xqzvk", "relevant": []},
]


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "catalog.json").write_text(json.dumps(CATALOG))
    (tmp_path / "queries.jsonl").write_text("\n".join(map(json.dumps, QUERIES)))
    return lambda *more: run(
        "evaluate", "--catalog", "catalog.json", "--queries", "queries.jsonl", *more
    )


def test_metrics_on_worked_examples():
    ranked, relevant = ["x", "a", "y", "b"], {"a", "b", "c"}
    ideal = 1 + 1 / math.log2(3) + 1 / 2
    assert metrics.ndcg(ranked, relevant, 3) == pytest.approx(1 / math.log2(3) / ideal)
    assert metrics.recall(ranked, relevant, 4) == 2 / 3
    assert metrics.reciprocal_rank(ranked, relevant) == 1 / 2


def test_the_report_names_who_took_each_miss(evaluate):
    report = evaluate("--json").json
    measures = [report[key] for key in ("top_1", "recall_at_k", "mrr", "false_routes")]
    assert measures == [0.3333, 0.6667, 0.5, 1]
    misses = [(miss["stage"], miss["taken_by"]) for miss in report["misses"]]
    assert misses == [("outranked", "quota"), ("no_evidence", None), (None, "dns")]
    assert "wanted disk (rank 2), got quota" in evaluate().out


def test_fail_under(evaluate):
    assert [evaluate("--fail-under", share).code for share in (0.33333, 0.34, 90)] == [0, 1, 2]


def test_all_strategies_are_compared(evaluate):
    reports = evaluate("--strategy", "all", "--min-confidence", 0.1, "--json").json["reports"]
    assert len({report["strategy"] for report in reports}) == 6


@pytest.mark.parametrize("baseline", ["before.json", "report.json"])
def test_a_baseline_shows_what_an_edit_fixed_and_broke(evaluate, tmp_path, baseline):
    (tmp_path / "before.json").write_text(json.dumps(CATALOG))
    (tmp_path / "report.json").write_text(evaluate("--json").out)
    edited = catalog_of(disk="Grow.", quota="Grow volume limit.", dns="Nameserver record.")
    (tmp_path / "catalog.json").write_text(json.dumps(edited))
    changes = evaluate("--baseline", baseline, "--json").json["baseline"]
    assert [case["problem"] for case in changes["fixed"]] == ["nameserver"]
    assert [case["problem"] for case in changes["broken"]] == ["grow volume"]


def test_the_suggested_confidence_does_what_it_says(evaluate):
    weighted = ("--strategy", "weighted", "--json")
    before = evaluate(*weighted, "--calibrate").json
    advice = before["calibration"]
    after = evaluate(*weighted, "--min-confidence", advice["min_confidence"]).json
    assert (advice["false_routes_refused"], before["false_routes"], after["false_routes"]) == (
        1,
        1,
        0,
    )
    assert after["top_1"] == pytest.approx(before["top_1"] * advice["right_answers_kept"], abs=1e-3)


def test_a_trec_run_is_written_but_never_over_another_file(evaluate, tmp_path):
    assert [evaluate("--trec-run", "run.txt").code for _ in range(2)] == [0, 0]
    assert (
        (tmp_path / "run.txt")
        .read_text()
        .startswith("1 Q0 disk 1 2 tiered\n1 Q0 quota 2 1 tiered\n")
    )
    assert evaluate("--trec-run", "queries.jsonl").code == 2


def test_a_mistyped_label_is_warned_of(evaluate, tmp_path):
    (tmp_path / "queries.jsonl").write_text('{"problem": "volume", "relevant": "dsk"}')
    assert "Did you mean 'disk'" in evaluate().err


@pytest.mark.parametrize(
    ("most", "code"),
    [(0, 1), (1, 0), ("0.49", 1), ("0.5", 0), ("49%", 1), ("50%", 0), ("1.5", 2), ("-1", 2)],
)
def test_max_false_routes(evaluate, most, code):
    ran = evaluate("--max-false-routes", most)
    assert (ran.code, "FAIL: false routes are over 0" in ran.out) == (code, code == 1)


def test_a_limit_on_false_routes_that_could_not_fail_is_refused(evaluate, tmp_path):
    (tmp_path / "queries.jsonl").write_text(json.dumps(QUERIES[0]))
    assert "needs problems that should not match" in evaluate("--max-false-routes", 0).err


def test_a_trec_run_does_not_depend_on_the_labels(evaluate, tmp_path):
    catalog = catalog_of(pin={"pinned": True}, **{"di\x1bsk\u202e a": "Grow a volume."})
    (tmp_path / "catalog.json").write_text(json.dumps(catalog))
    for relevant in (["pin"], []):
        query = {"id": "q\x00", "problem": "volume", "relevant": relevant}
        (tmp_path / "queries.jsonl").write_text(json.dumps(query))
        evaluate("--trec-run", "run.txt")
        assert (tmp_path / "run.txt").read_text() == "q%00 Q0 di%1Bsk%202E%20a 1 1 tiered\n"


def test_a_report_of_the_first_release_is_still_a_baseline(evaluate, tmp_path):
    case = {"id": "1", **QUERIES[0], "right": False, "rank": 2, "taken_by": "quota", "stage": None}
    saved = {"status": "pass", "format_version": 1, "strategy": "tiered", "cases": [case]}
    (tmp_path / "old.json").write_text(json.dumps(saved))
    changes = evaluate("--baseline", "old.json", "--json").json["baseline"]
    assert ([case["id"] for case in changes["fixed"]], changes["not_in_baseline"]) == (["1"], 4)


@pytest.fixture
def edited_skills(tmp_path, monkeypatch):
    """Two copies of some skills. In the second, an edit to one steals another's prompt."""
    monkeypatch.chdir(tmp_path)
    for folder, more in (("before", ""), ("after", " Use to grow a volume, grow volume now.")):
        for name, text in {"disk": "Grow a volume.", "quota": f"Raise a limit.{more}"}.items():
            (tmp_path / folder / name).mkdir(parents=True)
            (tmp_path / folder / name / "SKILL.md").write_text(f"---\ndescription: {text}\n---")
    (tmp_path / "q.csv").write_text("problem,relevant\ngrow volume now 100%,disk\nlimit,quota")
    return lambda *more: run("evaluate", "--catalog", "after", "--queries", "q.csv", *more)


def test_max_broken(edited_skills):
    gate = ("--baseline", "before", "--max-broken")
    assert [edited_skills(*gate, most).code for most in (0, 1, -1)] == [1, 0, 2]
    assert "FAIL: problems broken since the baseline are over 0" in edited_skills(*gate, 0).out
    assert edited_skills("--baseline", "after", "--max-broken", 0).code == 0


def test_a_limit_on_broken_problems_that_could_not_fail_is_refused(edited_skills, tmp_path):
    assert "add --baseline" in edited_skills("--max-broken", 0).err
    (tmp_path / "saved.json").write_text(edited_skills("--json").out)
    (tmp_path / "q.csv").write_text("problem,relevant\nanother,disk")
    assert "none could break" in edited_skills("--baseline", "saved.json", "--max-broken", 0).err


def test_what_broke_is_annotated_on_the_edited_file(edited_skills):
    ran = edited_skills("--baseline", "before", "--max-broken", 0, "--format", "github")
    assert ran.out.splitlines()[0] == (
        "::error file=after/quota/SKILL.md,title=broken-route::"
        '"grow volume now 100%25": wanted disk (rank 2), got quota'
    )
    missed = edited_skills("--format", "github").out
    assert missed.startswith("::warning file=after/disk/SKILL.md,title=missed-route::")


def test_an_allowed_slug_counts_neither_way(evaluate, tmp_path):
    queries = [QUERIES[1] | {"allowed": ["quota"]}, QUERIES[3] | {"allowed": "dns"}]
    queries.append(QUERIES[2] | {"problem": "limit", "allowed": ["quota"]})
    (tmp_path / "queries.jsonl").write_text("\n".join(map(json.dumps, queries)))
    assert [case["right"] for case in evaluate("--json").json["cases"]] == [True, True, False]
