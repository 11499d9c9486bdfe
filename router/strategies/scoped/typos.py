"""The trigram fallback: the indexed word that a mistyped one may stand for."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from router.index.corpus import Corpus
from router.index.mask import Mask
from router.index.parts import Field
from router.index.postings import Postings
from router.model.explanation import DECIMALS
from router.strategies.scoped.codes import card_body, plain_words
from router.text.stopwords import STOPWORDS
from router.text.words import is_unspaced

_WORDS = Field("card_words", lambda entry: (entry.name, card_body(entry)), plain_words)


class Typo(NamedTuple):
    word: str
    stands_for: str
    similarity: float


def trigrams(word: str) -> set[str]:
    """As PostgreSQL's pg_trgm takes them: two spaces before the word and one after."""
    padded = f"  {word} "
    return {padded[start : start + 3] for start in range(len(word) + 1)}


def is_correctable(word: str) -> bool:
    """A code or number that is nearly right is another code or number; a bigram is no word."""
    return word.isalpha() and word not in STOPWORDS and not is_unspaced(word)


class Spellings:
    """The cards' words as written, who has each, and their trigrams."""

    def __init__(self, corpus: Corpus) -> None:
        self._holders = corpus.postings(_WORDS)
        self._words = list(filter(is_correctable, self._holders))
        self._sharing = Postings.build(list(trigrams(word)) for word in self._words)

    def correct(self, word: str, min_similarity: float, among: Mask) -> Typo | None:
        """The most similar word that one of these cards has, so no hidden card's word is told."""
        own = trigrams(word)
        shared = Counter(chain.from_iterable(map(self._sharing.positions, own)))
        fewest = int(min_similarity * len(own))
        near = sorted(
            (-count / (len(own) + self._sharing.lengths[number] - count), self._words[number])
            for number, count in shared.items()
            if count >= fewest
        )
        for negated, other in near:
            if -negated >= min_similarity and any(
                p in among for p in self._holders.positions(other)
            ):
                return Typo(word, other, round(-negated, DECIMALS))
        return None
