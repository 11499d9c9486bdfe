"""What each `min_confidence` would cost and gain, and which one to use."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from router.basics.errors import RouteError
from router.evaluation.scoring import Answer

_THRESHOLDS = (0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_FOLDS = 5


class _Survivors:
    """Amounts that each hang on a confidence, and how much of them a threshold lets through."""

    def __init__(self, amounts: Iterable[tuple[float, float]]) -> None:
        ordered = sorted(amounts)
        self.levels = [level for level, _ in ordered]
        self._from = [*accumulate((amount for _, amount in reversed(ordered)), initial=0.0)][::-1]

    def at(self, threshold: float) -> float:
        return self._from[bisect_left(self.levels, threshold)]


class _Totals(NamedTuple):
    right: float
    recalled: float
    false_routes: float


class _Trade:
    """The measures of some answers, which were got with no threshold, at any threshold."""

    def __init__(self, answers: Sequence[Answer], k: int) -> None:
        answerable = [answer for answer in answers if answer.query.relevant]
        refusable = [answer for answer in answers if not answer.query.relevant]
        self.answerable, self.refusable = len(answerable), len(refusable)
        self._right = _Survivors(
            (a.confidences[0], 1)
            for a in answerable
            if a.ranked and a.ranked[0] in a.query.relevant
        )
        self._false = _Survivors(
            (a.confidences[a.ranked.index(a.query.unwanted or a.ranked[0])], 1)
            for a in refusable
            if not a.is_right
        )
        self._recalled = _Survivors(
            (confidence, 1 / len(answer.query.relevant))
            for answer in answerable
            for slug, confidence in zip(answer.ranked[:k], answer.confidences, strict=False)
            if slug in answer.query.relevant
        )

    def at(self, threshold: float) -> _Totals:
        return _Totals(*(part.at(threshold) for part in (self._right, self._recalled, self._false)))

    def measures(self, totals: _Totals) -> dict[str, Any]:
        return {
            "top_1": round(totals.right / self.answerable, 4),
            "recall_at_k": round(totals.recalled / self.answerable, 4),
            "false_routes": round(totals.false_routes),
        }

    def best(self, most_false: float | None) -> float:
        """Midway between two confidences, so that it does not hug the problems that were seen.

        It has the best recall within a share of false routes; with none given, the best recall
        less that share (Youden's J).
        """
        levels = sorted({0.0, *self._recalled.levels, *self._false.levels, 1.0})

        def merit(threshold: float) -> tuple[float, ...]:
            totals = self.at(threshold)
            recall = round(totals.recalled / self.answerable, 9)
            false = totals.false_routes / self.refusable
            if most_false is None:
                return (round(recall - false, 9),)
            return -max(false - most_false, 0), recall, -false

        return max((round((low + high) / 2, 4) for low, high in pairwise(levels)), key=merit)


def calibrate(answers: Sequence[Answer], k: int, most_false: float | None = None) -> dict[str, Any]:
    """The trade at round thresholds and at the suggested one. `most_false` is a share."""
    trade = _Trade(answers, k)
    unfiltered = trade.at(0)
    if not unfiltered.right or not trade.refusable:
        raise RouteError(
            "--calibrate needs problems that route rightly and problems that should not match; "
            'add some with "relevant": []'
        )
    suggested = trade.best(most_false)
    kept = trade.at(suggested)
    return {
        "min_confidence": suggested,
        **trade.measures(kept),
        "right_answers_kept": round(kept.right / unfiltered.right, 4),
        "false_routes_refused": round(1 - kept.false_routes / trade.refusable, 4),
        "cross_validated": _cross_validated(answers, trade, k, most_false),
        "thresholds": [
            {"min_confidence": threshold, **trade.measures(trade.at(threshold))}
            for threshold in sorted({*_THRESHOLDS, suggested})
        ],
    }


def _cross_validated(
    answers: Sequence[Answer], whole: _Trade, k: int, most_false: float | None
) -> dict[str, Any] | None:
    """Each problem judged by a threshold that was chosen without it; None if there are too few."""
    count = min(_FOLDS, whole.answerable, whole.refusable)
    if count < 2:
        return None
    # Dealt out like cards, so that every fold has both kinds of problem.
    dealt = sorted(answers, key=lambda answer: not answer.query.relevant)
    chosen, totals = [], []
    for fold in range(count):
        others = [answer for place, answer in enumerate(dealt) if place % count != fold]
        chosen.append(_Trade(others, k).best(most_false))
        totals.append(_Trade(dealt[fold::count], k).at(chosen[-1]))
    summed = _Totals(*map(math.fsum, zip(*totals, strict=True)))
    return {"folds": count, "min_confidences": chosen, **whole.measures(summed)}
