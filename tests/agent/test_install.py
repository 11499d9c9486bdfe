import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.agent.support import (
    HOOK_HOSTS,
    PDF_PROMPT,
    SKILL_FOLDERS,
    context_of,
    names_in,
    sent_by,
    write,
    write_skills,
)
from tests.cli.running import run
from tests.support import ROOT

FILES = {
    "claude": (".claude/settings.json", ".claude/settings.json"),
    "codex": (".codex/hooks.json", ".codex/hooks.json"),
    "gemini": (".gemini/settings.json", ".gemini/settings.json"),
    "cursor": (".cursor/mcp.json", ".cursor/mcp.json"),
    "copilot": (".mcp.json", ".copilot/mcp-config.json"),
}
EVENTS = {"claude": "UserPromptSubmit", "codex": "UserPromptSubmit", "gemini": "BeforeAgent"}
THEIRS = {"hooks": [{"type": "command", "command": "./audit hook"}]}
SETTINGS = {
    "name": "Zoë",
    "hooks": {"UserPromptSubmit": [THEIRS], "Stop": []},
    "mcpServers": {"other": {"command": "other"}},
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs sh, links and modes")


def snapshot(*folders):
    return {p: p.is_file() and p.read_bytes() for folder in folders for p in folder.rglob("*")}


def handler_in(file, host):
    return json.loads(file.read_text("utf-8-sig"))["hooks"][EVENTS[host]][-1]["hooks"][0]


def through_shell(command, sent):
    return subprocess.run(command, shell=True, input=sent, capture_output=True)


@pytest.fixture
def script(tmp_path, monkeypatch):
    """The command as pip makes it, in a folder with a space in its name."""
    start = f"PYTHONPATH={shlex.quote(str(ROOT))} exec {shlex.quote(sys.executable)} -m router"
    path = write(tmp_path / "my tools/knowledge-router", f'#!/bin/sh\n{start} "$@"\n')
    path.chmod(0o755)
    monkeypatch.setattr(sys, "argv", [str(path)])
    return path


@pytest.fixture
def unchecked(monkeypatch):
    """For tests of the file alone, which need not wait for a process."""
    for name in ("check_hook", "check_server"):
        monkeypatch.setattr(f"router.agent.self_check.{name}", lambda *_: "")


@posix_only
@pytest.mark.parametrize("host", FILES)
def test_the_installed_command_answers_and_uninstall_restores_the_file(project, script, host):
    write_skills(project / SKILL_FOLDERS[host])
    file = write(project / FILES[host][0], json.dumps(SETTINGS, indent=4, ensure_ascii=False))
    before = file.read_bytes()
    ran = run("install", host)
    assert (ran.code, ran.err) == (0, "")
    assert "Self-check passed: gave the card pdf-forms" in ran.out
    settings = json.loads(file.read_bytes())
    assert settings["hooks"]["UserPromptSubmit"][0] == THEIRS
    assert settings["mcpServers"]["other"] == {"command": "other"}
    if host in HOOK_HOSTS:
        handler = handler_in(file, host)
        assert handler["timeout"] == (30_000 if host == "gemini" else 30)
        done = through_shell(handler["command"], sent_by(host, PDF_PROMPT, project))
        assert (done.returncode, names_in(context_of(done.stdout))) == (0, ["pdf-forms"])
    else:
        assert settings["mcpServers"]["knowledge-router"]["command"] == str(script)
    assert run("uninstall", host).code == 0
    assert file.read_bytes() == before


@pytest.mark.parametrize("host", FILES)
@pytest.mark.parametrize("flags", [[], ["--user"]])
def test_twice_is_the_same_as_once_and_nothing_is_left(project, home, unchecked, host, flags):
    before = snapshot(project, home)
    preview = run("install", host, *flags, "--dry-run").out
    assert snapshot(project, home) == before
    assert run("install", host, *flags).code == 0
    file = (home if flags else project) / FILES[host][len(flags)]
    assert "".join(f"+{line}\n" for line in file.read_text().splitlines()) in preview
    once = snapshot(project, home)
    assert run("install", host, *flags, "--json").json["status"] == "unchanged"
    assert "--host" in run("uninstall", host, *flags, "--dry-run").out
    assert snapshot(project, home) == once
    assert [run("uninstall", host, *flags).code for _ in range(2)] == [0, 0]
    assert snapshot(project, home) == before


@pytest.mark.parametrize(
    "content",
    [
        b"{}\n",
        b'{"hooks": {}}',
        b'\xef\xbb\xbf{\r\n\t"a": 1.10\r\n}\r\n',
        b'{\n  // why\n  "theme": "dark" // mine\n}\n',
    ],
)
def test_a_file_comes_back_as_it_was_saved(project, unchecked, content):
    file = write(project / ".gemini/settings.json", content)
    assert run("install", "gemini-cli").code == 0
    assert b"hook --host gemini" in file.read_bytes()
    run("uninstall", "gemini")
    assert file.read_bytes() == content


@pytest.mark.parametrize("command", ["install", "uninstall"])
@pytest.mark.parametrize(
    ("content", "why"),
    [
        ('{"a": 1,}', "not valid JSON at line 1"),
        ('// note\n{"a": 1}', "remove the comment"),
        ("[]", "settings are an object"),
        ('{"hooks": []}', "'hooks' must be an object"),
        ('{"hooks": {"UserPromptSubmit": {}}}', "must be a list"),
        ("{}".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_file_that_cannot_be_parsed_is_refused(project, command, content, why):
    write(project / ".claude/settings.json", content)
    before = snapshot(project)
    ran = run(command, "claude")
    assert (ran.code, snapshot(project)) == (2, before)
    assert why in ran.err


def test_new_flags_replace_the_old_and_the_users_changes_stay(project, unchecked):
    file = project / ".claude/settings.json"
    skills = write_skills(project / "team skills")
    run("install", "claude")
    settings = json.loads(file.read_text()) | {"model": "mine"}
    (group,) = settings["hooks"]["UserPromptSubmit"]
    group["hooks"][0]["timeout"] = 5
    group["hooks"] += THEIRS["hooks"]
    file.write_text(json.dumps(settings))
    run("install", "claude", "--catalog", "team skills", "--project-id", "shop")
    flags = shlex.join(["--catalog", str(skills), "--project-id", "shop"])
    assert handler_in(file, "claude")["command"].endswith(f"hook --host claude {flags}")
    assert handler_in(file, "claude")["timeout"] == 5
    run("uninstall", "claude")
    assert json.loads(file.read_text()) == {
        "hooks": {"UserPromptSubmit": [THEIRS]},
        "model": "mine",
    }


def test_a_command_to_commit_names_no_path_of_this_machine(project, unchecked, monkeypatch):
    monkeypatch.chdir(write_skills(project / "skills"))
    run("install", "claude", "--command", "knowledge-router", "--catalog", ".")
    command = handler_in(project / ".claude/settings.json", "claude")["command"]
    assert command == "knowledge-router hook --host claude --catalog skills || exit 0"


@pytest.mark.parametrize("host", ["gemini", "cursor"])
@pytest.mark.parametrize("flags", [["--command", "./gone/knowledge-router"], ["--catalog", "gone"]])
def test_what_would_not_work_is_not_installed(project, host, flags):
    before = snapshot(project)
    ran = run("install", host, *flags)
    assert (ran.code, snapshot(project)) == (2, before)
    assert "gone" in ran.err


@posix_only
def test_an_uninstalled_checkout_works_beside_a_projects_own_router_module(project):
    write(project / "router.py", "raise SystemExit(2)")
    ran = run("install", "claude", "--log", "log.jsonl")
    assert "nothing to suggest yet" in ran.out
    assert "Self-check passed" in ran.out
    write_skills(project / ".claude/skills")
    assert "gave the card" in run("install", "claude", "--log", "log.jsonl").out
    assert not (project / "log.jsonl").exists()


@posix_only
def test_gemini_is_not_blocked_once_the_program_is_gone(project, script, unchecked):
    run("install", "gemini")
    script.unlink()
    command = handler_in(project / ".gemini/settings.json", "gemini")["command"]
    assert through_shell(command, b"{}").returncode == 0


@posix_only
@pytest.mark.parametrize("host", HOOK_HOSTS)
def test_a_launcher_that_fails_does_not_block_the_prompt(project, unchecked, host):
    launcher = write(project / "launch", "#!/bin/sh\necho offline >&2\nexit 2\n")
    launcher.chmod(0o755)
    run("install", host, "--command", "./launch knowledge-router")
    done = through_shell(handler_in(project / FILES[host][0], host)["command"], b"{}")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"offline\n")


@posix_only
def test_a_linked_private_file_stays_linked_and_private(home, unchecked):
    real = write(home / "dotfiles/claude.json", '{"a": 1}')
    real.chmod(0o600)
    (home / ".claude").mkdir()
    (home / ".claude/settings.json").symlink_to(real)
    run("install", "claude", "--user")
    assert "hook --host claude" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_failed_write_leaves_the_file_whole(project, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    write(project / ".claude/settings.json", '{"a": 1}')
    before = snapshot(project)
    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in run("install", "claude").err
    assert snapshot(project) == before
