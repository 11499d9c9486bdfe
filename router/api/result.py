"""The answer to one query."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from router.basics.errors import ItemNotFoundError, RouteError, describe
from router.model.fate import Fate
from router.model.flow import Step
from router.model.query import Query
from router.model.row import Row
from router.stages import filters
from router.stages.delivery import Delivery
from router.stages.run import Included, Run
from router.strategies.base import Strategy

SCHEMA_VERSION = 1
_WORKED_OUT = ("reason", "advice", "trace", "summary", "budget")


class Result:
    """Ranked rows and how they came about. Every field of the record is also an attribute."""

    schema_version = SCHEMA_VERSION
    _kept: "_Kept"

    if TYPE_CHECKING:
        # The fields that only some strategies give.
        cards: list[dict[str, Any]]
        depth: str
        q_used: str
        selected: list[dict[str, Any]]
        dropped: list[dict[str, Any]]

    def __init__(self, strategy: Strategy[Any], query: Query) -> None:
        """Route the query."""
        delivery = strategy.answer(query)
        run = delivery.run
        self._kind = type(strategy)
        self._live: tuple[Strategy[Any], Delivery] | None = strategy, delivery
        self.strategy: str = strategy.name
        self.problem: str = run.query.problem
        self.domain_filter: str | None = run.query.domain
        self.cluster_filter: str | None = run.query.cluster
        self.rows: list[Row] = delivery.rows
        self.always: list[Included] = run.always
        self.warnings: list[str] = run.warnings

    @property
    def status(self) -> str:
        """`routed` if there are rows, else `no_match`."""
        return "routed" if self.rows else "no_match"

    @property
    def row_count(self) -> int:
        return len(self.rows)

    @property
    def source_refs(self) -> list[str]:
        return [*self._kind.source_refs, "router/stages/run.py"]

    @property
    def claim_ceiling(self) -> str:
        return self._kind.claim_ceiling

    @property
    def anti_claims(self) -> list[str]:
        return list(self._kind.anti_claims)

    @cached_property
    def reason(self) -> str | None:
        """Why there are no rows, or None when there are some."""
        (strategy, delivery), query = self._engine(), self._run.query
        if delivery.rows or not filters.asked_filters(query) or delivery.has_matches():
            return delivery.reason
        unfiltered = strategy.for_trials().answer(query.without_filters()).rows
        return filters.removal_reason(query, [row.entry for row in unfiltered]) or delivery.reason

    @cached_property
    def advice(self) -> str | None:
        """What to do next, from a strategy that has something to say when it finds nothing."""
        advice: str | None = self._fields().get("advice", lambda: None)()
        return advice

    @cached_property
    def trace(self) -> list[Step]:
        """The flowchart's nodes that this query reached, in order."""
        return self._kind.flow.trace(self._run.steps)

    @cached_property
    def summary(self) -> str:
        """A line for each match that the limit or the budget cut, in the budget that is left."""
        run = self._run
        if run.query.budget is None and not self._kind.all_as_rules:
            return ""
        return run.budget.summary(self._delivery.cut())

    @cached_property
    def budget(self) -> dict[str, int] | None:
        """Tokens spent on `always`, `rows` and `summary`; None when no budget was given."""
        if self._run.query.budget is None:
            return None
        always = (item.entry for item in self.always)
        return self._run.budget.report(always, self.rows, self.summary, self.advice)

    def flowchart(self) -> dict[str, list[dict[str, Any]]]:
        """The strategy's nodes and edges, lit and counted by this query."""
        return self._kind.flow.chart(self.trace)

    def fate_of(self, slug: str) -> Fate:
        """The stage at which an entry came to rest, and why."""
        return self._fate_and_exit(slug)[0]

    def path_of(self, slug: str) -> list[str]:
        """The flowchart's nodes that an entry passed."""
        return self._kind.flow.path(self.trace, self._fate_and_exit(slug)[1])

    def rank_of(self, slug: str) -> int | None:
        """An entry's place among the rows; for a match that was cut, among all matches."""
        place = _place(self.rows, slug)
        if place or not (self.row_of(slug) and self._delivery.ranking):
            return place
        return _place(self._delivery.ranking.rows(), slug)

    def row_of(self, slug: str) -> Row | None:
        """An entry's row even if it was cut; None if it was not scored or has no evidence."""
        if place := _place(self.rows, slug):
            return self.rows[place - 1]
        position = self._run.corpus.position_of.get(slug)
        return None if position is None else self._delivery.row_of(position)

    def to_dict(self) -> dict[str, Any]:
        """The result record, as JSON data."""
        return {
            "schema_version": SCHEMA_VERSION,
            "strategy": self.strategy,
            "status": self.status,
            "reason": self.reason,
            "problem": self.problem,
            "domain_filter": self.domain_filter,
            "cluster_filter": self.cluster_filter,
            "row_count": self.row_count,
            "rows": [row.to_dict() for row in self.rows],
            "always": [
                {"slug": slug, "reason": reason, "display_name": entry.name, "path": entry.path}
                for slug, reason, entry in self.always
            ],
            "summary": self.summary,
            "budget": self.budget and dict(self.budget),
            **{name: work_out() for name, work_out in self._fields().items()},
            "trace": [step._asdict() | {"detail": dict(step.detail)} for step in self.trace],
            "warnings": list(self.warnings),
            "source_refs": self.source_refs,
            "claim_ceiling": self.claim_ceiling,
            "anti_claims": self.anti_claims,
        }

    def to_markdown(self) -> str:
        """The included entries and rows in full, ready to put in a prompt."""
        if self._live is None:
            return self._kept.markdown
        always = (item.entry for item in self.always)
        return self._run.budget.markdown(always, self.rows, self.summary, self.advice)

    def to_cards(self) -> str:
        """The same entries in a few lines each: name, description, path and matched words."""
        from router.render.cards import card_text, cards

        return card_text(cards(self.always, self.rows))

    def _engine(self) -> tuple[Strategy[Any], Delivery]:
        if self._live is None:
            raise RouteError("a pickled result knows only the entries that it gave; route again")
        return self._live

    @property
    def _delivery(self) -> Delivery:
        return self._engine()[1]

    @property
    def _run(self) -> Run:
        return self._delivery.run

    def _fields(self) -> Mapping[str, Callable[[], Any]]:
        if self._live:
            own = self._kind.record_fields
            return {name: partial(work_out, self._delivery) for name, work_out in own.items()}
        return {name: partial(deepcopy, value) for name, value in self._kept.fields.items()}

    def _fate_and_exit(self, slug: str) -> tuple[Fate, str]:
        if self._live is None and slug in self._kept.fates:
            return self._kept.fates[slug]
        entries = self._run.corpus.contents.by_slug
        if not isinstance(slug, str) or slug not in entries:
            raise ItemNotFoundError(f"no entry has the slug {describe(slug)}")
        return self._delivery.fate_of(entries[slug])

    def __getstate__(self) -> dict[str, Any]:
        """A pickle has the whole answer, and no other entry: some may be out of scope."""
        kept = _Kept(
            {name: work_out() for name, work_out in self._fields().items()},
            {item.slug: self._fate_and_exit(item.slug) for item in self.rows}
            | {item.slug: self._fate_and_exit(item.slug) for item in self.always},
            self.to_markdown(),
        )
        worked_out = {name: getattr(self, name) for name in _WORKED_OUT}
        return vars(self) | worked_out | {"_live": None, "_kept": kept}

    def __copy__(self) -> "Result":
        twin = object.__new__(Result)
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> "Result":
        """The copy shares the index, which never changes."""
        twin = self.__copy__()
        vars(twin).update(deepcopy(vars(self), memo | {id(self._live): self._live}))
        return twin

    # Hidden from type checkers, which would otherwise accept any name.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if not name.startswith("_") and name in self._fields():
                return self._fields()[name]()
            raise AttributeError(f"a result has no field {name!r}")

    def _repr_html_(self) -> str:
        from router.render.notebook import bars

        return bars(self.to_dict())

    def __str__(self) -> str:
        from router.render.terminal import render_result

        return render_result(self)

    def __repr__(self) -> str:
        return f"Result(status={self.status!r}, rows={self.rows[:5]!r}, row_count={len(self.rows)})"


class _Kept(NamedTuple):
    """What a pickled result has in place of its run."""

    fields: dict[str, Any]
    fates: dict[str, tuple[Fate, str]]
    markdown: str


def _place(rows: Iterable[Row], slug: str) -> int | None:
    return next((place for place, row in enumerate(rows, 1) if row.slug == slug), None)
