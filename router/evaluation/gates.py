"""The limits that make `evaluate` fail, for CI."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from router.basics.errors import RouteError
from router.evaluation.queries import Labelled

Report = Mapping[str, Any]


class Gates(NamedTuple):
    """`most_false` is a count or a share. For a hook, they gate needs met and wrong turns."""

    least_found: float | None
    most_false: int | float | None
    most_broken: int | None

    def check(self, queries: Sequence[Labelled], has_baseline: bool, is_hook: bool) -> None:
        """Refuse a limit that could never fail."""
        if self.least_found is not None:
            if not 0 <= self.least_found <= 1:
                raise RouteError("--fail-under takes a share from 0 to 1, such as 0.9")
            if not any(query.relevant for query in queries):
                raise RouteError("--fail-under checks top-1, and no problem has a relevant entry")
        if self.most_false is not None and not is_hook and all(q.relevant for q in queries):
            raise RouteError(
                "--max-false-routes needs problems that should not match; "
                'add some with "relevant": []'
            )
        if self.most_broken is not None and self.most_broken < 0:
            raise RouteError(f"--max-broken must be 0 or more, not {self.most_broken}")
        if self.most_broken is not None and not has_baseline:
            raise RouteError("--max-broken counts against a baseline; add --baseline PATH")

    def false_routes_allowed(self, among: int) -> int | None:
        most = self.most_false
        return int(round(most * among, 9)) if isinstance(most, float) else most

    def failures(self, reports: Sequence[Report]) -> Iterator[str]:
        """A sentence for each limit that is passed, naming the strategies."""
        failed: dict[str, list[str]] = {}
        for report in reports:
            for failure in self._failures_of(report):
                failed.setdefault(failure, []).append(report["strategy"])
        return (f"{failure} ({', '.join(names)})" for failure, names in failed.items())

    def _failures_of(self, report: Report) -> Iterator[str]:
        if "wrong_turns" in report:
            found, name = report["needs_met"], "the share of needs met"
            false, among, false_name = report["wrong_turns"], report["query_count"], "wrong turns"
        else:
            found, name = sum(case["rank"] == 1 for case in report["cases"]), "top-1"
            false, among = report["false_routes"], report["should_not_match_count"]
            false_name = "false routes"
        # Unrounded, so that 0.89996 does not pass for 0.9.
        if self.least_found is not None and found / report["answerable_count"] < self.least_found:
            yield f"{name} is under {self.least_found:g}"
        if (allowed := self.false_routes_allowed(among)) is not None and false > allowed:
            yield f"{false_name} are over {allowed:,}"
        if self.most_broken is not None:
            if report["baseline"]["not_in_baseline"] == report["query_count"]:
                raise RouteError("the baseline has none of these problems, so none could break")
            if len(report["baseline"]["broken"]) > self.most_broken:
                yield f"problems broken since the baseline are over {self.most_broken:,}"
