"""An entry's body, cut at its Markdown headings."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from router.catalog.entry import Entry
from router.text.display import one_line
from router.text.patterns import lazy_pattern

# Code blocks and comments are matched only so that the search steps over them.
_MARKS = lazy_pattern(
    r"(?m)\n(?:[ \t]*(?:[-*+] +|\d+[.)] +)?(?P<fence>`{3,}(?![^`\n]*`)|~{3,}).*"
    r"(?s:.*?)(?:\n[ \t]*(?P=fence)[`~]*[ \t\r]*$|\Z)"
    r"|[ \t]*<!--(?s:.*?)(?:-->|\Z)"
    r"| {0,3}(?P<hashes>#{1,6})[ \t](?P<title>.*)"
    r"|(?<=\n\n)(?![-*+] |\d+[.)] )(?P<underlined>[^\s|>].*)\n(?P<rule>==+|--+)[ \t]*$)"
)
_IMAGE = lazy_pattern(r"!\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\]|(?=\]))")
_LINK = lazy_pattern(r"\[([^\[\]]*)\]\((?:[^()]*|[^\s\[\]]*)\)")
_MARKUP = lazy_pattern(r"<!--.*?(?:-->|$)|</?[A-Za-z][^<>]*>|\*\*|`|\[![A-Z]+\]|\[\]\[[^\[\]]+\]")
_HEADING_WIDTH = 300


class Section(NamedTuple):
    """A heading and what follows, up to the next heading of any level.

    `text` is the lines from `line` to `end_line`, so it starts with the heading as written.
    What stands before the first heading has the heading "" and the level 0.
    """

    heading: str
    line: int
    end_line: int
    text: str
    level: int = 0


def sections_of(entry: Entry) -> list[Section]:
    """In order. Lines count from 1 in the entry's file, or in its body if `body_line` is 0."""
    body, line = entry.body, entry.body_line or 1
    starts = [(0, 0, ""), *_headings(body), (len(body) + 1, 0, "")]
    sections = []
    for (start, level, heading), (end, _, _) in pairwise(starts):
        text = body[start:end]
        end_line = line + text.count("\n", 0, end - start - 1)
        if text.strip():
            sections.append(Section(heading, line, end_line, text.rstrip(), level))
        line += text.count("\n")
    return sections


def plain_text(markdown: str) -> str:
    """One line without images, tags, comments, emphasis or the addresses of links."""
    return one_line(_MARKUP.sub("", _LINK.sub(r"\1", _IMAGE.sub("", markdown))))


def _headings(body: str) -> Iterator[tuple[int, int, str]]:
    """Where each heading's line starts, its level and its text."""
    for found in _MARKS.finditer(f"\n\n{body}"):
        if found["hashes"]:
            level, title = len(found["hashes"]), found["title"].rstrip()
            if (bare := title.rstrip("#")).endswith(" "):
                title = bare
        elif found["rule"]:
            level, title = 1 if found["rule"][0] == "=" else 2, found["underlined"]
        else:
            continue
        yield found.start() - 1, level, one_line(plain_text(title), _HEADING_WIDTH)
