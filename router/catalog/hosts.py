"""The agents whose files are read: where each keeps them, and when it applies a rule.

A path starts at a project's folder, or with `~/` at the user's. One that ends in `/` is a folder.
"""

import os
from collections.abc import Sequence
from typing import NamedTuple

from router.basics.errors import CatalogError
from router.catalog.files import read_text

# When a rule applies: on every request, with certain files, if relevant, or only when asked for.
ALWAYS, BY_GLOB, BY_MODEL, MANUAL = "always", "glob", "model", "manual"
# Which globs match in any folder: none, those without a slash, or all that lack a leading one.
ROOTED, NAMES_FLOAT, ALL_FLOAT = "rooted", "names", "all"


class Rules(NamedTuple):
    """One format of rule files."""

    source_kind: str
    paths: tuple[str, ...]
    # How the names of the files in its folders end.
    endings: tuple[str, ...] = (".md",)
    # Whether such an ending marks the format wherever the file lies.
    is_known_by_ending: bool = False
    # The front matter's key that says when a rule applies. Without it, globs mean `BY_GLOB`.
    mode_key: str = ""
    if_described: str = ALWAYS
    if_bare: str = ALWAYS
    if_globs_empty: str = ""
    globs: str = ROOTED


class Host(NamedTuple):
    """Folders come in order of precedence: if `shadows`, the first namesake hides the others."""

    title: str
    skills: tuple[str, ...] = ()
    agents: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    rules: tuple[Rules, ...] = ()
    # Commands that only the user can start.
    workflows: tuple[str, ...] = ()
    # Files whose `skillOverrides` can hide a skill; the first to name it decides.
    settings: tuple[str, ...] = ()
    shadows: bool = True
    # Whether it also looks in each folder between the working one and the repository's root.
    searches_parents: bool = False
    # Files that it reads in place of an AGENTS.md in their project.
    prefers: tuple[str, ...] = ()


MODE_WORDS = {
    **dict.fromkeys(("always", "alwayson"), ALWAYS),
    **dict.fromkeys(("glob", "filematch"), BY_GLOB),
    **dict.fromkeys(("auto", "modeldecision"), BY_MODEL),
    "manual": MANUAL,
}
# In one folder, the file on the left is read in place of the one on the right.
OVERRIDES = {"agents.override.md": "agents.md"}
# Beside a SKILL.md, the file whose `policy.allow_implicit_invocation` can hide the skill.
SKILL_POLICY = "agents/openai.yaml"
PLUGIN_MANIFEST = ".claude-plugin/plugin.json"

_AGENTS_MD = Rules("agents_md", ("AGENTS.md",))
_CODEX_MD = Rules(
    "agents_md", ("AGENTS.override.md", "~/.codex/AGENTS.override.md", "~/.codex/AGENTS.md")
)
_CLAUDE_MD = Rules(
    "claude_md", ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "~/.claude/CLAUDE.md")
)
_CLAUDE_RULES = Rules("claude_rule", (".claude/rules/", "~/.claude/rules/"))
_CURSORRULES = Rules("cursor_rule", (".cursorrules",))
_WINDSURFRULES = Rules("windsurf_rule", (".windsurfrules",))

