"""Scope weights, and the eight keys that put the cards found in order."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, pairwise
from operator import ne

from router.index.corpus import Corpus
from router.index.facets import scope_value
from router.model import fate
from router.model.explanation import DECIMALS, format_number
from router.model.fate import Fate
from router.model.row import Account, Row
from router.stages.ranking import KeyedRanking
from router.strategies.scoped.account import Placing, Standing, account, why_behind
from router.strategies.scoped.index import CardIndex
from router.strategies.scoped.scoring import UNIT, ScopedSettings
from router.strategies.scoped.search import TextSearch
from router.text.display import one_line

ORDER_KEYS = (
    "human_correction",
    "exact_code",
    "asset_bound",
    "phase_one",
    "score",
    "occurrence_count",
    "recall_hit_count",
    "slug",
)


def no_card_has(codes: Sequence[str]) -> str:
    return f"No card in this scope has the code {one_line(' or '.join(codes), 200)}."


class ScopeWeights:
    """How near each card is to a query's scope."""

    def __init__(self, corpus: Corpus, scope: Mapping[str, str], settings: ScopedSettings) -> None:
        self._general = settings.general_weight, "general"
        self._nearer = [
            (corpus.scopes[key].having(scope_value(key, scope[key])).flags, weight, wording)
            for key, weight, wording in (
                ("asset_id", settings.own_weight, "same asset"),
                ("profile_id", settings.own_weight, "same profile"),
                ("db_type", settings.database_weight, "same database type"),
            )
            if key in scope and key in corpus.scopes
        ]

    def of(self, position: int) -> tuple[float, str]:
        """A card's weight, and what it shares with the query."""
        return next(((w, why) for has, w, why in self._nearer if has[position]), self._general)

    def weighted(self, points: Mapping[int, int]) -> dict[int, int]:
        """Points times scope weight, in whole numbers so that equal scores tie exactly."""
        weights = dict.fromkeys(points, round(self._general[0] * UNIT))
        for has, weight, _ in reversed(self._nearer):
            weights.update(dict.fromkeys(filter(has.__getitem__, points), round(weight * UNIT)))
        return {position: points[position] * weight for position, weight in weights.items()}


class ScopedRanking(KeyedRanking):
    """The cards that a code or a phase found."""

    def __init__(
        self,
        corpus: Corpus,
        settings: ScopedSettings,
        scope: Mapping[str, str],
        coded: Mapping[int, list[str]],
        search: TextSearch,
        unknown_codes: Sequence[str],
    ) -> None:
        self._entries = corpus.entries
        self._index = index = corpus.derived(CardIndex)
        self._settings = settings
        self._weights = ScopeWeights(corpus, scope, settings)
        self._coded = coded
        self.unknown_codes = unknown_codes
        self._search = search
        self._found = search.complete.union(search.partial, coded)
        self._precedence = (index.corrections, set(coded), index.asset_bound, search.complete)

    @property
    def reason(self) -> str:
        if self.unknown_codes:
            return no_card_has(self.unknown_codes)
        return "No card in this scope matches the problem."

    def rows(self) -> Iterator[Row]:
        return map(self._row, self._ordered(self._found, self._precedence))

    def count(self) -> int:
        return len(self._found)

    def row(self, position: int) -> Row | None:
        has_evidence = position in self._coded or self._search.terms_found(position)
        return self._row(position) if has_evidence else None

    def rejection(self, position: int) -> Fate | None:
        search, min_rank = self._search, self._settings.min_rank
        if position in self._found:
            return None
        if not search.terms_found(position):
            return Fate(fate.NO_EVIDENCE, "It shares no code or word with the problem.")
        if self.unknown_codes:
            is_whole = search.terms_found(position) == len(search.terms)
            why = "is for another code" if is_whole else "has only part of the other words"
            return Fate(fate.UNDER_THRESHOLD, f"{no_card_has(self.unknown_codes)} This one {why}.")
        has = f"It has {search.terms_found(position)} of the {len(search.terms)} terms"
        rank = search.score(position)
        if position in search.refused:
            why = search.refused[position]
        elif search.is_widened or rank < min_rank:
            why = f"its rank of {format_number(rank)} is under min_rank {min_rank:g}"
        else:
            why = "phase two did not run because the limit was already filled"
        return Fate(fate.UNDER_THRESHOLD, f"{has}, and {why}.")

    def why_below(self, position: int, winner: int) -> str:
        return why_behind(self._parting_key(position, winner))

    def _ordered(self, cards: set[int], precedence: Sequence[set[int]]) -> Iterator[int]:
        """Split by each yes-or-no key in turn, so that only the groups that are read get sorted."""
        if cards and precedence:
            ahead = cards & precedence[0]
            yield from self._ordered(ahead, precedence[1:])
            yield from self._ordered(cards - ahead if ahead else cards, precedence[1:])
        elif cards:
            by_history = sorted(cards, key=self._index.tie_break.__getitem__)
            scores = self._weights.weighted(self._search.points(cards))
            yield from sorted(by_history, key=scores.__getitem__, reverse=True)

    @cached_property
    def _placings(self) -> dict[int, Placing]:
        """The first key that parts each card from the next, and the last from the one before."""
        order = list(self._ordered(self._found, self._precedence))
        keys = self._order_keys
        if len(order) == 1:
            held = [*keys[order[0]][: len(self._precedence)], True]
            return {order[0]: Placing(ORDER_KEYS[held.index(True)], "alone")}
        placings = {}
        for above, below in pairwise(order):
            key = self._parting_key(above, below)
            placings[above], placings[below] = Placing(key, "ahead"), Placing(key, "behind")
        return placings

    @cached_property
    def _order_keys(self) -> dict[int, list[int]]:
        scores = self._weights.weighted(self._search.points(self._found))

        def keys(p: int) -> list[int]:
            history = self._entries[p].occurrence_count, self._entries[p].recall_hit_count
            return [*(p in cards for cards in self._precedence), scores[p], *history, p]

        return {position: keys(position) for position in self._found}

    def _parting_key(self, one: int, other: int) -> str:
        return next(compress(ORDER_KEYS, map(ne, self._order_keys[one], self._order_keys[other])))

    def _row(self, position: int) -> Row:
        search = self._search
        score = search.score(position, self._weights.of(position)[0])
        confidence = round(search.terms_found(position) / (len(search.terms) or 1), DECIMALS)
        return Row(self._entries[position], position, score, self._account, confidence)

    def _account(self, position: int) -> Account:
        search = self._search
        phase = 1 if position in search.complete else 2 if position in search.partial else None
        standing = Standing(
            self._coded.get(position, []),
            phase,
            search.score(position),
            *self._weights.of(position),
            self._placings.get(position),
        )
        return account(self._entries[position], position, search, standing, self._settings)
