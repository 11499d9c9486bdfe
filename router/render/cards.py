"""Entries as cards: enough for an agent to choose one and open it, at a few lines each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from router.catalog.entry import Entry
from router.model.explanation import Explanation
from router.model.row import Row
from router.stages.run import Included
from router.text.display import one_line, printable

_DESCRIPTION_WIDTH = 200
_MOST_WORDS = 6
_MOST_NEAR_WORDS = 3
_WORD_WIDTH = 40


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

    def __str__(self) -> str:
        title = f"{self.name} ({self.kind})" if self.kind else self.name
        lines = ["- " + one_line(f"{title}: {self.description}" if self.description else title)]
        matched = ", ".join(self.matched) + " (in meaning)" * self.is_by_meaning
        facts = {"path": self.path, "matched": matched, "included": self.included}
        # A path keeps its spaces, but no text may start a line and pass for another card.
        lines += [f"  {key}: {' '.join(text.splitlines())}" for key, text in facts.items() if text]
        return printable("\n".join(lines))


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
    return entry_card(row.entry)._replace(matched=matched, is_by_meaning=bool(near and not shared))


def included_card(item: Included) -> Card:
    return entry_card(item.entry)._replace(included=item.reason)


def entry_card(entry: Entry) -> Card:
    """An entry's card, without a reason for showing it."""
    about = entry.description or entry.display_name or entry.body
    description = one_line(about[: 10 * _DESCRIPTION_WIDTH], _DESCRIPTION_WIDTH)
    path = entry.path or next((pointer.path for pointer in entry.open_first if pointer.path), "")
    return Card(entry.slug, entry.invoke or entry.slug, entry.kind, description, path)


def _matched_words(row: Row) -> tuple[list[str], list[str]]:
    """The problem's words that the entry shares, and those that are only near it in meaning."""
    if "word_points" not in row.details:
        return list(_scoring_words(row.explanation)), []
    # These cost far less than the explanation, and the hook pays on every prompt.
    shared: list[str] = []
    near: list[str] = []
    for item in row.details["word_points"]:
        if item["points"] > 0:
            (near if item["how"] == "meaning" else shared).extend(item["word"].split())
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
