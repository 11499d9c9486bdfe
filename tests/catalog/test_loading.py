import json
import os
import subprocess
import sys

import pytest

from router import Router
from router.basics.errors import CatalogError
from router.catalog import files as file_access
from router.catalog.loading import load_catalog, load_files, survey, wanted_paths
from tests.catalog.readers.loaded import codes, load
from tests.support import ROOT, slugs

MIXED = {
    ".claude/skills/pdf/SKILL.md": b"---\nname: pdf\ndescription: Fill forms\n---\n",
    ".claude/skills/pdf/reference/forms.md": b"Part of the skill.",
    ".cursor/rules/style.mdc": b"Be brief.",
    ".git/HEAD.md": b"x",
    "LICENSE.md": b"x",
    "docs/_index.md": b"---\ntitle: Docs\n---\n",
    "docs/binary.md": b"\x89PNG\0\0",
    "docs/broken.json": b"{",
    "docs/empty.md": b"",
    "docs/license-audit.md": b"Check licences.",
    "docs/logo.png": b"\x89PNG\0\0",
    "env/lib/a.md": b"x",
    "env/pyvenv.cfg": b"",
    "node_modules/a/README.md": b"x",
    "settings.json": b'{"tools": ["Bash"]}',
}


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def skipped(catalog):
    return {notice.path: notice.code for notice in catalog.notices if notice.skipped}


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_file_is_loaded_or_accounted_for():
    catalog = load_files(MIXED)
    assert [entry.slug for entry in catalog] == ["pdf", "style", "license-audit"]
    assert skipped(catalog) == {
        ".claude/skills/pdf/reference/forms.md": "skill-resource",
        ".git": "ignored",
        "LICENSE.md": "ignored",
        "docs/_index.md": "ignored",
        "docs/binary.md": "broken-file",
        "docs/broken.json": "broken-file",
        "docs/empty.md": "empty",
        "docs/logo.png": "unsupported",
        "env": "ignored",
        "node_modules": "ignored",
        "settings.json": "unsupported",
    }


def test_a_folder_on_disk_equals_one_in_memory_and_warns_python_callers(tmp_path):
    write(tmp_path, MIXED)
    with pytest.warns(UserWarning, match="docs/broken.json: not valid JSON") as warned:
        catalog = Router.load(".").catalog
    assert warned[0].filename == __file__
    in_memory = load_files({path.replace("/", "\\"): MIXED[path] for path in MIXED})
    assert (catalog.to_dict(), catalog.notices) == (in_memory.to_dict(), in_memory.notices)


def test_only_the_wanted_paths_need_their_content():
    wanted = wanted_paths(MIXED)
    sparse = load_files({path: MIXED[path] if path in wanted else b"" for path in MIXED})
    whole = load_files(MIXED)
    assert (sparse.to_dict(), sparse.notices) == (whole.to_dict(), whole.notices)
    assert len(wanted) == 8
    assert wanted_paths(["./a\\b.md", "a/b.png"]) == ["./a\\b.md"]


def test_links_are_followed_once_and_never_in_a_loop(tmp_path):
    write(
        tmp_path, {"shared/pdf/SKILL.md": MIXED[".claude/skills/pdf/SKILL.md"], "mine/a.md": b"A"}
    )
    for link, target in {
        "mine/pdf": "../shared/pdf",
        "mine/pdf-again": "../shared/pdf",
        "mine/self": ".",
        "mine/up": "..",
        "mine/gone": "nowhere",
        "mine/knot": "knot",
        "shared/pdf/here": ".",
    }.items():
        os.symlink(target, link)
    catalog = survey(["mine"]).catalog
    assert [entry.path for entry in catalog] == ["mine/a.md", "mine/pdf/SKILL.md"]
    assert skipped(catalog) == {
        "mine/gone": "unreadable",
        "mine/knot": "unreadable",
        "mine/pdf/here": "link-loop",
        "mine/pdf-again": "repeated",
        "mine/self": "link-loop",
        "mine/up": "link-loop",
    }


