"""The answer to one query."""

from functools import cached_property
from typing import Any

from router.fate import Fate
from router.flow import Step
from router.row import Row
from router.stages.run import Included, Run
from router.strategies.base import Strategy

SCHEMA_VERSION = 1


class Result:
    """Ranked rows and how they came about. Every field of the record is also an attribute."""

    def __init__(self, strategy: Strategy[Any], run: Run) -> None:
        self._strategy = strategy
        self._run = run
        self.rows: list[Row] = run.rows
        self.always: list[Included] = run.always
        self.warnings: list[str] = run.warnings

    @property
    def strategy(self) -> str:
        return self._strategy.name

    @property
    def problem(self) -> str:
        return self._run.query.problem

    @property
    def status(self) -> str:
        """`routed` if there are rows, else `no_match`."""
        return "routed" if self.rows else "no_match"

    @property
    def reason(self) -> str | None:
        """Why there are no rows, or None when there are some."""
        return self._run.reason

    @property
    def advice(self) -> str | None:
        """What to do next, from a strategy that has something to say when it finds nothing."""
        advice: str | None = self._run.fields.get("advice", lambda: None)()
        return advice

    @cached_property
    def trace(self) -> list[Step]:
        """The flowchart's nodes that this query reached, in order."""
        return self._strategy.flow.trace(self._run.steps)

    @cached_property
    def summary(self) -> str:
        """A line for each match that the limit or the budget cut, in the budget that is left."""
        run = self._run
        if run.query.budget is None and not self._strategy.all_as_rules:
            return ""
        return run.budget.summary(run.cut())

    @cached_property
    def budget(self) -> dict[str, int] | None:
        """Tokens spent on `always`, `rows` and `summary`; None when no budget was given."""
        if self._run.query.budget is None:
            return None
        always = (item.entry for item in self.always)
        return self._run.budget.report(always, self.rows, self.summary, self.advice)

    def flowchart(self) -> dict[str, list[dict[str, Any]]]:
        """The strategy's nodes and edges, lit and counted by this query."""
        return self._strategy.flow.chart(self.trace)

    def fate_of(self, slug: str) -> Fate:
        """The stage at which an entry came to rest, and why."""
        return self._run.fate_of(self._run.corpus.catalog.get(slug))[0]

    def path_of(self, slug: str) -> list[str]:
        """The flowchart's nodes that an entry passed."""
        door = self._run.fate_of(self._run.corpus.catalog.get(slug))[1]
        return self._strategy.flow.path(self.trace, door)

    def rank_of(self, slug: str) -> int | None:
        """An entry's place among the rows; for a match that was cut, among all matches."""
        ranking = self._run.ranking
        for rows in (self.rows, ranking.rows() if ranking and self.row_of(slug) else ()):
            for place, row in enumerate(rows, 1):
                if row.slug == slug:
                    return place
        return None

    def row_of(self, slug: str) -> Row | None:
        """An entry's row even if it was cut; None if it was not scored or has no evidence."""
        run = self._run
        position = run.corpus.position_of.get(slug)
        if run.ranking is None or position is None or position not in run.candidates:
            return None
        return run.ranking.row(position)

    def to_dict(self) -> dict[str, Any]:
        """The result record, as JSON data."""
        strategy, query = self._strategy, self._run.query
        return {
            "schema_version": SCHEMA_VERSION,
            "strategy": strategy.name,
            "status": self.status,
            "reason": self.reason,
            "problem": query.problem,
            "domain_filter": query.domain,
            "cluster_filter": query.cluster,
            "row_count": len(self.rows),
            "rows": [row.to_dict() for row in self.rows],
            "always": [
                {"slug": slug, "reason": reason, "display_name": entry.name, "path": entry.path}
                for slug, reason, entry in self.always
            ],
            "summary": self.summary,
            "budget": self.budget and dict(self.budget),
            **{name: work_out() for name, work_out in self._run.fields.items()},
            "trace": [step._asdict() | {"detail": dict(step.detail)} for step in self.trace],
            "warnings": list(self.warnings),
            "source_refs": [*strategy.source_refs, "router/stages/run.py"],
            "claim_ceiling": strategy.claim_ceiling,
            "anti_claims": list(strategy.anti_claims),
        }

    def to_markdown(self) -> str:
        """The included entries and rows in full, ready to put in a prompt."""
        always = (item.entry for item in self.always)
        return self._run.budget.markdown(always, self.rows, self.summary, self.advice)

    def to_cards(self) -> str:
        """The same entries in a few lines each: name, description, path and matched words."""
        from router.render.cards import card_text, cards

        return card_text(cards(self.always, self.rows))

    def _repr_html_(self) -> str:
        from router.render.notebook import bars

        return bars(self.to_dict())

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            if name in self._run.fields:
                return self._run.fields[name]()
            record = self.to_dict()
            if name in record:
                return record[name]
        raise AttributeError(f"a result has no field {name!r}")

    def __str__(self) -> str:
        from router.render.terminal import render_result

        return render_result(self)

    def __repr__(self) -> str:
        return f"Result(status={self.status!r}, rows={self.rows[:5]!r}, row_count={len(self.rows)})"
