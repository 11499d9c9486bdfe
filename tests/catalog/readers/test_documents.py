import codecs
from dataclasses import replace
from datetime import datetime, timezone

import pytest

from router import Router
from router.basics.errors import CatalogError
from router.catalog.readers.prose import outline, use_when_clauses
from tests.catalog.readers.loaded import codes, load, only_entry
from tests.support import slugs

SKILL = """---
name: café-menus
description: Lay out a menu. Use when printing prices. Do not use for invoices.
when_to_use: a season changes
paths: "menus/*.{md,txt}, README.md"
license: MIT
metadata:
  tags: food, print
  scope: implementation
---
# Menus

## Typography

```sh
# not a heading
```
"""


def card(front, body="Text."):
    return f"---\n{front}\n---\n{body}"


def test_a_skill_fills_the_tiers_from_what_its_author_wrote():
    entry = only_entry("design/menus/SKILL.md", SKILL)
    assert (entry.slug, entry.kind, entry.path) == ("café-menus", "skill", "design/menus/SKILL.md")
    assert entry.description.endswith("Do not use for invoices.")
    assert entry.routing.problem_spaces == ("a season changes", "printing prices")
    assert entry.routing.clusters == ("design",)
    assert entry.tags == ("food", "print")
    assert entry.globs == ("menus/*.{md,txt}", "README.md")
    assert [pointer.summary for pointer in entry.open_first] == ["Menus", "Typography"]
    assert entry.body.startswith("# Menus")
    assert entry.payload["license"] == "MIT"
    assert not entry.scope


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + SKILL.encode(),
        SKILL.encode("utf-16"),
        codecs.BOM_UTF16_BE + SKILL.encode("utf-16-be"),
        SKILL.encode("cp1252"),
        SKILL.replace("\n", "\r\n"),
        SKILL.replace("\n", "\r"),
        SKILL.replace("name:", "Name:").replace("when_to_use", "When-To-Use"),
        SKILL.replace("description: ", "DESCRIPTION:\xa0"),
        SKILL.replace("café-menus", "“café-menus”"),
    ],
)
def test_a_skill_saved_another_way_is_the_same_skill(saved):
    assert only_entry("a/SKILL.md", saved) == only_entry("a/SKILL.md", SKILL)


def test_blank_lines_above_a_skill_only_move_its_body():
    clean = only_entry("a/SKILL.md", SKILL)
    assert only_entry("a/SKILL.md", "\n\n" + SKILL) == replace(clean, body_line=clean.body_line + 2)


def test_a_skill_without_front_matter_takes_its_folders_name_and_is_reported():
    catalog = load({"tidy/SKILL.md": "Tidy a folder."})
    assert catalog.get("tidy").description == "Tidy a folder."
    assert codes(catalog.notices) == ["missing-description"]


def test_a_skill_that_models_must_not_invoke_is_disabled_unless_enabled():
    front = "name: deploy\ndescription: Ship it\ndisable-model-invocation: true"
    assert not only_entry("d/SKILL.md", card(front)).enabled
    assert only_entry("d/SKILL.md", card(front + "\nenabled: true")).enabled


@pytest.mark.parametrize(
    ("path", "front", "slug", "kind", "globs", "pinned"),
    [
        (
            "ts.mdc",
            "globs: **/*.ts,*.{a,b}\nalwaysApply: false",
            "ts",
            "rule",
            "**/*.ts *.{a,b}",
            0,
        ),
        ("ts.mdc", "description:\nglobs:\nalwaysApply: True", "ts", "rule", "", 1),
        ("ts.mdc", 'globs: "src\\\\*.ts", "*.js"', "ts", "rule", "src/*.ts *.js", 0),
        (
            "py.instructions.md",
            "name: Snake\napplyTo: '*.py, b/*'",
            "py",
            "rule",
            "**/*.py **/b/*",
            0,
        ),
        ("py.instructions.md", "description: Style", "py", "rule", "", 0),
        (".claude/rules/api/a.md", "paths:\n  - '*.md'", "a", "rule", "*.md", 0),
        (".claude/rules/a.md", "", "a", "rule", "", 1),
        (".github/copilot-instructions.md", "", "copilot-instructions", "rule", "", 1),
        (".cursorrules", "", "cursorrules", "rule", "", 1),
        ("rules/a.md", "", "a", "rule", "", 0),
        (".claude/agents/a.md", "name: reviewer", "reviewer", "agent", "", 0),
        (".claude/commands/ship.md", "", "ship", "command", "", 0),
        ("fix.prompt.md", "", "fix", "command", "", 0),
        ("runbooks/db/v1.2.md", "", "v1.2", "runbook", "", 0),
        ("a.md", "type: preference", "a", "preference", "", 0),
        ("a.md", "name: 007", "007", "document", "", 0),
    ],
)
def test_each_format_is_known_by_its_name(path, front, slug, kind, globs, pinned):
    entry = only_entry(path, card(front))
    assert (entry.slug, entry.kind, entry.pinned) == (slug, kind, pinned)
    assert entry.globs == tuple(globs.split())


