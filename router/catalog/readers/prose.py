"""What Markdown says about itself: its headings, description, and when it applies."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from router.catalog.sections import plain_text
from router.text.display import one_line

_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_HEADING = re.compile(r"(#{1,6})\s")
_ITEM = re.compile(r"(?:[-*+]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?")
_NOT_PROSE = re.compile(
    r"\||\{[{%:]|import .* from ['\"]|\[[^\]]{1,100}\]:\s|[-*_= ]+$|<[hH]\d|\.\. \w+::"
    r"|(?i:[\[@:_$ {]+toc[\]_ }]*$)"
)
_COMMENTS = {"<!--": "-->", "{/*": "*/}"}
_CONTENTS = re.compile(
    r"[\W_]*(?:(?:table of )?contents?|toc|on this page|in this (?:article|document|guide|page)"
    r"|inhalt(?:sverzeichnis)?|sommaire|table des matières|índice|目录|目次)"
    r"[\W_]*(?:generated (?:with|by) .*)?$",
    re.I,
)
_GENERATED = re.compile(
    r"[\W_]*(?:(?:note|warning|important)\W+)?(?:"
    r"this \w+ (?:is|was|has been) (?:auto(?:matically)?[- ]?)?generated"
    r"|(?:code |auto(?:matically)?[- ]?)?generated (?:file|by|with|from)\b|auto-?generated\W*$"
    r"|(?:please )?(?:do not|don[’']t) (?:edit|modify)"
    r"(?: this (?:file|page|section|document)| (?:by hand|manually|directly)| ?(?:[.!:;,—–-]|$)))",
    re.I,
)
_ADDRESS = re.compile(
    r"\[(?:[^\[\]]|\[[^\[\]]*\])*\](?:\((?:[^()]*|[^\s\[\]]*)\)|\[[^\[\]]*\])|<a [^<>]*>[^<]*</a>"
    r'|(?<!\S)[^\s/]*/[^\s/]*/[^\s"]*(?:"[^"]*")?'
)
_LABEL = re.compile(r"\W*(?:\w+(?: \w+){0,2}:\W*)?$")
_TRIGGER_HEADING = re.compile(
    r"[\W\d]*(when to (use|apply|activate|invoke|trigger)|use (this \w+ )?when|symptoms?\W*$"
    r"|(activation |skill |example )?trigger(s| (phrase|keyword|word|condition|example|table)s?)?"
    r"(\W*$| (&|and) ))",
    re.I,
)
# The first names a table's triggers wherever it stands; the second, under a heading as above.
_TRIGGER_COLUMN = re.compile(
    r"(triggers?( (phrase|keyword|word)s?)?|when to use|use when)$"
    r"|((if|when) )?((the )?user (say|ask)s|you say)",
    re.I,
)
_LIKELY_COLUMN = re.compile(
    r"when|phrase|symptom|situation|scenario|request|keyword|intent|example|prompt", re.I
)
_VERDICT_COLUMN = re.compile(r"\?$|^(use|appl(y|ies)|activates?|triggers?)\b", re.I)
_REFUSAL = re.compile(r"no(\W*$| ?[-–—,.(])|[❌✗✘🚫]", re.I)
_REFUSING = re.compile(r"\bnot to\b|\b(anti|non|negative)[- ]trigger|out of scope", re.I)
_BREAK = re.compile(r"<br ?/?>", re.I)
_BETWEEN_QUOTES = re.compile(r'["”](?: ?[,/] ?| or )["“]')
_CELL_END = re.compile(r"(?<!\\)\|")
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
# Such a line ends a "do not use" list above it, though no full stop does.
_USE_LINE = re.compile(r"\n(?=(?:Use|USE) (?i:when|for|if)\b)(?<!(?i:not|n[’']t|ver)\n)")
_ITEM_END = re.compile(r"(?<=[.!?。])(?<!e\.g\.)(?<!i\.e\.)\s|\n[ \t]*\n|\n(?=[-*+] |\d+[.)] )")

_ITEM_LEVEL = -1
_TABLE_LEVEL = -2
_LABEL_LEVEL = 7
_MOST_TRIGGERS = 12
_MOST_TABLED_TRIGGERS = 40
_DESCRIPTION_WIDTH = 400
_PHRASE_WIDTH = 300

Block = tuple[int, str]


class Outline(NamedTuple):
    title: str
    headings: list[str]
    description: str
    triggers: list[str]
    has_text: bool


def outline(body: str) -> Outline:
    blocks = list(_blocks(body))
    every = ((level, one_line(plain_text(b), _PHRASE_WIDTH)) for level, b in blocks if level > 0)
    headings = [(level, text) for level, text in every if not _CONTENTS.match(text)]
    levels = [level for level, _ in headings]
    has_title = bool(levels) and (levels[0] == 1 or levels[0] < min(levels[1:], default=0))
    title = headings[0][1] if has_title else ""
    has_prose = any(plain_text(block) for level, block in blocks if level in (0, _ITEM_LEVEL))
    return Outline(
        title,
        [*dict.fromkeys(text for _, text in headings if text)],
        one_line(next(_paragraphs(blocks), title if has_prose else ""), _DESCRIPTION_WIDTH),
        [
            *islice(_listed_triggers(blocks), _MOST_TRIGGERS),
            *islice(_tabled_triggers(blocks), _MOST_TABLED_TRIGGERS),
        ],
        has_prose or "```" in body or any(level == _TABLE_LEVEL for level, _ in blocks),
    )


def _paragraphs(blocks: list[Block]) -> Iterator[str]:
    """Those that say something: no table of contents, badge, bare link or generator's notice."""
    is_in_contents = False
    for level, block in blocks:
        text = plain_text(block)
        if not text or (is_in_contents and level == _ITEM_LEVEL):
            continue
        is_in_contents = bool(_CONTENTS.match(text[:_PHRASE_WIDTH]))
        if level in (0, _ITEM_LEVEL) and not is_in_contents and not _GENERATED.match(text):
            unlinked, links = _ADDRESS.subn("", block)
            if not (links and _LABEL.match(plain_text(unlinked)[:_PHRASE_WIDTH])):
                yield text


