import json
import os
import shlex
import subprocess
import sys

import pytest

from router.cli.serving_flags import hook_service
from tests.agent.support import (
    HOOK_HOSTS,
    PDF_PROMPT,
    SKILL_FOLDERS,
    context_of,
    names_in,
    sent_by,
    status_of,
    write,
    write_skill,
    write_skills,
)
from tests.cli.running import run
from tests.support import ROOT

# The hook's file and the server's in a project, then the same for the user.
FILES = {
    "claude": ".claude/settings.local.json .mcp.json .claude/settings.json .claude.json".split(),
    "codex": [".codex/hooks.json", ".codex/config.toml"] * 2,
    "gemini": [".gemini/settings.json"] * 4,
    "cursor": [".cursor/mcp.json"] * 4,
    "copilot": [
        *(".github/hooks/knowledge-router.json", ".mcp.json"),
        *(".copilot/hooks/knowledge-router.json", ".copilot/mcp-config.json"),
    ],
    "opencode": [
        *(".opencode/plugins/knowledge-router.js", "opencode.json"),
        *(".config/opencode/plugins/knowledge-router.js", ".config/opencode/opencode.json"),
    ],
}
EVENTS = {"claude": "UserPromptSubmit", "codex": "UserPromptSubmit", "gemini": "BeforeAgent"}
THEIRS = {"hooks": [{"type": "command", "command": "./audit hook"}]}
SETTINGS = {
    "name": "Zoë",
    "hooks": {"UserPromptSubmit": [THEIRS], "Stop": []},
    "mcpServers": {"other": {"command": "other"}},
}
NOT_APPROVED = "you have not approved it yet"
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
    monkeypatch.setattr("router.agent.installing.self_check.check", lambda *_: "")


@posix_only
@pytest.mark.parametrize("host", FILES)
def test_the_installed_command_answers_and_uninstall_restores_the_file(project, script, host):
    write_skills(project / SKILL_FOLDERS[host])
    file = project / FILES[host][0]
    jsons = [project / name for name in FILES[host][:2] if name.endswith(".json")]
    for one in jsons:
        write(one, json.dumps(SETTINGS | {"version": 1}, indent=4, ensure_ascii=False))
    before = snapshot(project)
    ran = run("install", host)
    assert (ran.code, ran.err) == (0, "")
    assert "Self-check passed: gave the card pdf-forms" in ran.out
    for settings in (json.loads(one.read_bytes()) for one in jsons):
        assert settings["hooks"]["UserPromptSubmit"][0] == THEIRS
        assert settings["mcpServers"]["other"] == {"command": "other"}
    assert json.dumps(str(script)) in (project / FILES[host][1]).read_text("utf-8")
    if host in HOOK_HOSTS:
        handler = handler_in(file, host)
        assert handler["timeout"] == (30_000 if host == "gemini" else 30)
        done = through_shell(handler["command"], sent_by(host, PDF_PROMPT, project))
        assert (done.returncode, names_in(context_of(done.stdout))) == (0, ["pdf-forms"])
    assert run("uninstall", host).code == 0
    assert snapshot(project) == before


@pytest.mark.parametrize("host", FILES)
@pytest.mark.parametrize("flags", [[], ["--user"]])
def test_twice_is_the_same_as_once_and_nothing_is_left(project, home, unchecked, host, flags):
    before = snapshot(project, home)
    preview = run("install", host, *flags, "--dry-run").out
    assert snapshot(project, home) == before
    assert run("install", host, *flags).code == 0
    for name in FILES[host][2:] if flags else FILES[host][:2]:
        lines = ((home if flags else project) / name).read_text().splitlines()
        assert "".join(f"+{line}\n" for line in lines) in preview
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
        b"",
        b" \r\n",
        b"\xef\xbb\xbf",
        b'{"hooks": {}}',
        b'{\n  "a": [1,], // mine\n  "hooks": {"BeforeAgent": [{},],},\n}',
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
    file = project / ".claude/settings.local.json"
    skills = write_skills(project / "team skills")
    run("install", "claude")
    settings = json.loads(file.read_text()) | {"model": "mine"}
    (group,) = settings["hooks"]["UserPromptSubmit"]
    group["hooks"][0]["timeout"] = 5
    group["hooks"] += THEIRS["hooks"]
    file.write_text(json.dumps(settings, indent=2))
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
    for _ in range(2):
        for name in ("settings.json", "settings.local.json"):
            command = handler_in(project / ".claude" / name, "claude")["command"]
            assert command == "knowledge-router hook --host claude --catalog skills || exit 0"
        run("install", "claude", "--catalog", ".")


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

    write(project / ".claude/settings.local.json", '{"a": 1}')
    before = snapshot(project)
    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in run("install", "claude").err
    assert snapshot(project) == before