def test_without_front_matter_the_first_heading_and_paragraph_serve():
    text = (
        "<!-- x\ny -->\nDisk full\n===\n[![ci](a.svg)](b)\n\nThe **disk** is\n[full](c).\n\nMore."
    )
    entry = only_entry("disk.md", text)
    assert (entry.name, entry.description) == ("Disk full", "The disk is full.")
    assert only_entry("disk.md", "## Symptoms\nSlow.\n## Mend\nWait.").name == "disk"


def test_catalog_fields_in_front_matter_are_honoured():
    entry = only_entry(
        "a.md",
        card(
            "Last Seen: 31 March 2025\npriority: '2'\ncodes: [01555, 42P01]\nsupersedes: old\n"
            "routing:\n  Domains: data\nlinks:\n- {To: b, type: causes}\nentities: {host: [db1]}"
        ),
    )
    assert entry.last_seen == datetime(2025, 3, 31, tzinfo=timezone.utc)
    assert (entry.priority, entry.codes, entry.supersedes) == (2, ("01555", "42P01"), ("old",))
    assert (entry.routing.domains, entry.links) == (("data",), (("b", "causes"),))
    assert entry.entities == {"host": ("db1",)}


@pytest.mark.parametrize(
    "front",
    [
        "asset_id: 007",
        "Asset ID: '007'",
        "scope:\n  assetId: 007",
        "scope: {asset_id: “007”}",
        "scope: asset_id=007",
        "scope.asset_id: 007",
        "metadata:\n  asset_id: 007",
        "scope: global\nasset_id: 007",
        "description: Vacuum a table\n  asset_id: 007",
        "name: a\n Asset_ID: 007",
    ],
)
def test_a_scope_binds_however_it_is_written(front):
    router = Router(load({"a.md": card(front, "Vacuum the table.")}))
    assert slugs(router.route("vacuum table", scope={"asset_id": "007"})) == ["a"]
    assert slugs(router.route("vacuum table")) == []


@pytest.mark.parametrize(
    "front",
    [
        "scope: our team",
        "asset_id: [a, b]",
        "asset_id: a\nscope: {asset_id: b}",
        "scope:\n  <<: *shared",
        "scope:\n  db_type: pg\n  asset_id db-7",
        "name: a\nasset_id = db-7",
        "scope: {asset_id: a}\nscope: {db_type: pg}",
        "enabled: sometimes",
    ],
)
def test_a_boundary_that_cannot_be_read_keeps_the_entry_out(front):
    catalog = load({"a.md": card(front), "b.md": "Fine."})
    assert [entry.slug for entry in catalog] == ["b"]
    last = catalog.notices[-1]
    assert (last.level, last.path, last.skipped) == ("error", "a.md", True)


@pytest.mark.parametrize(
    ("front", "cause"),
    [
        ("priority: urgent", "'priority' must be a whole number"),
        ("updated: 01/02/2024", "ambiguous"),
        ("globs: src/{a", "never closed"),
        ("descripton: Oops", "'descripton' is kept but never read"),
    ],
)
def test_another_bad_field_is_reported_and_the_entry_stays(front, cause):
    catalog = load({"a.md": card(front)})
    (notice,) = catalog.notices
    assert cause in notice.message
    assert (notice.level, len(catalog)) == ("warning", 1)


def test_one_key_with_two_values_is_refused():
    with pytest.raises(CatalogError, match="gives 'name' twice"):
        load({"a.md": card("name: a\nName: b")})


