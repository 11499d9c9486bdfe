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
        self._settings = settings
        self._weights = ScopeWeights(corpus, scope, settings)
        self._coded = coded
        self.unknown_codes = unknown_codes
        self._search = search
        self._found = search.complete.union(search.partial, coded)

    @property
    def reason(self) -> str:
        if self.unknown_codes:
            return no_card_has(self.unknown_codes)
        return "No card in this scope matches the problem."

    def rows(self) -> Iterator[Row]:
        return map(self._row, self._order)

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

    @cached_property
    def _order(self) -> list[int]:
        return sorted(self._found, key=self._order_keys, reverse=True)

    @cached_property
    def _placings(self) -> dict[int, Placing]:
        """The first key that parts each card from the next, and the last from the one before."""
        order = self._order
        if len(order) == 1:
            held = [*self._order_keys(order[0])[: ORDER_KEYS.index("score")], True]
            return {order[0]: Placing(ORDER_KEYS[held.index(True)], "alone")}
        placings = {}
        for above, below in pairwise(order):
            key = self._parting_key(above, below)
            placings[above], placings[below] = Placing(key, "ahead"), Placing(key, "behind")
        return placings

    def _order_keys(self, position: int) -> tuple[int, ...]:
        """A card's `ORDER_KEYS`, where more is better. They are whole, so equal scores tie."""
        card = self._entries[position]
        return (
            card.kind == "human_correction",
            position in self._coded,
            "asset_id" in card.scope,
            position in self._search.complete,
            self._search.totals[position] * round(self._weights.of(position)[0] * UNIT),
            card.occurrence_count,
            card.recall_hit_count,
            -position,
        )

    def _parting_key(self, one: int, other: int) -> str:
        return next(compress(ORDER_KEYS, map(ne, self._order_keys(one), self._order_keys(other))))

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
