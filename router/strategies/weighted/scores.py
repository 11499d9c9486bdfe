"""The formula: (whole problem + best part + best section) x discounts, and then any lift."""

import math
from collections.abc import Iterator
from heapq import merge

from router.index.lanes import Column, Totals, sparse_column
from router.index.mask import Mask
from router.model.explanation import Explanation, in_whole_points, leaf
from router.strategies.weighted import signals, weights
from router.strategies.weighted.bm25f import Bm25f
from router.strategies.weighted.match import Match
from router.strategies.weighted.meaning import Meaning
from router.strategies.weighted.query import Request
from router.strategies.weighted.sections import best_sections
from router.strategies.weighted.signals import Discount, Lift


class Scores:
    """Every allowed entry's score for one request. The others have 0."""

    def __init__(
        self, request: Request, index: Bm25f, meaning: Meaning | None, allowed: Mask
    ) -> None:
        self.request, self._allowed = request, allowed
        self.whole = Match(request.whole, index, meaning)
        parts = (Match(wording, index, meaning) for wording in request.parts)
        self._parts = [(part, Totals(part.columns, allowed)) for part in parts]
        self._totals = Totals([*self.whole.columns, *self._best_parts()], allowed)
        self.sections = best_sections(self.whole, request.problem, self._totals.ranked(), allowed)
        self.lifts: dict[int, list[Lift]] = {}
        self.discounts = [each for signal in signals.DISCOUNTS for each in signal(self)]
        # The best entry for each part that has a good one.
        self.answers = dict(self._answers())
        for signal in signals.LIFTS:
            for lift in list(signal(self)):
                if lift.position in allowed and lift.to > self.score(lift.position):
                    self.lifts.setdefault(lift.position, []).append(lift)

    def score(self, position: int) -> int:
        if position in self.lifts:
            return self.lifts[position][-1].to
        return self._discounted(position, self.earned(position))

    def earned(self, position: int) -> int:
        """An entry's points before any signal."""
        place = self.sections.get(position)
        return self._totals.points[position] + (place.points if place else 0)

    def explain(self, position: int) -> Iterator[Explanation]:
        """The nodes that add up to an entry's score, in the order of the formula."""
        yield from self.whole.explain(position)
        yield from self._explain_part(position)
        if position in self.sections and self.sections[position].counts:
            yield self.sections[position].explain(self.whole.index.corpus.entries[position])
        points = self.earned(position)
        for (_, factor, word, how, says), loss in self._losses(position, points):
            factors = leaf("points so far", points), leaf("share taken away", factor - 1)
            yield in_whole_points(says, factors, -loss, word=word, how=how)
            points -= loss
        for _, to, word, how, says in self.lifts.get(position, ()):
            terms = leaf("the score that its place takes", to), leaf("points so far", -points)
            yield Explanation.sum(says, terms, word=word, how=how)
            points = to

    def ranked(self) -> Iterator[int]:
        """The entries with points, best first. Ties go by position."""

        def order(position: int) -> tuple[int, int]:
            return -self.score(position), position

        def plain(position: int) -> int | None:
            return None if position in raised else self.score(position) or None

        # The totals are ceilings for all but the few entries with a section or a lift.
        raised = {*self.sections, *self.lifts}
        rest = (position for position, _ in self._totals.best_first(plain))
        return merge(sorted(filter(self.score, raised), key=order), rest, key=order)

    def count(self) -> int:
        """Of the entries with points."""
        emptied = (discount.positions for discount in self.discounts if not discount.factor)
        moved = {*self.sections, *self.lifts}.union(*emptied)
        changes = (bool(self.score(p)) - bool(self._totals.points[p]) for p in moved)
        return self._totals.count() + sum(changes)

    def _answers(self) -> Iterator[tuple[int, Match]]:
        for part, totals in self._parts:
            floor = math.ceil(weights.PART_IS_ANSWERED * part.expected)
            good = {p: self._discounted(p, totals.points[p]) for p in totals.ranked(floor)}
            if good and good[best := max(good, key=good.__getitem__)] >= floor:
                yield best, part

    def _discounted(self, position: int, points: int) -> int:
        return points - sum([loss for _, loss in self._losses(position, points)])

    def _losses(self, position: int, points: int) -> Iterator[tuple[Discount, int]]:
        for discount in self.discounts:
            if position in discount.positions and (loss := int(points * (1 - discount.factor))):
                yield discount, loss
                points -= loss

    def _scale(self, part: Match) -> float:
        """A good match to a part is worth `PART` of one to the whole, unless the part is tiny."""
        return round(min(weights.PART * self.whole.expected / part.expected, 1), 3)

    def _best_parts(self) -> Iterator[Column]:
        if self._parts:
            scaled = (map(self._scale(part).__mul__, totals.points) for part, totals in self._parts)
            points = list(map(int, map(max, zip(*scaled, strict=True))))
            yield sparse_column(range(len(points)), points, len(points))

    def _explain_part(self, position: int) -> Iterator[Explanation]:
        earned = [self._scale(part) * totals.points[position] for part, totals in self._parts]
        if points := int(max(earned, default=0)):
            part = self._parts[earned.index(max(earned))][0]
            ratio = f"{weights.PART} × {self.whole.expected} / {part.expected} expected, up to 1"
            its_own = Explanation.sum("points in the part alone", part.explain(position))
            factors, own = (leaf(ratio, self._scale(part)), its_own), part.wording.own.strip()
            yield in_whole_points(f"its best part, {own!r}", factors, points, how="part", part=own)
