"""What Markdown says about itself: its headings, first paragraph, and when it applies."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from router.text.display import one_line

_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_HEADING = re.compile(r"(#{1,6})\s")
_ITEM = re.compile(r"(?:[-*+]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?")
_NOT_PROSE = re.compile(r"\||\{\{|\{%|import .* from ['\"]|\[[^\]]{1,100}\]:\s|[-*_= ]+$")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|\*\*|`|\[![A-Z]+\]")
_TRIGGER_HEADING = re.compile(
    r"\W*(when to (use|apply|activate|invoke)|use (this \w+ )?when|symptoms?\W*$"
    r"|(activation )?trigger(s| (phrase|keyword|word|condition)s?)?\W*$)",
    re.I,
)
# The first names a table's triggers wherever it stands; the second, under a heading as above.
_TRIGGER_COLUMN = re.compile(r"triggers?( (phrase|keyword|word)s?)?$|(the )?user (say|ask)s", re.I)
_LIKELY_COLUMN = re.compile(r"(use )?when|phrase|symptom|situation|scenario|request|keyword", re.I)
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[|:\- ]+$")

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+|\n\s*\n|(?<=。)")
_SUBJECT = r"(?:(?:this|it)(?: [a-z]{1,12})? )?(?:(?:proactively|only|also) )?"
_TRIGGER = re.compile(
    rf"\b(?:(?:used?|apply|invoke|activates?|triggers?|triggered) {_SUBJECT}(?:when(?:ever)?|if)"
    rf"|^(?:also |always )?use {_SUBJECT}(?:for|to)|^triggers?(?: on| for| include|(?=:)))\b:?"
    r"(?: (?:the |a )?users? (?:asks?|wants?|needs?|mentions?|says?)(?: to| for| about)?\b"
    r"| (?:you need|you want|asked) to\b)?",
    re.I,
)
_DISCLAIMER = re.compile(
    r"\b(?:(?:do not|don[’']t|never|not to be|not be) (?:use|apply|trigger|invoke|activate)"
    r"|not (?:intended |meant |suitable )?(?:for|when)\b|but not\b|avoid using|skip (?:when|if|for)"
    r"|unless\b|except\b)".replace(" ", r"\s+"),
    re.I,
)
_NEGATIVE = re.compile(r"\b(not|don[’']t|never|avoid|skip|instead)\b|^#?$", re.I)
_CLAUSE_END = re.compile(
    r"(?<=[.!?。])(?<!e\.g\.)(?<!i\.e\.)\s(?!\s*[-*+] )|\n[ \t]*\n(?!\s*[-*+] )|\n(?=Use )"
)
_ITEM_END = re.compile(r"(?<=[.!?。])(?<!e\.g\.)(?<!i\.e\.)\s|\n[ \t]*\n|\n(?=[-*+] |\d+[.)] )")

_ITEM_LEVEL = -1
_TABLE_LEVEL = -2
_MOST_HEADINGS = 40
_MOST_TRIGGERS = 12
_DESCRIPTION_WIDTH = 400
_PHRASE_WIDTH = 300


class Outline(NamedTuple):
    title: str
    headings: list[str]
    first_paragraph: str
    triggers: list[str]


def outline(body: str) -> Outline:
    """Triggers are what stands under a heading such as "When to use" or "Symptoms"."""
    headings: list[tuple[int, str]] = []
    triggers: list[str] = []
    first_paragraph = ""
    # How many blocks of a trigger section have been read; None outside one.
    blocks_read: int | None = None
    for level, block in _blocks(body):
        if level > 0:
            headings.append((level, one_line(_plain(block), _PHRASE_WIDTH)))
            blocks_read = 0 if _TRIGGER_HEADING.match(headings[-1][1]) else None
        elif level == _TABLE_LEVEL:
            triggers += _table_triggers(block, is_in_section=blocks_read is not None)
        elif blocks_read is not None or not first_paragraph:
            text = _plain(block)
            first_paragraph = first_paragraph or text
            # After the opening paragraph and its list come caveats and other entries' jobs.
            is_past = blocks_read and level != _ITEM_LEVEL
            if blocks_read is None or is_past or (text.endswith(":") and _DISCLAIMER.search(text)):
                blocks_read = None
            else:
                triggers += [] if text.endswith(":") else affirmed(text)
                blocks_read += 1
    levels = [level for level, _ in headings]
    has_title = bool(levels) and (levels[0] == 1 or levels[0] < min(levels[1:], default=0))
    return Outline(
        headings[0][1] if has_title else "",
        [*dict.fromkeys(text for _, text in headings if text)][:_MOST_HEADINGS],
        one_line(first_paragraph, _DESCRIPTION_WIDTH),
        triggers[:_MOST_TRIGGERS],
    )


def _table_triggers(table: str, is_in_section: bool) -> list[str]:
    header, _, *rows = (
        [_plain(cell) for cell in re.split(r"(?<!\\)\|", line.removeprefix("|"))]
        for line in table.split("\n")
    )
    usable = [place for place, name in enumerate(header) if not _NEGATIVE.search(name)]
    chosen = [place for place in usable if _TRIGGER_COLUMN.match(header[place])]
    if is_in_section:
        chosen = chosen or [p for p in usable if _LIKELY_COLUMN.search(header[p])] or usable
    cells = (row[place] for row in rows for place in chosen[:1] if place < len(row))
    return [phrase.strip("\"'“”") for cell in cells for phrase in affirmed(cell)]


def without_disclaimers(text: str) -> str:
    """A text less each clause that says what it is not for, however its lines are broken."""
    kept, place = [], 0
    while found := _DISCLAIMER.search(text, place):
        kept.append(text[place : found.start()])
        is_in_item = _ITEM.match(
            text[text.rfind("\n", 0, found.start()) + 1 : found.end()].lstrip()
        )
        end = (_ITEM_END if is_in_item else _CLAUSE_END).search(text, found.end())
        place = end.start() if end else len(text)
    return "\n".join((*kept, text[place:]))


def use_when_clauses(description: str) -> list[str]:
    """What follows each "Use when ...", up to any "do not use for ..."."""
    clauses = []
    for sentence in affirmed(description, width=None):
        if found := _TRIGGER.search(sentence):
            listed = sentence[found.end() :].split(" - ")
            clauses += [one_line(item.strip(" :,"), _PHRASE_WIDTH) for item in listed]
    return [clause for clause in clauses if clause][:_MOST_TRIGGERS]


def affirmed(text: str, width: int | None = _PHRASE_WIDTH) -> list[str]:
    """The sentences of a text, each cut where it starts to say what it is not for."""
    sentences = (one_line(sentence) for sentence in _SENTENCE_END.split(text))
    kept = (_DISCLAIMER.split(sentence, 1)[0].strip(" .,;:(-—–") for sentence in sentences)
    return [one_line(sentence, width) for sentence in kept if sentence]


def _plain(markdown: str) -> str:
    return one_line(_MARKUP.sub("", _LINK.sub(r"\1", _IMAGE.sub("", markdown))))


def _blocks(body: str) -> Iterator[tuple[int, str]]:
    """Each heading with its level, each paragraph with 0, each list item and each table."""
    paragraph: list[str] = []
    table: list[str] = []
    level = 0
    for line, below in pairwise((*_lines_outside_code(body), "", "")):
        if "|" in line and (table or _TABLE_RULE.match(below)):
            if paragraph:
                yield level, " ".join(paragraph)
            paragraph = []
            table.append(line)
            continue
        if table:
            yield _TABLE_LEVEL, "\n".join(table)
            table = []
        if paragraph and line[:2] in ("==", "--") and not line.strip(line[0]):
            yield (1 if line[0] == "=" else 2), " ".join(paragraph)
            paragraph = []
            continue
        heading, item = _HEADING.match(line), _ITEM.match(line)
        is_prose = bool(line) and not heading and not _NOT_PROSE.match(line[:_PHRASE_WIDTH])
        if paragraph and (item or not is_prose):
            yield level, " ".join(paragraph)
            paragraph = []
        if heading:
            yield len(heading[1]), line[heading.end() :].removesuffix(" " + heading[1])
        elif is_prose:
            if not paragraph:
                level = _ITEM_LEVEL if item else 0
            paragraph.append(line[item.end() :] if item else line)


def _lines_outside_code(body: str) -> Iterator[str]:
    """Trimmed lines, with code blocks and comments blanked."""
    closer = ""
    for line in body.split("\n"):
        line = line.strip().lstrip("> ")
        if not closer and line.startswith("<!--"):
            closer = "-->"
        if closer == "-->":
            _, is_closed, line = line.partition(closer)
            closer = "" if is_closed else closer
        elif closer:
            closer, line = "" if line.startswith(closer) else closer, ""
        elif fence := _FENCE.match(line[:_PHRASE_WIDTH]):
            closer, line = fence[0], ""
        yield line
