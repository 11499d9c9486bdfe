"""A quick upper bound on every matching rule's score, so that few need their exact one."""

import math
from array import array
from datetime import datetime
from typing import NamedTuple

from router.index.corpus import Corpus
from router.index.lanes import LANE_MAX, Column, Totals, pack, unpack
from router.index.parts import Record
from router.stages.budget import TokenCosts
from router.strategies.rules.index import UNIT_STEPS, Overlap
from router.strategies.rules.scoring import (
    LENGTH_TOKENS,
    LENGTH_WEIGHT,
    PRIORITY_WEIGHT,
    RECENCY_WEIGHT,
    Parts,
    standing,
)
from router.text.tokens import estimate_tokens

# Ceilings are whole numbers, this many to a score of 1, and every rounding is upward.
SCALE = 2**14
_MOST_BOOST = math.ceil(SCALE * (PRIORITY_WEIGHT + RECENCY_WEIGHT)) + 1

PRIORITIES = Record.of_numbers("rules_priorities", "B", lambda entry: [entry.priority])
_UPDATED = Record.of_numbers(
    "rules_updated", "d", lambda entry: [entry.updated.timestamp() if entry.updated else -math.inf]
)


class Boosts(NamedTuple):
    """The most that priority, recency and length add to each rule, as a list and as lanes."""

    points: "array[int]"
    lanes: int


def _token_counts(costs: TokenCosts) -> Record:
    # What a caller's own counter says may change between runs.
    is_own = costs.count is not estimate_tokens
    name = "own_token_counts" if is_own else "token_counts"
    return Record.of_numbers(name, "d", lambda e: [min(costs.of(e), LENGTH_TOKENS)], not is_own)


def boosts_from(corpus: Corpus, costs: TokenCosts, start: datetime) -> Boosts:
    """Boosts that hold from `start` on, since recency only falls."""
    points, now = array("H"), start.timestamp()
    for priority, updated, tokens in zip(
        corpus.records(PRIORITIES).numbers("B"),
        corpus.records(_UPDATED).numbers("d"),
        corpus.records(_token_counts(costs)).numbers("d"),
        strict=True,
    ):
        priority, recency, length = standing(priority, max(now - updated, 0) / 86_400, tokens)
        boost = PRIORITY_WEIGHT * priority + RECENCY_WEIGHT * recency + LENGTH_WEIGHT * length
        # The extra point covers the rounding of exact scores.
        points.append(max(math.ceil(SCALE * boost), 0) + 1)
    return Boosts(points, pack(points))


def score_ceilings(corpus: Corpus, overlap: Overlap, weights: Parts, boosts: Boosts) -> Totals:
    """A ceiling for each rule that shares a term with the query, and 0 for the others."""
    per_step = math.ceil(SCALE * weights.semantic / UNIT_STEPS / overlap.length)
    per_term = math.ceil(SCALE * weights.keyword / len(overlap.counts))
    # A cosine is at most 1, and each of the query's words adds at most one step of rounding.
    most_steps = math.ceil(UNIT_STEPS * overlap.length) + overlap.counts.total()
    peak = per_step * most_steps + per_term * len(overlap.counts) + _MOST_BOOST

    steps = found = matching = 0
    listed = []
    for term, times in overlap.known:
        if term.presence_lanes and peak <= LANE_MAX:
            steps += term.step_lanes * times
            found += term.presence_lanes
            matching |= term.presence_lanes
        else:
            listed.append((term, per_step * times))
    lanes = per_step * steps + per_term * found + (boosts.lanes & matching * LANE_MAX)

    points = unpack(lanes, corpus.size) if peak <= LANE_MAX else array("Q", [0]) * corpus.size
    own = boosts.points
    for term, gain in listed:
        for position, step in zip(term.positions, term.steps, strict=True):
            points[position] = (points[position] or own[position]) + gain * step + per_term
    if peak > LANE_MAX:
        return Totals([Column(peak, 0, range(corpus.size), points)], corpus.everything)
    return Totals([Column(peak, pack(points), (), ())], corpus.everything)
