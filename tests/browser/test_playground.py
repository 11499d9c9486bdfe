import base64
import json

import pytest

from router import Router, evaluate_fixture_dir
from router.catalog.loading import load_files
from tests.browser.support import (
    HOSTILE,
    assert_accessible,
    assert_shell_command_runs,
    assert_stayed_text,
    call_view,
    hostile_entry,
    paste,
    press,
    settle,
    slugs,
    write_skill,
)

PROBLEM = "clear water for orchids"
SKILLS = {
    "pool-care": "Test the water of a swimming pool, and keep the water clear.",
    "houseplants": "Look after indoor greenery.",
    "bread": "Bake a sourdough loaf.",
}


@pytest.fixture
def skills(tmp_path):
    for name, description in SKILLS.items():
        write_skill(tmp_path / "skills", name, description)
    (tmp_path / "skills" / "broken.json").write_text("{")
    return tmp_path / "skills"


@pytest.fixture
def page(visitor):
    return visitor.open("playground.html")


def download(page, name, folder):
    with page.expect_download() as started:
        press(page, name)
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def test_load_route_edit_reload_and_download(visitor, page, skills, tmp_path):
    methods = []
    visitor.context.on("request", lambda request: methods.append(request.method))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(skills)
    page.get_by_text("3 entries").first.wait_for()
    settle(page).get_by_text("Lint: 1 error").click()
    assert "skills/broken.json" in page.locator(".findings").inner_text()

    page.get_by_label("Problem").fill(PROBLEM)
    assert slugs(settle(page))[0] == "pool-care"
    page.get_by_label("Entry", exact=True).select_option("houseplants")
    assert settle(page).locator("[data-fate]").get_attribute("data-fate") != "selected"
    page.get_by_label("Use when").press_sequentially("clear water for orchids\nrepot a fern")
    assert slugs(settle(page))[0] == "houseplants"
    assert page.locator("[data-slug=pool-care] .move").inner_text() == "↓ down 1"
    assert_accessible(page)

    page.reload()
    assert slugs(settle(page))[0] == "houseplants"
    assert page.get_by_label("Use when").input_value() == "clear water for orchids\nrepot a fern"

    fixture = download(page, "Download fixture", tmp_path / "cases")
    assert json.loads(fixture.read_bytes())["expected_top_slug"] == "houseplants"
    assert evaluate_fixture_dir(fixture.parent)["status"] == "pass"
    catalog = download(page, "Download catalog", tmp_path)
    assert [row.slug for row in Router.load(catalog).route(PROBLEM).rows] == slugs(page)

    assert_shell_command_runs(page, tmp_path)

    assert slugs(press(page, "Undo"))[0] == "pool-care"
    assert page.get_by_label("Use when").input_value() == ""
    press(page, "Forget this catalog").reload()
    assert settle(page).locator("#catalog-name").inner_text() == "Sample files"
    assert set(methods) == {"GET"}


