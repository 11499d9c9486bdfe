import json
import shlex
import subprocess
import sys

import pytest

from builder import ROOT
from tests.browser.support import (
    Visitor,
    assert_accessible,
    assert_shell_command_runs,
    follow,
    lit,
    record,
    settle,
    slugs,
)
from view.catalogs import sample_router
from view.examples import STRATEGY_BLURBS, examples_of

BEST = "provider-rate-limit-patterns"
MARKUP = '</textarea><img src=x onerror="window.ran = 1"><script>window.ran = 1</script> retry'


def expected(problem, strategy="tiered", **options):
    return [row.slug for row in sample_router(strategy).route(problem, **options).rows]


def test_an_open_row_shows_its_winning_fields_and_lights_its_path(demo):
    row = demo.locator(f"[data-slug={BEST}]")
    row.locator("summary").first.click()
    settle(demo)
    structured = row.locator(".evidence li").first
    assert "6 tokens × 18 = 108" in structured.inner_text()
    marks = ["rate", "limit", "across", "multiple", "LLM", "providers"]
    assert structured.locator("mark").all_inner_texts() == marks
    assert lit(demo) == ["normalise", "empty", "filter", "score", "evidence", "ranked"]
    row.get_by_text("All the arithmetic").click()
    demo.get_by_text("JSON record").click()
    demo.get_by_text("More options").click()
    assert_accessible(demo)


def test_an_unranked_entry_lights_its_own_path(demo):
    demo.get_by_label("Domain").select_option("agent-runtime")
    edges = " ".join(settle(demo).locator(".edge text").all_text_contents())
    assert "40 in" in edges
    assert "33 out" in edges
    demo.get_by_label("Entry").select_option("circuit-breaker")
    assert lit(settle(demo)) == ["normalise", "empty", "filter", "excluded"]
    demo.get_by_label("Entry").select_option("agent-loop-detection")
    assert lit(settle(demo))[-2:] == ["evidence", "dropped"]


def test_stopwords_are_struck_out_and_markup_stays_text(demo):
    demo.get_by_label("Problem").fill("The rate of it")
    assert settle(demo).locator(".tokens s").all_inner_texts() == ["the", "of", "it"]
    demo.get_by_label("Problem").fill(MARKUP)
    assert record(demo)["problem"] == MARKUP
    assert demo.locator("main :is(img, script)").count() == 0
    assert demo.evaluate("window.ran") is None


def test_the_last_keystroke_wins_and_no_key_is_lost(demo):
    problem = "slow SQL query on a large table"
    box = demo.get_by_label("Problem")
    box.fill("")
    box.press_sequentially(problem)
    assert slugs(settle(demo)) == expected(problem)
    assert box.input_value() == problem


def test_a_bad_option_is_named_and_leaves_no_stale_rows(demo):
    demo.get_by_label("Limit").fill("-1")
    assert "limit" in settle(demo).locator("[data-error]").inner_text()
    assert slugs(demo) == lit(demo) == []
    demo.get_by_label("Limit").fill("2")
    assert len(slugs(settle(demo))) == 2


def test_a_link_carries_the_state(demo, visitor):
    demo.get_by_label("Problem").fill("retry & 缓存击穿 #1")
    demo.get_by_label("Domain").select_option("performance")
    demo.get_by_label("Notes", exact=True).uncheck()
    demo.wait_for_url("**/*#v=1&*include_notes=false*")
    other = visitor.open("index.html#" + demo.url.partition("#")[2])
    assert record(other) == record(demo)
    assert not other.get_by_label("Notes", exact=True).is_checked()


def test_a_link_of_version_one_stays_good(demo, site):
    link = "v=1&strategy=tiered&problem=retry+storm&limit=1&set.structured_phrase=1000"
    follow(demo, f"{site}index.html#{link}")
    assert slugs(demo) == ["retry-with-jitter"]
    assert int(demo.locator("[data-slug]").get_attribute("data-score")) > 1000


