"""The saved index notices every change, survives any damage, and stays private and bounded."""

import json
import os
import random
import shutil
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

import router as package
from router import RouteError, Router
from router.store import cache_folder, folder, saving, stamps
from router.store.saved import SavedContents
from tests.cli.running import run
from tests.support import ROOT


def write_skill(skills, name, description):
    (skills / name).mkdir(parents=True, exist_ok=True)
    text = f"---\nname: {name}\ndescription: {description}\n---\nSteps for {name}.\n"
    (skills / name / "SKILL.md").write_text(text)


def settle():
    """Wait until a file that was just written can be trusted to stay as its stamp says."""
    time.sleep(1.5 * stamps._FINE_TICK / 1e9)


@pytest.fixture
def skills(tmp_path):
    for name, about in (
        ("alpha", "renew certificates"),
        ("beta", "rotate keys"),
        ("gamma", "keys"),
    ):
        write_skill(tmp_path / "skills", name, about)
    settle()
    return tmp_path / "skills"


def answer(source, cache=True):
    result = Router.load(source, cache=cache).route("rotate keys and renew passwords")
    return result.to_dict(), result.to_markdown()


def is_warm(source):
    return isinstance(Router.load(source, cache=True)._corpus.contents, SavedContents)


def saved_files():
    return sorted(path for path in Path(cache_folder()).glob("*/*/*"))


