import json

import pytest

from router import Catalog, Router
from router.catalog.hosts import loads_itself
from router.catalog.loading import survey
from tests.catalog.readers.loaded import always, codes, load, only_entry, page, skill
from tests.support import slugs

MONOREPO = {
    "AGENTS.md": "Never commit keys.",
    ".claude/rules/api.md": page("paths: src/api/**"),
    "apps/web/CLAUDE.md": "Test with vitest.",
    "apps/web/.claude/rules/pnpm.md": "Use pnpm.",
    "apps/web/.claude/rules/ui.md": page("paths: [src/**/*.tsx, '!**/*.test.tsx']"),
    "apps/web/.claude/skills/deploy/SKILL.md": skill("deploy"),
}


def mode(entry):
    if not entry.enabled:
        return "manual"
    return "always" if entry.pinned else " ".join(entry.globs) or "model"


@pytest.mark.parametrize(
    ("path", "front", "expected"),
    [
        (".claude/rules/a.md", "", "always"),
        (".Claude/Rules/a.MD", "description: A", "always"),
        (".claude/rules/a.md", "paths: '*.md'", "*.md"),
        (".claude/rules/licence.md", "", "always"),
        (".claude/CLAUDE.md", "", "always"),
        ("CLAUDE.local.md", "", "always"),
        ("AGENTS.md", "", "always"),
        (".claude/AGENTS.md", "", "always"),
        (".codeium/windsurf/memories/global_rules.md", "", "always"),
        ("docs/global_rules.md", "", "model"),
        ("Documents/Cline/Rules/a.md", "", "always"),
        ("Documents/a.md", "", "model"),
        (".github/agents/a.agent.md", "infer: false", "manual"),
        (".claude/skills/a/SKILL.md", "disabled: no\ndisable-model-invocation: yes", "manual"),
        (".cursor/rules/a.mdc", "globs:\n  -\nalwaysApply: false", "manual"),
        ("GEMINI.md", "", "always"),
        ("agents.md", "", "model"),
        (".cursor/rules/a.mdc", "AlwaysApply: TRUE\nglobs: '*.py'", "always"),
        (".cursor/rules/a.mdc", "globs: *.py", "*.py"),
        (".cursor/rules/a.mdc", "description: A\nalwaysApply: false", "model"),
        (".cursor/rules/a.mdc", 'description: ""\nglobs: []\nalwaysApply: false', "manual"),
        (".cursor/rules/a.mdc", "", "manual"),
        (".cursor/rules/a.mdc", "enabled: true", "model"),
        ("stray.mdc", "", "model"),
        (".github/instructions/a.instructions.md", "applyTo: src/*,/b,!c", "**/src/* /b !**/c"),
        (".github/instructions/a.instructions.md", "description: A", "model"),
        (".github/instructions/a.instructions.md", "", "manual"),
        (".github/Copilot-Instructions.md", "", "always"),
        (".windsurf/rules/a.md", "trigger: always_on", "always"),
        (".devin/rules/a.md", "Trigger: Always-On", "always"),
        (".windsurf/rules/a.md", "trigger: glob\nglobs: *.js, src/*", "**/*.js src/*"),
        (".windsurf/rules/a.md", "trigger: model_decision\nglobs: '*.js'", "model"),
        (".windsurf/rules/a.md", "trigger: manual\ndescription: A\nglobs: '*.js'", "manual"),
        (".windsurf/rules/a.md", "trigger: manuel", "manual"),
        (".windsurf/workflows/a.md", "description: A", "manual"),
        (".windsurfrules", "", "always"),
        ("rules/a.md", "trigger: manual", "manual"),
        ("runbooks/a.md", "trigger: manual", "model"),
        (".kiro/steering/a.md", "", "always"),
        (".kiro/steering/a.md", "inclusion: auto\ndescription: A", "model"),
        (".kiro/steering/a.md", "inclusion: fileMatch\nfileMatchPattern: [a/*, b]", "a/* **/b"),
        (".kiro/steering/a.md", "inclusion: MANUAL", "manual"),
        (".clinerules", "", "always"),
        (".clinerules/a.txt", "", "always"),
        (".cline/rules/a.md", "paths: [src/**]", "src/**"),
        (".clinerules/a.md", "paths: []", "manual"),
        (".clinerules/workflows/a.md", "", "manual"),
    ],
)
def test_a_rule_applies_when_its_host_would_apply_it(path, front, expected):
    catalog = load({path: page(front)})
    assert [mode(entry) for entry in catalog] == [expected]
    assert ("disabled" in codes(catalog.notices)) == (expected == "manual")


