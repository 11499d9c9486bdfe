import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from router.store import cache_folder
from tests.agent.support import (
    HOOK_HOSTS,
    PDF_PROMPT,
    SKILL_FOLDERS,
    context_of,
    names_in,
    paths_in,
    run_with_input,
    sent_by,
    write,
    write_skill,
    write_skills,
)
from tests.cli.running import run
from tests.support import ROOT


@pytest.fixture
def skills(project):
    return write_skills(project / ".claude/skills")


@pytest.fixture
def ask(project):
    def ask(prompt, *flags, host="claude", session="one", folder=project):
        ran = run_with_input(sent_by(host, prompt, folder, session), "hook", *flags)
        assert (ran.code, ran.err) == (0, "")
        return context_of(ran.out)

    return ask


def write_catalog(path, *entries):
    return write(path, json.dumps({"entries": entries}))


@pytest.mark.parametrize("host", HOOK_HOSTS)
def test_each_host_is_answered_in_its_own_json(project, host):
    folder = write_skills(project / SKILL_FOLDERS[host])
    sent = sent_by(host, PDF_PROMPT, project)
    ran = run_with_input(sent, "hook")
    assert list(ran.json) == ["hookSpecificOutput"]
    assert ran.json["hookSpecificOutput"]["hookEventName"] == json.loads(sent)["hook_event_name"]
    assert names_in(context_of(ran.out)) == ["pdf-forms"]
    assert paths_in(context_of(ran.out)) == [(folder / "pdf-forms/SKILL.md").as_posix()]


@pytest.mark.parametrize("prompt", ["yes go ahead", "thanks!", "", "   "])
def test_conversation_gets_nothing(skills, ask, prompt):
    assert ask(prompt) == ""


def test_a_card_is_given_once_in_each_conversation(skills, ask):
    assert names_in(ask(PDF_PROMPT)) == ["pdf-forms"]
    assert ask(PDF_PROMPT) == ""
    assert names_in(ask("now use release-notes")) == ["release-notes"]
    assert ask(PDF_PROMPT) == ""
    assert names_in(ask(PDF_PROMPT, session="../two")) == ["pdf-forms"]


def test_no_runner_up_takes_the_place_of_a_match_that_was_given(project, ask):
    about = {"rotate-keys": "Rotate kafka keys.", "audit-keys": "Audit kafka keys.", "dns": "DNS."}
    entries = [{"slug": slug, "description": text} for slug, text in about.items()]
    flags = ("--min-confidence", 0, "--catalog", write_catalog(project / "a.json", *entries))
    assert ask("/rotate-keys rotate the kafka keys", *flags, session="two") == ""
    both = ask("/rotate-keys rotate the kafka keys, then fix DNS", *flags, session="three")
    assert names_in(both) == ["dns"]


def test_without_a_conversations_name_nothing_is_held_back(skills):
    sent = json.dumps({"prompt": PDF_PROMPT}).encode()
    assert run_with_input(sent, "hook").out == run_with_input(sent, "hook").out != ""


def test_old_conversations_are_forgotten_and_no_prompt_is_kept(skills, ask):
    ask(PDF_PROMPT)
    folder = Path(cache_folder(), "conversations")
    (old,) = folder.iterdir()
    assert old.read_text() == '"pdf-forms"\n'
    os.utime(old, (time.time() - 31 * 86_400,) * 2)
    ask(PDF_PROMPT, session="two")
    assert not old.exists()


def test_cards_still_come_when_the_cache_cannot_be_written(skills, project, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write(project / "file", "")))
    ran = run_with_input(sent_by("claude", PDF_PROMPT, project), "hook")
    assert names_in(context_of(ran.out)) == ["pdf-forms"]
    assert "may repeat" in ran.err


def test_an_edit_is_seen_by_the_next_prompt(skills, ask):
    ask(PDF_PROMPT)
    write_skill(skills, "dns-records", "Change DNS records.")
    assert names_in(ask("use dns-records")) == ["dns-records"]


