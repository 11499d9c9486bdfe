"""Lint's findings on a SKILL.md, against those of the specification's own validator."""

import os
import random
from pathlib import Path

import pytest

from router.lint.specification import specification_faults
from tests.cli.running import run

NAMES = [
    *("pdf", "pdf-2", "'pdf'", "résumé", "123", "true", "null", "a" * 64, "a" * 65, "ｐｄｆ"),
    *("PDF", "-pdf", "pdf-", "pdf--x", "pdf_x", "pdf x", "", "''", "\n  - pdf", "pdf # mine"),
]
VALUES = [
    *("Fill forms.", "Use when: forms", "Use when:", "a:b and http://x", "C# and #1", "~", "1.50"),
    *("x" * 500, "x" * 501, "x" * 1024, "x" * 1025, "é" * 1024, '"' + r"\n" * 1023 + 'x"'),
    *(f">\n  {'x' * 1024}", f">-\n  {'x' * 512}\n  {'x' * 511}", f"{'x' * 512}\n  {'x' * 512}"),
    *('"Use when: forms"', "'It''s'", "'It's'", '"Fill" forms', '"open', '"a" # b', '"a\n  b"'),
    *(r'"C:\dir"', r'"tab\t\"q\""', '"a\nb"', "", '" "', "# none", "a\tb", "\ta", "a\x07b"),
    *("[a, b]", "[beta] Forms", "{a: b}", "&a b", "*a", "**Bold**", "!x y", "@me", "`x` y", "%x"),
    *("- a", "-a", "? a", "?a", "> a", "|", "|\n  a: b\n\n  c", "|2\n   a", "|\n    a\n  b", ",a"),
    *("a\n  b", "a\n  b: c", "a\nb", "a\n\n  b", "a # c\n  b", "a\n  - b", "a --- b", '"a --- b"'),
    *("\n  a: b", "\n    a: b", "\n  a: b\n c: d", "\n  a: b\n  a: c", "\n\ta: b", "\n  a b"),
    *("\n  - a\n  - b", "\n- a\n- b: c\n  d: e", "\n  - a\n  b", "\n  a:\n    - [b]", "\n  'a'"),
]
KEYS = ["license", "metadata", "compatibility", "allowed-tools", "description", "model", "'name'"]
FRAMES = [
    *(
        "\ufeff---\n{}\n---\n",
        "\n---\n{}\n---\n",
        "---\n{}\n",
        "{}\n",
        "---\n---\n",
        "---\n{}\n---",
    ),
    *("--- \n# note\n\n{}\n\n---\n", "---\n- {}\n---\n", "---\n {}\n---\n", "+++\n{}\n+++\n"),
]
KINDS = {
    "spec-field": ("Unexpected fields",),
    "spec-name": ("Skill name", "Directory name", "Field 'name'", "frontmatter: name"),
    "spec-length": ("Description", "Compatibility", "'description'", "frontmatter: description"),
}


def generated():
    plain = "---\n{}\n---\n# Title\n"
    for name in NAMES:
        for folder in {"pdf", name.strip("'\n ") or "pdf"}:
            yield folder, plain.format(f"name: {name}\ndescription: Forms.")
    for value in VALUES:
        yield "pdf", plain.format(f"name: pdf\ndescription: {value}")
    for frame in FRAMES:
        yield "pdf", frame.format("name: pdf\ndescription: Forms.")
    chance = random.Random(0)
    for _ in range(int(os.environ.get("ROUTER_SKILLS_GENERATED", 250))):
        lines = [f"{chance.choice(KEYS)}: {chance.choice(VALUES)}" for _ in range(2)]
        lines += ["name: pdf", "description: Forms."][: chance.choice([1, 2, 2])]
        text = plain.format("\n".join(chance.sample(lines, len(lines))))
        yield "pdf", text.replace("\n", chance.choice(["\n", "\r\n"]))


