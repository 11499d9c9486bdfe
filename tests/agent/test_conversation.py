"""The hook over a whole conversation: what is routed, and what each context remembers."""

import json
import os
import threading
import time

import pytest

from router.agent import patience
from router.agent.hook import INSTRUCTIONS
from router.agent.prompts import typed_text, without_paths
from router.cli.serving import Service
from router.store import cache_folder
from tests.agent.support import (
    PDF_PROMPT,
    SKILL_FOLDERS,
    context_of,
    names_in,
    run_with_input,
    write,
    write_skill,
    write_skills,
)

ERROR = "FATAL: could not extend the journal: No space left on device"


@pytest.fixture
def send(project):
    """Sends one event, in a project with skills and a runbook, and gives what is added."""
    for folder in SKILL_FOLDERS.values():
        write_skills(project / folder)
    write(project / "more/runbooks/disk-full.md", f"# No space left on device\n\n{ERROR}\n")

    def send(event, *flags, host="claude", warning="", **fields):
        sent = {"hook_event_name": event, "session_id": "one", "cwd": str(project), **fields}
        words = ("hook", "--host", host, "--discover", "--catalog", "more", *flags)
        ran = run_with_input(json.dumps(sent).encode(), *words)
        assert (ran.code, warning in ran.err, bool(ran.err)) == (0, True, bool(warning))
        return context_of(ran.out)

    return send


@pytest.fixture
def ask(send):
    def ask(prompt, *flags, host="claude", **fields):
        event = "BeforeAgent" if host == "gemini" else "UserPromptSubmit"
        return names_in(send(event, *flags, host=host, prompt=prompt, **fields))

    return ask


@pytest.fixture
def pin(project):
    write(project / "more/no-secrets.md", "---\npinned: true\n---\nNever print a key.")


@pytest.mark.parametrize(
    ("prompt", "typed"),
    [
        ("<task-notification>\n<summary>x</summary>\n</task-notification>", ""),
        ("<task-notification>\n<summary>cut sh", ""),
        ("<ide_opened_file>x</ide_opened_file>\n<ide_selection>x</ide_selection>do it", "do it"),
        ('do it <system-reminder id="1">x</system-reminder>', "do it"),
        ("<bash-input>x</bash-input><bash-stdout>x</bash-stdout>", ""),
        ("<local-command-stdout>x</local-command-stdout>\ndo it", "do it"),
        ("<command-name>/x</command-name>\n<command-args>do it</command-args>", "do it"),
        ("<hook_context>x</hook_context>\n\ndo it", "do it"),
        (
            "# Context from my IDE setup:\n\n## Open tabs:\nx\n## My request for Codex:\ndo it",
            "do it",
        ),
        ("do it\n--- Content from referenced files ---\nx\n--- End of content ---", "do it"),
        *((own, own) for own in ("fix <div>this</div>", "<task>do it</task>", "a <tool-tip> tag")),
    ],
)
def test_only_what_was_typed_is_routed(prompt, typed):
    assert typed_text(prompt) == typed


def test_a_hosts_own_message_uses_up_no_card(ask, pin):
    assert ask(f"<task-notification>{PDF_PROMPT}</task-notification>") == []
    assert ask(PDF_PROMPT) == ["pdf-forms", "no-secrets"]


@pytest.mark.parametrize(
    ("prompt", "routed"),
    [
        ("fix docs/redis-cache/team.txt:3 and .\\a\\b.ts", "fix txt and ts"),
        ("read https://a.org/redis www.a.org/b or src/redis/", "read   or "),
        ("slim ./api/Dockerfile for CI/CD, not next.js", "slim Dockerfile for CI/CD, not next.js"),
    ],
)
def test_a_path_counts_only_by_its_files_type(prompt, routed):
    assert without_paths(prompt) == routed


def test_the_line_on_searching_comes_when_a_context_starts(send):
    said = {s: send("SessionStart", source=s) for s in ("startup", "resume", "clear", "compact")}
    assert said == dict.fromkeys(said, INSTRUCTIONS) | {"resume": ""}


def test_compaction_brings_the_safeguards_at_once_and_cards_again(send, ask, pin):
    assert ask(PDF_PROMPT) == ["pdf-forms", "no-secrets"]
    send("SessionStart", source="resume")
    assert ask(PDF_PROMPT) == []
    assert names_in(send("SessionStart", source="compact")) == ["no-secrets"]
    assert ask(PDF_PROMPT) == ["pdf-forms"]


@pytest.mark.parametrize(
    ("host", "event", "trigger", "forgets"),
    [
        ("copilot", "PreCompact", "auto", True),
        ("claude", "PreCompact", "auto", True),
        ("opencode", "PreCompact", None, True),
        ("codex", "PostCompact", "auto", True),
        ("gemini", "PreCompress", "manual", True),
        ("gemini", "PreCompress", "auto", False),
    ],
)
def test_other_hosts_compactions(send, ask, pin, host, event, trigger, forgets):
    first = ask(PDF_PROMPT, host=host)
    assert send(event, host=host, trigger=trigger) == ""
    assert (len(first), ask(PDF_PROMPT, host=host)) == (2, first * forgets)


def test_a_subagent_has_a_memory_of_its_own(send, ask, pin):
    assert ask("hello") == ["no-secrets"]
    assert names_in(send("SubagentStart", agent_id="a")) == ["no-secrets"]
    assert ask(PDF_PROMPT, agent_id="a") == ask(PDF_PROMPT) == ["pdf-forms"]


