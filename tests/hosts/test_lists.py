"""Our entries beside the list that each host sends to its model."""

import json
import re
from hashlib import sha256

import pytest

from tests.agent.support import PDF_PROMPT, SKILLS
from tests.hosts.agents import strings_in, write

# Every name here has "zq" in it, which tells it from those that come with a host.
LISTED = re.compile(r"(?m)(?:^\s*- \**|<name>|^(?=\S+: \{$))([\w:/-]*zq[\w:/-]*\w)")
PROJECT_FOLDERS = (".agents", ".claude", ".codex", ".gemini", ".github", ".opencode")
USER_FOLDERS = (".agents", ".claude", ".codex", ".gemini", ".copilot", ".config/opencode")
FRONT = "---\nname: {name}\ndescription: Does a thing.\n{more}---\nText.\n"
ODD = {
    "group/zqnested": FRONT,
    "zqouter": FRONT,
    "zqouter/zqinner": FRONT,
    ".hidden/zqdot": FRONT,
    "zqbare": "Text.\n",
    "zqunnamed": "---\ndescription: Does a thing.\n---\nText.\n",
    "zqundescribed": "---\nname: {name}\n---\nText.\n",
    "zqrenamed": FRONT.replace("{name}", "{name}-otherwise"),
    "zqmanual": FRONT.replace("{more}", "disable-model-invocation: true\n"),
    "zqpaths": FRONT.replace("{more}", "paths: src/**\n"),
    "zqlong": FRONT.replace("Does a thing.", "word " * 210),
    "zqpolicy": FRONT,
    "zqoff": FRONT,
}


def page(path, name, template=FRONT):
    return write(path, template.format(name=name, more=""))


def fill(agent):
    bases = {"p": (agent.project, PROJECT_FOLDERS), "s": (agent.project / "sub", PROJECT_FOLDERS)}
    for letter, (base, folders) in (bases | {"u": (agent.home, USER_FOLDERS)}).items():
        for folder in folders:
            name = f"zq{letter}{folder.rpartition('/')[2].lstrip('.')}"
            page(base / folder / "skills" / name / "SKILL.md", name)
            page(base / folder / "agents" / f"{name}-agent.md", f"{name}-agent")
            page(base / folder / "commands" / f"{name}-command.md", "", ODD["zqunnamed"])
        toml = f'name = "zq{letter}toml"\ndescription = "A."\ndeveloper_instructions = "B."\n'
        write(base / ".codex/agents/file.toml", toml)
    skills = agent.project / agent.skills
    for path, template in ODD.items():
        page(skills / path / "SKILL.md", path.rpartition("/")[2], template)
    for name in ("zqbare", "zqunnamed", "zqundescribed", "zqrenamed"):
        page(skills.parent / "agents" / f"{name}-agent.md", f"{name}-agent", ODD[name])
    write(skills / "zqpolicy/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n")
    approved = sha256((agent.project / ".gemini/agents/zqpgemini-agent.md").read_bytes())
    by_project = {str(agent.project): {"zqpgemini-agent": approved.hexdigest()}}
    write(agent.home / ".gemini/acknowledgments/agents.json", by_project)
    page(agent.project / ".github/prompts/zqprompt.prompt.md", "zqprompt")


def add_plugin(agent):
    market = agent.folder / "market"
    kit = agent.home / ".gemini/extensions/kit" if agent.name == "gemini" else market / "kit"
    listed = {"name": "m", "owner": {"name": "m"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    write(market / ".claude-plugin/marketplace.json", listed)
    for manifest in (".claude-plugin/plugin.json", "gemini-extension.json"):
        write(kit / manifest, {"name": "kit", "version": "1.0.0"})
    page(kit / "skills/zqplugin/SKILL.md", "zqplugin-otherwise")
    page(kit / "agents/zqplugin-agent.md", "zqplugin-agent")
    page(kit / "commands/zqplugin-command.md", "", ODD["zqunnamed"])
    if agent.name in ("claude", "codex", "copilot"):
        agent.run("plugin", "marketplace", "add", market)
        agent.run("plugin", "add" if agent.name == "codex" else "install", "kit@m")


def switch_off(agent):
    if agent.name == "codex":
        path = agent.home / ".codex/config.toml"
        text = path.read_text().replace("\nplugins = false", "")
        return write(path, f'{text}[[skills.config]]\nname = "zqoff"\nenabled = false\n')
    name, setting = {
        "claude": (".claude/settings.json", {"skillOverrides": {"zqoff": "off"}}),
        "gemini": (".gemini/settings.json", {"skills": {"disabled": ["zqoff"]}}),
        "copilot": (".copilot/settings.json", {"disabledSkills": ["zqoff"]}),
        "opencode": (
            ".config/opencode/opencode.json",
            {"permission": {"skill": {"zqoff": "deny"}}},
        ),
    }[agent.name]
    path = agent.home / name
    return write(path, (json.loads(path.read_text()) if path.exists() else {}) | setting)


def status_of(agent, cwd="."):
    return json.loads(agent.router("status", "--host", agent.name, "--json", cwd=cwd))["hosts"][0]


def test_our_entries_are_the_hosts_own_list(agent):
    fill(agent)
    switch_off(agent)
    add_plugin(agent)
    for cwd in (".", "sub"):
        theirs = set(LISTED.findall(agent.ask("hello", cwd=cwd).text))
        ours = {entry["name"] for entry in status_of(agent, cwd)["entries"]}
        assert len(theirs) > 5
        assert {name for name in ours if "zq" in name} == theirs


@pytest.mark.parametrize("name", ["claude", "codex", "gemini", "opencode"])
def test_slim_shrinks_the_list_and_skills_stay_usable_until_uninstall(start, name):
    def size(exchange):
        return sum(map(len, strings_in(exchange.requests[0])))

    agent = start(name)
    agent.add_skill("pdf-forms", SKILLS["pdf-forms"], folder=agent.home / ".agents/skills")
    agent.add_skill("pdf-forms", SKILLS["pdf-forms"], folder=agent.home / ".claude/skills")
    for number in range(60):
        agent.add_skill(f"zq-chore-{number}", f"Does chore {number}. " + "And then some. " * 8)
    listed = agent.ask("hello")
    agent.set_up()
    whole = agent.ask("hello")
    agent.set_up("--slim")
    assert size(agent.ask("hello")) < size(whole) - 60 * 40
    is_invoked = name == "claude"
    use = agent.skill_call("pdf-forms") if is_invoked else agent.mcp_call("read", slug="pdf-forms")
    first, second = agent.ask(PDF_PROMPT, use).texts
    assert "- pdf-forms (skill)" in first
    assert ("use: read it" in first) != is_invoked
    assert "Steps of pdf-forms." in second
    agent.router("uninstall", name)
    restored = agent.ask("hello")
    assert LISTED.findall(restored.text) == LISTED.findall(listed.text)
    assert restored.text.count("And then some.") == listed.text.count("And then some.")