def assert_agrees(folder):
    """On whether it is valid and, where both can read its fields as text, on each kind of fault."""
    validate = pytest.importorskip("skills_ref").validate
    text = (folder / "SKILL.md").read_text("utf-8")
    ours = {code for code, _ in specification_faults(text, folder.name)}
    try:
        errors = validate(folder)
    except AttributeError:
        # It stops with this on a control character.
        errors = ["Invalid YAML"]
    theirs = {
        next((k for k, marks in KINDS.items() if any(m in e[:60] for m in marks)), "spec-yaml")
        for e in errors
    }
    if "must be text" in str(list(specification_faults(text, folder.name))):
        assert errors, text
    else:
        assert ours == theirs, (text, errors)
    return not errors


def test_generated_skills(tmp_path):
    verdicts = []
    for name, text in generated():
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "SKILL.md").write_bytes(text.encode())
        verdicts.append(assert_agrees(tmp_path / name))
    assert min(verdicts.count(True), verdicts.count(False)) > 50


@pytest.mark.skipif("ROUTER_DATA" not in os.environ, reason="needs outside data")
def test_real_skills():
    files = sorted(Path(os.environ["ROUTER_DATA"]).glob("collections/skills/*/SKILL.md"))
    assert {assert_agrees(file.parent) for file in files} == {True, False}


@pytest.fixture
def lint_skill(tmp_path):
    def linted(front_matter, body="", *flags):
        (tmp_path / "pdf").mkdir(exist_ok=True)
        (tmp_path / "pdf/SKILL.md").write_text(f"---\n{front_matter}\n---\n{body}")
        return run("lint", tmp_path, "--strict", *flags)

    return linted


SOUND = "name: pdf\ndescription: Fill in forms."


@pytest.mark.parametrize(
    ("front_matter", "message"),
    [
        ("name: PDF_x\ndescription: Fill in forms.", "'PDF_x' is not its folder's, 'pdf'"),
        (SOUND + " Sign." * 200, "the description has 1,214 characters; the limit is 1,024"),
        (f"{SOUND} Use when: signing", "line 3 has ': ' in unquoted text"),
        (f"{SOUND}\nmodel: small", "no field 'model'"),
    ],
)
def test_a_fault_fails_a_strict_run(lint_skill, front_matter, message):
    assert lint_skill(SOUND).code == 0
    ran = lint_skill(front_matter)
    assert (ran.code, message in ran.out) == (1, True)


def test_a_code_can_be_allowed(lint_skill):
    ran = lint_skill(f"{SOUND}\nmodel: small", "", "--allow", "spec-field")
    assert (ran.code, "Not listed: 1 spec-field" in ran.out) == (0, True)


@pytest.mark.parametrize(
    ("body", "dead"),
    [
        ("See [it](references/gone.md#top).", "references/gone.md"),
        ('![chart](<my gone.png> "Title")', "my gone.png"),
        ("[`gone.py`](./gone.py)", "./gone.py"),
        ("See [it].\n\n[it]: ../gone/SKILL.md", "../gone/SKILL.md"),
        ("````\n```\n````\n[it](gone(1).md)", "gone(1).md"),
        ("[a](my%20notes.md#top) [b](../pdf/) [c](<my notes.md>)", None),
        ("[a](https://example.org/x.md) [b](#top) [c](mailto:a@example.org) [d](/x.md)", None),
        ("[a]({name}.md) [b](url) `[c](gone.md)` <!-- [d](gone.md) -->", None),
        ("- Write:\n  ```md\n  [a](gone.md)\n  ```", None),
    ],
)
def test_links_to_files_that_are_not_there(lint_skill, tmp_path, body, dead):
    lint_skill(SOUND)
    (tmp_path / "pdf/my notes.md").write_text("Notes")
    findings = lint_skill(SOUND, body, "--json").json["findings"]
    messages = [finding["message"] for finding in findings if finding["code"] == "dead-link"]
    assert messages == [f"no file is at {dead!r}"] * bool(dead)