@pytest.mark.parametrize(
    ("host", "event", "fields", "how"),
    [
        ("claude", "UserPromptSubmit", {"prompt": "/pdf-forms go"}, "typed"),
        ("codex", "UserPromptSubmit", {"prompt": "go on with $pdf-forms."}, "typed"),
        ("claude", "PostToolUse", {"Skill": {"skill": "pdf-forms"}}, "invoked"),
        ("gemini", "AfterTool", {"activate_skill": {"name": "pdf-forms"}}, "invoked"),
        ("copilot", "PostToolUse", {"Read": {"path": ".github/skills/pdf-forms/SKILL.md"}}, "read"),
        (
            "codex",
            "PostToolUse",
            {"Bash": {"command": "sed -n 1,99p '.agents/skills/pdf-forms/SKILL.md'"}},
            "read",
        ),
        ("claude", "PostToolUse", {"mcp__knowledge-router__read": {"slug": "pdf-forms"}}, None),
    ],
)
def test_what_was_used_is_logged_and_gets_no_card(send, ask, project, host, event, fields, how):
    if "prompt" not in fields:
        ((tool, given),) = fields.items()
        fields = {"tool_name": tool, "tool_input": given}
    assert send(event, "--log", "log", host=host, **fields) == ""
    assert ask(PDF_PROMPT, "--log", "log", host=host) == []
    lines = map(json.loads, (project / "log").read_text().splitlines())
    uses = [(line["slug"], line["how"]) for line in lines if line["event"] == "use"]
    assert uses == [("pdf-forms", how)] * bool(how)


@pytest.mark.parametrize("fails", [True, False])
def test_a_failed_command_is_routed_to_runbooks_alone(send, project, fails):
    text, code = f"{PDF_PROMPT}\n{ERROR}", int(fails)
    shell = {"tool_name": "Bash", "tool_input": {"command": "make"}}
    gemini = {"llmContent": f"Output: {text}\nExit Code: {code}\nProcess Group PGID: 3"}
    copilot = {"text_result_for_llm": f"{text}\n<shellId: 0 completed with exit code {code}>"}
    added = [
        send("PostToolUseFailure", **shell, error=f"Exit code 1\n{text}", is_interrupt=not fails),
        send("AfterTool", host="gemini", session_id="2", **shell, tool_response=gemini),
        send("PostToolUse", host="copilot", session_id="3", **shell, tool_result=copilot),
    ]
    assert list(map(names_in, added)) == [["disk-full"] * fails] * 3


def test_an_everyday_failure_gets_nothing(send, pin):
    error = "Exit code 1\ncat: notes.txt: No such file or directory"
    assert send("PostToolUseFailure", tool_name="Bash", error=error) == ""


def test_claudes_hook_keeps_quiet_when_copilot_runs_it(ask, project, monkeypatch):
    monkeypatch.setenv("COPILOT_PROJECT_DIR", str(project))
    assert ask(PDF_PROMPT, timestamp="now") == []
    assert ask(PDF_PROMPT, timestamp="now", host="copilot") == ["pdf-forms"]


def test_a_skill_for_certain_files_waits_for_one(send, ask, project):
    write_skill(project / ".claude/skills", "css-grid", "Lay out a grid.", "paths: '**/*.css'\n")
    write_skill(project / "apps/ios/.claude/skills", "push-tokens", "Register push tokens.")
    assert ask("use css-grid") == ask("use push-tokens for src/a.ts") == []
    assert "use: read it" in send("UserPromptSubmit", prompt="use css-grid in web/a.css")
    assert ask("use push-tokens in apps/ios") == ["push-tokens"]


def test_inside_a_submodule_the_projects_skills_stay(ask, project, monkeypatch):
    inner = write(project / "vendor/lib/.git", "gitdir: ../../.git/modules/lib").parent
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    assert ask(PDF_PROMPT, cwd=str(inner)) == ["pdf-forms"]


@pytest.mark.parametrize(
    ("flags", "warning"),
    [
        (["--catalog", "gone"], "no such file"),
        (["--catalog", "gone/*.md"], "no such file"),
        (["--catalog", "a.xlsx"], "a.xlsx"),
        (["--catalog", "a.json"], "not valid JSON"),
        (["--log", "."], "cannot be written"),
    ],
)
def test_one_bad_source_link_or_log_costs_only_itself(ask, project, flags, warning):
    for name in ("a.xlsx", "a.json"):
        write(project / name, "{")
    for name in ("skills/loop", "agents/loop.md", "agents/gone.md"):
        link = project / ".claude" / name
        link.parent.mkdir(exist_ok=True)
        link.symlink_to("nowhere" if "gone" in name else link)
    assert ask(PDF_PROMPT, *flags, warning=warning) == ["pdf-forms"]


def test_an_index_that_takes_too_long_is_finished_by_another_process(ask, monkeypatch):
    def is_indexing():
        return any(name.startswith("indexing") for name in os.listdir(cache_folder()))

    stuck = threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr(Service, "serve", lambda *_, **__: stuck.wait())
        patch.setattr(patience, "HAND_OVER_SECONDS", 0)
        patch.setattr(patience, "GIVE_UP_SECONDS", 0)
        assert ask(PDF_PROMPT, warning="in the background") == []
    stuck.set()
    deadline = time.monotonic() + 120
    while is_indexing() and time.monotonic() < deadline:
        time.sleep(0.1)
    monkeypatch.setattr("router.store.saving.Survey", None)
    assert ask(PDF_PROMPT) == ["pdf-forms"]
