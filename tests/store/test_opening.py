"""What a hook or a server needs of the saved index: no work twice, and nothing left open."""

import os

import pytest

from router import Router
from router.catalog.sources import Sources
from router.store.opening import Opened
from router.store.saved import SavedContents
from tests.store.test_cache import CHANGES, answer, hide_by_sidecar, is_warm, settle, write_skill
from tests.store.test_cache import skills as skills

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such files")


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("state", ["first", "warm", "unwritable"])
def test_it_is_fresh_until_a_source_changes(skills, tmp_path, state, change):
    cache = tmp_path / "cache"
    if state == "warm":
        answer(skills, cache)
    elif state == "unwritable":
        cache.write_text("")
    opened = Opened(Sources((skills,)), cache)
    assert opened.is_fresh()
    CHANGES[change](skills)
    assert not opened.is_fresh()


def test_saving_a_file_that_is_not_read_changes_nothing(skills):
    (skills / "build.py").write_text("old")
    settle()
    answer(skills)
    (skills / "build.py~").write_text("new")
    (skills / "build.py~").replace(skills / "build.py")
    assert is_warm(skills)


def add(name, text=""):
    def change(skills):
        (skills / name).parent.mkdir(exist_ok=True)
        (skills / name).write_text(text)

    return change


@pytest.mark.parametrize(
    ("change", "matters"),
    [
        (add("main.py"), False),
        (add("beta/logo.png"), False),
        (lambda skills: (skills / "old.py").unlink(), False),
        (add("notes.md", "Rotate keys."), True),
        (add("more/main.py"), True),
        (add("beta/pyvenv.cfg"), True),
        (add("beta/agents/openai.yaml", "policy: {allow_implicit_invocation: no}"), True),
        (add(".clinerules/style.txt", "Be brief."), True),
        *((change, True) for change in CHANGES.values() if change is not hide_by_sidecar),
    ],
)
def test_an_agents_index_outlives_files_that_no_reader_takes(skills, change, matters):
    for name in ("old.py", "beta/agents/old.py", ".clinerules/old.py"):
        add(name)(skills)
    settle()
    sources = Sources((skills,), is_lenient=True)
    Opened(sources, True)
    change(skills)
    assert isinstance(Opened(sources, True).contents, SavedContents) != matters


def test_a_missing_source_costs_only_itself_until_it_appears(skills, tmp_path):
    sources = Sources((skills, tmp_path / "later.txt"), is_lenient=True)
    assert len(Opened(sources, True).contents.by_slug) == 3
    assert isinstance(Opened(sources, True).contents, SavedContents)
    (tmp_path / "later.txt").write_text("Rotate keys.")
    assert len(Opened(sources, True).contents.by_slug) == 4


@posix_only
def test_a_link_turned_to_a_folder_with_the_same_names_is_noticed(skills, tmp_path):
    write_skill(tmp_path, "delta", "renew passwords")
    (skills / "link").symlink_to(skills / "alpha")
    settle()
    before = answer(skills)
    (skills / "link").unlink()
    (skills / "link").symlink_to(tmp_path / "delta")
    assert answer(skills) == answer(skills, cache=False) != before


@posix_only
@pytest.mark.filterwarnings("ignore:.*link")
def test_bad_links_and_special_files_do_not_keep_it_cold(skills):
    os.mkfifo(skills / "pipe.md")
    (skills / "nowhere").symlink_to("gone")
    (skills / "itself").symlink_to("itself")
    (skills / "above").symlink_to(".")
    settle()
    assert answer(skills) == answer(skills, cache=False)
    assert is_warm(skills)


def test_whole_paths_share_an_index_between_working_folders(skills, monkeypatch):
    answer(skills)
    monkeypatch.chdir(skills / "alpha")
    assert is_warm(skills)


@posix_only
def test_closing_leaves_no_descriptor_open(skills):
    answer(skills)
    before, kept = len(os.listdir("/dev/fd")), []
    for turn in range(6):
        if turn % 3 == 2:
            write_skill(skills, "delta", f"turn {turn}")
            settle()
        kept.append(opened := Opened(Sources((skills,)), True))
        Router(opened.corpus()).route("rotate keys").to_dict()
        opened.close()
    assert len(os.listdir("/dev/fd")) <= before
