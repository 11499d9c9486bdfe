"""How far a match stands above what ordinary prompts to a coding agent earn for that entry."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import starmap
from typing import NamedTuple

from router.lexicon import background
from router.model.explanation import Explanation, leaf
from router.strategies.weighted import weights
from router.strategies.weighted.bm25f import Term, strength
from router.strategies.weighted.match import Match, asked_by
from router.text.words import terms


class Clue(NamedTuple):
    """One kind of evidence: `weight` times the sum of some named `amounts`."""

    name: str
    weight_is: str
    weight: float
    amounts: list[tuple[str, float]]

    @property
    def value(self) -> float:
        return self.weight * math.fsum([amount for _, amount in self.amounts])

    def explain(self) -> Explanation:
        amounts = Explanation.sum("amount", starmap(leaf, self.amounts))
        return Explanation.product(self.name, [leaf(self.weight_is, self.weight), amounts])


class Confidence(NamedTuple):
    """evidence / (evidence + `HALF_CONFIDENT`), after the evidence is multiplied by `factors`."""

    source: str
    clues: list[Clue]
    factors: Sequence[tuple[str, float]] = ()

    @property
    def own(self) -> float:
        evidence = math.fsum([clue.value for clue in self.clues])
        evidence *= math.prod([factor for _, factor in self.factors])
        return round(evidence / (evidence + weights.HALF_CONFIDENT), 3)

    def explain(self, at_most: float) -> Explanation:
        evidence = Explanation.sum(f"evidence in {self.source}", map(Clue.explain, self.clues))
        if self.factors:
            evidence = Explanation.product("evidence", [evidence, *starmap(leaf, self.factors)])
        half = weights.HALF_CONFIDENT
        each = leaf(f"1 / (evidence + {half})", 1 / (evidence.value + half))
        exact = Explanation.product("its own", [evidence, each])
        rounding = leaf("rounding to thousandths", self.own - exact.value)
        lowered = leaf("no surer than the row above", min(at_most - self.own, 0))
        return Explanation.sum("confidence", [exact, *(n for n in (rounding, lowered) if n.value)])


def unusualness(term: str) -> float:
    """1 for a term that ordinary prompts never have, and about 0.2 for one in a tenth of them."""
    share, unseen = background().share(term), weights.UNSEEN_SHARE
    return round((math.log(share + unseen) / math.log(unseen)) ** 2, 3) if share else 1


def _plain(term: Term, position: int, quoted: Collection[str]) -> int:
    """A term's points without length or focus, which compare entries but show nothing of one."""
    if term.term in quoted:
        return math.ceil(term.worth)
    weights_in = [times * field.weighed.weight for field, times in term.times(position)]
    return math.ceil(term.worth * strength(math.fsum(weights_in))) if weights_in else 0


class Clues:
    """What one wording shows for each entry, in standard deviations."""

    def __init__(self, match: Match) -> None:
        self._match = match
        weighed = [(term, unusualness(term.term)) for term in match.terms.values()]
        self._expected = match.expected_of(asked_by(term) * n for term, n in weighed)
        self._terms = [(term, unusual) for term, unusual in weighed if term.holders]

    def of(self, position: int, quoted: Collection[str] = ()) -> list[Clue]:
        return [clue for clue in self._clues(position, quoted) if clue.value > 0]

    def _clues(self, position: int, quoted: Collection[str]) -> Iterator[Clue]:
        match, expected = self._match, self._expected
        earned = [(t, u, n) for t, u in self._terms if (n := _plain(t, position, quoted))]
        # "DuckDB" is no second word beside "duck" and "db".
        own = [term.word for term, _, _ in earned if term.how == "exact"]
        earned = [e for e in earned if e[0].how == "exact" or not any(w in e[0].word for w in own)]
        shared = [(f"{term.word!r}: {n} points × {u} unusual", n * u) for term, u, n in earned]
        shared.sort(key=lambda each: -each[1])
        # Most wrong matches rest on one word that the prompt only mentions.
        for kind, weight, amounts in (
            ("the strongest shared word", weights.STRONGEST_WORD, shared[:1]),
            ("the other shared words", weights.OTHER_WORDS, shared[1:]),
        ):
            if amounts:
                yield Clue(kind, f"{weight} / {expected} expected", weight / expected, amounts)

        if match.meaning and match.likeness:
            mean, deviation = match.meaning.usual(match.likeness, position)
            usual = f"what ordinary prompts reach: {mean} + {weights.USUAL} × {deviation}"
            above = [("likeness", match.likeness.of(position))]
            above.append((usual, -mean - weights.USUAL * deviation))
            yield Clue("meaning", f"1 / {deviation}, their deviation", 1 / deviation, above)

        if earned:
            name = {t: unusualness(t) for t in terms(match.index.corpus.entries[position].name)}
            said = math.fsum([unusual for term, unusual in name.items() if term in match.terms])
            share = "share of it in the problem", round(said / (math.fsum(name.values()) or 1), 3)
            yield Clue("its name", "weight", weights.NAME_COVERED, [share])
