"""What the build refuses, and what it leaves alone."""

import json

import pytest

from builder import ROOT, BuildError, chromium, pyodide
from builder.environment import dependency_groups
from builder.links import broken_links
from builder.output import write_site
from builder.packs import bundled_files
from builder.project import web_address
from builder.stdlib import imported_modules
from builder.team import build_team_site
from view.team import entry_page


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BuildError, match="did not make"):
        write_site(tmp_path, {"index.html": b"new"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_rebuild_removes_only_its_own_stale_files(tmp_path):
    write_site(tmp_path, {"index.html": b"old", "entries/gone.html": b"old"})
    (tmp_path / "CNAME").write_text("mine")
    write_site(tmp_path, {"index.html": b"new"})
    assert {p.name: p.read_text() for p in tmp_path.glob("[!.]*")} == {
        "index.html": "new",
        "CNAME": "mine",
    }


def test_broken_links_and_anchors_are_found():
    links = ("../a.html#there", "../a.html#v=1", "https://example.org", "b.css", "../a.html#gone")
    page = "".join(f'<a href="{link}">' for link in links).encode()
    found = list(broken_links({"a.html": b'<h2 id="there">', "in/b.html": page}))
    assert [line.split()[3] for line in found] == ["b.css,", "../a.html#gone,"]
    assert "id twin twice" in next(broken_links({"a.html": b'<h1 id="twin"><div id="twin">'}))


def test_dependency_groups_are_read_without_a_toml_library():
    groups = 'x = ["a==1", "b==2"]\ny = [\n  # "c"\n  "d==4",\n]'
    text = f'[project]\na = ["no"]\n[dependency-groups]\n{groups}\n[tool]\nz = ["no"]'
    assert dependency_groups(text) == {"x": ["a==1", "b==2"], "y": ["d==4"]}
    assert "site" in dependency_groups((ROOT / "pyproject.toml").read_text("utf-8"))


def test_pyodide_is_taken_from_a_named_folder_only_if_its_hashes_match(tmp_path, monkeypatch):
    monkeypatch.setenv(pyodide.SETTING, str(pyodide.stock_pyodide()))
    copy = pyodide.stock_pyodide(tmp_path / "first")
    (copy / "pyodide.mjs").write_text("altered")
    monkeypatch.setenv(pyodide.SETTING, str(copy))
    with pytest.raises(BuildError, match=r"pyodide\.mjs does not match"):
        pyodide.stock_pyodide(tmp_path / "second")
    assert not (tmp_path / "second").exists()


def test_without_chromium_the_error_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(chromium.SETTING, raising=False)
    monkeypatch.setattr(chromium, "_attempt", lambda *command: None)
    with pytest.raises(BuildError, match="playwright install chromium"):
        chromium.find_chromium(str(tmp_path / "none"))
    monkeypatch.setenv(chromium.SETTING, "no-such-browser")
    with pytest.raises(BuildError, match="no-such-browser"):
        chromium.find_chromium("")


def test_late_imports_are_kept(tmp_path):
    (tmp_path / "a.py").write_text("import router\ndef f():\n    from urllib.parse import quote\n")
    assert imported_modules([tmp_path / "a.py"]) == ["urllib.parse"]


@pytest.mark.parametrize("pattern", ["agent/hook.py", "cli/*.py", "lexicon/generator/*.py"])
def test_what_a_browser_cannot_use_is_not_bundled(pattern):
    files = set((ROOT / "router").glob(pattern))
    assert files
    assert files.isdisjoint(bundled_files())


@pytest.mark.parametrize(
    ("remote", "link"),
    [
        ("git@example.org:team/router.git\n", "https://example.org/team/router"),
        ("ssh://git@example.org:22/team/router", "https://example.org/team/router"),
        ("https://name:token@example.org/team/router.git", "https://example.org/team/router"),
        ("/home/someone/router", None),
        ("", None),
    ],
)
def test_a_remote_becomes_a_link_without_its_secrets(remote, link):
    assert web_address(remote) == link


def test_every_slug_gets_a_safe_page_of_its_own():
    names = ["a", "A", "../a", "a/b", "a_2f_b", "con", ".", "缓存", "x" * 300, "x" * 301]
    urls = [entry_page(slug) for slug in names]
    assert len({url.lower() for url in urls}) == len(names)
    assert all(url.count("/") == url.count(".") == 1 and len(url) < 130 for url in urls)
    assert "entries/con.html" not in urls


def published(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_scoped_entries_are_warned_of_and_can_be_left_out(tmp_path, capsys):
    private = {"slug": "payroll-vault", "scope": {"user_id": "u1"}}
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "cards.json").write_text(json.dumps({"entries": [private]}))
    (tmp_path / "source" / "kettle.md").write_text("# Kettle\n\nBoil water.\n")
    sources, out = [str(tmp_path / "source")], tmp_path / "out"

    build_team_site(sources, out)
    assert "payroll-vault" in capsys.readouterr().err
    assert (out / "entries" / "payroll-vault.html").exists()
    assert str(tmp_path).encode() not in published(out)

    build_team_site(sources, out, unscoped_only=True)
    assert capsys.readouterr().err == ""
    assert b"payroll-vault" not in published(out)


def test_a_missing_catalog_is_a_clear_error(tmp_path):
    with pytest.raises(BuildError, match="no such file"):
        build_team_site([str(tmp_path / "none")], tmp_path / "out")
    assert not (tmp_path / "out").exists()
