"""Which catalog terms a problem's word may stand for, besides its own."""

from collections.abc import Container, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from router.index.corpus import Corpus
from router.lexicon import english
from router.strategies.weighted import settings
from router.strategies.weighted.fields import BIGRAMS, SPELLINGS
from router.text.stopwords import STOPWORDS
from router.text.synonyms import Synonyms
from router.text.words import is_unspaced, term_of, words

SHORTEST_PREFIX = 4
SHORTEST_TYPO = 5
_SHORTEST_HALF = 3
_LONGEST = 40
_MOST_COMPLETIONS = 8
_MOST_LONGER = 64


class StandIn(NamedTuple):
    """A term, how it matches, and its share of an exact match: in all entries, or `within` some."""

    term: str
    how: str
    share: float
    spelling: str = ""
    within: Container[int] | None = None


class Spelling:
    def __init__(self, corpus: Corpus) -> None:
        self.spellings = corpus.postings(SPELLINGS)
        self.bigrams = corpus.postings(BIGRAMS)
        self.synonyms = Synonyms(corpus.synonyms) if corpus.synonyms else None

    def longer(self, word: str) -> list[str]:
        """The catalog's words that start with this one."""
        found = self.spellings.starting_with(word) if len(word) > 1 else ()
        return [other for other in islice(found, _MOST_LONGER) if other != word]

    def stand_ins(
        self, word: str, longer: list[str], is_english: bool, is_held: bool
    ) -> list[StandIn]:
        """`is_held` says whether the catalog has the word's own term."""
        term = term_of(word)
        found = self._one_word_synonyms(word) if self.synonyms and term in self.synonyms else []
        if not SHORTEST_PREFIX <= len(word) <= _LONGEST or not word.isalpha() or is_unspaced(word):
            return found
        longer = longer[:_MOST_COMPLETIONS]
        if is_english:
            # Between two English words a shared start is mostly chance ("cart", "cartoon").
            coined = [other for other in longer if not english().knows(other)]
            found += [_as(other, "prefix", settings.GLUED) for other in coined]
        else:
            starts = (word[:length] for length in range(SHORTEST_PREFIX, len(word)))
            alike = longer + [start for start in starts if start in self.spellings]
            found += [_as(other, "prefix", settings.PREFIX) for other in alike]
            if not is_held:
                found += [_as(w, "typo", settings.TYPO) for w in self._slips(word)]
        if len(word) >= 2 * _SHORTEST_HALF:
            found += self._halves(word)
        return [stand_in for stand_in in found if stand_in.term != term]

    def _halves(self, word: str) -> Iterator[StandIn]:
        """For a word that the catalog writes as two: "healthcheck", "health check"."""
        for cut in range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1):
            if word[:cut] in self.spellings and word[cut:] in self.spellings:
                halves = word[:cut], word[cut:]
                if within := frozenset(self.bigrams.positions(" ".join(map(term_of, halves)))):
                    for half in halves:
                        yield StandIn(term_of(half), "compound", 1, " ".join(halves), within)

    def _slips(self, word: str) -> list[str]:
        """Words with one letter added, dropped or changed, or two neighbours swapped."""
        if len(word) < SHORTEST_TYPO:
            return []
        # One slip leaves one side of the middle letter as it was.
        middle, text, near = len(word) // 2, self._all_spellings, set()
        for side in (f"\n{word[:middle]}", f"{word[middle + 1 :]}\n"):
            found = text.find(side)
            while found >= 0:
                start = text.rfind("\n", 0, found + 1) + 1
                end = text.find("\n", found + 1)
                if -2 < end - start - len(word) < 2:
                    near.add(text[start:end])
                found = text.find(side, end)
        return sorted([other for other in near if _is_one_slip(word, other)])

    @cached_property
    def _all_spellings(self) -> str:
        return "\n".join(["", *filter(_may_be_mistyped, self.spellings), ""])

    def _one_word_synonyms(self, word: str) -> list[StandIn]:
        assert self.synonyms is not None
        others = [one_word(other) for _, other in self.synonyms.found_in(word)]
        return [_as(other, "synonym", settings.SYNONYM) for other in others if other]


def one_word(text: str) -> str:
    """The one word of a text that has no more, stopwords aside."""
    found = [word for word in words(text.lower()) if word not in STOPWORDS]
    return found[0] if len(found) == 1 else ""


def _as(spelling: str, how: str, share: float) -> StandIn:
    return StandIn(term_of(spelling), how, share, spelling)


def _may_be_mistyped(word: str) -> bool:
    return len(word) >= SHORTEST_TYPO - 1


def _is_one_slip(word: str, other: str) -> bool:
    same = 0
    for letter, other_letter in zip(word, other, strict=False):
        if letter != other_letter:
            break
        same += 1
    rest, other_rest = word[same:], other[same:]
    return (
        rest[1:] in (other_rest, other_rest[1:])
        or rest == other_rest[1:]
        or rest[1::-1] + rest[2:] == other_rest
    )