@pytest.mark.parametrize(
    "command",
    [
        "./audit.sh; knowledge-router hook --host claude",
        "/bin/knowledge-router hook --host claude | tee cards.log",
        "/bin/knowledge-router hook --host claude && ./notify || exit 0",
        "DEBUG=1 knowledge-router hook --host claude || exit 0",
        "/usr/bin/timeout 5 knowledge-router hook --host claude",
        'knowledge-router hook --host claude --catalog "$HOME/notes"',
    ],
)
@pytest.mark.parametrize("name", ["settings.json", "settings.local.json"])
def test_a_hook_that_a_person_wrote_is_kept(project, unchecked, command, name):
    own = {"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": command}]}]}}
    file = write(project / ".claude" / name, json.dumps(own))
    before = snapshot(project)
    assert run("install", "claude").code == 0
    assert json.dumps(command) in file.read_text()
    run("uninstall", "claude")
    assert snapshot(project) == before


@pytest.mark.parametrize(
    "server",
    [
        {"command": "knowledge-router", "args": ["mcp", "--catalog", "notes"]},
        {"command": "knowledge-router", "args": ["mcp", "--host", "cursor"], "env": {"A": "b"}},
        {"url": "https://example.org/mcp"},
    ],
)
def test_a_server_that_a_person_wrote_is_kept(project, unchecked, server):
    write(project / ".cursor/mcp.json", json.dumps({"mcpServers": {"knowledge-router": server}}))
    before = snapshot(project)
    assert "is your own" in run("install", "cursor").out
    assert snapshot(project) == before
    run("uninstall", "cursor")
    assert snapshot(project) == before


@posix_only
def test_a_files_owner_and_other_names_are_kept(project, unchecked):
    file = write(project / ".gemini/settings.json", "{}")
    owner = (1234, 1234) if os.getuid() == 0 else (os.getuid(), os.getgid())
    os.chown(file, *owner)
    run("install", "gemini")
    assert (file.stat().st_uid, file.stat().st_gid) == owner
    os.link(file, project / "other name")
    run("uninstall", "gemini")
    assert (project / "other name").read_text() == "{}"


@pytest.mark.parametrize("host", [*HOOK_HOSTS, "copilot"])
def test_what_the_last_release_installed_is_upgraded_in_place(project, unchecked, host):
    line = f"/old/bin/knowledge-router hook --host {host}" + " ; exit 0" * (host == "gemini")
    handler = {"type": "command", "command": line, "timeout": 30}
    server = {"type": "stdio", "tools": ["*"], "command": "/old/bin/knowledge-router"}
    settings = {"mcpServers": {"knowledge-router": server | {"args": ["mcp", "--host", host]}}}
    if host != "copilot":
        settings = {"hooks": {EVENTS[host]: [{"hooks": [handler]}]}}
    name = {"claude": ".claude/settings.json", "copilot": ".mcp.json"}.get(host, FILES[host][0])
    write(project / name, json.dumps(settings, indent=2) + "\n")
    assert run("install", host).code == 0
    assert not [text for text in snapshot(project).values() if text and b"/old/" in text]
    hooks = json.loads((project / FILES[host][0]).read_text())["hooks"]
    assert set(map(len, hooks.values())) == {1}
    run("uninstall", host)
    assert list(snapshot(project)) == [project / ".git"]


def test_two_hosts_that_read_one_file_share_its_server(project, unchecked, monkeypatch):
    def hosts():
        args = json.loads((project / ".mcp.json").read_text())["mcpServers"]["knowledge-router"]
        return args["args"][args["args"].index("--host") + 1]

    run("install", "copilot")
    alone = snapshot(project)
    run("install", "claude")
    assert hook_service(["--host", hosts()]).host == "copilot"
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    assert hook_service(["--host", hosts()]).host == "claude"
    run("uninstall", "claude")
    assert snapshot(project) == alone


@pytest.mark.parametrize(
    ("host", "name", "content"),
    [
        ("claude", ".claude/settings.local.json", None),
        ("claude", ".claude/settings.local.json", '{"skillListingBudgetFraction": 0.05}'),
        ("codex", ".codex/config.toml", None),
        ("codex", ".codex/config.toml", ""),
        ("codex", ".codex/config.toml", "# Mine\r\n[skills]\r\ninclude_instructions = true # on"),
        ("codex", ".codex/config.toml", "skills.a = 1\n\n[mcp_servers.b]\ncommand = 'b'\n"),
        ("codex", ".codex/config.toml", "[[skills.config]]\nname = 'a'\nenabled = false\n\n"),
        ("gemini", ".gemini/settings.json", '{"skills": {"disabled": ["a"]}}'),
        ("opencode", "opencode.json", '{"permission": {"skill": {"a": "deny"}}}'),
    ],
)
def test_slim_leaves_skills_on_offer_and_is_put_back(project, unchecked, host, name, content):
    write_skill(write_skills(project / SKILL_FOLDERS[host]), "a", "Hidden.")
    if content is not None:
        write(project / name, content)
    before = snapshot(project)
    offered = [entry["name"] for entry in status_of(host)["entries"]]
    for undo in ("uninstall", "install"):
        assert run("install", host, "--slim").code == 0
        assert run("install", host, "--slim", "--json").json["status"] == "unchanged"
        status = status_of(host)
        assert (status["list"]["is_slim"], [e["name"] for e in status["entries"]]) == (
            True,
            offered,
        )
        assert {entry["invocable"] for entry in status["entries"]} == {host == "claude"}
        run(undo, host)
        assert not status_of(host)["list"]["is_slim"]
    run("uninstall", host)
    assert snapshot(project) == before


