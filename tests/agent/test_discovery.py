import json
import os

import pytest

from router.agent.discovery import installed_files
from router.basics.errors import CatalogError
from tests.agent.support import PDF_PROMPT, SKILL_FOLDERS, write, write_skill, write_skills
from tests.cli.running import run


def found(start, *hosts):
    return installed_files(str(start), hosts, may_be_empty=True)


@pytest.mark.parametrize(
    ("host", "winners"),
    [("claude", ["user"]), ("gemini", ["project"]), ("codex", ["project", "user"])],
)
def test_namesakes_follow_the_hosts_precedence(project, home, host, winners):
    places = {"project": project, "user": home}
    files = {k: write_skill(at / SKILL_FOLDERS[host], "deploy", k) for k, at in places.items()}
    assert found(project, host) == [str(files[name]) for name in winners]


def test_a_skill_hides_a_command_and_a_projects_agent_hides_the_users(project, home):
    kept = [
        write_skill(project / ".claude/skills", "review", "A skill."),
        write(home / ".claude/commands/git/sync.md", "Sync."),
        write(project / ".claude/agents/review.md", "An agent."),
    ]
    for hidden in ("commands/review.md", "agents/review.md", "agents/README.md", "agents/a.txt"):
        write(home / ".claude" / hidden, "Text.")
    assert found(project, "claude") == list(map(str, kept))


def test_with_no_host_each_name_comes_once_from_any_hosts_folder(project):
    shared = {h: write_skill(project / f, "shared", "A.") for h, f in SKILL_FOLDERS.items()}
    own = [write_skill(project / folder, host, "B.") for host, folder in SKILL_FOLDERS.items()]
    assert set(found(project)) == set(map(str, [shared["claude"], *own]))
    assert set(found(project, "codex")) == {str(shared["codex"]), str(own[1])}


def test_parents_are_searched_up_to_the_repositorys_root(project):
    write_skill(project.parent / ".claude/skills", "above", "Outside the repository.")
    inside = [write_skill(project / at / ".claude/skills", at[-1], "In.") for at in ("a/b", "a")]
    root = write_skill(project / ".claude/skills", "root", "In.")
    assert found(project / "a/b", "claude") == list(map(str, [*inside, root]))


def test_without_a_repository_the_host_can_name_the_project(tmp_path, monkeypatch):
    skill = write_skill(tmp_path / "plain/.claude/skills", "deploy", "Deploy.")
    (tmp_path / "plain/src").mkdir()
    assert found(tmp_path / "plain/src", "claude") == []
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path / "plain"))
    assert found(tmp_path / "plain/src", "claude") == [str(skill)]


def test_a_moved_settings_folder_is_followed(project, home, tmp_path, monkeypatch):
    write_skill(home / ".claude/skills", "old", "Old.")
    moved = write_skill(tmp_path / "elsewhere/skills", "new", "New.")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "elsewhere"))
    assert found(project, "claude") == [str(moved)]


def test_the_nearest_skill_override_decides(project, home):
    files = {name: write_skill(home / ".claude/skills", name, "Text.") for name in "abc"}
    write(home / ".claude/settings.json", json.dumps({"skillOverrides": {"a": "off", "b": "off"}}))
    nearer = {"skillOverrides": {"b": "on", "c": "user-invocable-only"}}
    write(project / ".claude/settings.local.json", json.dumps(nearer))
    write(project / ".claude/settings.json", "{ half written")
    assert found(project, "claude") == [str(files["b"])]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_nothing_else_in_the_home_folder_is_taken(project, home):
    skill = write_skill(home / ".claude/skills", "deploy", "Deploy.")
    for other in ("notes.md", ".claude/projects/a/memory.md", ".claude/skills/deploy/extra.md"):
        write(home / other, "Private.")
    (project / ".claude/agents").mkdir(parents=True)
    (project / ".claude/agents/key.md").symlink_to(write(home / "key", "Private."))
    (project / ".claude/agents/loop").symlink_to(project)
    write(project / "notes.md", "Not an agent.")
    assert found(project) == found(home) == [str(skill)]


def test_other_commands_discover_on_request(project):
    with pytest.raises(CatalogError, match="no host 'vim'"):
        found(project, "vim")
    nothing = run("route", PDF_PROMPT, "--discover")
    assert nothing.code == 2
    assert "no skills, agents or commands are installed" in nothing.err
    write_skills(project / ".claude/skills")
    assert run("route", PDF_PROMPT, "--discover", "--json").json["rows"][0]["slug"] == "pdf-forms"
    extra = write(project / "runbooks/disk-full.md", "# Disk full\n\nFree some space.")
    both = run("convert", "--discover", "--catalog", extra).json["entries"]
    assert {"disk-full", "pdf-forms"} < {entry["slug"] for entry in both}