def test_high_severity_makes_a_safeguard_of_a_rule_but_not_of_a_runbook():
    severe = card("severity: high")
    result = Router(load({"rule.mdc": severe, "outage.md": severe})).route("anything")
    assert [item.slug for item in result.always] == ["rule"]


@pytest.mark.parametrize(
    ("description", "clauses"),
    [
        ("Use this skill when the user asks to sign a PDF.", ["sign a PDF"]),
        ("Fast. Use for logs, e.g. nginx, but not for metrics.", ["logs, e.g. nginx"]),
        ("USE WHEN:\n- a disk fills\n- inodes run out", ["a disk fills", "inodes run out"]),
        ("Do not use when offline. Don't use this for email. Not for use when idle.", []),
        ("Shows what to use for a job.", []),
        ("Do not use when:\n- offline\nUse when:\n- a disk fills", ["a disk fills"]),
        ("DO NOT\nUSE WHEN offline", []),
    ],
)
def test_triggers_come_from_use_when_and_never_from_its_opposite(description, clauses):
    assert use_when_clauses(description) == clauses


def test_a_trigger_section_ends_where_its_list_does():
    body = "## When to use\nUse it for:\n- a\n- b\n\nDo not use for:\n- c\n## When not to use\n- d"
    assert outline(body).triggers == ["a", "b"]


@pytest.mark.parametrize(
    ("body", "triggers"),
    [
        ('## Triggers\n| Phrase | Action |\n|---|---|\n| `a b` | c |\n| "d" | e |', ["a b", "d"]),
        ("## When to use\nSee:\nStep | Symptom\n:-- | --\nc | a, but not b", ["a"]),
        ("## When to use\n| Don't use for | Good for |\n|-|-|\n| c | a |", ["a"]),
        ("## Modes\n| Mode | Trigger phrases |\n|-|-|\n| c | a |", ["a"]),
        ('**Triggers**\n\n| Phrase |\n|-|\n| "a", "b"<br>c |', ["a", "b", "c"]),
        ("## 2. Triggers\nOne.\n### English\n| Phrase |\n|-|\n| a |", ["One", "a"]),
        ("## When to use\n| Case | Use it? |\n|-|-|\n| a | Yes |\n| c | No |", ["a"]),
        ("## When not to use\n| Trigger | Why |\n|-|-|\n| c | d |", []),
        ("## When to use\nDo not use for:\n\n| Case |\n|-|\n| c |", []),
        ("| Field | Value |\n|-|-|\n| Owner | c |\n| Triggers | a |", ["a"]),
        ("## Triggers\n| Phrase |\n|-|\n" + "| a |\n" * 30, ["a"] * 30),
        ("## Flags\n| Flag | Meaning |\n|-|-|\n| c | d |", []),
    ],
)
def test_triggers_in_a_table_count(body, triggers):
    assert outline(body).triggers == triggers


@pytest.mark.parametrize(
    "text",
    [
        "Use when signing.\nDo not use when the user wants\nto merge sheets.",
        "Do not\nuse for email; merge sheets.\nUse when signing.",
        "Use when signing.\n\nDo not use for:\n- email\n- merge sheets",
        "- not for\n  merge sheets\n- signing",
    ],
)
def test_a_disclaimer_survives_a_line_break(text):
    front = "when_to_use: |\n" + "".join(f"  {line}\n" for line in text.split("\n"))
    router = Router(load({"a/SKILL.md": card(front)}))
    assert (slugs(router.route("signing")), slugs(router.route("merge sheets"))) == (["a"], [])


@pytest.mark.parametrize(
    "clause", ["Do not\n  use to merge\n  sheets.", "Not for:\n\n  - email.\n  - merge sheets."]
)
def test_a_descriptions_disclaimer_survives_a_line_break(clause):
    router = Router(load({"a/SKILL.md": card(f"description: |\n  Use when signing. {clause}")}))
    assert (slugs(router.route("signing")), slugs(router.route("merge sheets"))) == (["a"], [])


def test_a_description_below_its_key_may_hold_a_colon():
    entry = only_entry("a.md", card("description:\n  Ship it. Use when: going\n  live."))
    assert entry.description == "Ship it. Use when: going live."
