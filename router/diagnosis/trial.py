"""Routing again with an edit, on a copy, to see what it really does."""

from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from typing import Any

from router.api.core import BaseRouter
from router.catalog import Catalog
from router.diagnosis.report import Proposal
from router.evaluation import scoring
from router.evaluation.queries import Labelled
from router.model import fate

DELIVERED = (fate.SELECTED, fate.OUTRANKED, fate.ALWAYS)


class Trial:
    """One entry and one problem. `before` is the result without any edit."""

    def __init__(
        self,
        router: BaseRouter,
        slug: str,
        problem: str,
        options: Mapping[str, Any],
        queries: Sequence[Labelled] = (),
        ask: scoring.Ask = scoring.ask_router,
        told: Set[str] = frozenset(),
    ) -> None:
        # Trials are not traffic, so they must not use up the caller's allowance of upgrades.
        is_limited = getattr(router.settings, "limiter", None) is not None
        self.router = router.using(limiter=None) if is_limited else router
        self.entry = router.catalog.get(slug)
        self.problem = problem
        self.options = options
        self._ask, self._told = ask, told
        reply = ask(self.router, problem, options, told)
        self.before = reply.result
        # A strategy that routes on something else when the problem is empty records what it used.
        self.routed_text: str = getattr(self.before, "q_used", problem)
        self.unedited = self._with_outcome(Proposal(""), reply)
        self.withheld: list[Proposal] = []
        self._queries = queries
        self._last: tuple[Mapping[str, Any], BaseRouter] = {}, self.router

    def router_with(self, edit: Proposal) -> BaseRouter:
        changes, router = self._last
        if edit.entry_changes != changes:
            router = self.router
            if edit.entry_changes:
                router = router.edited(Catalog([{**self.entry.to_dict(), **edit.entry_changes}]))
            self._last = edit.entry_changes, router
        return router.using(**edit.setting_changes) if edit.setting_changes else router

    def reply(self, edit: Proposal) -> scoring.Reply:
        options = {**self.options, **edit.option_changes}
        return self._ask(self.router_with(edit), self.problem, options, self._told)

    def tried(self, edit: Proposal) -> Proposal:
        """The edit with its outcome filled in."""
        return self._with_outcome(edit, self.reply(edit))

    def _with_outcome(self, edit: Proposal, reply: scoring.Reply) -> Proposal:
        slug, result = self.entry.slug, reply.result
        (stage, reason), row = reply.fate_of(slug), result.row_of(slug)
        rank, score = result.rank_of(slug), row.score if row else None
        return edit._replace(outcome=stage, reason=reason, rank=rank, score=score)

    def with_effects(self, edit: Proposal) -> Proposal:
        """The edit with what it fixes and breaks among the queries, if there are any."""
        if not self._queries:
            return edit
        changes = scoring.compare(self._cases_before, self._cases(edit))
        return edit._replace(fixed=tuple(changes["fixed"]), broken=tuple(changes["broken"]))

    def weighed(self, edit: Proposal) -> Proposal | None:
        """The edit with its effects; None if it breaks as many queries as it fixes."""
        edit = self.with_effects(edit)
        if edit.broken and len(edit.broken) >= len(edit.fixed or ()):
            self.withheld.append(edit)
            return None
        return edit

    @cached_property
    def _cases_before(self) -> list[dict[str, Any]]:
        return self._cases(self.unedited)

    def _cases(self, edit: Proposal) -> list[dict[str, Any]]:
        options = {**self.options, **edit.option_changes}
        answers = scoring.answer_all(self.router_with(edit), self._queries, options, 1, self._ask)
        return [answer.to_dict() for answer in answers]
