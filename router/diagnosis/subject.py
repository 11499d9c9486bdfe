"""What an entry is about, and how near a word or a phrase is to that."""

from collections import Counter
from collections.abc import Iterable

from router.catalog import Entry
from router.lexicon import english, likeness
from router.text.negation import split_description
from router.text.words import terms, words

_READ_OF_A_DESCRIPTION = 2_000
_READ_OF_A_BODY = 20_000
# The likeness of a word that has nothing to do with an entry.
_CHANCE = 0.1
# Below this weight a word is too everyday to say what a phrase is about.
_TELLING = 50
_TIMES_FOR_A_THEME = 4


class Subject:
    """The summary is what an entry is found by. Its body says what else it covers."""

    def __init__(self, entry: Entry) -> None:
        description = split_description(entry.description[:_READ_OF_A_DESCRIPTION])[0]
        self._summary = f"{entry.name} {description}"
        self._summarised = set(terms(self._summary))
        self.text = f"{self._summary} {entry.body[:_READ_OF_A_BODY]}"
        in_order = terms(self.text)
        self._in_order, self._times = f" {' '.join(in_order)} ", Counter(in_order)

    def likeness(self, text: str) -> float:
        return likeness(text, self._summary)

    def says(self, text: str) -> bool:
        """Whether the entry has these words side by side, in any form."""
        return f" {' '.join(terms(text))} " in self._in_order

    def lacks(self, some: Iterable[str]) -> list[str]:
        """The words that the entry is not yet found by."""
        return [word for word in some if not self._summarised.issuperset(terms(word))]

    def is_related(self, word: str) -> bool:
        # A misspelt word has a vector too, from its pieces.
        is_english = all(map(english().knows, words(word)))
        return self.says(word) or (is_english and self.likeness(word) >= _CHANCE)

    def dwells_on(self, word: str) -> bool:
        """Whether a telling word runs through the body, and yet the summary leaves it out."""
        is_frequent = all(self._times[term] >= _TIMES_FOR_A_THEME for term in terms(word))
        return is_frequent and is_telling(self.lacks([word]))


def is_telling(some: Iterable[str]) -> bool:
    return any(english().weight(word) >= _TELLING for word in words(" ".join(some)))