def test_a_lower_case_name_counts_at_a_projects_root():
    assert load({"claude.md": "A.", ".git/HEAD": ""}).get("claude").pinned


@pytest.mark.parametrize(
    ("path", "slug", "invoke"),
    [
        (".claude/skills/folder/SKILL.md", "given", "folder"),
        (".agents/skills/folder/SKILL.md", "given", "given"),
        (".claude/agents/file.md", "given", "given"),
        (".claude/commands/git/file.md", "given", "git:file"),
        (".github/prompts/file.prompt.md", "given", "file"),
        ("kit/skills/folder/SKILL.md", "given", "acme:given"),
        ("kit/SKILL.md", "given", "acme:given"),
        ("kit/commands/file.md", "given", "acme:file"),
        (".kiro/steering/file.md", "given", ""),
        (".claude/rules/file.md", "file", ""),
        ("runbooks/file.md", "given", ""),
    ],
)
def test_slugs_and_the_names_that_hosts_invoke(project, path, slug, invoke):
    project({path: skill("given"), "kit/.claude-plugin/plugin.json": '{"name": "acme"}'})
    for source in (".", path):
        assert [(e.slug, e.invoke) for e in survey([source]).catalog] == [(slug, invoke)]


def overrides(value):
    return json.dumps({"skillOverrides": {"wipe": value}})


@pytest.mark.parametrize(
    ("files", "is_enabled"),
    [
        ({".claude/settings.json": overrides("off")}, False),
        ({".claude/settings.local.json": overrides("User-Invocable-Only")}, False),
        ({".claude/settings.json": overrides("name-only")}, True),
        ({".claude/settings.json": '{"permissions": {"deny": ["Skill(wipe *)"]}}'}, False),
        ({".claude/settings.json": '{"permissions": {"deny": ["Agent(wipe)"]}}'}, True),
        (
            {
                ".claude/settings.json": overrides("off"),
                ".claude/settings.local.json": overrides("on"),
            },
            True,
        ),
        ({"SKILL/agents/openai.yaml": "policy:\r\n  allow_implicit_invocation: False # x"}, False),
        ({"SKILL/agents/openai.yaml": "policy:\n  allow_implicit_invocation: true"}, True),
    ],
)
def test_a_file_nearby_can_hide_a_skill_however_it_is_loaded(project, files, is_enabled):
    folder = ".claude/skills/wipe"
    project({path.replace("SKILL", folder): text for path, text in files.items()})
    project({f"{folder}/SKILL.md": skill("reset", "disable-model-invocation: false")})
    for source in (".", ".claude/skills", f"{folder}/SKILL.md"):
        assert survey([source]).catalog.get("reset").enabled == is_enabled


def test_a_permission_can_hide_an_agent():
    denied = {".claude/settings.json": '{"permissions": {"deny": ["Agent(wipe)"]}}'}
    assert not load(denied | {".claude/agents/a.md": skill("wipe")}).get("wipe").enabled


def test_a_hidden_skill_stays_hidden_in_its_copy():
    files = {f"{host}/skills/wipe/SKILL.md": skill("wipe") for host in (".agents", ".claude")}
    assert not load(files | {".claude/settings.json": overrides("off")}).get("wipe").enabled


def test_broken_settings_are_reported():
    catalog = load({".claude/skills/a/SKILL.md": skill("a"), ".claude/settings.json": '{"a": 1,'})
    assert "broken-settings" in codes(catalog.notices)


@pytest.mark.parametrize(("text", "pinned"), [("B.", ["AGENTS.override"]), ("", ["AGENTS"])])
def test_an_override_is_read_in_place_of_agents_md(text, pinned):
    router = Router(load({"AGENTS.md": "A.", "AGENTS.override.md": text}))
    assert always(router.route("x")) == pinned


@pytest.mark.parametrize("start", ["", "./", "{root}/", "file://{root}/", "../project/", "{link}/"])
@pytest.mark.parametrize(
    ("path", "attached"),
    [
        ("src/api/a.ts", ["api"]),
        ("src/a.tsx", []),
        ("apps/web/src/a.tsx", ["CLAUDE", "pnpm", "ui"]),
        ("apps/web/src/a.test.tsx", ["CLAUDE", "pnpm"]),
        ("apps/web/src/api/a.ts", ["CLAUDE", "pnpm"]),
        ("apps/website/a.ts", []),
    ],
)
def test_a_subprojects_rules_start_and_stop_at_its_folder(project, start, path, attached):
    root = project(MONOREPO)
    (root.parent / "link").symlink_to(root)
    start = start.format(root=root, link=root.parent / "link")
    result = Router.load(".").route("deploy", paths=start + path)
    assert (always(result), result.warnings) == (["AGENTS", *attached], [])
    assert slugs(result) == ["deploy"] * path.startswith("apps/web/")