@pytest.mark.parametrize("fragment", ["strategy=best", "catalog=../../etc", "set.nothing=1"])
def test_a_bad_link_gets_a_message(demo, site, fragment):
    assert follow(demo, f"{site}index.html#{fragment}").locator("[data-error]").is_visible()


def test_the_copied_python_and_shell_give_the_shown_record(demo, regular):
    regular.context.grant_permissions(["clipboard-read", "clipboard-write"])
    demo.get_by_label("Problem").fill('-it\'s a "rate limit" $HOME')
    demo.get_by_label("Limit").fill("3")
    demo.get_by_label("Notes", exact=True).uncheck()
    demo.get_by_text("More options").click()
    demo.get_by_label("structured_token").fill("7")
    demo.get_by_label("project_id").fill("p 1")
    copied = {}
    for title in ("Python", "Shell", "JSON record"):
        settle(demo).locator(".export summary", has_text=title).click()
        demo.get_by_label(f"Copy {title}").click()
        copied[title] = demo.evaluate("navigator.clipboard.readText()")

    shown, namespace = json.loads(copied["JSON record"]), {}
    exec(copied["Python"], namespace)
    assert namespace["result"].to_dict() == shown
    command = [sys.executable, "-m", "router", *shlex.split(copied["Shell"])[1:], "--json"]
    assert json.loads(subprocess.check_output(command, cwd=ROOT)) == shown
    assert shown["row_count"] == 3


def test_the_shell_panel_offers_the_catalog_that_it_names(demo, site, tmp_path):
    follow(demo, f"{site}index.html#strategy=tiered&catalog=runbooks&problem=disk+full")
    assert_shell_command_runs(demo, tmp_path)


def test_it_works_by_keyboard_alone(demo):
    demo.get_by_label("Problem").focus()
    for key in ("Tab", "Tab", "Enter"):
        demo.keyboard.press(key)
    second = examples_of("tiered")[1]
    assert settle(demo).get_by_label("Problem").input_value() == second.state["problem"]
    assert demo.locator(":focus").inner_text() == second.label
    for _ in range(30):
        if not demo.locator(".row summary:focus").count():
            demo.keyboard.press("Tab")
    demo.keyboard.press("Enter")
    assert settle(demo).locator(".row [open] .evidence").is_visible()
    assert demo.locator(".row summary:focus").count() == 1


@pytest.mark.parametrize("strategy", STRATEGY_BLURBS)
def test_each_example_is_answered_as_it_was_at_build_time(demo, strategy, browser, site):
    without_scripts = Visitor(browser, site, java_script_enabled=False)
    demo.get_by_role("radio", name=strategy).check()
    assert examples_of(strategy)
    for example in examples_of(strategy):
        settle(demo).get_by_role("link", name=example.label, exact=True).click()
        built = without_scripts.page
        built.goto(site + example.url)
        assert (slugs(built), lit(built)) == (slugs(settle(demo)), lit(demo))
        assert lit(built)
    without_scripts.leave()
    assert_accessible(demo)


def test_the_demo_is_light_and_fetches_the_word_table_only_when_it_is_used(visitor):
    page = visitor.open("index.html")
    sizes = visitor.downloads()
    assert 4e6 < sum(sizes.values()) <= 5.5e6
    assert sum(size for name, size in sizes.items() if not name.startswith("pyodide/")) <= 150e3
    assert not [url for url in visitor.requests if url.endswith(".bin") or "strategies" in url]
    for strategy in ("scoped", "rules", "tree", "tiered"):
        settle(page).get_by_role("radio", name=strategy).check()
    settle(page)
    assert not [url for url in visitor.requests if url.endswith(".bin")]
    page.get_by_label("Problem").fill("my database is sluggish")
    page.get_by_role("radio", name="weighted").check()
    assert slugs(settle(page)) == expected("my database is sluggish", "weighted")
    fetched = [url.rpartition("-")[2] for url in visitor.requests if url.endswith(".bin")]
    assert sorted(fetched) == ["background.bin", "vectors.bin", "words.bin"]
