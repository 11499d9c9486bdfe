"""One wording, the whole problem or a part of it, against every entry: words, pairs and meaning."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from router.index.lanes import Column, sparse_column
from router.lexicon import english
from router.model.explanation import Explanation, in_whole_points, leaf
from router.strategies.weighted import weights
from router.strategies.weighted.bm25f import Bm25f, Term
from router.strategies.weighted.fields import BIGRAMS, where_paired
from router.strategies.weighted.meaning import Meaning
from router.strategies.weighted.query import Wording
from router.strategies.weighted.spelling import Respelling, corrections, respellings
from router.text.stopwords import STOPWORDS
from router.text.words import is_unspaced, joined_names, term_of


class Pair(NamedTuple):
    """Two words that stand side by side, and the points of each entry in which they do too."""

    first: Term
    second: Term
    column: Column


class Match:
    """`terms` has each term once. `expected` is what their points come to in a good match."""

    def __init__(self, wording: Wording, index: Bm25f, meaning: Meaning | None) -> None:
        self.wording, self.index, self.meaning = wording, index, meaning
        self.terms: dict[str, Term] = {}
        self.pairs: dict[str, Pair] = {}
        self._read(wording.own, is_aside=False)
        self._read(wording.aside, is_aside=True)
        self.expected = self.expected_of(map(asked_by, self.terms.values()))
        self.likeness = meaning and meaning.likeness(wording, self.expected, index.visible)
        self.columns = [term.column for term in self.terms.values()]
        self.columns += [pair.column for pair in self.pairs.values()]
        if self.likeness:
            self.columns.append(self.likeness.column())

    def expected_of(self, worths: Iterable[float]) -> float:
        rarest = self.index.rarest
        return round(rarest * round((math.fsum(worths) / rarest) ** weights.EXPECTED_POWER, 4)) or 1

    def explain(self, position: int) -> Iterator[Explanation]:
        """A node for each column in which an entry has points."""
        for term in self.terms.values():
            if term.column.at(position):
                yield self.index.explain(term, position)
        for first, second, column in self.pairs.values():
            if points := column.at(position):
                said = f"{first.word} {second.word}"
                both = Explanation.sum("worths", (leaf(t.word, t.worth) for t in (first, second)))
                factors = leaf("share for a pair", weights.PAIR / 2), both
                where = where_paired(self.index.corpus.entries[position], first.term, second.term)
                says = f"{said!r} stand side by side in the {where['field']}"
                yield in_whole_points(says, factors, points, word=said, how="pair", **where)
        if self.meaning and self.likeness and self.columns[-1].at(position):
            yield self.meaning.explain(self.likeness, position)

    def _read(self, text: str, is_aside: bool) -> None:
        written = english().words(text)
        said = [word for word in written if word not in STOPWORDS]
        others: list[Respelling] = [(name, name, "compound") for name in joined_names(text)]
        for word in said:
            if (term := term_of(word)) not in self.terms:
                found = self.terms[term] = self.index.terms[word, word, "exact", is_aside]
                others += () if found.holders else corrections(word, self.index)
        for word, spelling, how in (*others, *respellings(text, written, self.index)):
            if spelling not in STOPWORDS and term_of(spelling) not in self.terms:
                found = self.index.terms[word, spelling, how, is_aside]
                if found.holders:
                    self.terms[found.term] = found
        for first, second in pairwise([self.terms[term_of(word)] for word in said]):
            bigram = f"{first.term} {second.term}"
            # Pairs of Chinese characters already overlap.
            may_pair = first.holders and second.holders and not is_unspaced(first.word)
            if may_pair and (having := self.index.having(BIGRAMS, bigram)):
                points = [math.ceil(weights.PAIR / 2 * (first.worth + second.worth))] * len(having)
                column = sparse_column(having, points, self.index.corpus.size)
                self.pairs.setdefault(bigram, Pair(first, second, column))


def asked_by(term: Term) -> float:
    """What a term adds to the problem's worth. Another spelling asks for nothing more."""
    is_chance = not term.holders and is_unspaced(term.word)
    return term.worth * (term.how == "exact") * (weights.UNKNOWN_PAIR if is_chance else 1)