def test_a_subprojects_described_rule_is_ranked_only_there_and_never_attached():
    catalog = load({"a.md": "A.", "web/.cursor/rules/css.mdc": page("description: Style forms.")})
    for router in (Router(catalog), Router(catalog.to_dict())):
        found = [slugs(router.route("style forms", paths=p)) for p in (None, "web/a", "api/a")]
        assert found == [["css"], ["css"], []]
        assert always(router.route("typo", paths="web/a")) == []


def test_absolute_paths_work_from_any_folder_and_after_converting(project, monkeypatch):
    root = project(MONOREPO)
    monkeypatch.chdir(root.anchor)
    saved = json.loads(json.dumps(Router.load(root).catalog.to_dict()))
    for router in (Router.load(root), Router.load(root / ".claude/rules"), Router(saved)):
        assert "api" in always(router.route("x", paths=root / "src/api/a.ts"))


def test_a_subproject_that_is_the_source_is_the_project(project):
    project(MONOREPO)
    router = Router.load("apps/web")
    for path in ("src/a.tsx", "apps/web/src/a.tsx"):
        assert always(router.route("x", paths=path)) == ["CLAUDE", "pnpm", "ui"]


def test_a_dropped_folder_is_the_project():
    router = Router(load({f"repo/{path}": text for path, text in MONOREPO.items()}))
    assert always(router.route("x", paths="src/api/a.ts")) == ["AGENTS", "api"]


def test_a_subproject_may_have_any_name():
    router = Router(load({"a.md": "A.", "app/[id],{x}/AGENTS.md": "B."}))
    assert always(router.route("x", paths="app/[id],{x}/page.tsx")) == ["AGENTS"]


def test_the_users_rules_are_for_whichever_project_is_open(scratch_home, monkeypatch):
    files = {".claude/rules/api.md": page("paths: src/**"), "code/shop/CLAUDE.md": "A."}
    for path, text in files.items():
        (scratch_home / path).parent.mkdir(parents=True)
        (scratch_home / path).write_text(text)
    monkeypatch.chdir(scratch_home / "code/shop")
    router = Router.load("~/.claude/rules", ".")
    assert always(router.route("x", paths="~/code/shop/src/a.ts")) == ["CLAUDE", "api"]


@pytest.mark.parametrize("path", ["/nowhere/shop/src/api/a.ts", "Z:\\shop\\src\\api\\a.ts"])
def test_a_path_that_cannot_be_placed_is_reported_and_removes_no_likely_rule(project, path):
    project({})
    entries = [
        {"slug": slug, "description": "Validate input.", "globs": glob}
        for slug, glob in {"api": "src/api/**", "css": "**/*.css", "ts": "**/*.ts"}.items()
    ]
    result = Router(Catalog(entries), "weighted").route("validate input", paths=path)
    assert (always(result), slugs(result)) == (["ts"], ["api"])
    assert "outside the project" in result.warnings[0]


def test_a_skills_paths_restrict_it_and_never_force_it_in():
    router = Router(load({"migrate/SKILL.md": skill("migrate", "paths: '**/*.py'")}))
    assert always(router.route("typo", paths="a.py")) == []
    assert slugs(router.route("migrate", paths="a.py")) == ["migrate"]
    assert slugs(router.route("migrate", paths="a.ts")) == []


@pytest.mark.parametrize("glob", ["app/\\[id\\]/**", "app/[id]/**", "app\\[id]\\**", "**/[id]*/*"])
def test_brackets_in_a_glob_can_be_a_folders_own(glob):
    router = Router(load({"a.mdc": page(f"globs: '{glob}'")}))
    assert always(router.route("x", paths="app/[id]/page.tsx")) == ["a"]


