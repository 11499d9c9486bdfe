"""Other spellings under which a problem's words are also looked up."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from router.lexicon import english
from router.strategies.base import synonyms_of
from router.strategies.weighted.bm25f import Bm25f
from router.strategies.weighted.fields import BIGRAMS, SPELLINGS
from router.text.stopwords import STOPWORDS
from router.text.typos import is_one_slip
from router.text.words import term_of, words

_MISTYPED_LENGTHS = range(4, 41)
_SHORTEST_HALF = 3
# A word as typed, another spelling, and how the two are related.
Respelling = tuple[str, str, str]


def respellings(text: str, written: Sequence[str], index: Bm25f) -> Iterator[Respelling]:
    for first, second in pairwise(written):
        # "Duck DB" for "DuckDB", and "roll back" for "rollback".
        if first not in STOPWORDS and index.having(SPELLINGS, first + second):
            yield f"{first} {second}", first + second, "compound"
    if index.corpus.synonyms:
        typed = {term_of(word): word for word in written}
        for phrase, other in index.corpus.derived(synonyms_of).found_in(text):
            said = " ".join(typed.get(term, term) for term in phrase)
            yield from ((said, word, "synonym") for word in words(other.lower()))


def corrections(word: str, index: Bm25f) -> Iterator[Respelling]:
    """For a word that no entry has: its two halves, or else the word that it was meant to be."""
    if len(word) not in _MISTYPED_LENGTHS or not word.isalpha():
        return
    for cut in range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1):
        first, second = halves = word[:cut], word[cut:]
        if index.having(SPELLINGS, first) and index.having(BIGRAMS, _bigram(first, second)):
            yield from ((word, half, "compound") for half in halves)
            return
    if not english().knows(word):
        alike = index.corpus.postings(SPELLINGS).starting_with(word[0])
        near = [other for other in alike if other.startswith(word) or is_one_slip(word, other)]
        if seen := [other for other in near if index.having(SPELLINGS, other)]:
            meant = min(seen, key=len)
            yield word, meant, "prefix" if meant.startswith(word) else "typo"


def _bigram(*halves: str) -> str:
    return " ".join(map(term_of, halves))