def test_slim_never_turns_the_users_own_switch_into_an_offer(project, unchecked):
    write_skills(project / ".gemini/skills")
    write(project / ".gemini/settings.json", '{"skills": {"enabled": false}}')
    before = snapshot(project)
    assert run("install", "gemini", "--slim").code == 0
    assert status_of("gemini")["entries"] == []
    run("uninstall", "gemini")
    assert snapshot(project) == before


@pytest.mark.parametrize(
    ("words", "name", "content", "why"),
    [
        (["copilot", "--slim"], "a", "", "no documented switch"),
        (["codex"], ".codex/config.toml", "mcp_servers = {}", "cannot be edited"),
        (["codex"], ".codex/config.toml", "[a\n", "not valid TOML at line 1"),
        (["opencode"], ".opencode/plugins/knowledge-router.js", "mine", "not the router's"),
    ],
)
def test_what_cannot_be_done_changes_nothing(project, words, name, content, why):
    write(project / name, content)
    before = snapshot(project)
    ran = run("install", *words)
    assert (ran.code, snapshot(project)) == (2, before)
    assert why in ran.err


def test_gemini_is_installed_where_it_is_started(project, unchecked, monkeypatch):
    run("install", "gemini")
    monkeypatch.chdir(write(project / "web/a", "").parent)
    assert not status_of("gemini")["would_run"]
    assert "only when started in" in run("install", "gemini").out
    assert status_of("gemini")["would_run"]


def test_status_says_what_stands_in_the_way(project, home, script, unchecked):
    def obstacles(host):
        return [part["obstacle"] for part in status_of(host)["installed"]]

    assert "Claude Code: not installed" in run("status").out
    for host in ("claude", "codex"):
        run("install", host)
    assert (obstacles("claude"), obstacles("codex")) == (["", ""], [NOT_APPROVED, ""])
    write(home / ".claude/settings.json", '{"disableAllHooks": true}')
    assert "only part would run" in run("status", "--host", "claude").out
    script.unlink()
    assert obstacles("claude") == [f"{script} is not there"] * 2


def test_the_gateway_is_registered_and_the_users_servers_stay(project, unchecked, monkeypatch):
    monkeypatch.setattr("router.agent.servers.require_sdk", lambda: None)
    file = write(project / ".mcp.json", json.dumps({"mcpServers": {"git": {"command": "git"}}}))
    assert run("install", "claude", "--servers", ".mcp.json").code == 0
    servers = json.loads(file.read_text())["mcpServers"]
    assert servers["git"] == {"command": "git"}
    assert servers["knowledge-router"]["args"][-2:] == ["--servers", str(file)]
    assert "--servers" not in handler_in(project / FILES["claude"][0], "claude")["command"]
    assert ["git" in line for line in status_of("claude")["servers"]] == [True]


@pytest.mark.parametrize("host", FILES)
def test_an_empty_folder_that_was_there_stays(project, unchecked, host):
    (project / FILES[host][0].partition("/")[0]).mkdir()
    before = snapshot(project)
    assert [run(command, host).code for command in ("install", "uninstall")] == [0, 0]
    assert snapshot(project) == before


@pytest.mark.parametrize("host", ["codex", "gemini"])
def test_the_gateways_variables_are_passed_by_name_alone(project, unchecked, monkeypatch, host):
    monkeypatch.setattr("router.agent.servers.require_sdk", lambda: None)
    monkeypatch.setenv("WIKI_TOKEN", "hunter2")
    wiki = {"command": "wiki", "env": {"TOKEN": "${WIKI_TOKEN}"}}
    write(project / "servers.json", json.dumps({"mcpServers": {"wiki": wiki}}))
    before, file = snapshot(project), project / FILES[host][1]
    for undo in ("install", "uninstall"):
        run("install", host, "--servers", "servers.json")
        assert ("WIKI_TOKEN" in file.read_text(), "hunter2" in file.read_text()) == (True, False)
        run(undo, host)
        assert not file.exists() or "WIKI_TOKEN" not in file.read_text()
    assert snapshot(project) == before
