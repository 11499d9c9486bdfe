import json
import os

import pytest

from router.agent.discovery import NothingInstalled, tool_permissions
from router.basics.errors import CatalogError
from router.catalog.loading import survey
from router.cli.serving import Service
from tests.agent.support import (
    PDF_PROMPT,
    SKILL_FOLDERS,
    status_of,
    write,
    write_skill,
    write_skills,
)
from tests.cli.running import run


def offered(start, *hosts, **flags):
    try:
        catalog = survey(Service(**flags).sources(str(start), hosts)).catalog
    except NothingInstalled:
        return []
    return [entry for entry in catalog if entry.enabled]


def found(start, *hosts):
    return [entry.path for entry in offered(start, *hosts)]


def called(start, *hosts, **flags):
    return sorted(entry.invoke or f"read {entry.slug}" for entry in offered(start, *hosts, **flags))


def write_agent(path, name):
    return write(path, f"---\nname: {name}\ndescription: From {path.name}.\n---\nAct.")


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
        write_agent(project / ".claude/agents/review.md", "review"),
    ]
    for hidden in ("commands/review.md", "agents/review.md", "agents/README.md", "agents/a.txt"):
        write_agent(home / ".claude" / hidden, "review")
    write_agent(home / ".claude/agents/another-file.md", "review")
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


def test_a_new_skill_is_seen_through_the_same_saved_index(project):
    write_skill(project / ".agents/skills/group", "one", "One.")
    before = Service().sources(str(project), ["codex"])
    assert run("route", "one", "--host", "codex").code == 0
    for folder in (".agents/skills/group", ".agents/skills/group/one", ".codex/skills"):
        name = folder.rpartition("/")[2] + "-skill"
        write_skill(project / folder, name, "Text.")
        assert run("route", name, "--host", "codex", "--json").json["rows"][0]["slug"] == name
    assert Service().sources(str(write(project / "src/a", "").parent), ["codex"]) == before


def deny(*rules):
    return json.dumps({"permissions": {"deny": rules}})


DENIALS = [
    *(
        ("claude", name, text)
        for name in (".claude/settings.json", "~/.claude/settings.json")
        for text in (deny("Skill(wipe-db)"), '{"skillOverrides": {"wipe-db": "off"}}')
    ),
    *(
        ("claude", ".claude/settings.local.json", deny(rule))
        for rule in ("Skill(wipe-*)", "Skill(Wipe-DB *)", "Skill(wipe-db:*)", "Read(**/wipe-db/)")
    ),
    ("claude", ".claude/settings.json", "\ufeff" + '{"permissions": {"deny": "Skill(wipe-db)"}}'),
    ("codex", "~/.codex/config.toml", "[[skills.config]]\r\nname = 'wipe-db'\r\nenabled = false"),
    ("codex", ".codex/config.toml", "skills.config = [{path = 'SKILL', enabled = false}]"),
    ("gemini", "~/.gemini/settings.json", '// Mine\n{"skills": {"disabled": ["WIPE-DB"]}}'),
    (
        "gemini",
        "~/.gemini/policies/a.toml",
        '[[rule]]\ntoolName = "activate_skill"\nargsPattern = "wipe-db"\ndecision = "deny"',
    ),
    ("copilot", "~/.copilot/settings.json", '{"disabledSkills": ["wipe-db"]}'),
    ("opencode", "opencode.jsonc", '{"permission": {"skill": {"*": "allow", "wipe-*": "deny",}}}'),
]


@pytest.mark.parametrize(("host", "name", "text"), DENIALS)
def test_what_the_settings_deny_is_not_offered_however_it_is_loaded(
    project, home, host, name, text
):
    folder = project / SKILL_FOLDERS[host]
    skill = write_skill(folder, "wipe-db", "Wipe.", "enabled: true\n")
    write_skill(folder, "keep", "Keep.")
    converted = write(project / "all.json", run("convert", folder).out)
    assert called(project, host) == ["keep", "wipe-db"]
    write(home / name[2:] if name[0] == "~" else project / name, text.replace("SKILL", str(skill)))
    for catalog in ([], [folder], [converted], [skill, folder / "keep"]):
        assert called(project, host, catalog=catalog) == ["keep"]
    assert "wipe-db" not in called(project)
    assert name.lstrip("~") in status_of(host)["left_out"][0]["reason"]


@pytest.mark.parametrize(
    ("host", "name", "text"),
    [
        ("claude", ".claude/settings.json", "{ half written"),
        ("claude", ".claude/settings.local.json", '{"permissions": ["Skill(a)"]}'),
        ("claude", ".claude/settings.json", '{"permissions": {"deny": {"Skill": "a"}}}'),
        ("codex", ".codex/config.toml", "[[skills.config]\n"),
        ("gemini", ".gemini/settings.json", b"\0\1"),
    ],
)
def test_settings_that_cannot_be_read_are_named_and_allow_no_skill(project, host, name, text):
    write_skill(project / SKILL_FOLDERS[host], "a", "Text.")
    notes = write(project / "notes.md", "Text.")
    file = write(project / name, text)
    assert called(project, host, catalog=[notes], discover=True) == ["read notes"]
    assert f"error: {file}" in run("route", "a", "--host", host).err
    with pytest.raises(CatalogError, match=file.name):
        tool_permissions(str(project), [host])


