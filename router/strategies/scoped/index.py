"""What the scoped strategy knows of the cards before any query."""

from collections.abc import Callable
from itertools import chain, repeat

from router.index.corpus import Corpus
from router.index.mask import Mask
from router.index.parts import Field
from router.strategies.scoped.codes import card_body, card_terms

BASELINE_KINDS = ("environment_fact", "preference")

TITLE = Field("card_title", lambda entry: (entry.name,), card_terms)
BODY = Field("card_body", lambda entry: (card_body(entry),), card_terms)

# A term's points in each card that has it.
Points = dict[int, int]


def baseline_cards(corpus: Corpus) -> dict[int, str]:
    """Facts and preferences with no scope at all, by priority and slug, with their reason."""
    found = corpus.where("baseline", lambda entry: entry.kind in BASELINE_KINDS and not entry.scope)
    return {position: "baseline" for position, _ in sorted(found, key=lambda f: f[1].priority)}


class CardIndex:
    """The terms of titles and bodies."""

    def __init__(self, corpus: Corpus) -> None:
        self._titles, self._bodies = corpus.postings(TITLE), corpus.postings(BODY)

    def points(self, worth: Callable[[int, int], int], term: str) -> Points:
        """`worth` gives the points for so many occurrences in the title and in the body."""
        (titled, in_title), (bodied, counts) = self._titles.of(term), self._bodies.of(term)
        points = dict(zip(bodied, map(worth, repeat(0), counts), strict=True))
        in_body = map(dict(zip(bodied, counts, strict=True)).get, titled, repeat(0))
        points.update(zip(titled, map(worth, in_title, in_body), strict=True))
        return points

    def knows(self, term: str, among: Mask) -> bool:
        """Whether one of these cards has the term."""
        holders = chain(self._titles.positions(term), self._bodies.positions(term))
        return any(map(among.flags.__getitem__, holders))