def same_size_and_date(skills):
    file = skills / "beta" / "SKILL.md"
    before = file.stat()
    file.write_text(file.read_text().replace("rotate keys", "polish cars"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def hide_by_sidecar(skills):
    (skills / "beta" / "agents").mkdir()
    (skills / "beta/agents/openai.yaml").write_text("policy:\n  allow_implicit_invocation: false\n")


CHANGES = {
    "added": lambda skills: write_skill(skills, "delta", "renew passwords"),
    "added below": lambda skills: write_skill(skills / "more", "delta", "renew passwords"),
    "removed": lambda skills: shutil.rmtree(skills / "beta"),
    "moved": lambda skills: (skills / "beta").rename(skills / "other"),
    "edited": lambda skills: write_skill(skills, "beta", "polish the family cars"),
    "edited in disguise": same_size_and_date,
    "ignored": lambda skills: (skills / ".gitignore").write_text("beta\n"),
    "hidden": hide_by_sidecar,
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_noticed(skills, change):
    before = answer(skills)
    assert is_warm(skills)
    CHANGES[change](skills)
    assert answer(skills) == answer(skills, cache=False) != before


def test_a_file_written_within_one_tick_of_its_reading_is_read_again(skills, monkeypatch):
    monkeypatch.setattr(stamps, "_FINE_TICK", 60 * 10**9)
    answer(skills)
    assert not is_warm(skills)


def test_only_a_changed_file_is_parsed_again(skills, monkeypatch):
    answer(skills)
    write_skill(skills, "beta", "polish cars")
    parsed, read = [], saving.read
    monkeypatch.setattr(saving, "read", lambda one: parsed.append(one.file.path) or read(one))
    answer(skills)
    assert [Path(path).parent.name for path in parsed] == ["beta"]


@pytest.mark.parametrize("strategy", ["tiered", "weighted", "scoped", "rules", "tree"])
def test_a_warm_query_writes_nothing_and_decodes_only_what_matches(skills, strategy):
    # A match that is too weak to be a row has to be decoded to tell.
    settings = {"min_confidence": 0} if strategy == "weighted" else {}
    Router.load(skills, strategy=strategy, cache=True, **settings).route("certificates")
    before = {path: path.stat().st_ino for path in saved_files()}
    warm = Router.load(skills, strategy=strategy, cache=True, **settings)
    rows = warm.route("certificates").rows
    assert rows[0].slug == "alpha"
    assert {path: path.stat().st_ino for path in saved_files()} == before
    assert len(warm._corpus.contents.by_slug._decoded) == len(rows) < 3


def test_a_new_release_starts_afresh(skills, monkeypatch):
    answer(skills)
    monkeypatch.setattr(package, "__version__", "99.0")
    assert [is_warm(skills), is_warm(skills)] == [False, True]


def test_a_process_older_than_its_code_leaves_the_cache_alone(skills, monkeypatch):
    monkeypatch.setattr(package, "_IMPORTED_AT", 0)
    assert answer(skills) == answer(skills, cache=False)
    assert not saved_files()


def flipped(chance, data):
    place = chance.randrange(len(data))
    return data[:place] + bytes([data[place] ^ 1 << chance.randrange(8)]) + data[place + 1 :]


@pytest.mark.parametrize("is_edited", [False, True])
def test_damage_never_changes_an_answer(skills, is_edited):
    answer(skills)
    whole, chance = {path: path.read_bytes() for path in saved_files()}, random.Random(1)
    if is_edited:
        write_skill(skills, "delta", "renew passwords")
    expected = answer(skills, cache=False)
    damages = [
        flipped,
        flipped,
        lambda chance, data: data[: chance.randrange(len(data))],
        lambda chance, data: chance.choice([b"", bytes(len(data)), chance.randbytes(len(data))]),
        lambda chance, data: chance.choice(list(whole.values())),
        lambda chance, data: data.replace(b"Steps for beta", b"Stops for beta"),
    ]
    catalog = next(path for path in whole if path.name == "catalog")
    for turn in range(42):
        victim = catalog if chance.random() < 0.4 else chance.choice(list(whole))
        for path, data in whole.items():
            path.write_bytes(damages[turn % len(damages)](chance, data) if path == victim else data)
        assert answer(skills) == expected


def test_an_open_router_keeps_its_entries_when_the_cache_moves_on(skills):
    expected = answer(skills)
    early = Router.load(skills, cache=True)
    shutil.rmtree(skills / "beta")
    answer(skills)
    assert early.route("rotate keys and renew passwords").to_dict() == expected[0]
    assert answer(skills) == answer(skills, cache=False)


def test_a_cache_that_cannot_be_written_is_done_without(skills, tmp_path):
    (tmp_path / "file").write_text("")
    assert answer(skills, tmp_path / "file" / "cache") == answer(skills, cache=False)
    answer(skills)
    for path in saved_files():
        path.unlink()
        path.mkdir()
    assert answer(skills) == answer(skills, cache=False)


def test_processes_at_once_agree(skills):
    command = [
        sys.executable,
        "-m",
        "router",
        "route",
        "rotate keys",
        "--json",
        "--catalog",
        skills,
    ]
    racing = [subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) for _ in range(3)]
    answers = [json.loads(process.communicate()[0]) for process in racing]
    assert answers == [run(*command[3:], "--no-cache").json] * 3
    assert not [path for path in saved_files() if path.suffix == ".partial"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes or pipes")
def test_it_is_private_and_a_pipe_is_not_kept(skills):
    reader, writer = os.pipe()
    os.write(writer, b'{"entries": [{"slug": "piped"}]}')
    os.close(writer)
    assert "piped" in Router.load(f"/dev/fd/{reader}", cache=True).catalog
    os.close(reader)
    assert not saved_files()
    answer(skills)
    everything = [Path(cache_folder()), *Path(cache_folder()).rglob("*")]
    assert {stat.S_IMODE(path.stat().st_mode) for path in everything} == {0o600, 0o700}


def test_it_is_bounded(skills, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "MOST_FOLDERS", 3)
    copies = [shutil.copytree(skills, tmp_path / f"copy{number}") for number in range(5)]
    for source in copies:
        settle()
        answer(source)
    assert len({path.parent for path in saved_files()}) == 3
    assert is_warm(copies[-2])
    monkeypatch.setattr(folder, "MOST_BYTES", 1_000)
    assert answer(skills) == answer(skills, cache=False)
    assert len({path.parent for path in saved_files()}) == 1
    assert is_warm(skills)


def test_commands_use_it_unless_told_not_to_and_python_only_if_asked(skills):
    (skills / "notes.docx").write_text("")
    (skills / "broken.md").write_bytes(b"\0")
    settle()
    command = ("route", "rotate keys", "--catalog", skills)
    plain = run(*command, "--no-cache")
    with pytest.warns(UserWarning, match="broken.md"):
        Router.load(skills).route("keys")
    assert not saved_files()
    assert [run(*command), run(*command)] == [plain, plain]
    assert "notes.docx" in plain.err
    assert saved_files()


@pytest.mark.parametrize("cache", [1, "", b"folder"])
def test_a_cache_that_is_no_folder_is_refused(skills, cache):
    with pytest.raises(RouteError, match="cache must be"):
        Router.load(skills, cache=cache)
