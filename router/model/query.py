"""A problem and its options, validated."""

import os
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from datetime import date, datetime, timezone
from types import MappingProxyType
from typing import Any, TypeVar

from router.basics.errors import RouteError, describe, did_you_mean
from router.basics.limits import MAX_PROBLEM_CHARACTERS
from router.catalog import values

OPTION_NAMES = (
    "limit",
    "domain",
    "cluster",
    "include_notes",
    "scope",
    "kinds",
    "paths",
    "context",
    "budget",
    "now",
)
CONTEXT_KEYS = ("project_summary", "active_work", "recent_activity", "subpath")

_EMPTY: Mapping[str, str] = MappingProxyType({})
Value = TypeVar("Value")


class Query:
    """What one call of `Router.route` asks for."""

    def __init__(
        self,
        problem: str,
        limit: int | None = None,
        domain: str | None = None,
        cluster: str | None = None,
        include_notes: bool = True,
        scope: Mapping[str, Any] | None = None,
        kinds: object = None,
        paths: object = None,
        context: Mapping[str, Any] | None = None,
        budget: int | None = None,
        now: str | date | None = None,
    ) -> None:
        self.problem = _checked("problem", _problem, problem)
        self.limit = None if limit is None else _checked("limit", values.count, limit)
        self.domain = None if domain is None else _checked("domain", _filter_value, domain)
        self.cluster = None if cluster is None else _checked("cluster", _filter_value, cluster)
        self.include_notes = _checked("include_notes", values.flag, include_notes)
        self.scope = _EMPTY if scope is None else _checked("scope", values.scope, scope)
        self.kinds = () if kinds is None else _checked("kinds", _texts, kinds)
        self.paths = () if paths is None else _checked("paths", _texts, paths)
        self.context = _EMPTY if context is None else _checked("context", _context, context)
        self.budget = None if budget is None else _checked("budget", values.count, budget)
        self._now = None if now is None else _checked("now", values.moment, now)

    def without_filters(self) -> "Query":
        """The same question of every domain, cluster and kind, with no limit and no budget."""
        other = copy(self)
        other.domain = other.cluster = other.budget = None
        other.kinds, other.limit = (), 0
        return other

    @property
    def now(self) -> datetime:
        """The given time, else the start of today (UTC), so that a day's answers agree."""
        if self._now is None:
            today = datetime.now(timezone.utc)
            self._now = today.replace(hour=0, minute=0, second=0, microsecond=0)
        return self._now


def _checked(name: str, parse: Callable[[Any], Value], value: object) -> Value:
    try:
        return parse(value)
    except values.BadValue as error:
        raise RouteError(f"{name} {error}") from None


def _problem(value: object) -> str:
    problem = values.text(value)
    if len(problem) > MAX_PROBLEM_CHARACTERS:
        raise RouteError(
            f"the problem is too long: the limit is {MAX_PROBLEM_CHARACTERS:,} characters; "
            "send only the part that says what is needed"
        )
    return problem


def _filter_value(value: object) -> str | None:
    return values.text(value) if values.text(value).strip() else None


def _texts(value: object) -> tuple[str, ...]:
    if isinstance(value, (set, frozenset)):
        value = sorted(value, key=str)
    elif isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping)):
        value = list(value)
    items = [value] if isinstance(value, os.PathLike) else values.items(value)
    return values.labels([os.fspath(i) if isinstance(i, os.PathLike) else i for i in items])


def _context(value: object) -> dict[str, str]:
    given = values.mapping(value)
    for key in given:
        if key not in CONTEXT_KEYS:
            hint = did_you_mean(str(key), CONTEXT_KEYS) or f" Use {', '.join(CONTEXT_KEYS)}."
            raise RouteError(f"context has an unknown key {describe(key)}.{hint}")
    context = {key: " ".join(values.labels(given[key])) for key in CONTEXT_KEYS if given.get(key)}
    _problem("".join(context.values()))
    return context
