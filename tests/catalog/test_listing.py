import json
import os

import pytest

from router import CatalogError, Router
from router.catalog import readers
from router.catalog.loading import load_files, survey
from router.catalog.sources import Sources
from tests.catalog.readers.loaded import always, codes, load, page, skill
from tests.cli.running import run

PDF = skill("pdf")
NOTES = {f"{name}.md": f"About {name}." for name in ("docs/a", "docs/old/b", "ops/c", "d")}


def loaded(*paths, **options):
    return [entry.slug for entry in survey(Sources.of(paths, **options)).catalog]


@pytest.mark.parametrize(
    ("exclude", "left"),
    [
        ("old", "dac"),
        ("docs/", "dc"),
        ("docs/**", "dc"),
        ("./docs/old", "dac"),
        ("docs\\old", "dac"),
        ("**/old/*.md", "dac"),
        (["[ab].md", "{ops,x}"], "d"),
        ("old/b.md", "dabc"),
    ],
)
def test_exclude(project, exclude, left):
    project(NOTES)
    assert loaded(".", exclude=exclude) == list(left)


def test_an_excluded_glob_may_start_at_the_source_the_working_folder_or_the_top(project):
    root = project(NOTES)
    for glob in ("old/*", "docs/old/*", root / "docs/old"):
        catalog = Router.load(root / "docs", exclude=glob).catalog
        assert (len(catalog), codes(catalog.notices)) == (1, ["excluded"])


@pytest.mark.parametrize("options", [{"exclude": 3}, {"exclude": "{a"}, {"ignore": "no"}])
def test_bad_options_are_refused(options):
    with pytest.raises(CatalogError, match=r"exclude must|never closed|ignore must"):
        Router.load(".", **options)


@pytest.mark.parametrize(
    ("patterns", "found"),
    [
        (["docs/*.md"], "a"),
        (["**/*.md"], "dabc"),
        (["{docs,ops}/"], "abc"),
        (["*/old", "*/c.md"], "bc"),
        (["docs/**", "docs/a.md"], "ab"),
    ],
)
def test_a_pattern_walks_and_so_honours_ignore_files(project, patterns, found):
    project(NOTES | {".gitignore": "keys.md", "keys.md": "Key.", "node_modules/e.md": "E."})
    assert loaded(*patterns) == list(found)


def test_a_pattern_that_matches_nothing_is_an_error(project):
    project(NOTES)
    with pytest.raises(CatalogError, match=r"docs/\*\.csv: no file matches"):
        loaded("docs/*.csv")


@pytest.mark.parametrize(
    "words",
    [
        ["route", "about c", "--catalog", "docs", "ops"],
        ["route", "--catalog", "docs", "ops", "about c"],
        ["route", "--catalog=docs", "o*", "--problem", "about c"],
        ["route", "--catalog", "ops", "about c"],
        ["route", "about c", "--catalog", ".", "--exclude", "docs", "--no-ignore"],
    ],
)
def test_the_flag_takes_several_paths_and_leaves_the_problem(project, words):
    project(NOTES | {"ops/c.md": "About c: cron.", "about cron": ""})
    words = [word.replace("about c", "about cron") for word in words]
    assert run(*words, "--json").json["rows"][0]["slug"] == "c"


@pytest.mark.parametrize(
    ("folder", "git"),
    [
        (".claude/worktrees/fix", ""),
        (".worktrees/fix", ""),
        ("fix", "gitdir: /repo/.git/worktrees/fix\n"),
        ("fix", "gitdir: ../.git/modules/lib/worktrees/fix\n"),
        (".trash", ""),
        (".claude/skills/.Trash-1000", ""),
    ],
)
def test_worktrees_and_trash_are_left_out_unless_asked_for(project, folder, git):
    project({"a.md": "A.", f"{folder}/b.md": "B."} | ({f"{folder}/.git": git} if git else {}))
    assert loaded(".") == ["a"]
    assert sorted(loaded(".", ignore=False)) == ["a", "b"]
    assert loaded(folder) == ["b"]


def test_a_submodule_is_read(project):
    project({"lib/.git": "gitdir: ../.git/modules/lib\n", "lib/a.md": "A."})
    assert loaded(".") == ["a"]


