"""The kinds of fact that the table holds about a host.

A path starts at a project's folder, with `~/` at the user's, or with `/` at the machine's.
One that ends in `/` is a folder.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

# When a rule applies: on every request, with certain files, if relevant, or only when asked for.
ALWAYS, BY_GLOB, BY_MODEL, MANUAL = "always", "glob", "model", "manual"
# Which globs match in any folder: none, those without a slash, or all that lack a leading one.
ROOTED, NAMES_FLOAT, ALL_FLOAT = "rooted", "names", "all"
# Where a project's files are looked for: from the start up to the root, at both, or at the start.
UPWARDS, BOTH_ENDS, START = "upwards", "ends", "start"
# How far down: only in the folder, at any depth, or at any depth and inside other skills too.
FLAT, NESTED, WITHIN_SKILLS = range(3)


class RuleFormat(NamedTuple):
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


class Folders(NamedTuple):
    """Where a host keeps skills, agents or commands, in order of precedence, and which it takes."""

    paths: tuple[str, ...] = ()
    depth: int = FLAT
    # Keys that the front matter must have. "" stands for any.
    needs: tuple[str, ...] = ()
    ending: str = ".md"
    honours_manual: bool = True
    # A key of the front matter and the value with which only the user can choose it.
    for_user_if: tuple[str, str] = ("", "")
    # The file that has, by project, the SHA-256 of each of its own that the user approved.
    approved_in: str = ""


class Switch(NamedTuple):
    """A setting that keeps a model from a "skill", "agent", "file" or MCP "tool".

    In `key` and `subjects`, {name}, {server} and {path} stand for the thing in question.
    The setting is a value that may be `off`; or, with `subjects`, a list of patterns that may
    match one of them; or, with `fields`, a list of tables, of which one may match and be `off`.
    """

    kind: str
    key: str
    off: tuple[object, ...] = (False,)
    subjects: tuple[str, ...] = ()
    is_allow_list: bool = False
    fields: Mapping[str, tuple[str, ...]] = {}
    verdict_field: str = ""
    # Whether the settings' own keys are patterns, of which the last to match decides.
    has_patterns: bool = False
    effect: str = "deny"


class Plugins(NamedTuple):
    """`layout` names the function in `plugins.py` that finds them, starting from `path`."""

    layout: str = ""
    path: str = ""
    # Folders within a plugin, by kind.
    folders: Mapping[str, tuple[str, ...]] = {}
    # The kinds that are called as `plugin:name`.
    prefixed: tuple[str, ...] = ()


class SkillList(NamedTuple):
    """The list of skills that a host sends with every request. Sizes are in characters."""

    # What each skill takes beside its name, its description and its path.
    markup: int = 5
    has_paths: bool = False
    has_descriptions: bool = True
    budget: int = 0
    # Past the budget: whether names are still given, and at most how many characters of them.
    names_budget: int = 0
    longest_description: int = 0


class Slim(NamedTuple):
    """The documented setting that shrinks the list, in the file of the "hook" or the "server"."""

    part: str
    key: tuple[str, ...]
    value: object
    still_invokes: bool = False


class HookSetup(NamedTuple):
    """How a host is told of the hook, and how it talks to it."""

    project_file: str
    user_file: str
    # Each event to register, with its matcher. {reads} stands for `read_tools`, under --log.
    events: Mapping[str, str]
    prompt_event: str = "UserPromptSubmit"
    read_tools: str = ""
    # The file to commit, if `project_file` is private.
    shared_file: str = ""
    # "groups" of handlers, a "flat" list of them, or a "plugin" that stands in for both.
    layout: str = "groups"
    command_key: str = "command"
    fields: Mapping[str, Any] = {"type": "command", "timeout": 30}
    command_suffix: str = ""
    is_reply_wrapped: bool = True
    # The kinds of session start at which the hook says when to search. Else the server does.
    greets_at: tuple[str, ...] = ("startup", "clear", "compact")
    # Finds a failure in the output of a command, where no event says so.
    failure: str = ""
    # What each compaction leaves in the transcript, where no event says so.
    compaction_mark: str = ""
    # A key of the input, and a variable, that together tell it from other hosts.
    known_by: tuple[str, str] = ("", "")
    # The setting that lists the hooks that the user approved.
    approved_in: tuple[str, ...] = ()
    # A setting, and its value, with which no hook runs.
    off: tuple[tuple[str, ...], object] = ((), None)


class ServerSetup(NamedTuple):
    """How a host is told of an MCP server."""

    project_file: str
    user_file: str
    key: str = "mcpServers"
    fields: Mapping[str, Any] = {"type": "stdio"}
    has_args: bool = True
    flags: tuple[str, ...] = ()
    # If it filters a server's environment: the field that lets variables through, and its type.
    passes: tuple[str, type] = ("", list)
    # A variable that only this host gives its servers, where another reads the same file.
    known_by: str = ""


class Host(NamedTuple):
    """If it `shadows`, the first of two namesakes hides the other."""

    title: str
    skills: Folders = Folders()
    agents: Folders = Folders()
    commands: Folders = Folders()
    rules: tuple[RuleFormat, ...] = ()
    # Commands that only the user can start.
    workflows: tuple[str, ...] = ()
    shadows: bool = True
    searches: str = BOTH_ENDS
    # Files that it reads in place of an AGENTS.md in their project.
    prefers: tuple[str, ...] = ()
    calls_skills_by_folder: bool = False
    # Whether a skill with `paths`, or in a package, is loaded only once such a file is opened.
    loads_on_demand: bool = False
    # Whether `SKILL_POLICY` counts.
    honours_policy: bool = False
    # A setting that lists more folders of skills.
    more_skills: tuple[str, ...] = ()
    # The first file to give a value decides, and lists add up.
    settings: tuple[str, ...] = ()
    allows_comments: bool = False
    switches: tuple[Switch, ...] = ()
    plugins: Plugins = Plugins()
    # Its folder in the user's home, the variable that moves it, and the name to add to that.
    moved_by: tuple[str, str, str] = ("", "", "")
    project_variable: str = ""
    listing: SkillList = SkillList()
    slim: Slim | None = None
    hook: HookSetup | None = None
    server: ServerSetup | None = None
    # What the user must still do before it runs what was installed.
    approval: str = ""

    def folders(self, kind: str) -> Folders:
        return {"skill": self.skills, "agent": self.agents, "command": self.commands}[kind]