@pytest.mark.parametrize(
    "above",
    [
        "<!--\n" + "Licensed to you.\n" * 500 + "-->\n",
        "<!-- one -->\n\n<!--\n---\ntwo\n---\n-->\n# Title\n",
        "# Licence line\n" * 100,
        "{/* A comment\nin MDX */}\n",
        "<!-- one --> <!-- two\nthree\nfour\n-->",
        "[comment]: # (one)\n" * 3,
        "Copyright the authors.\n\nAll rights\nreserved.\n\n",
    ],
)
@pytest.mark.parametrize(
    ("front", "expected"), [("Pinned: Yes", "always"), ("Enabled: No", "manual")]
)
def test_nothing_above_the_front_matter_loses_a_policy(above, front, expected):
    assert mode(only_entry("a.md", above + page(front))) == expected


@pytest.mark.parametrize("above", ["One.\n\nTwo.\n\n## Example\n\n", "Write:\n```\n"])
def test_an_example_of_front_matter_is_no_policy(above):
    assert mode(only_entry("a.md", above + page("enabled: false"))) == "model"


@pytest.mark.parametrize("severity", ["High", "CRITICAL", "blocker", "high.", "ｈｉｇｈ"])
@pytest.mark.parametrize("kind", ["RULE", "Rule.", ""])
def test_severity_makes_a_safeguard_in_any_spelling(severity, kind):
    catalog = load({"a.csv": f"id,type,description,severity\na,{kind},Ask first,{severity}"})
    assert (always(Router(catalog).route("x")), catalog.notices) == (["a"], [])


def test_superseding_ignores_letter_case():
    catalog = load({"new.md": page("supersedes: Old-Deploy"), "old-deploy.md": "Deploy."})
    assert Router(catalog).route("deploy").fate_of("old-deploy").stage == "superseded"


@pytest.mark.parametrize(
    ("path", "text", "code"),
    [
        ("a.md", page("severity: critical"), "no-effect"),
        ("a.mdc", page("severity: hihg\ndescription: A"), "no-effect"),
        ("a.md", page("inclusion: always"), "no-effect"),
        ("a.md", page("hidden: true"), "no-effect"),
        ("a.md", page("pinned: false\nalwaysApply: true"), "no-effect"),
        ("a.mdc", page("severity: P0"), "no-effect"),
        ("a.mdc", page("alwaysAply: true"), "unknown-field"),
        (".claude/rules/a.md", page("path: src/**"), "no-effect"),
        (".kiro/steering/a.md", page("inclusion: manual\npinned: true"), "no-effect"),
        ("a/SKILL.md", skill("a", "deprecated: true"), "no-effect"),
        ("a/SKILL.md", skill("a", "policy:\n  allow_implicit_invocation: false"), "no-effect"),
        ("a/SKILL.md", skill("a", "disable-model-invokation: true"), "unknown-field"),
        (".claude/rules/a.md", page("trigger: manual"), "no-effect"),
        (".claude/rules/a.md", page("alwaysApply: false"), "no-effect"),
        (".windsurf/rules/a.md", page("trigger: glob"), "no-effect"),
        ("a/SKILL.md", skill("a", "metadata:\n  disable-model-invocation: true"), "no-effect"),
        ("a/SKILL.md", skill("a", "scope: project"), "no-effect"),
        ("a/SKILL.md", skill("a", "metadata:\n  project-id: shop"), "metadata-scope"),
        ("a.md", "One.\n\nTwo.\n\n" + page("enabled: false"), "front-matter"),
    ],
)
def test_a_policy_that_does_not_do_what_it_says_gets_a_warning(path, text, code):
    catalog = load({path: text})
    faults = [(n.level, n.code) for n in catalog.notices if n.code != "disabled"]
    assert (len(catalog), faults) == (1, [("warning", code)])


@pytest.mark.parametrize(
    ("host", "path", "expected"),
    [
        ("claude", "/p/.claude/rules/a/b.md", True),
        ("claude", ".cursor/rules/a.mdc", False),
        ("cursor", ".cursor/rules/a.md", False),
        ("codex", "web\\AGENTS.md", True),
        ("gemini", "AGENTS.md", False),
        ("claude", ".claude/skills/a/SKILL.md", False),
    ],
)
def test_which_rules_a_host_loads_itself(host, path, expected):
    assert loads_itself(host, path) == expected


@pytest.mark.parametrize(
    ("text", "expected"), [("Use tabs.", False), ("See @AGENTS.md", True), ("Be kind.", True)]
)
def test_claude_code_reads_claude_md_in_place_of_agents_md(project, text, expected):
    path = str(project({"AGENTS.md": "Be kind."}) / "AGENTS.md")
    assert loads_itself("claude", path)
    project({"CLAUDE.md": text})
    assert (loads_itself("claude", path), loads_itself("codex", path)) == (expected, True)