@pytest.mark.parametrize("target", [".env", "id_rsa", "keys.json"])
def test_a_link_to_another_type_of_file_is_not_followed(project, target):
    links = {"docs/a.md": f"../{target}", "docs/b.mdc": "../b.md"}
    project({target: "TOKEN=1", "b.md": "B."}, links)
    catalog = survey(["docs"]).catalog
    assert ([entry.slug for entry in catalog], codes(catalog.notices)) == (["b"], ["link-type"])
    assert loaded("docs/a.md", "docs/b.mdc") == ["b"]


@pytest.mark.parametrize(
    "links", [{".claude/rules": "../.ai/rules"}, {".claude/rules/a.md": "../../.ai/rules/a.md"}]
)
def test_a_rule_that_is_linked_into_a_hosts_folder_keeps_its_pin(project, links):
    project({".ai/rules/a.md": "Never force push."}, links)
    router = Router.load(".")
    assert (len(router.catalog), always(router.route("x"))) == (1, ["a"])


def test_one_folder_of_rules_may_serve_two_subprojects(project):
    links = {f"{name}/.claude/rules": "../../shared" for name in ("api", "web")}
    project({"shared/a.md": "A."}, links)
    assert [e.globs for e in survey(["."]).catalog] == [("api/**",), ("web/**",)]


def test_identical_copies_are_one_entry_and_others_are_not():
    files = {f"{host}/skills/pdf/SKILL.md": PDF for host in (".agents", ".claude", "web/.cursor")}
    catalog = load(files | {"AGENTS.md": "Be kind.", "CLAUDE.md": "Be kind."})
    assert [entry.slug for entry in catalog] == ["pdf", "AGENTS"]
    assert [(n.code, n.skipped) for n in catalog.notices] == [("repeated", True)] * 3
    described = {f"{name}/.cursor/rules/x.mdc": page("description: X") for name in "ab"}
    assert load(described).get("x").globs == ("a/**", "b/**")
    assert len(load({"a/x.md": page("asset_id: a"), "b/x.md": page("asset_id: b")})) == 2
    assert load({"a/x.md": "X.", "b/x.md": "X."}).get("x").routing.clusters == ("a", "b")


@pytest.mark.parametrize(
    ("inner", "is_real"),
    [
        ("dns", True),
        ("test-runner", True),
        ("skills/dns", True),
        ("aws/dns", True),
        ("references/dns", False),
        ("Examples/dns", False),
        ("eval-cases/one/dns", False),
        ("template", False),
        ("assets/.claude/skills/dns", False),
    ],
)
def test_a_skill_may_hold_real_skills_and_samples(inner, is_real):
    catalog = load({"skills/pdf/SKILL.md": PDF, f"skills/pdf/{inner}/SKILL.md": skill("dns")})
    assert ("dns" in catalog) == is_real


@pytest.mark.parametrize("mark", [".git/HEAD", ".claude-plugin/plugin.json", ".github/x", ""])
def test_a_root_skill_does_not_own_the_repository(project, mark):
    others = {"agents/a.md": "A.", "runbooks/b.md": "B.", "references/c.md": "C."}
    others["CLAUDE.md"] = "D."
    project({"SKILL.md": PDF} | others | ({mark: "{}"} if mark else {}))
    assert loaded(".") == ["CLAUDE", "pdf", "a", "b"]


def test_a_cloned_skill_owns_all_of_its_folder(project):
    own = {".git/HEAD": "", "AGENTS.md": "A.", "rules/b.md": "B.", "SKILL.md": PDF}
    project({f".claude/skills/pdf/{path}": text for path, text in own.items()})
    assert loaded(".") == loaded(".claude/skills/pdf") == ["pdf"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("users.csv", "id,name,email\n1,Ada,a@example.com"),
        ("stock.csv", "name,description,sku,price,weight\nBolt,M4,1,2,3"),
        ("parts.csv", "id,name,description,price\n1,Bolt,Four millimetres,$0.20"),
        ("chat.jsonl", '{"id": 1, "text": "Hello"}'),
        ("sales.tsv", "month\ttotal\n1\t2"),
        ("torn.csv", 'id,name\n1,"Ada'),
        ("log.jsonl", '{"id": 1, "level": "info"}\nnot json'),
        ("settings.json", '{\n  // A comment\n  "tabs": true,\n}'),
        ("app.json", '{"expo": {"slug": "shop"}}'),
        ("posts.json", '[{"slug": "hello"}]'),
        ("labels.json", '[{"name": "bug", "description": "A fault", "color": "f00"}]'),
        ("abi.json", '[{"name": "Sent", "type": "event", "inputs": []}]'),
        ("changes.json", '{"entries": [{"version": "1"}]}'),
        ("sbom.json", '{"tools": [{"name": "scanner", "version": "1"}]}'),
        ("pipeline.json", '{"name": "nightly", "parameters": {"region": "eu"}}'),
    ],
)
def test_other_data_in_a_folder_is_neither_an_entry_nor_a_fault(name, text):
    catalog = load({"a.md": "A.", name: text})
    assert [entry.slug for entry in catalog] == ["a"]
    assert [(n.level, n.path, n.skipped) for n in catalog.notices] == [("info", name, True)]


