"""One entry read again, to show in which text and spelling each term stands."""

from itertools import pairwise
from typing import Any

from router.catalog.entry import Entry
from router.strategies.weighted.fields import SHORT_FIELDS, Weighed, phrases_of
from router.text.passage import Passage
from router.text.words import terms

# Of a longer text, only the first line with the term is shown.
_LONGEST_WHOLE_TEXT = 800


class Reading:
    """Each text is read once, however many words of the problem it has."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._first_texts: dict[str, dict[str, str]] = {}
        self._first_lines: dict[str, dict[str, str]] = {}
        self._passages: dict[str, Passage] = {}
        self._pairs: dict[tuple[str, str], tuple[Weighed, str]] = {}
        self._unread = ((one, text) for one in SHORT_FIELDS for text in phrases_of(one, entry))

    def text_with(self, weighed: Weighed, term: str) -> str:
        """The first of a field's texts that has a term; the display name comes before the slug."""
        texts = phrases_of(weighed, self._entry)
        if len(texts) == 1:
            return texts[0]
        if weighed.label not in self._first_texts:
            analyse = weighed.field.analyse or terms
            firsts = {held: text for text in reversed(texts) for held in analyse(text)}
            self._first_texts[weighed.label] = firsts
        return self._first_texts[weighed.label].get(term) or " ".join(texts)

    def text_with_pair(self, first: str, second: str) -> tuple[Weighed, str]:
        """The first field and text where two terms stand side by side."""
        # Texts are read in turn, and only as far as is needed.
        while (first, second) not in self._pairs:
            weighed, text = next(self._unread)
            for pair in pairwise(terms(text)):
                self._pairs.setdefault(pair, (weighed, text))
        return self._pairs[first, second]

    def marked(self, weighed: Weighed, text: str, wanted: set[str]) -> dict[str, Any]:
        """The evidence of a node: an excerpt of the text, with the wanted terms marked."""
        if len(text) > _LONGEST_WHOLE_TEXT:
            text = self._line_with(text, min(wanted, default=""))
        if text not in self._passages:
            self._passages[text] = Passage(text)
        passage = self._passages[text]
        found = {"tier": weighed.tier, "words": passage.spellings(wanted)}
        return passage.marked(weighed.label, wanted) | found

    def _line_with(self, text: str, term: str) -> str:
        if text not in self._first_lines:
            lines = reversed(text.splitlines())
            self._first_lines[text] = {held: line for line in lines for held in terms(line)}
        return self._first_lines[text].get(term, "")