def test_at_most_three_cards_and_two_thousand_characters(project, ask):
    about = "Rotate the kafka broker keys. " * 100
    path = "/" + "deep/" * 90 + "file.md"
    entries = [{"slug": f"kafka-{n}", "description": about, "path": path} for n in range(9)]
    long = ask(
        "rotate kafka keys",
        "--min-confidence",
        0,
        "--catalog",
        write_catalog(project / "a.json", *entries),
    )
    assert len(long) <= 2000
    assert paths_in(long) == [path, path]
    short = write_catalog(project / "b.json", *(entry | {"path": ""} for entry in entries))
    text = ask("rotate kafka keys", "--min-confidence", 0, "--catalog", short, session="two")
    assert paths_in(text) == [str(short)] * 3


def test_a_relative_catalog_gives_absolute_paths_from_any_folder(project, ask, monkeypatch):
    write_skills(project / "team skills")
    (project / "src").mkdir()
    monkeypatch.chdir(project / "src")
    text = ask(PDF_PROMPT, "--catalog", "team skills", folder=project / "src")
    assert paths_in(text) == [(project / "team skills/pdf-forms/SKILL.md").as_posix()]


def test_an_authors_path_is_found_beside_its_catalog(project, ask):
    guide = write(project / "kb/guides/pdf.md", "text")
    catalog = write_catalog(project / "kb/all.json", {"slug": "pdf-forms", "path": "guides/pdf.md"})
    assert paths_in(ask(PDF_PROMPT, "--catalog", catalog)) == [str(guide)]


@pytest.mark.parametrize(
    ("host", "told"),
    [("claude", {"cursor-pin"}), ("codex", {"cursor-pin", "claude-pin"})],
)
def test_only_rules_that_the_host_does_not_load_get_a_card(project, ask, host, told):
    write(project / ".claude/rules/claude-pin.md", "Never print keys.")
    write(project / ".cursor/rules/cursor-pin.mdc", "---\nalwaysApply: true\n---\nUse tabs.")
    write(project / "AGENTS.md", "Run the tests.")
    assert set(names_in(ask("hello", "--catalog", project, host=host))) == told
    assert ask("hello", "--catalog", project, host=host) == ""


def test_another_projects_rule_is_not_loaded_by_the_host(tmp_path, home, ask):
    rules = [
        write(at / ".claude/rules" / f"{at.name[:3]}.md", "A.") for at in (tmp_path / "ops", home)
    ]
    assert names_in(ask("hello", "--catalog", *rules)) == ["ops"]


def test_the_best_match_leads_and_pins_that_do_not_fit_wait_their_turn(project, ask):
    pins = [{"slug": f"pin-{n}", "pinned": True} for n in range(4)]
    catalog = write_catalog(project / "all.json", {"slug": "pdf-forms"}, *pins)
    assert names_in(ask(PDF_PROMPT, "--catalog", catalog)) == ["pdf-forms", "pin-0", "pin-1"]
    assert names_in(ask("ok", "--catalog", catalog)) == ["pin-2", "pin-3"]


@pytest.mark.parametrize(
    ("prompt", "folder", "is_attached"),
    [
        ("look at src/ui/Button.tsx:12", ".", True),
        ("look at @ui/Button.tsx.", "src", True),
        ("look at 'src/ui/Big Button.tsx'", ".", True),
        ("look at {project}/src/ui/Button.tsx", ".", True),
        ("look at docs/Button.tsx", ".", False),
        ("look at it", ".", False),
    ],
)
def test_files_named_in_the_prompt_attach_rules(project, ask, prompt, folder, is_attached):
    write(project / "src/ui/Big Button.tsx", "")
    write(project / ".cursor/rules/widgets.mdc", "---\nglobs: src/ui/*.tsx\n---\nPrefer hooks.")
    prompt = prompt.format(project=project.as_posix().replace(" ", "\\ "))
    text = ask(prompt, "--catalog", project / ".cursor/rules", folder=project / folder)
    assert names_in(text) == ["widgets"] * is_attached


def test_a_skill_that_the_prompt_invokes_needs_no_card(skills, ask):
    assert ask("/pdf-forms fill in this PDF form") == ""


