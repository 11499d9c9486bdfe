import json

import pytest

from router import CatalogError, evaluate_fixture_dir
from router.catalog.catalog import STRATEGY_NAMES
from tests.cli.running import run
from tests.support import ROOT, catalog_of

CASE = {"problem": "disk", "catalog": catalog_of(disk="", quota="disk quota")}


def report_on(folder, **case):
    (folder / "case.json").write_text(json.dumps(CASE | case))
    return evaluate_fixture_dir(folder)


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
def test_our_own_fixtures_pass(strategy):
    report = evaluate_fixture_dir(ROOT / "fixtures" / strategy)
    assert [(case["file"], case["failures"]) for case in report["cases"] if case["failures"]] == []
    assert {case["result"]["strategy"] for case in report["cases"]} == {strategy}


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("expected_status", "routed", "no_match"),
        ("expected_top_slug", "disk", "quota"),
        ("expected_top_tier", "family_text", "notes"),
        ("expected_min_score", 32, 33),
        ("expected_slugs", ["disk", "quota"], ["quota", "disk"]),
        ("expected_present", ["quota"], ["dns"]),
        ("expected_absent", ["dns"], ["quota"]),
        ("expected_always", [], ["disk"]),
        ("expected_trace", {"ranked": "routed"}, {"no_match": "reached"}),
    ],
)
def test_each_expectation_can_pass_and_fail(tmp_path, key, right, wrong):
    assert report_on(tmp_path, **{key: right})["status"] == "pass"
    report = report_on(tmp_path, **{key: wrong})
    assert (report["status"], report["passed_case_count"]) == ("fail", 0)
    assert key in report["cases"][0]["failures"][0]


def test_a_missing_note_fails(tmp_path):
    assert report_on(tmp_path, expected_note_id="n1")["status"] == "fail"


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({}, "expects nothing"),
        ({"expected_topslug": "disk"}, "Did you mean 'expected_top_slug'"),
        ({"expected_status": "routed", "domian": "x"}, "Did you mean 'domain'"),
        ({"expected_min_score": "high"}, "must be a number"),
    ],
)
def test_a_fixture_that_could_not_fail_is_refused(tmp_path, case, message):
    with pytest.raises(CatalogError, match=f"case.json: .*{message}"):
        report_on(tmp_path, **case)


def test_a_catalog_beside_the_fixtures_is_no_case(tmp_path):
    (tmp_path / "catalog.json").write_text(json.dumps(CASE["catalog"]))
    assert evaluate_fixture_dir(tmp_path)["status"] == "fail"
    report = report_on(tmp_path, catalog="catalog.json", expected_top_slug="disk")
    assert (report["status"], report["case_count"]) == ("pass", 1)


def test_a_single_file_is_run_without_its_neighbours(tmp_path, monkeypatch):
    (tmp_path / "catalog.json").write_text(json.dumps(CASE["catalog"]))
    report_on(tmp_path, catalog="catalog.json", expected_top_slug="disk")
    (tmp_path / "failing.json").write_text(json.dumps(CASE | {"expected_status": "no_match"}))
    monkeypatch.chdir(tmp_path)
    ran = run("evaluate-fixtures", "--input", "case.json")
    assert (ran.code, ran.out) == (0, "pass  case.json\n\n1 of 1 fixtures pass.\n")
    others = ("failing.json", "catalog.json", "absent.json")
    assert [run("evaluate-fixtures", "--input", tmp_path / n).code for n in others] == [1, 1, 2]
