"""`evaluate --host` and `why-not --host`, against what the hook itself answers."""

import json

import pytest

from tests.agent import support
from tests.agent.conftest import home, project  # noqa: F401
from tests.agent.support import PDF_PROMPT, write, write_skill, write_skills
from tests.cli.running import run

RELEASE = "use release-notes to write the release notes"
WEAK = "the dashboard feels slow on my laptop since the office move, can you have a look"
TURNS = [
    {"conversation": "a", "problem": PDF_PROMPT, "relevant": ["pdf-forms"]},
    {"conversation": "a", "problem": RELEASE, "relevant": []},
    {"conversation": "a", "problem": f"{RELEASE} again", "relevant": []},
    {"conversation": "a", "problem": "and the next page", "relevant": ["pdf-forms"]},
    {"conversation": "b", "problem": RELEASE, "relevant": [], "allowed": ["release-notes"]},
    {"conversation": "b", "problem": WEAK, "relevant": ["query-tuning"]},
    {"conversation": "c", "problem": f"{PDF_PROMPT}. Then {RELEASE}", "relevant": ["pdf-forms"]},
]
ASKED = ("--host", "claude", "--queries", "turns.jsonl")


@pytest.fixture(autouse=True)
def skills(project):  # noqa: F811
    write(project / "turns.jsonl", "\n".join(map(json.dumps, TURNS)))
    return write_skills(project / ".claude/skills")


def hook_cards(skills, turn, *flags):
    sent = support.sent_by("claude", turn["problem"], skills.parents[1], turn["conversation"])
    out = support.run_with_input(sent, "hook", "--host", "claude", *flags).out
    return support.names_in(support.context_of(out))


def test_wrong_turns_and_needs_are_those_of_the_hook(skills):
    report = run("evaluate", *ASKED, "--json").json
    for turn, case in zip(TURNS, report["cases"], strict=True):
        fair = (*turn["relevant"], *turn.get("allowed", ()))
        assert case["wrong_cards"] == [s for s in hook_cards(skills, turn) if s not in fair]
    assert [case["right"] for case in report["cases"]] == [1, 0, 1, 1, 1, 0, 0]
    shown = run("evaluate", *ASKED).out
    assert "wrong turns  2 of 7" in shown
    assert "needs met    3 of 4" in shown
    assert "also got release-notes" in shown


def test_the_limits_apply_to_them():
    assert [run("evaluate", *ASKED, "--max-false-routes", n).code for n in (1, 2)] == [1, 0]
    assert [run("evaluate", *ASKED, "--fail-under", n).code for n in (0.76, 0.75)] == [1, 0]


def test_a_safeguard_is_no_wrong_card_and_a_denied_skill_meets_no_need(skills):
    write_skill(skills, "no-secrets", "Never print a secret.", "pinned: true\n")
    write(skills.parent / "settings.json", '{"permissions": {"deny": ["Skill(pdf-forms)"]}}')
    assert hook_cards(skills, TURNS[0]) == ["no-secrets"]
    report = run("evaluate", *ASKED, "--json").json
    assert (report["wrong_turns"], report["needs_met"]) == (2, 0)


def test_the_installed_hooks_own_flags_hold_unless_others_are_given(skills):
    write_skill(skills.parents[1] / "more", "dns", "Edit a DNS record.")
    flags = ("--catalog", "more", "--discover", "--min-confidence", 0.01)
    assert run("install", "claude", *flags).code == 0
    report = run("evaluate", *ASKED, "--json").json
    assert (report["min_confidence"], report["needs_met"]) == (0.01, 4)
    assert run("why-not", "dns", "edit a DNS record", "--host", "claude").code == 0
    assert run("evaluate", *ASKED, "--min-confidence", 0.6, "--json").json["needs_met"] == 3


def test_why_not_says_why_the_hook_was_silent(skills):
    assert hook_cards(skills, TURNS[5]) == []
    assert run("why-not", "query-tuning", WEAK, "--discover").code == 0
    ran = run("why-not", "query-tuning", WEAK, "--host", "claude", "--json")
    assert (ran.code, ran.json["stage"]) == (1, "under_threshold")
    wording = ("--try", "Use when a dashboard feels slow on a laptop.")
    tried = run("why-not", "query-tuning", WEAK, "--host", "claude", *wording, "--json").json
    assert tried["tried"][0]["outcome"] == "selected"


def test_why_not_remembers_the_conversation_of_a_query_or_a_log(skills):
    for turn in TURNS[:3]:
        hook_cards(skills, turn, "--log", "log")
    for first, again in (
        ((RELEASE, *ASKED), (TURNS[2]["problem"], *ASKED)),
        (("--from-log", "log:2"), ("--from-log", "log:3")),
    ):
        assert run("why-not", "release-notes", *first, "--json").json["stage"] == "selected"
        answer = run("why-not", "release-notes", *again, "--json").json
        assert (answer["stage"], "already suggested" in answer["reason"]) == ("withheld", True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("why-not", "pdf-forms", "x", "--host", "claude", "--limit", 0), "leave out --limit"),
        (("why-not", "pdf-forms", "--from-log", "turns.jsonl"), "takes FILE:LINE"),
        (("why-not", "pdf-forms", "--from-log", "turns.jsonl:1"), "is no logged prompt"),
        (("evaluate", "--host", "clod"), "there is no host 'clod'"),
        (("report", "turns.jsonl", "--host", "clod"), "there is no host 'clod'"),
        (("lint", "--host", "clod"), "there is no host 'clod'"),
    ],
)
def test_mistakes(words, message):
    ran = run(*words)
    assert (ran.code, message in ran.err) == (2, True)


def test_a_baseline_must_have_been_judged_the_same_way(skills):
    write(skills.parents[1] / "hook.json", run("evaluate", *ASKED, "--json").out)
    assert run("evaluate", *ASKED, "--baseline", "hook.json", "--max-broken", 0).code == 0
    plain = run("evaluate", "--discover", *ASKED[2:], "--baseline", "hook.json")
    assert "only one of the baseline and this run has --host" in plain.err


def test_calibrating_the_hook():
    advice = run("evaluate", *ASKED, "--calibrate", "--json").json["calibration"]
    assert advice["thresholds"][0]["false_routes"] >= 2
    assert advice["thresholds"][0]["top_1"] >= 0.5


def test_a_command_that_falls_back_on_the_sample_says_so():
    for words in (("evaluate", *ASKED[2:]), ("lint",), ("why-not", "retry-with-jitter", "retry")):
        assert "packaged sample" in run(*words).err