def test_scope_is_kept(project, ask):
    catalog = write_catalog(project / "a.json", {"slug": "pdf-forms", "scope": {"project_id": "a"}})
    assert ask(PDF_PROMPT, "--catalog", catalog, "--project-id", "b") == ""
    assert names_in(ask(PDF_PROMPT, "--catalog", catalog, "--project-id", "a")) == ["pdf-forms"]


GOOD = json.dumps({"prompt": PDF_PROMPT}).encode()


@pytest.mark.parametrize(
    ("sent", "flags", "why"),
    [
        (GOOD, ["--no-such-flag"], "unrecognized"),
        (GOOD, ["--catalog"], "expected"),
        (GOOD, ["--catalog", "missing"], "no such file"),
        (GOOD, ["--min-confidence", "7"], "min_confidence"),
        (GOOD, ["--host", "cursor"], "others use `mcp`"),
        (GOOD, ["--host", "gemini"], "no skills, agents or commands are installed for Gemini"),
        (b"", [], "not JSON"),
        (b"\xff\xfe\xfd", [], "not JSON"),
        (b"[" * 100_000, [], "not JSON"),
        (b"[1]", [], "JSON object"),
        (b'{"prompt": 5}', [], "no 'prompt'"),
        (b'{"prompt": "a", "hook_event_name": "Stop"}', [], "not 'Stop'"),
        (json.dumps({"prompt": "pdf " * 30_000}).encode(), [], "100,000 characters"),
        (json.dumps({"prompt": "pdf " * 900_000}).encode(), [], "100,000 characters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_whatever_goes_wrong_it_exits_0_adds_nothing_and_says_why(skills, sent, flags, why):
    ran = run_with_input(sent, "hook", *flags)
    assert (ran.code, ran.out) == (0, "")
    assert why in ran.err


def test_the_installed_hook_starts_without_the_readers(skills):
    script = "import sys; from router.cli import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", script, "hook", "--host", "claude"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    # The saved index does not trust a file that may still be changing.
    time.sleep(0.1)
    for _ in range(2):
        printed = subprocess.check_output(command, input=GOOD, env=environment).decode()
    answer, modules = printed.splitlines()
    assert names_in(context_of(answer)) == ["pdf-forms"]
    assert "router.catalog.readers" not in modules.split()


def test_closed_input_is_named(skills, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    ran = run("hook")
    assert (ran.code, ran.out) == (0, "")
    assert "standard input" in ran.err


def test_a_fault_of_its_own_does_not_block_the_prompt(skills, monkeypatch):
    monkeypatch.setattr("router.agent.hook.suggest", lambda *_, **__: 1 / 0)
    ran = run_with_input(GOOD, "hook")
    assert (ran.code, ran.out) == (0, "")
    assert "ZeroDivisionError" in ran.err


def test_one_broken_skill_is_named_and_the_rest_still_serve(skills):
    write(skills / "broken/SKILL.md", b"\0\0")
    ran = run_with_input(GOOD, "hook")
    assert names_in(context_of(ran.out)) == ["pdf-forms"]
    assert "broken/SKILL.md" in ran.err


def test_odd_text_in_a_prompt_is_only_text(skills, ask, project):
    prompt = f"{PDF_PROMPT} \ud800 \0 a\0b.py ~nobody/x.py 日本語"
    assert names_in(ask(prompt, "--log", "log.jsonl")) == ["pdf-forms"]
    assert json.loads((project / "log.jsonl").read_text("utf-8"))["problem"] == prompt


def test_the_log_is_read_by_evaluate_once_labelled(skills, ask, project):
    log = project / "logs/hook.jsonl"
    for prompt in (f"{PDF_PROMPT} from tax.pdf", "thanks!"):
        ask(prompt, "--log", log)
    first, second = map(json.loads, log.read_text().splitlines())
    assert (first["suggested"], second["suggested"]) == (["pdf-forms"], [])
    assert os.name == "nt" or log.stat().st_mode & 0o077 == 0
    labelled = (first | {"relevant": ["pdf-forms"]}, second | {"relevant": []})
    log.write_text("\n".join(map(json.dumps, labelled)))
    report = run("evaluate", "--discover", "--queries", log, "--json").json
    assert [case["right"] for case in report["cases"]] == [True, True]