def test_why_not_says_all_that_the_command_does(page, skills, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.warns(UserWarning, match="broken.json"):
        router = Router.load("skills")
    page.locator("#folder").set_input_files(skills)
    page.get_by_text("3 entries").first.wait_for()
    cases = [
        ("houseplants", "keep the water clear for indoor orchids", "The file to edit is"),
        ("bread", "12345 67890", "No sensible edit"),
        ("skills/broken.json", PROBLEM, "was not loaded"),
        ("pool-care", "test the pool water", "Its points come from"),
    ]
    for slug, problem, point in cases:
        page.get_by_label("Problem").fill(problem)
        settle(page).get_by_label("Entry", exact=True).select_option(slug)
        shown = settle(page).locator("[data-slot=diagnosis]").text_content()
        found = router.why_not(slug, problem, limit=10)
        sentences = str(found._replace(gap=None, drawn_by=None if found.gap else found.drawn_by))
        assert point in sentences
        assert [line for line in sentences.splitlines()[1:] if line not in shown] == []


def test_a_proposal_is_applied_with_a_click(page):
    assert slugs(page)[0] != "flaky-test-triage"
    assert slugs(press(page, "Apply this change"))[0] == "flaky-test-triage"
    assert page.locator("[data-fate]").get_attribute("data-fate") == "selected"
    assert page.locator("#edit-count").inner_text() == ", 1 edited"

    page.get_by_label("Cluster").select_option("kubernetes")
    assert settle(page).locator("[data-fate]").get_attribute("data-fate") == "filter"
    assert "flaky-test-triage" in slugs(press(page, "Apply this change"))


def test_bad_input_is_refused_and_nothing_is_lost(page):
    page.get_by_label("Description").fill("When a test fails one run in ten.")
    before = slugs(settle(page))
    page.on("dialog", lambda dialog: dialog.accept())
    assert "line 1" in paste(page, '{"entries": [').locator("#refusal").inner_text()
    page.get_by_text("Every field").click()
    page.get_by_label("The entry as JSON").fill('{"slug": "flaky-test-triage", "priority": "x"}')
    assert "priority" in press(page, "Apply JSON").locator("#refusal").inner_text()
    assert slugs(page) == before
    assert page.locator("#edit-count").inner_text() == ", 1 edited"
    assert press(page, "Discard it").locator("#refusal").is_hidden()
    assert page.locator(".editor :focus").count() == 1
    assert press(page, "Load").locator("#refusal").is_visible()
    page.locator("#pasted").fill("")
    assert page.locator("#refusal").is_hidden()

    page.get_by_label("The entry as JSON").fill('{"slug": "flaky-test-triage", "enabled": false}')
    assert "flaky-test-triage" not in slugs(press(page, "Apply JSON"))
    assert page.locator("[data-fate]").get_attribute("data-fate") == "disabled"


def test_markup_and_script_links_stay_text(page):
    paste(
        page, json.dumps({"entries": [hostile_entry(), {"slug": "plain", "description": "alert"}]})
    )
    page.get_by_label("Problem").fill("alert script")
    for strategy in ("tiered", "weighted", "scoped", "rules", "tree", "depth"):
        page.get_by_role("radio", name=strategy).check()
        page.get_by_label("Entry", exact=True).select_option(HOSTILE)
        assert HOSTILE in slugs(settle(page))
        assert page.get_by_label("Description").input_value() == HOSTILE
        assert_stayed_text(page)


def test_dropped_files_are_loaded(page):
    dropped = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["name,description\\nkettle,Boil water"], "rows.csv"));
            return transfer;
        }"""
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    settle(page).get_by_label("Problem").fill("boil")
    assert slugs(settle(page)) == ["kettle"]


def test_work_saved_in_version_one_stays_readable(page):
    stored = {"catalog": {"entries": [{"slug": "a"}, {"slug": "b"}]}, "notices": []}
    kept = {
        "key": "k",
        "name": "old",
        "size": 2,
        "strategy": "tiered",
        "stored": json.dumps(stored),
    }
    edits = {"key": "k", "entries": [["b", {"slug": "b", "description": "kettle"}]]}
    page.evaluate(
        """(records) => new Promise((done) => {
            indexedDB.open("knowledge-router /sub-path/").onsuccess = ({ target }) => {
                const writing = target.result.transaction("playground", "readwrite");
                for (const [name, value] of Object.entries(records))
                    writing.objectStore("playground").put({ ...value, version: 1 }, name);
                writing.oncomplete = () => done();
            };
        })""",
        {"catalog": kept, "edits": edits},
    )
    page.reload()
    settle(page).get_by_label("Problem").fill("kettle")
    assert slugs(settle(page)) == ["b"]


def test_every_format_and_encoding_reads_as_in_cpython(page):
    files = {
        "wide.csv": "name;description;updated\ncafé;Déjà vu;31.12.2025\n".encode("utf-16"),
        "legacy.md": "# Prévision\n\nDéjà vu.\n".encode("cp1252"),
        "marked.mdc": "---\ndescription: x\nglobs: **/*.{ts,js}\n---\nText".encode("utf-8-sig"),
        "rows.jsonl": b'{"slug": "row", "descripton": "typo", "created": "2025-01-02T03:04:05Z"}',
        "tools.json": b'{"tools": [{"name": "ping", "inputSchema": {"type": "object"}}]}',
    }
    encoded = {path: base64.b64encode(content).decode() for path, content in files.items()}
    stored = json.loads(call_view(page, "playground.load", "key", encoded)["stored"])
    catalog = load_files(files)
    assert len(catalog) == len(files)
    assert stored["catalog"] == catalog.to_dict()
    assert stored["notices"] == [notice._asdict() for notice in catalog.notices]


def test_five_thousand_entries_are_routed_without_waiting_for_lint(page, tmp_path):
    entries = [
        {"slug": f"e{n}", "description": f"Handles case{n} of group{n % 70}"} for n in range(5000)
    ]
    (tmp_path / "large.json").write_text(json.dumps({"entries": entries, "strategy": "weighted"}))
    page.locator("#files").set_input_files(tmp_path / "large.json")
    page.get_by_text("5,000 entries").first.wait_for()
    page.get_by_label("Problem").fill("case4321")
    page.locator("[data-slug=e4321]:first-child").wait_for()
    page.get_by_label("Entry", exact=True).fill("e4320x")
    assert "e4320" in page.locator("[data-slot=diagnosis] [data-error]").inner_text()
    assert len(page.workers) == 3