@pytest.mark.parametrize("text", ['{"entries": [{"slug": "a"},]}', '{"tools": [{"name": "a"'])
def test_a_broken_catalog_in_a_folder_is_still_an_error(text):
    assert codes(load({"a.md": "A.", "b.json": text}).notices) == ["broken-file"]


def test_a_doubtful_table_is_read_when_it_is_named_or_alone(project):
    project({"a.md": "A.", "lists/b.csv": "name,category\nb,x"})
    assert (loaded("."), loaded("lists"), loaded("a.md", "lists/b.csv")) == (["a"], ["b"], [*"ab"])
    assert loaded("a.md", "lists") == [*"ab"]


@pytest.mark.parametrize(
    "text", ["name,description,owner\nb,B,ops", "name,body,pinned,views\nb,B,1,3"]
)
def test_a_table_of_entries_is_read_beside_other_files(text):
    assert "b" in load({"a.md": "A.", "b.csv": text})


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("web/.claude/skills/pdf/SKILL.md", skill("other")),
        ("web/.claude/skills/pdf/agents/openai.yaml", "policy: {allow_implicit_invocation: no}"),
        ("web/.claude/settings.json", json.dumps({"skillOverrides": {"pdf": "off"}})),
        ("web/docs/new/c.md", "C."),
        ("web/docs/.gitignore", "a.md"),
        (".gitignore", "a.md"),
        (".git/info/exclude", "a.md"),
    ],
)
def test_whatever_changes_the_catalog_changes_a_consulted_path(project, path, text):
    def states(paths):
        return [os.path.exists(path) and os.stat(path).st_mtime_ns for path in paths]

    root = project({".git/HEAD": "", "web/docs/a.md": "A.", "web/.claude/skills/pdf/SKILL.md": PDF})
    for old in root.rglob("*"):
        os.utime(old, (0, 1))
    before = survey(["web/docs", "web/.claude/skills"])
    stamps = states(before.consulted)
    project({".git/index": "", "elsewhere.md": "E."})
    assert states(before.consulted) == stamps
    project({path: text})
    assert survey(["web/docs", "web/.claude/skills"]).catalog.to_dict() != before.catalog.to_dict()
    assert states(before.consulted) != stamps


def test_a_reading_that_was_kept_gives_the_same_catalog(project):
    project({"web/AGENTS.md": "A.", "a/x.md": "X.", "b/x.md": "X.", "c.csv": "name\nc"})
    kept = {}

    def read_once(reading):
        if reading.file not in kept:
            readers.read(reading)
            kept[reading.file] = vars(reading)
        vars(reading).update(kept[reading.file])

    fresh, first, second = survey(["."]), *(survey(["."], read=read_once) for _ in range(2))
    for again in (first.catalog, second.catalog):
        assert (again.to_dict(), again.notices) == (fresh.catalog.to_dict(), fresh.catalog.notices)


def test_a_folder_gives_the_same_clusters_from_memory_as_from_disk(project):
    files = {"skills/pdf/SKILL.md": PDF, "skills/cloud/dns/SKILL.md": skill("dns")}
    project(files)
    held = {path: text.encode() for path, text in files.items()}
    for catalog in (load_files(held, top_is_source=True), survey(["skills"]).catalog):
        assert [entry.routing.clusters for entry in catalog] == [("cloud",), ()]
