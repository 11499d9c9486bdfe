"""All that is particular to a host. `shapes.py` says what each field means."""

from router.catalog.hosts.shapes import (
    ALL_FLOAT,
    ALWAYS,
    BY_GLOB,
    BY_MODEL,
    MANUAL,
    NAMES_FLOAT,
    NESTED,
    START,
    UPWARDS,
    WITHIN_SKILLS,
    Folders,
    HookSetup,
    Host,
    Plugins,
    RuleFormat,
    ServerSetup,
    SkillList,
    Slim,
    Switch,
)

# Hosts wrap what they add to a prompt in elements with such names, spelt with - or _.
ADDED_ELEMENTS = (
    "(agent|bash|codex|coordinator|editor|hook|ide|local-command|mcp|subagent|system|teammate)-.*",
    ".*-(notification|notice|reminder|diagnostics|selection|selected-element|stdout|stderr)",
    "(command|interrupted|persisted|repl|task|tool|truncated)-(output|result)",
    "(command|cross-session|non-user)-(message|name)",
    "(environment|session|startup)-context",
    "attachments?|channel|skill|scheduled-task|turn-aborted|webhook-payload",
    "user-(instructions|prompt-submit-hook|shell-command)",
)
# Patterns for what they add without an element.
ADDED_TEXT = (
    r"\A\s*# Context from my IDE setup:.*?\n#+ My request for \w+:",
    r"--- Content from referenced files ---.*?(?:--- End of content ---|\Z)",
    r"\A\s*(?:\[SYSTEM NOTIFICATION|This session is being continued from a previous).*",
    r"\[Request interrupted by user[^\]\n]{0,30}\]|</?command-args>",
)
# The tools by which models use an entry, in lower case, and the arguments that say which.
TOOLS = {
    "invoked": (
        ("skill", "activate_skill", "agent", "task", "invoke_agent", "spawn_agent"),
        ("skill", "subagent_type", "agent_type", "agent_name", "name"),
    ),
    "read": (("read", "read_file", "view"), ("file_path", "filePath", "path")),
    "ran": (("bash", "powershell", "shell", "run_shell_command", "exec_command"), ("command",)),
}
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
# Editors' prompt files, which are read as commands though no model can call one.
PROMPT_FILES = ".github/prompts/"

_AGENTS_MD = RuleFormat("agents_md", ("AGENTS.md",))
_CODEX_MD = RuleFormat(
    "agents_md", ("AGENTS.override.md", "~/.codex/AGENTS.override.md", "~/.codex/AGENTS.md")
)
_CLAUDE_MD = RuleFormat(
    "claude_md", ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "~/.claude/CLAUDE.md")
)
_CLAUDE_RULES = RuleFormat("claude_rule", (".claude/rules/", "~/.claude/rules/"))
_CURSORRULES = RuleFormat("cursor_rule", (".cursorrules",))
_WINDSURFRULES = RuleFormat("windsurf_rule", (".windsurfrules",))
_DESCRIBED = ("name", "description")
_PLUGIN_FOLDERS = {"skill": ("skills",), "agent": ("agents",), "command": ("commands",)}
_CLAUDE_CALLS = {
    "skill": ("Skill", "Skill({name})", "Skill({name} )", "Skill({name}:)", "Skill(/{name})"),
    "agent": ("Agent", "Agent({name})", "Task", "Task({name})"),
    "file": ("Read({path})",),
    "tool": ("mcp__{server}", "mcp__{server}__{name}"),
}
_GEMINI_TOOL = ("{name}", "mcp_{server}_{name}", "{server}__{name}")
_GEMINI_RULE = Switch("", "rule", ("deny",), verdict_field="decision")
_GEMINI_TOOL_RULE = _GEMINI_RULE._replace(
    kind="tool", fields={"toolName": _GEMINI_TOOL, "mcpName": ("{server}",)}
)