def test_an_unreadable_folder_is_reported_and_the_rest_loads(tmp_path, monkeypatch):
    write(tmp_path, {"docs/a.md": b"A", "docs/locked/b.md": b"B"})
    list_folder = os.listdir

    def refuse_locked(path):
        # File modes do not bind the superuser, who runs the tests in most containers.
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return list_folder(path)

    monkeypatch.setattr(os, "listdir", refuse_locked)
    catalog = survey(["docs"]).catalog
    assert (len(catalog), skipped(catalog)) == (1, {"docs/locked": "unreadable"})


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_in_a_folder_is_not_waited_for(tmp_path):
    write(tmp_path, {"a.md": b"A"})
    os.mkfifo("pipe.md")
    assert skipped(load_catalog(["."])) == {"pipe.md": "ignored"}


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        ([], "no catalog was named"),
        ([None], "must name a file or folder"),
        (["docs", "missing"], "missing: no such file"),
        (["docs/broken.json"], "docs/broken.json: not valid JSON at line 1"),
        (["docs/binary.md"], "binary"),
        (["settings.json"], "no 'entries' list"),
        (["rows.csv"], "rows.csv: line 3"),
        (["book.xlsx"], "save it as CSV"),
        (["docs/empty.md", "docs/_index.md"], "(?s)no entries were found.*docs/empty.md"),
    ],
)
def test_sources_that_cannot_be_used_raise(tmp_path, paths, cause):
    write(tmp_path, MIXED | {"rows.csv": b"name,body\na,b\nc,d,e", "book.xlsx": b"PK"})
    with pytest.raises(CatalogError, match=cause):
        load_catalog(paths)


def test_an_oversized_file_is_refused(monkeypatch):
    monkeypatch.setattr(file_access, "MAX_FILE_BYTES", 5)
    assert skipped(load({"a.md": "Short", "b.md": "Too long"})) == {"b.md": "broken-file"}


@pytest.mark.parametrize(
    ("content", "slug"),
    [(b"Name\tDescription\na\tb", "a"), (b'{"entries": [{"slug": "b"}]}', "b"), (b"Name", "c")],
)
def test_a_named_file_of_unknown_type_is_known_by_content(tmp_path, content, slug):
    write(tmp_path, {"c.txt": content})
    assert [entry.slug for entry in load_catalog(["c.txt"])] == [slug]


def test_a_folders_place_on_disk_counts_when_only_it_is_named(tmp_path):
    write(tmp_path, {".claude/rules/a.md": b"A", "pdf/SKILL.md": b"---\ndescription: B\n---"})
    catalog = load_catalog([".claude\\rules", tmp_path / "pdf", ".claude/rules/a.md"])
    assert [(entry.slug, entry.pinned) for entry in catalog] == [("a", True), ("pdf", False)]


def test_namesakes_gain_the_shortest_prefix_that_tells_them_apart():
    tools = json.dumps({"tools": [{"name": "x"}]})
    catalog = load(
        {
            "a/docs/x.md": "# Title\nOne",
            "b/docs/x.md": "Two",
            "mcp/github.json": tools,
            "rules/x.md": "Three",
            "rules/x.mdc": "Four",
            "skills/x/SKILL.md": "---\nname: x\ndescription: Five\n---",
        }
    )
    expected = ["a/docs/x", "b/docs/x", "github/x", "rules/x", "rules/x-2", "skills/x"]
    assert [entry.slug for entry in catalog] == expected
    assert {entry.name for entry in catalog} == {"x"}
    assert codes(catalog.notices) == ["duplicate-name"] * 6
    assert slugs(Router(catalog, "tiered").route("title")) == ["a/docs/x"]


def test_references_follow_the_nearest_namesake():
    catalog = load(
        {
            "a/new.md": "---\nsupersedes: x\n---\n",
            "a/x.md": "---\nlinks: x\n---\n",
            "b/x.md": "Text",
            "c/vague.md": "---\nlinks: x\n---\n",
        }
    )
    assert catalog.get("new").supersedes == ("a/x",)
    assert catalog.get("a/x").links[0].to == "b/x"
    assert catalog.get("vague").links[0].to == "x"
    assert codes(catalog.notices)[-1] == "ambiguous-reference"


def test_the_strategy_is_the_catalogs_own_until_another_format_joins():
    rules = '{"strategy": "rules", "synonyms": [["a", "b"]], "entries": [{"slug": "a"}]}'
    tree = '{"strategy": "tree", "entries": [{"slug": "b"}]}'
    joined = load({"a.json": rules, "b.json": tree})
    assert (joined.strategy, joined.synonyms) == ("rules", (("a", "b"),))
    assert codes(joined.notices) == ["mixed-strategies"]
    assert load({"a.json": rules, "b.md": "B"}).strategy == "weighted"
    assert load({"a.json": '{"entries": [{"slug": "a"}]}'}).strategy is None


def test_one_json_catalog_imports_no_other_reader():
    script = (
        "import sys, router; router.Router.load('router/samples/techniques.json');"
        "print(*sorted(m.split('.')[-1] for m in sys.modules if '.readers.' in m or m == 'csv'))"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.split() == ["json_files", "reading"]
