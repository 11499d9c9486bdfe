"""How far a match stands above what ordinary prompts to a coding agent earn for that entry."""

import math
from collections.abc import Collection

from router.lexicon import background
from router.model.explanation import Explanation
from router.strategies.weighted import weights
from router.strategies.weighted.explaining import leaf
from router.strategies.weighted.match import Match, asked_by
from router.text.words import terms


def unusualness(term: str) -> float:
    """1 for a term that ordinary prompts never have, and about 0.2 for one in a tenth of them."""
    share, unseen = background().share(term), weights.UNSEEN_SHARE
    return round((math.log(share + unseen) / math.log(unseen)) ** 2, 3) if share else 1


class Evidence:
    """What one wording shows for each entry, in standard deviations."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._terms = [(term, unusualness(term.term)) for term in match.terms.values()]
        self._expected = match.expected_of(asked_by(term) * n for term, n in self._terms)

    def of(self, position: int, quoted: Collection[str], name: str = "evidence") -> Explanation:
        """A term in `quoted` counts for its whole worth."""
        shared = [
            leaf(f"{term.word!r}: {points} points × {unusual} unusual", points * unusual)
            for term, unusual in self._terms
            if (points := round(term.worth) if term.term in quoted else term.column.at(position))
        ]
        shared.sort(key=lambda node: -node.value)
        # Most wrong matches rest on one word that the prompt only mentions.
        nodes = (
            self._by_words("the strongest shared word", weights.STRONGEST_WORD, shared[:1]),
            self._by_words("the other shared words", weights.OTHER_WORDS, shared[1:]),
            self._by_meaning(position),
            self._by_name(position),
        )
        return Explanation.sum(name, [node for node in nodes if node and node.value > 0])

    def _by_words(self, name: str, weight: float, shared: list[Explanation]) -> Explanation:
        each = leaf(f"{weight} / {self._expected} expected", weight / self._expected)
        return Explanation.product(name, [each, Explanation.sum("points", shared)])

    def _by_meaning(self, position: int) -> Explanation | None:
        meaning, likeness = self._match.meaning, self._match.likeness
        if not (meaning and likeness):
            return None
        mean, deviation = meaning.usual(likeness, position)
        usual = f"what ordinary prompts reach: {mean} + {weights.USUAL} × {deviation}"
        reach = leaf(usual, -mean - weights.USUAL * deviation)
        above = leaf("likeness", likeness.of(position)), reach
        each = leaf(f"1 / {deviation}, their standard deviation", 1 / deviation)
        return Explanation.product("meaning", [Explanation.sum("above them", above), each])

    def _by_name(self, position: int) -> Explanation:
        entry = self._match.index.corpus.entries[position]
        name = {term: unusualness(term) for term in terms(entry.name)}
        said = math.fsum(n for term, n in name.items() if term in self._match.terms)
        share = leaf("share of it in the problem", round(said / (math.fsum(name.values()) or 1), 3))
        return Explanation.product("its name", [leaf("weight", weights.NAME_COVERED), share])


def confidence(evidence: Explanation, at_most: float) -> Explanation:
    """evidence / (evidence + `HALF_CONFIDENT`), and never more than that of the row above."""
    half = weights.HALF_CONFIDENT
    each = leaf(f"1 / (evidence + {half})", 1 / (evidence.value + half))
    own = Explanation.product("its own", [evidence, each])
    nodes = [own, leaf("rounding to thousandths", round(own.value, 3) - own.value)]
    if round(own.value, 3) > at_most:
        nodes.append(leaf("no surer than the row above", at_most - round(own.value, 3)))
    return Explanation.sum("confidence", [node for node in nodes if node is own or node.value])
