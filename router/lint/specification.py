"""A SKILL.md against the Agent Skills specification, as `agentskills validate` checks it."""

from collections.abc import Iterator, Mapping
from typing import Any
from unicodedata import normalize

from router.basics.errors import describe
from router.diagnosis.wording import LONGEST_SKILL_DESCRIPTION
from router.lint.strict_yaml import YamlError, parse_strictly

FIELDS = ("name", "description", "license", "allowed-tools", "metadata", "compatibility")
ADVICE = {
    "spec-yaml": "Start the file with front matter between lines of ---. Quote such text, and "
    "write lists one '- item' a line.",
    "spec-name": "Name it as its folder, in lower-case letters and digits with single hyphens "
    "between them.",
    "spec-length": "Give it a length that the specification allows, or hosts may refuse the skill.",
    "spec-field": "Move them under 'metadata'. If your hosts read them, add --allow spec-field.",
}
_LONGEST = {"name": 64, "description": LONGEST_SKILL_DESCRIPTION, "compatibility": 500}


def specification_faults(text: str, folder: str) -> Iterator[tuple[str, str]]:
    """A code of `ADVICE` and a message for each. `folder` is the name of the file's folder."""
    if not text.startswith("---"):
        mark = ", but with a byte order mark" * text.startswith("\ufeff")
        yield "spec-yaml", f"the file does not start with front matter{mark}"
        return
    # Like the validator, and so like the programs that copied it, any "---" ends the block.
    block, is_closed, rest = text[3:].partition("---")
    cut = "; '---' within a line ends it" * (rest != "" and not block.endswith("\n"))
    try:
        fields = parse_strictly(block.removesuffix("\n")) if is_closed else None
    except YamlError as error:
        yield "spec-yaml", f"the front matter is not strict YAML: {error}{cut}"
        return
    if not isinstance(fields, dict):
        fault = "holds no 'key: value' lines" if is_closed else "is never closed"
        yield "spec-yaml", f"the front matter {fault}"
        return
    yield from ((code, message + cut) for code, message in _field_faults(fields, folder))


def _field_faults(fields: Mapping[str, Any], folder: str) -> Iterator[tuple[str, str]]:
    if others := [describe(key) for key in fields if key not in FIELDS]:
        yield "spec-field", f"the specification has no field {', '.join(others)}"
    for key, longest in _LONGEST.items():
        code, value = "spec-name" if key == "name" else "spec-length", fields.get(key, "")
        if not isinstance(value, str):
            yield "spec-yaml", f"the {key} must be text, not {describe(value)}"
            continue
        if key == "name":
            value = normalize("NFKC", value.strip())
            yield from ((code, fault) for fault in _name_faults(value, folder) if value)
        if len(value) > longest:
            yield code, f"the {key} has {len(value):,} characters; the limit is {longest:,}"
        elif not value.strip() and key != "compatibility":
            yield code, f"the front matter has no {key}"


def _name_faults(name: str, folder: str) -> Iterator[str]:
    if name != name.lower() or not all(map(str.isalnum, name.split("-"))):
        yield f"the name {describe(name)} is not lower-case words joined by single hyphens"
    if name != normalize("NFKC", folder):
        yield f"the name {describe(name)} is not its folder's, {describe(folder)}"
