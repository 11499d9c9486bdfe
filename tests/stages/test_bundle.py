import os
import random
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from router import Router
from router.text.tokens import estimate_tokens
from tests.catalog.readers.loaded import always, load, page
from tests.support import ROOT, slugs

STRATEGIES = ["tiered", "weighted", "scoped", "rules", "tree", "depth"]
COUNTERS = [estimate_tokens, len, lambda text: len(text) // 4, lambda text: len(text.split())]
LINES = [
    *("Free the disk.", "磁盘已满", "word " * 40, "", "```", "````sh", "~~~", "## zeal", "# Top"),
    *("Title\n---", "===", "<!-- open", "<pre>", "> ## quoted", "- ```", "a\r## b", "Path: /etc"),
]


def generated(rng):
    def text(most):
        return "\n".join(rng.choices(LINES, k=rng.randrange(most)))

    entries = []
    for number in range(rng.randrange(1, 25)):
        entry = {"slug": f"e{number}", "description": f"disk {text(3)}", "body": text(12)}
        entry |= {"path": f"{'deep/' * rng.randrange(9)}e{number}.md", "kind": "rule"}
        entry |= rng.choice(
            [{}] * 8
            + [{"pinned": True}, {"globs": "*.py"}, {"globs": "**", "source_kind": "cursor_rule"}]
            + [{"kind": "tool", "payload": {"schema": {"description": text(9)}}}]
        )
        entries.append(entry)
    return {"entries": entries}


def headings(markdown):
    tokens = MarkdownIt("commonmark").parse(markdown)
    return [tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open"]


@pytest.mark.parametrize("seed", range(48))
def test_a_bundle_fits_any_budget_and_has_exactly_its_own_headings(seed):
    rng = random.Random(seed)
    count = COUNTERS[seed // 6 % 4]
    router = Router(generated(rng), STRATEGIES[seed % 6], count_tokens=count)
    for _ in range(25):
        budget = rng.randrange(rng.choice([30, 300, 3_000]))
        problem = rng.choice(["disk", "disk", "disk", "zebra", ""])
        asked = {"paths": rng.choice([None, "a.py"]), "limit": rng.choice([0, 3])}
        result = router.route(problem, budget=budget, **asked)
        markdown = result.to_markdown()
        entries = [item.entry for item in (*result.always, *result.rows)]
        is_over = any("included anyway" in warning for warning in result.warnings)
        assert (count(markdown) > budget) == is_over
        assert not is_over or (all(e.pinned for e in entries) and not result.summary)
        assert result.budget["used"] == count(markdown)
        found = [name for name in headings(markdown) if name != "Also relevant"]
        best = slugs(router.route(problem, **asked))[:1]
        carded = best if any("has its card" in warning for warning in result.warnings) else []
        assert sorted(found) == sorted([entry.slug for entry in entries] + carded)
        assert not result.rows or found.index(best[0]) <= found.index(result.rows[0].slug)
        for entry in entries:
            assert f"\nPath: {entry.path}\n" in markdown
            section = next((row.section for row in result.rows if row.entry is entry), None)
            is_cut = section and f"{entry.slug!r} is over the budget, so" in "".join(
                result.warnings
            )
            assert (section.text if is_cut else entry.body).strip() in markdown


def test_many_short_rules_fit_with_their_marks():
    entries = [{"slug": f"r{n}", "description": "Retry."} for n in range(500)]
    result = Router({"entries": entries}, "rules").route("retry", budget=1_000, limit=0)
    assert 900 < estimate_tokens(result.to_markdown()) <= 1_000


def test_a_best_match_that_is_too_large_leads_as_a_card():
    files = {
        "pdf/SKILL.md": page("description: Fill PDF forms.", "Step. " * 500),
        "web/SKILL.md": page("description: Style web forms.", "Use CSS."),
    }
    result = Router(load(files), "tiered").route("fill PDF forms", budget=60)
    assert result.to_markdown() == (
        "## pdf\nPath: pdf/SKILL.md\nBest match, too large to include.\nFill PDF forms.\n\n"
        "## web\nPath: web/SKILL.md\nStyle web forms.\nUse CSS.\n"
    )
    assert "The best match, 'pdf', is over the budget" in result.warnings[0]


def test_a_tool_is_charged_for_the_schema_that_is_delivered():
    schema = {"type": "object", "properties": {"town": {"description": "long " * 100}}}
    router = Router.from_tools([{"name": "forecast", "inputSchema": schema}])
    assert '"town":{"description":"long' in router.route("forecast", budget=200).to_markdown()
    assert router.route("forecast", budget=100).rows == []


def test_rules_for_every_file_spend_the_budget_last():
    files = {
        "all.instructions.md": page("applyTo: '**'", "Be brief. " * 20),
        "py.instructions.md": page("applyTo: '*.py'", "Use hints."),
        "retry.instructions.md": page("applyTo: '**'", "Retry with backoff. " * 10),
    }
    router = Router(load(files))
    whole = router.route("retry", paths="a.py")
    assert (always(whole), headings(whole.to_markdown())) == (["py", "all"], ["py", "retry", "all"])
    tight = router.route("retry", paths="a.py", budget=100)
    assert (always(tight), slugs(tight)) == (["py"], ["retry"])
    assert tight.fate_of("all").stage == "over_budget"
    assert always(router.route("", paths="a.ts")) == ["all", "retry"]


@pytest.mark.parametrize("form", ["markdown", "json"])
def test_documents_are_written_as_utf_8_whatever_the_locale(tmp_path, form):
    text = "Disk… 磁盘 │ café"
    (tmp_path / "disk.md").write_text(text, "utf-8")
    command = [sys.executable, "-m", "router", "route", "disk", "--catalog", tmp_path]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ran = subprocess.run(
        [*command, "--format", form], cwd=ROOT, env=environment, capture_output=True
    )
    assert text in ran.stdout.decode("utf-8")


def long_runbook():
    steps = "".join(f"## Step {n}\n{'Check the gauges again. ' * 20}\n\n" for n in range(9))
    fix = "## Replica lag\nRestart the stalled replica with `zorbix resume`.\n"
    return load({"db.md": page("description: Database operations.", f"{steps}{fix}\n{steps}")})


@pytest.mark.parametrize(
    "settings", [{"strategy": "weighted"}, {"strategy": "depth", "mode": "deep"}]
)
def test_a_file_that_is_too_large_gives_its_section(settings):
    result = Router(long_runbook(), **settings).route("restart the stalled replica", budget=80)
    section = result.rows[0].section
    lines = f"lines {section.line} to {section.end_line}"
    assert result.to_markdown().endswith(
        f"Path: db.md\nOnly {lines}: the whole is too large to include.\n"
        "```\n## Replica lag\nRestart the stalled replica with `zorbix resume`.\n```\n"
    )
    assert result.warnings == [f"'db' is over the budget, so the bundle has {lines}."]
    assert result.budget["used"] == estimate_tokens(result.to_markdown()) <= 80
    assert f"Section: Replica lag ({lines})" in str(result)


@pytest.mark.parametrize("count", COUNTERS)
def test_a_section_keeps_to_the_budget_and_yields_to_the_whole(count):
    router = Router(long_runbook(), "weighted", count_tokens=count)
    forms = set()
    for budget in (*range(0, 240, 3), 20_000):
        markdown = router.route("restart the stalled replica", budget=budget).to_markdown()
        assert count(markdown) <= budget
        forms.add(("zorbix resume" in markdown, "Step 8" in markdown))
    assert forms == {(False, False), (True, False), (True, True)}