HOSTS = {
    "claude": Host(
        "Claude Code",
        skills=("~/.claude/skills/", ".claude/skills/"),
        agents=(".claude/agents/", "~/.claude/agents/"),
        commands=("~/.claude/commands/", ".claude/commands/"),
        rules=(_CLAUDE_RULES, _CLAUDE_MD, _AGENTS_MD, Rules("agents_md", (".claude/AGENTS.md",))),
        settings=(
            ".claude/settings.local.json",
            ".claude/settings.json",
            "~/.claude/settings.json",
        ),
        searches_parents=True,
        prefers=("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"),
    ),
    "codex": Host(
        "Codex",
        skills=(".agents/skills/", "~/.agents/skills/"),
        rules=(_CODEX_MD, _AGENTS_MD),
        shadows=False,
        searches_parents=True,
    ),
    "gemini": Host(
        "Gemini CLI",
        skills=(".agents/skills/", ".gemini/skills/", "~/.agents/skills/", "~/.gemini/skills/"),
        agents=(".gemini/agents/", "~/.gemini/agents/"),
        rules=(Rules("gemini_md", ("GEMINI.md", "~/.gemini/GEMINI.md")),),
    ),
    "cursor": Host(
        "Cursor",
        skills=(
            *(".cursor/skills/", ".agents/skills/", ".claude/skills/", ".codex/skills/"),
            *("~/.cursor/skills/", "~/.agents/skills/", "~/.claude/skills/", "~/.codex/skills/"),
        ),
        agents=(".cursor/agents/", "~/.cursor/agents/"),
        commands=(".cursor/commands/", "~/.cursor/commands/"),
        rules=(
            Rules(
                "cursor_rule",
                (".cursor/rules/",),
                endings=(".mdc",),
                is_known_by_ending=True,
                mode_key="alwaysApply",
                if_described=BY_MODEL,
                if_bare=MANUAL,
            ),
            _CURSORRULES,
            _AGENTS_MD,
        ),
    ),
    "copilot": Host(
        "Copilot",
        skills=(
            *(".github/skills/", ".agents/skills/", ".claude/skills/"),
            *("~/.copilot/skills/", "~/.agents/skills/", "~/.claude/skills/"),
        ),
        agents=(".github/agents/", "~/.copilot/agents/"),
        commands=(".github/prompts/",),
        rules=(
            Rules(
                "copilot_instructions",
                (".github/instructions/", "~/.copilot/instructions/"),
                endings=(".instructions.md",),
                is_known_by_ending=True,
                if_described=BY_MODEL,
                if_bare=MANUAL,
                globs=ALL_FLOAT,
            ),
            Rules(
                "copilot_instructions",
                (".github/copilot-instructions.md", "copilot-instructions.md"),
            ),
            _AGENTS_MD,
            _CLAUDE_MD,
            _CLAUDE_RULES,
        ),
    ),
    "windsurf": Host(
        "Windsurf",
        skills=(".windsurf/skills/",),
        rules=(
            Rules(
                "windsurf_rule",
                (".devin/rules/", ".windsurf/rules/"),
                mode_key="trigger",
                if_described=BY_MODEL,
                if_bare=BY_MODEL,
                globs=NAMES_FLOAT,
            ),
            Rules("windsurf_rule", ("~/.codeium/windsurf/memories/global_rules.md",)),
            _WINDSURFRULES,
            _AGENTS_MD,
        ),
        workflows=(".windsurf/workflows/",),
        searches_parents=True,
    ),
    "kiro": Host(
        "Kiro",
        skills=(".kiro/skills/", "~/.kiro/skills/"),
        rules=(
            Rules(
                "kiro_steering",
                (".kiro/steering/", "~/.kiro/steering/"),
                mode_key="inclusion",
                globs=NAMES_FLOAT,
            ),
            _AGENTS_MD,
        ),
    ),
    "cline": Host(
        "Cline",
        skills=("~/.cline/skills/", ".cline/skills/", ".clinerules/skills/"),
        rules=(
            Rules(
                "cline_rule",
                (".clinerules/", ".cline/rules/", ".clinerules", "~/Documents/Cline/Rules/"),
                endings=(".md", ".txt"),
                if_globs_empty=MANUAL,
            ),
            _CURSORRULES,
            _WINDSURFRULES,
            _AGENTS_MD,
        ),
        workflows=(".clinerules/workflows/",),
    ),
}


class Place(NamedTuple):
    """A host's folder or file that a path leads through: `names[start:end]` spell it."""

    kind: str
    rules: Rules | None
    start: int = 0
    end: int = 0


def _key(path: str) -> str:
    return path.removeprefix("~/").lower()


_PLACES = {
    _key(path): place
    for host in HOSTS.values()
    for paths, place in (
        (host.skills, Place("skill", None)),
        (host.agents, Place("agent", None)),
        (host.commands, Place("command", None)),
        (host.workflows, Place("workflow", None)),
        *((rules.paths, Place("rule", rules)) for rules in host.rules),
    )
    for path in paths
}
RULE_FORMATS = tuple(dict.fromkeys(rules for host in HOSTS.values() for rules in host.rules))
# By the first name of each, the longest first.
_NESTED = {
    top: sorted((key for key in _PLACES if key.startswith(f"{top}/")), key=len, reverse=True)
    for top in (key.partition("/")[0] for key in _PLACES if "/" in key)
}
HOST_FOLDERS = frozenset(top for top in _NESTED if top.startswith("."))
_PLAIN_NAMES = ("agents.md", "claude.md", "gemini.md")


def place_of(folders: Sequence[str], name: str = "", is_at_root: bool = False) -> Place | None:
    """The innermost place of a file, or with no name of a folder."""
    for start in range(len(folders) - 1, -1, -1):
        if keys := _NESTED.get(folders[start].lower()):
            rest = "/".join((*folders[start:], name)).lower()
            for key in keys:
                if rest.startswith(key) and (key[-1] == "/" or rest == key):
                    end = start + key.rstrip("/").count("/") + 1
                    return _PLACES[key]._replace(start=start, end=end)
    place = _PLACES.get(name.lower())
    # Away from a project's root, a guide named agents.md or claude.md is an ordinary document.
    if place and (is_at_root or name.lower() not in _PLAIN_NAMES or name[:-3].isupper()):
        return place._replace(start=len(folders), end=len(folders) + 1)
    return None


def loads_itself(host: str, path: str) -> bool:
    """Whether a host, one of `HOSTS`, reads the rule in this file without being told of it."""
    *folders, name = path.replace("\\", "/").split("/")
    place = place_of(folders, name, is_at_root=True)
    if not place or not place.rules or place.rules not in HOSTS[host].rules:
        return False
    if place.rules.source_kind == "agents_md":
        project = "/".join(folders[: place.start]) or "."
        preferred = [f"{project}/{other}" for other in HOSTS[host].prefers]
        found = list(filter(os.path.isfile, preferred))
        return not found or any(_brings_in(other, path) for other in found)
    return place.end > len(folders) or name.lower().endswith(place.rules.endings)


def _brings_in(path: str, other: str) -> bool:
    """Whether a file has the other's text, or imports it as `@AGENTS.md`."""
    try:
        text = read_text(path)
        imports = (word for word in text.split() if word.startswith("@"))
        return text == read_text(other) or any(word.endswith("AGENTS.md") for word in imports)
    except CatalogError:
        return False
