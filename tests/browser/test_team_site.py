import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from builder import BuildError
from builder.output import write_site
from builder.team import build_team_site
from tests.browser.support import (
    HOSTILE,
    Visitor,
    assert_accessible,
    assert_shell_command_runs,
    assert_stayed_text,
    hostile_entry,
    open_row,
    python_held_back,
    reload,
    served,
    settle,
    slugs,
    write_skill,
)


@pytest.fixture
def colleague(browser, tmp_path):
    kettle = {"slug": "../Kettle", "description": "Boil water.", "links": [{"to": HOSTILE}]}
    (tmp_path / "ours.json").write_text(json.dumps({"entries": [kettle, hostile_entry()]}))
    build_team_site([str(tmp_path / "ours.json")], tmp_path / "team", "weighted")
    with served(tmp_path / "team") as address:
        visitor = Visitor(browser, address)
        yield visitor
        visitor.leave()


def test_a_team_routes_and_browses_its_catalog_and_markup_stays_text(colleague, tmp_path):
    page = colleague.open("index.html")
    page.get_by_label("Problem").fill("boiling, alert")
    assert sorted(slugs(settle(page))) == sorted(["../Kettle", HOSTILE])
    assert_stayed_text(page)
    assert_shell_command_runs(page, tmp_path)
    kettle = page.locator('[data-slug="../Kettle"]')
    kettle.locator("summary").first.click()
    assert_accessible(settle(page))
    kettle.get_by_role("link", name="Read this entry").click()

    page.wait_for_url("**/entries/*")
    assert page.locator("h1").inner_text() == "../Kettle"
    page.get_by_role("link", name=HOSTILE).click()
    page.get_by_role("heading", name=HOSTILE).wait_for()
    assert page.locator("pre").inner_text() == HOSTILE
    assert_stayed_text(page)
    assert_accessible(page)

    page.get_by_role("link", name="See how it routes").click()
    page.wait_for_url("**/index.html#*")
    assert slugs(settle(page))[0] == HOSTILE
    page.get_by_role("link", name="All entries").click()
    page.wait_for_url("**/entries.html")
    assert page.locator(".entries a").count() == 2
    assert_stayed_text(page)
    assert_accessible(page)


def test_an_entrys_address_is_readable(colleague):
    page = colleague.open("entries.html")
    page.get_by_role("link", name="../Kettle").click()
    page.wait_for_url("**/entries/kettle_*.html")
    assert page.locator("h1").inner_text() == "../Kettle"


def test_back_from_an_entry_shows_no_other_problems_rows(colleague):
    page = colleague.open("index.html")
    page.get_by_label("Problem").fill("alert")
    open_row(settle(page)).get_by_role("link", name="Read this entry").click()
    page.wait_for_url("**/entries/*")
    with python_held_back(colleague):
        page.go_back()
        page.get_by_text("Loading Python").wait_for()
        assert page.get_by_label("Problem").input_value() == "alert"
        assert slugs(page) == []
    assert slugs(settle(page)) == [HOSTILE]


class Caching(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def send_head(self):
        # Two builds within a second have the same date.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_message(self, *_):
        pass


def caching_host(folder):
    return ThreadingHTTPServer(("127.0.0.1", 0), partial(Caching, directory=folder))


def test_an_entry_that_a_rebuild_removed_is_gone_on_a_host_that_caches(browser, tmp_path):
    for name in ("kettle", "samovar"):
        write_skill(tmp_path / "skills", name, "Boil water.")
    build = partial(build_team_site, out=tmp_path / "team", strategy="tiered")
    build([str(tmp_path / "skills")])
    with served(tmp_path / "team", caching_host) as address:
        visitor = Visitor(browser, address)
        page = visitor.open("index.html#problem=boil")
        assert slugs(page) == ["kettle", "samovar"]
        page.get_by_role("link", name="All entries").click()
        page.get_by_role("link", name="kettle").wait_for()
        page.go_back()
        settle(page)
        build([str(tmp_path / "skills" / "samovar")])
        assert slugs(reload(page)) == ["samovar"]
        page.get_by_role("link", name="All entries").click()
        page.wait_for_url("**/entries.html")
        assert page.locator(".entries a").all_inner_texts() == ["samovar"]

        build([str(tmp_path / "skills" / "kettle")])
        page.goto("about:blank")
        page.goto(address + "entries.html")
        page.get_by_role("link", name="kettle").wait_for()
        assert page.locator(".entries a").all_inner_texts() == ["kettle"]
        visitor.leave()


def test_the_folders_above_a_relative_source_are_not_published(browser, tmp_path, monkeypatch):
    write_skill(tmp_path / "secret-client" / "skills", "kettle", "Boil water.")
    (tmp_path / "clone").mkdir()
    monkeypatch.chdir(tmp_path / "clone")
    build_team_site(["../secret-client/skills"], tmp_path / "team", "tiered")
    with served(tmp_path / "team") as address:
        visitor = Visitor(browser, address)
        shown = visitor.open("entries/kettle.html").locator("dd").all_inner_texts()
        visitor.leave()
    assert "skills/kettle/SKILL.md" in shown
    files = (path for path in (tmp_path / "team").rglob("*") if path.is_file())
    assert [path for path in files if b"secret-client" in path.read_bytes()] == []


def test_a_site_inside_its_source_is_not_read_back_in(tmp_path):
    source = tmp_path / "ours [1]"
    for name in ("kettle", "samovar"):
        write_skill(source, name, "Boil water.")
    build_team_site([str(source)], source / "public")
    (source / "kettle" / "SKILL.md").unlink()
    build_team_site([str(source)], source / "public")
    published = json.loads((source / "public" / "catalog.json").read_bytes())
    assert [entry["slug"] for entry in published["entries"]] == ["samovar"]


def test_a_catalog_that_the_build_did_not_write_is_not_replaced(tmp_path):
    write_skill(tmp_path / "skills", "kettle", "Boil water.")
    write_site(tmp_path / "team", {"index.html": b"an earlier build"})
    (tmp_path / "team" / "catalog.json").write_text("mine")
    with pytest.raises(BuildError, match="did not make"):
        build_team_site([str(tmp_path / "skills")], tmp_path / "team")
    assert (tmp_path / "team" / "catalog.json").read_text() == "mine"
