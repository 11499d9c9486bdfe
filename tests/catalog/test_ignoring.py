import os
import random
import shutil
import subprocess

import pytest

from router.catalog.loading import load_files, survey, wanted_paths
from router.catalog.sources import Sources
from tests.catalog.readers.loaded import skill

FOLDERS = ["a", "b", "ab", "docs", "x y", "[id]", "A1"]
FILES = ["a.md", "b.md", "ab.md", "c1.md", "#n.md", "!n.md", "x y.md", "[id].md", "A.md", "é.md"]
# Left out: `a**/b`, which git 2.39 reads as `a` and `**/b`, against its own manual.
SEGMENTS = [
    *FOLDERS,
    *FILES,
    *("*", "**", "**", "***", "*.md", "a*", "*b", "*a**", "[ab]", "[ab].md", "[!a].md", "[^b]*"),
    *("c?.md", "[a-c]*", "*[[:digit:]]*", "[[:upper:]]*", "[]a]*", "[a", "\\#n.md", "\\!n.md"),
    *("\\[id\\]", "\\[id].md", "x\\ y", "\\a", "a\\", "a.md\\ ", "{a,b}", "\\*"),
]


def generated(rng):
    def pattern():
        middle = "/".join(rng.choices(SEGMENTS, k=rng.choice([1, 1, 1, 2, 2, 3])))
        start = rng.choice(["", "", "", "!", "!", "/", "!/", "#", " "])
        return start + middle + rng.choice(["", "", "", "/", "  "])

    def folder():
        return "".join(f"{name}/" for name in rng.choices(FOLDERS, k=rng.randrange(4)))

    files = {folder() + rng.choice(FILES): "" for _ in range(50)}
    files = {path: f"Note {number}." for number, path in enumerate(files)}
    homes = ["", *(path[: path.rfind("/") + 1] for path in rng.sample(sorted(files), 4))]
    for path in (*(f"{home}.gitignore" for home in homes), ".git/info/exclude"):
        end = rng.choice(["\n", "\r\n"])
        files[path] = rng.choice(["", "\ufeff"]) + end.join(pattern() for _ in range(5)) + end
    return files


def paths_of(sources):
    return {entry.path for entry in survey(sources).catalog}


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("seed", range(int(os.environ.get("ROUTER_SEEDS", "40"))))
def test_a_walk_agrees_with_git_check_ignore(project, seed):
    git = ["git", "-c", "core.ignorecase=false", "-c", f"core.excludesfile={os.devnull}"]
    subprocess.run([*git, "init", "-q"], check=True)
    files = generated(random.Random(seed))
    project(files)
    notes = {path for path in files if path.endswith(".md")}
    asked = "\0".join(notes).encode()
    said = subprocess.run([*git, "check-ignore", "-z", "--stdin"], input=asked, capture_output=True)
    assert said.returncode in (0, 1)
    kept = notes - set(said.stdout.decode().split("\0"))
    assert paths_of(["."]) == kept
    assert paths_of(Sources((".",), ignore=False)) == notes


def test_a_hosts_own_files_are_read_though_ignored(project):
    read = {
        ".claude/rules/local/a.md": "A.",
        ".claude/skills/pdf/SKILL.md": skill("pdf"),
        ".claude/agents/b.md": "B.",
        ".clinerules/c.md": "C.",
        "CLAUDE.local.md": "D.",
    }
    unread = {".claude/notes/keys.md": "E.", "vendor/.claude/rules/f.md": "F.", "g.md": "G."}
    project({".gitignore": ".claude/\n.clinerules\n*.md\nvendor\n"} | read | unread)
    assert paths_of(["."]) == set(read)
    ignored = [n.path for n in survey(["."]).catalog.notices if n.code == "git-ignored"]
    assert ignored == [".claude/notes", "g.md", "vendor"]


@pytest.mark.parametrize("pattern", ["private/", "private/*", "/private/**", "*"])
def test_a_source_that_is_named_is_read_but_other_patterns_still_hold_in_it(project, pattern):
    notes = {"private/a.md": "A.", "private/b.secret.md": "B."}
    project({".git/HEAD": "", ".gitignore": f"{pattern}\n*.secret.md\n"} | notes)
    assert paths_of(["private"]) == {"private/a.md"}
    assert paths_of(["private/b.secret.md"]) == {"private/b.secret.md"}


@pytest.mark.parametrize("source", [".", "docs"])
@pytest.mark.parametrize(
    "ignoring", [{".gitignore": "private/"}, {".gitignore": "keys.md"}, {"private/.gitignore": "*"}]
)
def test_a_link_does_not_bring_in_what_is_ignored(project, source, ignoring):
    notes = {"private/keys.md": "Key.", "docs/a.md": "A.", "open/b.md": "B."}
    links = {"docs/k.md": "../private/keys.md", "docs/all": "../private", "docs/b": "../open"}
    project({".git/HEAD": ""} | ignoring | notes, links)
    assert paths_of([source]) == {"docs/a.md", "docs/b/b.md"}
    assert "docs/k.md" in [n.path for n in survey([source]).catalog.notices if n.skipped]
    assert "docs/all/keys.md" in paths_of(Sources((source,), ignore=False))


def test_a_hosts_link_and_a_named_sources_own_links_are_followed(project):
    files = {".git/HEAD": "", ".gitignore": "vendor", "vendor/pdf/SKILL.md": skill("pdf")}
    links = {".claude/skills/pdf": "../../vendor/pdf", "vendor/latest": "pdf"}
    project(files, links)
    assert paths_of(["."]) == {".claude/skills/pdf/SKILL.md"}
    assert paths_of(["vendor"]) == {"vendor/latest/SKILL.md"}


def test_ignore_files_stop_at_a_repositorys_root(project):
    project({".gitignore": "*.md", "one/.git/HEAD": "", "one/docs/a.md": "A.", "b.md": "B."})
    assert paths_of(["."]) == paths_of(["one/docs"]) == {"one/docs/a.md"}


def test_a_folder_in_memory_is_ignored_alike():
    files = {"r/.gitignore": b"keys.md", "r/keys.md": b"Key.", "r/a.md": b"A.", "r/a.png": b"x"}
    wanted = wanted_paths(files)
    catalog = load_files({path: files[path] if path in wanted else b"" for path in files})
    assert [entry.slug for entry in catalog] == ["a"]
    assert [n.path for n in catalog.notices if n.code == "unsupported"] == ["r/a.png"]


@pytest.mark.parametrize(
    "files",
    [
        {"~/.config/git/ignore": "private.md"},
        {"~/.gitconfig": '[Core]\n\tExcludesFile = "~/my ignores" # mine', "~/my ignores": "priv*"},
        {
            "~/.config/git/config": '[includeIf "gitdir:project/"]\npath = work',
            "~/.config/git/work": "[core] excludesfile = ~/ignores",
            "~/ignores": "private.md",
        },
        {".git/info/exclude": "/docs/private.md"},
    ],
)
@pytest.mark.parametrize("tree", [".", "../other"])
def test_ignore_files_outside_the_working_tree(project, scratch_home, monkeypatch, files, tree):
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.delenv("GIT_CONFIG_GLOBAL", raising=False)
    worktree = {
        "../other/.git": "gitdir: ../project/.git/worktrees/other\n",
        ".git/worktrees/other/commondir": "../..\n",
    }
    project(worktree | {f"{tree}/docs/{name}.md": name for name in ("private", "public")})
    project({path.replace("~", str(scratch_home)): text for path, text in files.items()})
    for source in (tree, f"{tree}/docs"):
        assert [entry.slug for entry in survey([source]).catalog] == ["public"]