def _listed_triggers(blocks: list[Block]) -> Iterator[str]:
    """The paragraph and the list under a heading such as "When to use" or "Symptoms"."""
    # How many blocks of such a section have been read; None outside one.
    blocks_read: int | None = None
    for level, block in blocks:
        if level > 0:
            blocks_read = 0 if _TRIGGER_HEADING.match(plain_text(block[:_PHRASE_WIDTH])) else None
        elif blocks_read is not None and level != _TABLE_LEVEL:
            text = plain_text(block)
            # After the opening paragraph and its list come caveats and other entries' jobs.
            is_past = blocks_read and level != _ITEM_LEVEL
            if is_past or (text.endswith(":") and _DISCLAIMER.search(text)):
                blocks_read = None
            else:
                yield from [] if text.endswith(":") else affirmed(text)
                blocks_read += 1


def _tabled_triggers(blocks: list[Block]) -> Iterator[str]:
    """From the tables of such a section, and any column of triggers but under "When not to use"."""
    # The headings above, and a label such as "**Triggers**": each one's level and text.
    above: list[Block] = []
    for level, block in blocks:
        if level == _TABLE_LEVEL:
            if not any(_DISCLAIMER.search(text) or _REFUSING.search(text) for _, text in above):
                is_in_section = any(_TRIGGER_HEADING.match(text) for _, text in above)
                yield from _table_triggers(block, is_in_section)
        elif level > 0 or (level == 0 and block.endswith((":", "**"))):
            level = level or _LABEL_LEVEL
            above = [one for one in above if one[0] < level]
            above.append((level, plain_text(block[:_PHRASE_WIDTH])))


def _table_triggers(table: str, is_in_section: bool) -> Iterator[str]:
    header, _, *rows = (
        [plain_text(_BREAK.sub(". ", cell)) for cell in _CELL_END.split(line.removeprefix("|"))]
        for line in table.split("\n")
    )
    usable = [place for place, name in enumerate(header) if not _NEGATIVE.search(name)]
    chosen = [place for place in usable if _TRIGGER_COLUMN.match(header[place])]
    if is_in_section:
        chosen = chosen or [p for p in usable if _LIKELY_COLUMN.search(header[p])] or usable[:1]
    verdicts = [place for place in usable if _VERDICT_COLUMN.search(header[place])]
    for row in rows:
        cells = dict(enumerate(row))
        if any(_REFUSAL.match(cells.get(place, "")) for place in verdicts):
            continue
        found = [cells.get(place, "") for place in chosen]
        # A table of fields and values has its triggers in a row.
        found = found or (row[1:2] if _TRIGGER_COLUMN.match(row[0]) else [])
        for sentence in (sentence for cell in found for sentence in affirmed(cell)):
            yield from (phrase.strip("\"'“”") for phrase in _BETWEEN_QUOTES.split(sentence))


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
    for sentence in affirmed(_USE_LINE.sub("\n\n", description), width=None):
        if found := _TRIGGER.search(sentence):
            listed = sentence[found.end() :].split(" - ")
            clauses += [one_line(item.strip(" :,"), _PHRASE_WIDTH) for item in listed]
    return [clause for clause in clauses if clause][:_MOST_TRIGGERS]


def affirmed(text: str, width: int | None = _PHRASE_WIDTH) -> list[str]:
    """The sentences of a text, each cut where it starts to say what it is not for."""
    sentences = (one_line(sentence) for sentence in _SENTENCE_END.split(text))
    kept = (_DISCLAIMER.split(sentence, 1)[0].strip(" .,;:(-—–") for sentence in sentences)
    return [one_line(sentence, width) for sentence in kept if sentence]


def _blocks(body: str) -> Iterator[Block]:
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
        if not closer and line.startswith(tuple(_COMMENTS)):
            closer = next(_COMMENTS[mark] for mark in _COMMENTS if line.startswith(mark))
        if closer in _COMMENTS.values():
            _, is_closed, line = line.partition(closer)
            closer = "" if is_closed else closer
        elif closer:
            closer, line = "" if line.startswith(closer) else closer, ""
        elif fence := _FENCE.match(line[:_PHRASE_WIDTH]):
            closer, line = fence[0], ""
        yield line
