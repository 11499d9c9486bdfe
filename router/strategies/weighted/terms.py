"""What each word of a problem is worth in each entry."""

import math
from array import array
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from router.index.corpus import Corpus
from router.index.lanes import NOTHING, Column, column, sparse_column
from router.lexicon import english, vectors
from router.lexicon.table import Facts
from router.strategies.weighted import settings
from router.strategies.weighted.bm25f import Statistics
from router.strategies.weighted.fields import FUNCTION_WORD, NEGATED, REFUSED
from router.strategies.weighted.request import COURTESY_WORDS
from router.strategies.weighted.settings import K1, SCALE
from router.strategies.weighted.spelling import Spelling, StandIn
from router.text.stopwords import STOPWORDS
from router.text.words import is_unspaced, term_of

# A word outside the request earns a half, a quarter or an eighth.
MOST_HALVINGS = 3
# A passing mention deep in the body is no offer.
_OFFERS = K1 / 4


class Adjustment(NamedTuple):
    """Points added to or taken from entries that have other evidence."""

    word: str
    kind: str
    points: int
    positions: Sequence[int]


class QueryTerm(NamedTuple):
    """A word of a problem. `weight` is what it asks of an entry, and `column` what each earns."""

    word: str
    term: str
    weight: int
    column: Column
    telling: float
    holders: int
    matches: tuple[StandIn, ...]
    # What follows it in the catalog's longer words: "check", if it is "health".
    endings: Collection[str]
    adjustment: Adjustment | None
    # From the table.
    vector: int
    facts: Facts
    kind: str = "exact"
    halvings: int = 0


class Pair(NamedTuple):
    """Two words that stand side by side, and the points of each entry in which they do too."""

    first: QueryTerm
    second: QueryTerm
    column: Column


class QueryTerms:
    """Turns words into query terms, each of which is kept for the next problem that uses it."""

    def __init__(self, corpus: Corpus, include_notes: bool, with_vectors: bool) -> None:
        self.statistics = corpus.derived(Statistics, include_notes)
        self.spelling = corpus.derived(Spelling)
        self.english = english()
        self._vectors = vectors() if with_vectors else None
        self.asked = corpus.cache(self._term, _byte_size)
        halved = (partial(self._halved, times) for times in range(1, MOST_HALVINGS + 1))
        self.by_halvings = [self.asked, *(corpus.cache(build, _byte_size) for build in halved)]
        self.neighbours = corpus.cache(self._neighbours, _neighbours_size)

    def worth(self, telling: float, holders: int, match: StandIn) -> float:
        """The points that a match earns at full strength."""
        return SCALE * self.statistics.rarity(holders or 1) * telling * match.share

    def ruled_out(self, word: str) -> tuple[Adjustment, Adjustment]:
        """The cost to entries that offer an unwanted word, and the gain of those that avoid it."""
        unwanted = self.asked[word]
        worth = round(unwanted.weight * settings.RULED_OUT)
        avoiding = self.statistics.marks.positions(NEGATED + unwanted.term)
        counts = self.statistics.counts(unwanted.term)
        offering = {position for position, count in counts.items() if count > _OFFERS}
        return (
            Adjustment(word, "ruled out", -worth, sorted(offering.difference(avoiding))),
            Adjustment(word, "also avoids", worth, avoiding),
        )

    def _term(self, word: str) -> QueryTerm:
        table, statistics = self.english, self.statistics
        term, rows = term_of(word), table.rows(word)
        vector, facts = (
            self._vectors.packed(rows, 1 << MOST_HALVINGS) if self._vectors else 0,
            table.facts_of(word, rows),
        )
        if word in STOPWORDS:
            gain = self._function_word(word)
            return QueryTerm(word, "", 0, NOTHING, 0, 0, (), (), gain, vector, facts)
        telling = _telling(word, facts.weight / 100)
        counts = statistics.counts(term)
        holders = len(counts)
        exact = StandIn(term, "exact", 1)
        worth = self.worth(telling, holders, exact)
        points = statistics.points(worth, counts)
        longer = self.spelling.longer(word)
        stand_ins = self.spelling.stand_ins(word, longer, len(rows) == 1, holders > 0)
        matches = [exact] if holders else []
        if stand_ins:
            best = dict(zip(counts, points, strict=True))
            matches += [self._raised(best, other, telling, holders) for other in stand_ins]
            earned = column(best, statistics.size)
        else:
            earned = sparse_column(array("I", counts), points, statistics.size)
        refusing = statistics.marks.positions(REFUSED + term)
        against = Adjustment(word, "not for", -round(worth * settings.NOT_FOR), refusing)
        return QueryTerm(
            word,
            term,
            # Half of all character pairs straddle two words, and so ask for nothing.
            int(worth if holders or not is_unspaced(word) else worth / 4) + 1,
            earned,
            telling,
            holders,
            tuple(matches),
            [other[len(word) :] for other in longer if len(other) > len(word) + 1],
            against if refusing else None,
            vector,
            facts,
        )

    def _raised(self, best: dict[int, int], match: StandIn, telling: float, own: int) -> StandIn:
        """Raise each entry's points to what a stand-in earns there. Returns it, with its share."""
        statistics = self.statistics
        counts = statistics.counts(match.term)
        # A commoner stand-in earns less, but a rarer one no more than the word itself would.
        commoner = min(statistics.rarity(len(counts) or 1) / statistics.rarity(own or 1), 1)
        match = match._replace(share=round(match.share * math.sqrt(commoner), 3))
        if match.within is not None:
            counts = {position: n for position, n in counts.items() if position in match.within}
        earned = statistics.points(self.worth(telling, own, match), counts)
        for position, points in zip(counts, earned, strict=True):
            best[position] = max(best.get(position, 0), points)
        return match

    def _halved(self, times: int, word: str) -> QueryTerm:
        whole = self.by_halvings[times - 1][word]
        change = whole.adjustment
        return whole._replace(
            weight=whole.weight >> 1,
            column=whole.column.halved(),
            adjustment=change and change._replace(points=int(change.points / 2)),
            vector=whole.vector >> 1,
            halvings=times,
        )

    def _function_word(self, word: str) -> Adjustment | None:
        """The small gain of entries whose name has this function word."""
        holders = self.statistics.marks.positions(FUNCTION_WORD + word)
        if not holders:
            return None
        gain = round(SCALE * settings.FUNCTION_WORD * self.statistics.rarity(len(holders)))
        return Adjustment(word, "function word", gain, holders)

    def _neighbours(self, key: tuple[str, str, int]) -> Pair:
        first, second = (self.by_halvings[key[2]][word] for word in key[:2])
        holders = self.spelling.bigrams.positions(f"{first.term} {second.term}")
        gain = round(settings.PAIR * (first.weight + second.weight) / 2)
        points = [gain] * len(holders)
        return Pair(first, second, sparse_column(holders, points, self.statistics.size))


def _telling(word: str, in_table: float) -> float:
    if word in COURTESY_WORDS:
        return min(settings.COURTESY, in_table)
    if word.isdigit():
        # A longer number that is no year is often a status, a port or part of a code.
        is_code = len(word) > 2 and not (len(word) == 4 and word.startswith(("19", "20")))
        return in_table if is_code else settings.BARE_NUMBER
    if len(word) == 1 and not is_unspaced(word):
        return settings.BARE_NUMBER
    return in_table


def _byte_size(term: QueryTerm) -> int:
    return 1_000 + term.column.byte_size() + 150 * len(term.matches)


def _neighbours_size(pair: Pair) -> int:
    return 100 + pair.column.byte_size()
