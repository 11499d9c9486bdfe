"""A router's answers to labelled problems, and what they add up to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from router.api.core import BaseRouter
from router.api.result import Result
from router.basics.errors import RouteError, did_you_mean
from router.evaluation import metrics
from router.evaluation.queries import Labelled
from router.model import fate

DEPTH = 10
_SLUGS_SUGGESTED_FOR = 20


class Answer(NamedTuple):
    """What came back for one problem. `stage` is where its first relevant entry fell, on a miss.

    `ranked` is `rows`, after any entry that the labels speak of and that is always included.
    """

    query: Labelled
    rows: list[str]
    ranked: list[str]
    confidences: list[float]
    is_right: bool
    stage: str | None
    warnings: Sequence[str] = ()

    def to_dict(self) -> dict[str, Any]:
        query = self.query
        rank = next((n for n, slug in enumerate(self.ranked, 1) if slug in query.relevant), None)
        return {
            "id": query.id,
            "problem": query.problem,
            "relevant": list(query.relevant),
            **({"unwanted": query.unwanted} if query.unwanted else {}),
            "right": self.is_right,
            "rank": rank,
            "taken_by": self.ranked[0] if self.ranked and not self.is_right else None,
            "stage": self.stage,
        }


def answer_all(
    router: BaseRouter, queries: Sequence[Labelled], options: Mapping[str, Any], k: int
) -> list[Answer]:
    """Route each problem, deep enough to measure."""
    shared = {**options, "limit": max(k, DEPTH)} if options.get("limit") is None else options
    answers = []
    for query in queries:
        try:
            result = router.route(query.problem, **query.options_over(shared))
        except RouteError as error:
            raise RouteError(f"{query.place}: {error}") from None
        answers.append(_judged(query, result, [s for s in query.relevant if s in router.catalog]))
    return answers


def _judged(query: Labelled, result: Result, known: Sequence[str]) -> Answer:
    included = [i.slug for i in result.always if i.slug in (*query.relevant, query.unwanted)]
    rows = [row.slug for row in result.rows]
    ranked = included + rows
    if query.relevant:
        is_right = bool(ranked) and ranked[0] in query.relevant
    else:
        is_right = not ranked or query.unwanted not in (None, ranked[0])
    stage = result.fate_of(known[0]).stage if known and not is_right else None
    confidences = [1.0] * len(included) + [row.confidence or 0 for row in result.rows]
    warnings = list(result.warnings)
    if stage in fate.HIDDEN:
        warnings.append(f"{known[0]!r} can never be found. {result.fate_of(known[0]).reason}")
    return Answer(query, rows, ranked, confidences, is_right, stage, warnings)


def report(router: BaseRouter, answers: Sequence[Answer], k: int) -> dict[str, Any]:
    """The measures, and every miss with the entry that took it."""
    runs = [(answer.ranked, answer.query.relevant) for answer in answers if answer.query.relevant]
    refusable = [answer for answer in answers if not answer.query.relevant]
    cases = [answer.to_dict() for answer in answers]
    return {
        "format_version": 1,
        "strategy": router.strategy,
        "query_count": len(answers),
        "answerable_count": len(runs),
        "should_not_match_count": len(refusable),
        "k": k,
        "top_1": metrics.mean(a.is_right for a in answers if a.query.relevant),
        "recall_at_k": metrics.mean(metrics.recall(*run, k) for run in runs),
        "mrr": metrics.mean(metrics.reciprocal_rank(*run) for run in runs),
        "ndcg": metrics.mean(metrics.ndcg(*run, DEPTH) for run in runs),
        "false_routes": sum(not answer.is_right for answer in refusable),
        "misses": [case for case in cases if not case["right"]],
        "cases": cases,
        "warnings": [*_unknown_slugs(router, answers), *_routing_warnings(answers)],
    }


def _unknown_slugs(router: BaseRouter, answers: Sequence[Answer]) -> Iterator[str]:
    queries = (answer.query for answer in answers)
    labelled = {slug: q.place for q in queries for slug in (*q.relevant, q.unwanted) if slug}
    known = [entry.slug for entry in router.catalog]
    for number, slug in enumerate(slug for slug in labelled if slug not in router.catalog):
        hint = did_you_mean(slug, known) if number < _SLUGS_SUGGESTED_FOR else ""
        yield f"{labelled[slug]}: no entry has the slug {slug!r}, so it can never be found.{hint}"


def _routing_warnings(answers: Sequence[Answer]) -> Iterator[str]:
    """Each once, at its first place. A mistyped scope would otherwise pass for a fair miss."""
    places: dict[str, str] = {}
    for answer in answers:
        for warning in answer.warnings:
            places.setdefault(warning, answer.query.place)
    return (f"{place}: {warning}" for warning, place in places.items())


def compare(
    before: Sequence[Mapping[str, Any]], after: Sequence[Mapping[str, Any]]
) -> dict[str, Any]:
    """The cases that an edit fixed and broke. Cases pair up by their problem and labels."""

    def key(case: Mapping[str, Any]) -> tuple[str, ...]:
        return case["problem"], case.get("unwanted", ""), *case["relevant"]

    by_id = {(case["id"], key(case)): case["right"] for case in before}
    by_text = {key(case): case["right"] for case in before}
    was_right = [by_id.get((case["id"], key(case)), by_text.get(key(case))) for case in after]
    paired = list(zip(was_right, after, strict=True))
    return {
        "fixed": [case for was, case in paired if was is False and case["right"]],
        "broken": [case for was, case in paired if was and not case["right"]],
        "not_in_baseline": was_right.count(None),
    }


def trec_run(answers: Sequence[Answer], tag: str) -> str:
    """The rows as a TREC run. Scores fall with rank, or trec_eval would reorder ties."""

    def token(name: str) -> str:
        return "".join(c if c.isprintable() and c != " " else f"%{ord(c):02X}" for c in name)

    return "".join(
        f"{token(answer.query.id)} Q0 {token(slug)} {rank} {len(answer.rows) + 1 - rank} {tag}\n"
        for answer in answers
        for rank, slug in enumerate(answer.rows, 1)
    )