def test_one_hosts_settings_say_nothing_to_another(project):
    write_skill(project / ".claude/skills", "a", "Text.")
    write(project / ".claude/settings.json", deny("Skill"))
    write(project / ".gemini/settings.json", "{ half written")
    assert (called(project, "claude"), called(project, "copilot")) == ([], ["a"])


def test_what_the_host_cannot_call_can_only_be_read(project):
    write_skill(project / ".claude/skills", "kafka", "Text.")
    write_skill(project / ".gemini/skills", "foreign", "Text.")
    write_skill(project / "team", "loose", "Text.")
    flags = {"catalog": [project / "team", project / ".claude"], "discover": True}
    assert called(project, "claude", "gemini", **flags) == ["kafka", "read foreign", "read loose"]
    cards = run(
        "route", "kafka, loose", "--host", "claude", "--catalog", ".", "--format", "cards"
    ).out
    assert {card.split()[0]: "use: read it" in card for card in cards.split("- ")[1:]} == {
        "kafka": False,
        "loose": True,
    }


def test_only_plugins_that_are_switched_on_for_this_project_count(project, home):
    plugins = {}
    for name, scope in {"on": {}, "off": {}, "far": {"projectPath": "/elsewhere"}}.items():
        folder = home / ".claude/plugins/cache/market" / name / "1"
        manifest = {"name": name, "skills": ["./more/one", "../../off/1/skills"]}
        write(folder / ".claude-plugin/plugin.json", json.dumps(manifest))
        write_skill(folder / "skills", f"{name}-skill", "Text.")
        write_skill(folder / "more", "one", name)
        write_agent(folder / "agents/file.md", f"{name}-agent")
        plugins[f"{name}@market"] = [{"installPath": str(folder), **scope}]
    write(home / ".claude/plugins/installed_plugins.json", json.dumps({"plugins": plugins}))
    write(
        home / ".claude/settings.json", json.dumps({"enabledPlugins": dict.fromkeys(plugins, True)})
    )
    write(project / ".claude/settings.json", '{"enabledPlugins": {"off@market": false}}')
    assert called(project, "claude") == ["on:on-agent", "on:on-skill", "on:one"]
    write(project / ".claude/settings.local.json", deny("Skill(on:*)"))
    assert called(project, "claude") == ["on:on-agent"]


def test_an_extension_can_be_switched_off_for_a_folder(project, home):
    for name in ("on", "off"):
        write(home / ".gemini/extensions" / name / "gemini-extension.json", f'{{"name": "{name}"}}')
        write_skill(home / ".gemini/extensions" / name / "skills", name, "Text.")
    rules = {"off": [f"!{project.parent}/*"], "on": [f"!{project.parent}/*", f"{project}/"]}
    switches = json.dumps({name: {"overrides": given} for name, given in rules.items()})
    write(home / ".gemini/extensions/extension-enablement.json", switches)
    assert called(project, "gemini") == ["on"]


@pytest.mark.parametrize(
    ("host", "name", "text", "expected"),
    [
        ("claude", ".claude/settings.json", deny("mcp__git__push"), ("deny", "", "")),
        ("claude", ".claude/settings.json", deny("mcp__git"), ("deny", "deny", "")),
        ("claude", ".claude/settings.json", deny("mcp__*__log"), ("", "deny", "deny")),
        (
            "claude",
            ".claude/settings.json",
            '{"permissions": {"ask": ["mcp__git__*"], "deny": ["mcp__git__log"]}}',
            ("ask", "deny", ""),
        ),
        (
            "claude",
            ".claude/settings.json",
            '{"deniedMcpServers": [{"serverName": "my.db"}]}',
            ("", "", "deny"),
        ),
        (
            "codex",
            ".codex/config.toml",
            "mcp_servers.git.enabled_tools = ['log']",
            ("deny", "", ""),
        ),
        ("codex", ".codex/config.toml", "[mcp_servers.'my.db']\nenabled = false", ("", "", "deny")),
        ("gemini", ".gemini/settings.json", '{"mcp": {"allowed": ["git"]}}', ("", "", "deny")),
        (
            "gemini",
            ".gemini/policies/a.toml",
            '[[rule]]\nmcpName = "git"\ntoolName = ["push"]\ndecision = "deny"',
            ("deny", "", ""),
        ),
        (
            "opencode",
            "opencode.json",
            '{"tools": {"git*": false, "git_log": true}}',
            ("deny", "", ""),
        ),
    ],
)
def test_which_tools_the_settings_deny(project, host, name, text, expected):
    write(project / name, text)
    for hosts in ([host], []):
        says = tool_permissions(str(project), hosts)
        assert (says("git", "push"), says("git", "log"), says("my.db", "log")) == expected


def test_a_command_that_falls_back_on_the_sample_says_so():
    for words in (["route", "rate limit"], ["lint"], ["convert"]):
        assert "the packaged sample" in run(*words).err


def test_a_listed_tool_that_the_host_denies_is_not_offered(project):
    names = ("mcp__git__push", "mcp__git__log")
    tools = [{"name": name, "description": name, "input_schema": {}} for name in names]
    catalog = [write(project / "tools.json", json.dumps(tools))]
    write(project / ".claude/settings.json", deny("mcp__git__push"))
    assert called(project, "claude", catalog=catalog) == ["mcp__git__log"]
