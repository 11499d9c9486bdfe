"""One entry's points, line by line, each split exactly by word and by tier."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from router.index.corpus import Corpus
from router.model.row import TIERS
from router.strategies.weighted import fields
from router.strategies.weighted.bm25f import ScoredField
from router.strategies.weighted.meaning import Likeness, Shares
from router.strategies.weighted.problem import Problem
from router.strategies.weighted.reading import Reading
from router.strategies.weighted.settings import K1
from router.strategies.weighted.spelling import StandIn
from router.strategies.weighted.terms import Adjustment, Pair, QueryTerm
from router.strategies.weighted.totals import (
    DEPRECATED_HALVINGS,
    READER_HALVINGS,
    WRITER_HALVINGS,
    Inherited,
    Stances,
)
from router.text.words import term_of

_ADJUSTMENTS = {
    "not for": "{!r} is something the description says it is not for",
    "ruled out": "{!r} was ruled out by the problem, and the entry offers it",
    "also avoids": "{!r} was ruled out by the problem, and the entry avoids it too",
    "function word": "{!r} is a function word in the name",
}
_ASIDES = ("", " (background, so halved)", " (pasted, so a quarter)", " (pasted, so an eighth)")
_OWN_TIER = fields.DESCRIPTION.tier
_IN_A_REMARK = 5


class Sources(NamedTuple):
    """What every entry's ledger is read from."""

    corpus: Corpus
    problem: Problem
    likeness: Likeness
    inherited: Mapping[int, Inherited]


class WordMatch(NamedTuple):
    """A word's best match in an entry, with how often each field has it."""

    word: QueryTerm
    match: StandIn
    times: list[tuple[ScoredField, int]]


class Line(NamedTuple):
    """`basis` is what the explanation derives the points from."""

    word: str
    how: str
    points: int
    says: str
    tiers: Mapping[str, int]
    basis: WordMatch | Pair | Adjustment | Shares | None = None


