import json
from pathlib import Path

import pytest

from tests.cli.running import run

TESTS = [
    {"query": "grow the volume", "should_trigger": True},
    {"query": "edit a DNS record", "should_trigger": False},
    {"query": "grow my audience on a volume of posts", "should_trigger": False},
]


@pytest.fixture(autouse=True)
def skills(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, description in {"disk": "Grow a volume.", "dns": "Edit a DNS record."}.items():
        write(f"skills/{name}/SKILL.md", f"---\nname: {name}\ndescription: {description}\n---\n")


def write(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(content if isinstance(content, str) else json.dumps(content, indent=2))


def evaluate(*more):
    return run("evaluate", "--catalog", "skills", "--min-confidence", 0, *more)


@pytest.mark.parametrize(
    ("path", "content", "flags"),
    [
        ("skills/disk/evals/trigger.json", TESTS, ""),
        ("skills/disk/eval_queries.json", TESTS, "--queries skills/disk/eval_queries.json"),
        ("evals/disk.json", TESTS, "--queries evals"),
        ("evals/disk/cases.jsonl", "\n".join(map(json.dumps, TESTS)), "--queries evals"),
        ("tests.json", {"skill_name": "disk", "evals": TESTS}, "--queries tests.json"),
        ("tests.json", TESTS, "--queries tests.json --skill disk"),
        (
            "skills/disk/tests.csv",
            "Prompt,Should trigger\n" + "\n".join("{},{}".format(*t.values()) for t in TESTS),
            "",
        ),
    ],
)
def test_another_skill_may_take_what_should_not_trigger_this_one(path, content, flags):
    write(path, content)
    report = evaluate("--json", *flags.split()).json
    assert [case["right"] for case in report["cases"]] == [True, True, False]
    assert (report["top_1"], report["false_routes"]) == (1, 1)
    assert "wanted anything but disk, got disk" in evaluate(*flags.split()).out


def test_every_skills_tests_are_found_and_other_files_passed_over():
    write("skills/disk/evals/trigger.json", TESTS)
    write("skills/dns/evals/trigger.json", TESTS[1:])
    write("skills/dns/schema.json", {"properties": {"should_trigger": {"type": "boolean"}}})
    cases = evaluate("--json").json["cases"]
    assert [case.get("unwanted") for case in cases] == [None, "disk", "disk", "dns", "dns"]
    assert len({case["id"] for case in cases}) == 5


def test_missing_or_broken_tests_are_no_pass():
    assert "no trigger tests" in evaluate().err
    write("skills/disk/evals/trigger.json", json.dumps(TESTS)[:-1])
    write("skills/dns/evals/trigger.json", TESTS)
    ran = evaluate()
    assert (ran.code, "not valid JSON" in ran.err) == (2, True)
