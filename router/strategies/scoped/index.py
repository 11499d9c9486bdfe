"""What the scoped strategy knows of the cards before any query."""

from collections.abc import Callable
from itertools import chain, repeat
from typing import NamedTuple

from router.index.corpus import Corpus
from router.index.facets import SCOPE_KEYS
from router.index.lanes import Column, sparse_column
from router.index.mask import Mask
from router.index.parts import Field, Record
from router.strategies.scoped.codes import card_body, card_terms
from router.strategies.scoped.scoring import UNIT

BASELINE_KINDS = ("environment_fact", "preference")
# Points are rounded up to this step to fit in lanes.
LANE_STEP = UNIT // 1_000

TITLE = Field("card_title", lambda entry: (entry.name,), card_terms)
BODY = Field("card_body", lambda entry: (card_body(entry),), card_terms)
_KIND = Field("card_kind", lambda entry: (entry.kind,))
_HISTORY = Record.of_numbers(
    "card_history", "d", lambda entry: (entry.occurrence_count, entry.recall_hit_count)
)


class Posting(NamedTuple):
    """A term's points in each card that has it: exactly, and rounded up for quick sums."""

    points: dict[int, int]
    ceilings: Column

    def byte_size(self) -> int:
        return 80 * len(self.points) + self.ceilings.byte_size()


def baseline_cards(corpus: Corpus) -> dict[int, str]:
    """Facts and preferences with no scope at all, by priority and slug, with their reason."""
    found = corpus.where("baseline", lambda entry: entry.kind in BASELINE_KINDS and not entry.scope)
    return {position: "baseline" for position, _ in sorted(found, key=lambda f: f[1].priority)}


class CardIndex:
    """The terms of titles and bodies, and the order keys that no query changes."""

    def __init__(self, corpus: Corpus) -> None:
        self._titles, self._bodies = corpus.postings(TITLE), corpus.postings(BODY)
        self.corrections = set(corpus.postings(_KIND).positions("human_correction"))
        self.asset_bound = set(corpus.postings(SCOPE_KEYS).positions("asset_id"))
        counts = corpus.records(_HISTORY).numbers("d")
        history = list(zip(counts[::2], counts[1::2], strict=True))
        # Positions follow slugs and the sort is stable, so this settles every tie in score.
        by_history = sorted(range(corpus.size), key=history.__getitem__, reverse=True)
        self.tie_break = sorted(range(corpus.size), key=by_history.__getitem__)

    def posting(self, worth: Callable[[int, int], int], term: str) -> Posting:
        """`worth` gives the points for so many occurrences in the title and in the body."""
        (titled, in_title), (bodied, counts) = self._titles.of(term), self._bodies.of(term)
        points = dict(zip(bodied, map(worth, repeat(0), counts), strict=True))
        in_body = map(dict(zip(bodied, counts, strict=True)).get, titled, repeat(0))
        points.update(zip(titled, map(worth, in_title, in_body), strict=True))
        return self.posting_of(points)

    def posting_of(self, points: dict[int, int]) -> Posting:
        ceilings = [exact // LANE_STEP + 1 for exact in points.values()]
        return Posting(points, sparse_column(list(points), ceilings, len(self.tie_break)))

    def knows(self, term: str, among: Mask) -> bool:
        """Whether one of these cards has the term."""
        holders = chain(self._titles.positions(term), self._bodies.positions(term))
        return any(map(among.flags.__getitem__, holders))
