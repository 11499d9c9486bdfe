"""A Markdown file as its front matter and its body."""

import re
from collections.abc import Callable
from typing import Any

from router.basics.errors import CatalogError, describe
from router.catalog.readers.fields import field_for
from router.catalog.readers.yaml_blocks import parse_yaml, starts_with_key

_OPENER = re.compile(r"[ \t]{0,3}(-{3,}|\+\+\+)[ \t]*\n")
_CLOSERS = {
    "-": re.compile(r"^(-{3,}|\.\.\.)[ \t]*$", re.MULTILINE),
    "+": re.compile(r"^\+\+\+[ \t]*$", re.MULTILINE),
}
_FIRST_CONTENT = re.compile(r"^[ \t]*[^\s#].*", re.MULTILINE)
_WORD_KEY = re.compile(r"[a-z][\w-]*:|(?i:name|title|description):")
_COMMENTS = {"<!--": "-->", "{/*": "*/}", "/*": "*/", "{#": "#}"}
_LINE_START = 200
_NOT_PROSE = ("#", "//", "[//]:", "[comment]:", "![", "[![")
_LATE_POLICY = re.compile(
    r"^(---)[ \t]*\n(?=[\w-]+:)(?:(?:[\w-]+:|[ \t#]|- ).*\n){0,40}?"
    r"(always[-_]?apply|pinned|enabled|disable[\w-]*|\w+_id|severity|supersedes"
    r"|trigger|inclusion|paths|globs|applyto):",
    re.MULTILINE | re.IGNORECASE,
)


def split_front_matter(text: str, warn: Callable[[str, str], None]) -> tuple[dict[str, Any], str]:
    """The front matter, and the text with its lines left blank, so that the others keep theirs.

    It may stand below blank lines, titles and comments of any length.
    """
    opener = _find_opener(text) or _find_late_opener(text, warn)
    if not opener:
        return {}, text
    preamble, rest = text[: opener.start()].strip(), text[opener.end() :]
    first = _FIRST_CONTENT.search(rest)
    first_line = first[0] if first else ""
    is_field = field_for(re.split("[:=]", first_line[:100])[0]) and re.search("[:=]", first_line)
    # A line under a title may only underline it, and "Summary: ..." below that is prose.
    is_certain = is_field and _is_all_keys(rest)
    if preamble and not (_WORD_KEY.match(rest) or is_certain):
        return {}, text
    is_toml = opener[1] == "+++"
    closer = _CLOSERS[opener[1][0]].search(rest)
    if not closer:
        if is_toml or starts_with_key(first_line):
            raise CatalogError(f"the front matter is never closed; end it with a line {opener[1]}")
        return {}, text
    block = rest[: closer.start()].removesuffix("\n")
    if is_toml:
        block = _toml_as_yaml(block)
    elif _FIRST_CONTENT.search(block) and not any(map(starts_with_key, block.split("\n"))):
        # Prose between two horizontal rules.
        return {}, text
    end = opener.end() + closer.end()
    blanked = "\n" * text.count("\n", opener.start(), end)
    return parse_yaml(block, warn), text[: opener.start()] + blanked + text[end:]


def _find_opener(text: str) -> re.Match[str] | None:
    place, other_lines = 0, 0
    while place < len(text) and other_lines < 2:
        if opener := _OPENER.match(text, place):
            return opener
        end = text.find("\n", place) + 1 or len(text)
        line = text[place : min(end, place + _LINE_START)].strip()
        closer = next((_COMMENTS[mark] for mark in _COMMENTS if line.startswith(mark)), "")
        if closer:
            closed = text.find(closer, place)
            end = len(text) if closed < 0 else closed + len(closer)
        elif line.startswith(("```", "~~~")):
            return None
        elif line and not line.startswith(_NOT_PROSE):
            other_lines += 1
        place = end
    return None


def _find_late_opener(text: str, warn: Callable[[str, str], None]) -> re.Match[str] | None:
    """A policy below a plain notice holds. Below a section's heading it may be an example."""
    late = _LATE_POLICY.search(re.split("```|~~~", text, maxsplit=1)[0])
    if not late:
        return None
    is_meant = "\n## " not in f"\n{text[: late.start()]}" and _is_all_keys(text[late.end(1) :])
    outcome = "where its host may not see it" if is_meant else "so it is no front matter"
    message = f"{describe(late[2])} stands below other text, {outcome}"
    warn(message, "Move its block to the top of the file.")
    return _OPENER.match(text, late.start()) if is_meant else None


def _is_all_keys(rest: str) -> bool:
    """Whether a block is closed, and holds nothing that YAML could not."""
    closer = _CLOSERS["-"].search(rest) or _CLOSERS["+"].search(rest)
    lines = rest[: closer.start()].split("\n") if closer else ["?"]
    return all(line[:1] in " \t-#" or starts_with_key(line) or " = " in line for line in lines)


def _toml_as_yaml(block: str) -> str:
    """Hugo's `key = value` lines and `[table]` headings, whose values are YAML's too."""
    lines, indent = [], ""
    for line in map(str.strip, block.split("\n")):
        if table := re.fullmatch(r"\[([\w-]+)\]", line):
            lines.append(f"{table[1]}:")
            indent = " "
        elif pair := re.match(r"([\w.-]+) *= *", line):
            lines.append(f"{indent}{pair[1]}: {line[pair.end() :]}")
        else:
            lines.append(f"  {line}")
    return "\n".join(lines)
