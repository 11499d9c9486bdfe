"""Entries as cards: enough for an agent to choose one and open it, at a few lines each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import category

from router.catalog.entry import Entry
from router.model.explanation import Explanation
from router.model.row import Row
from router.stages.run import Included
from router.text.display import one_line, printable
from router.text.patterns import lazy_pattern

_DESCRIPTION_WIDTH = 200
_MOST_WORDS = 6
_MOST_NEAR_WORDS = 3
_WORD_WIDTH = 40
_HEADING_WIDTH = 80
# The ways of scoring that show that an entry has the word.
_SHARED = ("exact", "typo", "prefix", "compound", "synonym", "quoted", "named")
# Beside the format characters: fillers, variation selectors and the whole block of tags.
_INVISIBLE = lazy_pattern(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0000-\U000e0fff]"
)
_TAG_START = lazy_pattern(r"[<＜﹤](?=\s*[/／]|[^\W\d]|[!?|])")


class Card(NamedTuple):
    """`matched` has the words that earned a row; `included` says why an entry needed none."""

    slug: str
    name: str
    kind: str
    description: str
    path: str
    matched: tuple[str, ...] = ()
    included: str = ""
    is_by_meaning: bool = False
    # The heading and line of the part that matched best.
    section: str = ""
    must_be_read: bool = False

    def __str__(self) -> str:
        title = f"{self.name} ({self.kind})" if self.kind else self.name
        lines = ["- " + one_line(f"{title}: {self.description}" if self.description else title)]
        matched = ", ".join(self.matched) + " (in meaning)" * self.is_by_meaning
        facts = {
            "path": self.path,
            "section": self.section,
            "matched": matched,
            "included": self.included,
            "use": "read it; it cannot be invoked" * self.must_be_read,
        }
        # A path keeps its spaces, but no text may start a line and pass for another card.
        lines += [f"  {key}: {' '.join(text.splitlines())}" for key, text in facts.items() if text]
        return as_text("\n".join(lines))


def as_text(text: str) -> str:
    """The text with nothing in it that a model could take for markup, or a person could not see."""
    if not text.isascii():
        text = _INVISIBLE.sub("", "".join(c for c in text if category(c) not in ("Cf", "Co")))
    return printable(_TAG_START.sub("&lt;", text))


def cards(always: Iterable[Included], rows: Iterable[Row]) -> list[Card]:
    """A card for each entry that is included regardless, then one for each row."""
    return [*map(included_card, always), *map(row_card, rows)]


def card_text(chosen: Iterable[Card]) -> str:
    return "".join(f"{card}\n" for card in chosen)


def row_card(row: Row) -> Card:
    shared, near = _matched_words(row)
    words: dict[str, str] = {}
    for word in shared or near[:_MOST_NEAR_WORDS]:
        words.setdefault(word.casefold(), one_line(word, _WORD_WIDTH))
    matched = tuple(words.values())[:_MOST_WORDS]
    return entry_card(row.entry)._replace(
        matched=matched, is_by_meaning=bool(near and not shared), section=_section(row)
    )


def included_card(item: Included) -> Card:
    return entry_card(item.entry)._replace(included=item.reason)


def entry_card(entry: Entry) -> Card:
    """An entry's card, without a reason for showing it."""
    about = entry.description or entry.display_name or entry.body
    description = one_line(about[: 10 * _DESCRIPTION_WIDTH], _DESCRIPTION_WIDTH)
    path = entry.path or next((pointer.path for pointer in entry.open_first if pointer.path), "")
    card = Card(entry.slug, entry.invoke or entry.slug, entry.kind, description, path)
    # Loading for a host takes the name away from whatever that host cannot call.
    return card._replace(must_be_read=entry.source.get("invoke") == "")


def _section(row: Row) -> str:
    """A body that is a table's cell or a catalog's text has no lines in the file."""
    if not (section := row.section):
        return ""
    line = f"(line {section.line})" * bool(row.entry.body_line)
    return f"{one_line(section.heading, _HEADING_WIDTH)} {line}".strip()


def _matched_words(row: Row) -> tuple[list[str], list[str]]:
    """The problem's words that the entry shares, and those that are only near it in meaning."""
    if "word_points" not in row.details:
        return list(_scoring_words(row.explanation)), []
    shared: list[str] = []
    near: list[str] = []
    for item in row.details["word_points"]:
        if item["points"] > 0 and item["how"] in (*_SHARED, "meaning"):
            (shared if item["how"] in _SHARED else near).extend(item["word"].split())
    return shared, near


def _scoring_words(node: Explanation) -> Iterator[str]:
    """The words behind a score, from its largest part down. Under `max` only the best counts."""
    if node.value <= 0:
        return
    if "word" in node.detail:
        # A pair of words has points of its own, beside those of each word.
        yield from node.detail["word"].split()
    elif node.detail.get("words"):
        yield from node.detail["words"]
    else:
        parts = sorted(node.children, key=lambda part: -part.value)
        for part in parts[:1] if node.op == "max" else parts:
            yield from _scoring_words(part)