class Ledger:
    def __init__(self, sources: Sources, position: int, points: int, lift: int) -> None:
        self.sources = sources
        self.position = position
        self.entry = sources.corpus.entries[position]
        self.reading = Reading(self.entry)
        self.lines: list[Line] = []
        inherited = sources.inherited.get(position)
        if points > (inherited.points if inherited else 0):
            self.lines += [*self._words(), *self._pairs(), *self._meaning(), *self._adjustments()]
            self._add_stances()
        if inherited:
            old = sources.corpus.slugs[inherited.source]
            self._add(old, "replaces", inherited.points, f"it replaces the deprecated {old!r}")
        if lift:
            name = sources.problem.named[position]
            self._add(name, "named", lift, f"{name!r} names this entry outright")
        self.lines.sort(key=lambda line: -line.points)

    def by_tier(self) -> dict[str, float]:
        sums: dict[str, float] = dict.fromkeys(TIERS, 0)
        for line in self.lines:
            for tier, points in line.tiers.items():
                sums[tier] += points
        return sums

    def details(self) -> dict[str, Any]:
        by_word = [
            {"word": word, "points": points, "how": line.how, "says": says}
            for line in self.lines
            for word, points, says in _by_word(line)
        ]
        by_word.sort(key=lambda item: -item["points"])  # type: ignore[operator]
        return {"word_points": by_word, "remark": self.remark()}

    def remark(self) -> str:
        shown = ", ".join(map(_remark, self.lines[:_IN_A_REMARK]))
        rest = len(self.lines) - _IN_A_REMARK
        return shown + (f" and {rest} more" if rest > 0 else "")

    def _words(self) -> Iterator[Line]:
        for found in self.sources.problem.terms.values():
            if points := found.column.at(self.position):
                held = list(self._matches(found))
                best = held[0] if len(held) == 1 else max(held, key=self._points_of)
                weights = [times * field.units[self.position] for field, times in best.times]
                tiers = [field.weighed.tier for field, _ in best.times]
                chief = best.times[weights.index(max(weights))][0].weighed.label
                how = found.kind if best.match.how == "exact" else best.match.how
                stand_in = best.match.spelling and f"{how} {best.match.spelling!r} "
                says = f"{found.word!r} matched {stand_in}in the {chief}{_ASIDES[found.halvings]}"
                yield Line(found.word, how, points, says, _split(points, tiers, weights), best)

    def _matches(self, found: QueryTerm) -> Iterator[WordMatch]:
        statistics, position = self.sources.problem.lookup.statistics, self.position
        for match in found.matches:
            if match.within is None or position in match.within:
                yield WordMatch(found, match, statistics.times(match.term, position))

    def _points_of(self, held: WordMatch) -> float:
        count = sum([times * field.units[self.position] for field, times in held.times])
        return held.match.share * count / (count + K1)

    def _pairs(self) -> Iterator[Line]:
        for pair in self.sources.problem.pairs.values():
            if points := pair.column.at(self.position):
                weighed = self._field_with(pair.first.term, pair.second.term)
                said = f"{pair.first.word} {pair.second.word}"
                says = f"{said!r} stand side by side in the {weighed.label}"
                yield Line(said, "pair", points, says, {weighed.tier: points}, pair)

    def _field_with(self, *pair: str) -> fields.Weighed:
        """Where two terms stand side by side. The entry is read again only if that is in doubt."""
        corpus, position = self.sources.corpus, self.position
        with_both = [
            weighed
            for weighed in fields.SHORT_FIELDS
            if all(corpus.postings(weighed.field).count(term, position) for term in pair)
        ]
        return with_both[0] if len(with_both) == 1 else self.reading.text_with_pair(*pair)[0]

    def _meaning(self) -> Iterator[Line]:
        _, problem, likeness, _ = self.sources
        if points := likeness.column.at(self.position):
            if likeness.is_from_model:
                says = "the caller's model finds them alike"
                yield Line(problem.text.strip()[:80], "meaning", points, says, {_OWN_TIER: points})
            else:
                shares = Shares(problem, self.sources.corpus, self.position)
                tiers = _split(points, list(shares.by_tier), list(shares.by_tier.values()))
                yield Line("meaning", "meaning", points, "alike in meaning", tiers, shares)

    def _adjustments(self) -> Iterator[Line]:
        for change in self.sources.problem.adjustments:
            if change.points and self.position in change.positions:
                says = _ADJUSTMENTS[change.kind].format(change.word)
                tier = _OWN_TIER
                if change.kind == "ruled out":
                    statistics = self.sources.problem.lookup.statistics
                    tier = statistics.times(term_of(change.word), self.position)[0][0].weighed.tier
                yield Line(
                    change.word, change.kind, change.points, says, {tier: change.points}, change
                )

    def _add_stances(self) -> None:
        corpus, problem, _, _ = self.sources
        stances, position = corpus.derived(Stances), self.position
        if problem.is_question and position in stances.writers:
            says = "a question, and this entry changes things: less a half"
            self._take(next(iter(problem.said)), "writes", self._total() >> WRITER_HALVINGS, says)
        if problem.change and position in stances.readers:
            says = f"{problem.change!r} asks for a change, and it only reads: less an eighth"
            self._take(problem.change, "only reads", self._total() >> READER_HALVINGS, says)
        if position in stances.deprecated:
            taken = self._total() - (self._total() >> DEPRECATED_HALVINGS)
            says = "it says that it is deprecated: less three quarters"
            self._take("deprecated", "deprecated", taken, says)

    def _total(self) -> int:
        return sum([line.points for line in self.lines])

    def _take(self, word: str, how: str, taken: int, says: str) -> None:
        if taken:
            so_far = self.by_tier()
            tiers = _split(taken, list(so_far), list(so_far.values()))
            self.lines.append(Line(word, how, -taken, says, {t: -n for t, n in tiers.items()}))

    def _add(self, word: str, how: str, points: int, says: str) -> None:
        self.lines.append(Line(word, how, points, says, {_OWN_TIER: points}))


def apportion(total: int, weights: Sequence[float]) -> list[int]:
    """Whole shares that add up to a total, in proportion to the weights that are above zero."""
    units = [max(round(weight * 10_000), 0) for weight in weights]
    whole = sum(units) or 1
    shares = [total * unit // whole for unit in units]
    shares[units.index(max(units))] += total - sum(shares)
    return shares


def _split(total: int, tiers: Sequence[str], weights: Sequence[float]) -> dict[str, int]:
    split = dict.fromkeys(tiers, 0)
    if len(split) == 1:
        return {tiers[0]: total}
    for tier, share in zip(tiers, apportion(total, weights), strict=True):
        split[tier] += share
    return split


def _by_word(line: Line) -> Iterator[tuple[str, int, str]]:
    if not isinstance(line.basis, Shares):
        yield line.word, line.points, line.says
        return
    for word, share in zip(
        line.basis.words, apportion(line.points, line.basis.by_word), strict=True
    ):
        if share:
            yield word, share, f"{word!r} is near the entry in meaning"


def _remark(line: Line) -> str:
    if line.how == "meaning":
        return f"meaning {line.points:+}"
    spelling = line.basis.match.spelling if isinstance(line.basis, WordMatch) else ""
    return f"{line.word}{spelling and f' (as {spelling})'} {line.points:+}"