HOSTS = {
    "claude": Host(
        "Claude Code",
        skills=Folders(("~/.claude/skills/", ".claude/skills/")),
        agents=Folders(
            (".claude/agents/", "~/.claude/agents/"), NESTED, _DESCRIBED, honours_manual=False
        ),
        commands=Folders(("~/.claude/commands/", ".claude/commands/"), NESTED),
        rules=(
            _CLAUDE_RULES,
            _CLAUDE_MD,
            _AGENTS_MD,
            RuleFormat("agents_md", (".claude/AGENTS.md",)),
        ),
        searches=UPWARDS,
        prefers=("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"),
        calls_skills_by_folder=True,
        loads_on_demand=True,
        settings=(
            "/etc/claude-code/managed-settings.json",
            "/etc/claude-code/managed-settings.d/",
            "/Library/Application Support/ClaudeCode/managed-settings.json",
            ".claude/settings.local.json",
            ".claude/settings.json",
            "~/.claude/settings.local.json",
            "~/.claude/settings.json",
        ),
        switches=(
            *(Switch(k, "permissions.deny", subjects=v) for k, v in _CLAUDE_CALLS.items()),
            Switch("skill", "skillOverrides.{name}", (False, "off", "user-invocable-only")),
            Switch("tool", "disabledMcpjsonServers", subjects=("{server}",)),
            Switch("tool", "deniedMcpServers", (None,), fields={"serverName": ("{server}",)}),
            Switch("tool", "permissions.ask", subjects=_CLAUDE_CALLS["tool"], effect="ask"),
        ),
        plugins=Plugins(
            "registry",
            "~/.claude/plugins/installed_plugins.json",
            _PLUGIN_FOLDERS,
            ("skill", "agent", "command"),
        ),
        moved_by=(".claude", "CLAUDE_CONFIG_DIR", ""),
        project_variable="CLAUDE_PROJECT_DIR",
        # Of 30,000, its built-in skills take the rest.
        listing=SkillList(budget=23_000),
        slim=Slim("hook", ("skillListingBudgetFraction",), 0.0001, still_invokes=True),
        # Started in a sub-folder, it reads the root's settings.local.json but not settings.json.
        hook=HookSetup(
            ".claude/settings.local.json",
            "~/.claude/settings.json",
            {
                "UserPromptSubmit": "",
                "SessionStart": "",
                "SubagentStart": "",
                "PostToolUse": "Skill|Agent|Task|mcp__knowledge-router__read{reads}",
                "PostToolUseFailure": "Bash|PowerShell",
            },
            read_tools="|Read",
            shared_file=".claude/settings.json",
            off=(("disableAllHooks",), True),
        ),
        server=ServerSetup(
            ".mcp.json",
            "~/.claude.json",
            fields={"type": "stdio", "alwaysLoad": True},
            known_by="CLAUDE_PROJECT_DIR",
        ),
        approval="trust the folder, approve the knowledge-router server, and allow its tools",
    ),
    "codex": Host(
        "Codex",
        skills=Folders(
            (
                *(".codex/skills/", ".agents/skills/", "~/.codex/skills/", "~/.agents/skills/"),
                *("~/.codex/skills/.system/", "/etc/codex/skills/"),
            ),
            WITHIN_SKILLS,
            ("description",),
            honours_manual=False,
        ),
        agents=Folders((".codex/agents/", "~/.codex/agents/"), NESTED, _DESCRIBED, ".toml"),
        rules=(_CODEX_MD, _AGENTS_MD),
        shadows=False,
        searches=UPWARDS,
        honours_policy=True,
        settings=(".codex/config.toml", "~/.codex/config.toml", "/etc/codex/config.toml"),
        switches=(
            Switch(
                "skill",
                "skills.config",
                fields={"name": ("{name}",), "path": ("{path}",)},
                verdict_field="enabled",
            ),
            Switch("agent", "features.multi_agent"),
            Switch("tool", "mcp_servers.{server}.enabled"),
            Switch("tool", "mcp_servers.{server}.disabled_tools", subjects=("{name}",)),
            Switch(
                "tool",
                "mcp_servers.{server}.enabled_tools",
                subjects=("{name}",),
                is_allow_list=True,
            ),
        ),
        plugins=Plugins(
            "versioned",
            "~/.codex/plugins/cache/",
            {"skill": ("skills", ".codex-plugin/migrated-command-skills")},
            ("skill",),
        ),
        moved_by=(".codex", "CODEX_HOME", ""),
        listing=SkillList(26, has_descriptions=False, names_budget=24_500),
        slim=Slim("server", ("skills", "include_instructions"), False),
        hook=HookSetup(
            ".codex/hooks.json",
            "~/.codex/hooks.json",
            # It uses a skill by printing its file, and does not say when a command failed.
            {"UserPromptSubmit": "", "SessionStart": "", "PostToolUse": "Bash|spawn_agent"},
            known_by=("turn_id", ""),
            approved_in=("hooks", "state"),
            off=(("features", "hooks"), False),
        ),
        server=ServerSetup(
            ".codex/config.toml",
            "~/.codex/config.toml",
            "mcp_servers",
            {},
            passes=("env_vars", list),
        ),
        approval="trust the project, and approve the hooks in /hooks; until then it skips them",
    ),
    "gemini": Host(
        "Gemini CLI",
        skills=Folders(
            (".agents/skills/", ".gemini/skills/", "~/.agents/skills/", "~/.gemini/skills/"),
            needs=_DESCRIBED,
            honours_manual=False,
        ),
        agents=Folders(
            (".gemini/agents/", "~/.gemini/agents/"),
            needs=_DESCRIBED,
            approved_in="~/.gemini/acknowledgments/agents.json",
        ),
        rules=(RuleFormat("gemini_md", ("GEMINI.md", "~/.gemini/GEMINI.md")),),
        searches=START,
        settings=(
            "/etc/gemini-cli/settings.json",
            "/Library/Application Support/GeminiCli/settings.json",
            "/etc/gemini-cli/policies/",
            ".gemini/settings.json",
            ".gemini/policies/",
            "~/.gemini/settings.json",
            "~/.gemini/policies/",
            "/etc/gemini-cli/system-defaults.json",
        ),
        allows_comments=True,
        switches=(
            Switch("skill", "skills.disabled", subjects=("{name}",)),
            Switch("skill", "skills.enabled"),
            Switch("skill", "admin.skills.enabled"),
            Switch("skill", "tools.exclude", subjects=("activate_skill",)),
            _GEMINI_RULE._replace(
                kind="skill",
                fields={"toolName": ("activate_skill",), "argsPattern": ()},
            ),
            Switch("agent", "agents.overrides.{name}.enabled"),
            Switch("agent", "experimental.enableAgents"),
            _GEMINI_RULE._replace(kind="agent", fields={"toolName": ("{name}", "invoke_agent")}),
            Switch("tool", "mcp.excluded", subjects=("{server}",)),
            Switch("tool", "tools.exclude", subjects=_GEMINI_TOOL),
            Switch("tool", "mcpServers.{server}.excludeTools", subjects=("{name}",)),
            Switch(
                "tool", "mcpServers.{server}.includeTools", subjects=("{name}",), is_allow_list=True
            ),
            Switch("tool", "mcp.allowed", subjects=("{server}",), is_allow_list=True),
            _GEMINI_TOOL_RULE,
            _GEMINI_TOOL_RULE._replace(off=("ask_user",), effect="ask"),
        ),
        plugins=Plugins(
            "extensions", "~/.gemini/extensions/", {"skill": ("skills",), "agent": ("agents",)}
        ),
        moved_by=(".gemini", "GEMINI_CLI_HOME", ".gemini"),
        project_variable="GEMINI_PROJECT_DIR",
        listing=SkillList(95, has_paths=True),
        slim=Slim("hook", ("skills", "enabled"), False),
        hook=HookSetup(
            ".gemini/settings.json",
            "~/.gemini/settings.json",
            # Its automatic PreCompress comes before every request, whether it compresses or not.
            {
                "BeforeAgent": "",
                "PreCompress": "manual",
                "AfterTool": "activate_skill|invoke_agent|run_shell_command{reads}",
            },
            prompt_event="BeforeAgent",
            read_tools="|read_file",
            fields={"type": "command", "timeout": 30_000},
            # It blocks the prompt on "command not found", as after the package is removed.
            command_suffix=" ; exit 0",
            # On resuming, it drops a first prompt to which context was added at the start.
            greets_at=(),
            failure=r"\nExit Code: [1-9][\s\S]{0,200}\Z",
            compaction_mark="Got it. Thanks for the additional context!",
            off=(("hooksConfig", "enabled"), False),
        ),
        server=ServerSetup(
            ".gemini/settings.json", "~/.gemini/settings.json", fields={}, passes=("env", dict)
        ),
        approval="trust the folder, and allow the knowledge-router tools",
    ),
    "cursor": Host(
        "Cursor",
        skills=Folders(
            (
                *(".cursor/skills/", ".agents/skills/", ".claude/skills/", ".codex/skills/"),
                *("~/.cursor/skills/", "~/.agents/skills/", "~/.claude/skills/"),
                "~/.codex/skills/",
            )
        ),
        agents=Folders((".cursor/agents/", "~/.cursor/agents/"), NESTED),
        commands=Folders((".cursor/commands/", "~/.cursor/commands/"), NESTED),
        rules=(
            RuleFormat(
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
        settings=(".cursor/cli.json", "~/.cursor/cli-config.json"),
        switches=(
            Switch("tool", "permissions.deny", subjects=("Mcp({server}:{name})",)),
            Switch("file", "permissions.deny", subjects=("Read({path})",)),
        ),
        server=ServerSetup(
            ".cursor/mcp.json", "~/.cursor/mcp.json", flags=("--project", "${workspaceFolder}")
        ),
        approval="enable the knowledge-router server in its MCP settings",
    ),
    "copilot": Host(
        "Copilot",
        skills=Folders(
            (
                *(".github/skills/", ".agents/skills/", ".claude/skills/"),
                *("~/.copilot/skills/", "~/.agents/skills/"),
            ),
            NESTED,
            ("",),
        ),
        agents=Folders(
            ("~/.copilot/agents/", ".github/agents/", ".claude/agents/"), NESTED, ("description",)
        ),
        commands=Folders((".claude/commands/",)),
        rules=(
            RuleFormat(
                "copilot_instructions",
                (".github/instructions/", "~/.copilot/instructions/"),
                endings=(".instructions.md",),
                is_known_by_ending=True,
                if_described=BY_MODEL,
                if_bare=MANUAL,
                globs=ALL_FLOAT,
            ),
            RuleFormat(
                "copilot_instructions",
                (".github/copilot-instructions.md", "copilot-instructions.md"),
            ),
            _AGENTS_MD,
            _CLAUDE_MD,
            _CLAUDE_RULES,
        ),
        searches=UPWARDS,
        more_skills=("skillDirectories",),
        settings=(
            *(".github/copilot/settings.local.json", ".github/copilot/settings.json"),
            *("~/.copilot/settings.json", "~/.copilot/config.json"),
        ),
        allows_comments=True,
        switches=(
            Switch("skill", "disabledSkills", subjects=("{name}",)),
            Switch("skill", "disabled_skills", subjects=("{name}",)),
            Switch("tool", "disabledMcpServers", subjects=("{server}",)),
        ),
        plugins=Plugins(
            "marketplaces", "~/.copilot/installed-plugins/", _PLUGIN_FOLDERS, ("agent",)
        ),
        moved_by=(".copilot", "COPILOT_HOME", ""),
        listing=SkillList(90, budget=15_000, names_budget=19_500, longest_description=1024),
        hook=HookSetup(
            ".github/hooks/knowledge-router.json",
            "~/.copilot/hooks/knowledge-router.json",
            {
                "UserPromptSubmit": "",
                "SessionStart": "",
                "PreCompact": "",
                "PostToolUse": "skill|task|Agent|Bash{reads}",
            },
            read_tools="|Read",
            layout="flat",
            command_key="bash",
            fields={"type": "command", "timeoutSec": 30},
            is_reply_wrapped=False,
            greets_at=("new", "startup", "resume"),
            failure=r"<[^<>]*exit code [1-9]\d*>\s*\Z",
            known_by=("timestamp", "COPILOT_PROJECT_DIR"),
            off=(("disableAllHooks",), True),
        ),
        server=ServerSetup(
            ".mcp.json", "~/.copilot/mcp-config.json", fields={"type": "stdio", "tools": ["*"]}
        ),
        approval="trust the folder, and allow the knowledge-router tools",
    ),
    "opencode": Host(
        "opencode",
        skills=Folders(
            (
                *(".opencode/skills/", ".opencode/skill/", ".agents/skills/", ".claude/skills/"),
                *("~/.opencode/skills/", "~/.opencode/skill/"),
                *("~/.config/opencode/skills/", "~/.config/opencode/skill/"),
                *("~/.agents/skills/", "~/.claude/skills/"),
            ),
            WITHIN_SKILLS,
            _DESCRIBED,
            honours_manual=False,
        ),
        agents=Folders(
            (
                *(".opencode/agents/", ".opencode/agent/"),
                *("~/.opencode/agents/", "~/.opencode/agent/"),
                *("~/.config/opencode/agents/", "~/.config/opencode/agent/"),
            ),
            NESTED,
            honours_manual=False,
            for_user_if=("mode", "primary"),
        ),
        rules=(_AGENTS_MD,),
        searches=UPWARDS,
        more_skills=("skills", "paths"),
        settings=(
            *("/etc/opencode/opencode.jsonc", "/etc/opencode/opencode.json"),
            *(".opencode/opencode.jsonc", ".opencode/opencode.json"),
            *("opencode.jsonc", "opencode.json"),
            *("~/.config/opencode/opencode.jsonc", "~/.config/opencode/opencode.json"),
        ),
        allows_comments=True,
        switches=(
            *(
                Switch(kind, f"{agent}{setting}.{key}", (False, "deny"), has_patterns=True)
                for agent in ("", "agent.build.")
                for setting in ("permission", "tools")
                for kind, key in (
                    ("skill", "skill.{name}"),
                    ("agent", "task.{name}"),
                    ("tool", "{server}_{name}"),
                )
            ),
            Switch("agent", "agent.{name}.disable", (True,)),
            Switch("tool", "mcp.{server}.enabled"),
            Switch("tool", "permission.{server}_{name}", ("ask",), has_patterns=True, effect="ask"),
        ),
        moved_by=(".config/opencode", "XDG_CONFIG_HOME", "opencode"),
        listing=SkillList(95, has_paths=True),
        slim=Slim("server", ("agent", "build", "permission", "skill"), "deny"),
        hook=HookSetup(
            ".opencode/plugins/knowledge-router.js",
            "~/.config/opencode/plugins/knowledge-router.js",
            {},
            layout="plugin",
            greets_at=(),
        ),
        server=ServerSetup(
            "opencode.json",
            "~/.config/opencode/opencode.json",
            "mcp",
            {"type": "local"},
            has_args=False,
        ),
    ),
    "windsurf": Host(
        "Windsurf",
        skills=Folders((".windsurf/skills/",)),
        rules=(
            RuleFormat(
                "windsurf_rule",
                (".devin/rules/", ".windsurf/rules/"),
                mode_key="trigger",
                if_described=BY_MODEL,
                if_bare=BY_MODEL,
                globs=NAMES_FLOAT,
            ),
            RuleFormat("windsurf_rule", ("~/.codeium/windsurf/memories/global_rules.md",)),
            _WINDSURFRULES,
            _AGENTS_MD,
        ),
        workflows=(".windsurf/workflows/",),
        searches=UPWARDS,
    ),
    "kiro": Host(
        "Kiro",
        skills=Folders((".kiro/skills/", "~/.kiro/skills/")),
        rules=(
            RuleFormat(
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
        skills=Folders(("~/.cline/skills/", ".cline/skills/", ".clinerules/skills/")),
        rules=(
            RuleFormat(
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
