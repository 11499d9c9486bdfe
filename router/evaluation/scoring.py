"""A router's answers to labelled problems, and what they add up to."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from router.api.core import BaseRouter
from router.api.result import Result
from router.basics.errors import RouteError, did_you_mean
from router.evaluation import metrics
from router.evaluation.queries import Labelled
from router.model import fate

DEPTH = 10
# The stage of a match to which a hook gave no card.
WITHHELD = "withheld"
_SLUGS_SUGGESTED_FOR = 20


class Reply(NamedTuple):
    """A result and, if a hook gave it, its `cards` and why other matches got none."""

    result: Result
    cards: Sequence[str] | None = None
    withheld: Mapping[str, str] = {}

    def fate_of(self, slug: str) -> fate.Fate:
        if slug in self.withheld:
            return fate.Fate(
                WITHHELD, f"It matches, but gets no card: it is {self.withheld[slug]}."
            )
        return self.result.fate_of(slug)


# Takes a problem, the options of `route`, and the cards that its conversation has had.
Ask = Callable[[BaseRouter, str, Mapping[str, Any], Set[str]], Reply]


def ask_router(
    router: BaseRouter, problem: str, options: Mapping[str, Any], told: Set[str]
) -> Reply:
    return Reply(router.route(problem, **options))


class Answer(NamedTuple):
    """What came back for one problem. `stage` is where its first relevant entry fell, on a miss.

    `ranked` is `rows` less the allowed ones, after any labelled entry that the agent has anyway.
    `wrong_cards` is None unless a hook was asked.
    """

    query: Labelled
    rows: list[str]
    ranked: list[str]
    confidences: list[float]
    is_right: bool
    stage: str | None
    warnings: Sequence[str] = ()
    wrong_cards: list[str] | None = None

    def to_dict(self) -> dict[str, Any]:
        query = self.query
        takers = self.ranked if self.wrong_cards is None else self.wrong_cards
        rank = next((n for n, slug in enumerate(self.ranked, 1) if slug in query.relevant), None)
        return {
            "id": query.id,
            "problem": query.problem,
            "relevant": list(query.relevant),
            **({"unwanted": query.unwanted} if query.unwanted else {}),
            "right": self.is_right,
            "rank": rank,
            "taken_by": takers[0] if takers and not self.is_right else None,
            "stage": self.stage,
            **({} if self.wrong_cards is None else {"wrong_cards": self.wrong_cards}),
        }


def answer_all(
    router: BaseRouter,
    queries: Sequence[Labelled],
    options: Mapping[str, Any],
    k: int,
    ask: Ask = ask_router,
) -> list[Answer]:
    """Ask each problem, deep enough to measure, with the cards of its conversation so far."""
    shared = {**options, "limit": max(k, DEPTH)} if options.get("limit") is None else options
    memory: dict[str, set[str]] = {}
    answers = []
    for query in queries:
        told = memory.setdefault(query.conversation, set()) if query.conversation else set()
        try:
            reply = ask(router, query.problem, query.options_over(shared), told)
        except RouteError as error:
            raise RouteError(f"{query.place}: {error}") from None
        known = next((slug for slug in query.relevant if slug in router.catalog), None)
        answers.append(_judged(query, reply, told, known))
        told.update(reply.cards or ())
    return answers


def _judged(query: Labelled, reply: Reply, told: Set[str], known: str | None) -> Answer:
    """A router is right by its first row. A hook is right if all its cards are, and none lacks."""
    result, cards = reply.result, reply.cards
    rows = [row for row in result.rows if cards is None or row.slug in cards]
    counted = [row for row in rows if row.slug in query.relevant or row.slug not in query.allowed]
    always = [item.slug for item in result.always if cards is None or item.slug in cards]
    included = [slug for slug in query.relevant if slug in told]
    included += [slug for slug in always if slug in (*query.relevant, query.unwanted)]
    ranked = included + [row.slug for row in counted]
    judged = ranked[:1] if cards is None else ranked
    wrong = [s for s in judged if s not in query.relevant and query.unwanted in (None, s)]
    is_met = not query.relevant or any(slug in query.relevant for slug in judged)
    stage, reason = reply.fate_of(known) if known and not is_met else (None, "")
    never = [f"{known!r} can never be found. {reason}"] * (stage in fate.HIDDEN)
    return Answer(
        query,
        [row.slug for row in rows],
        ranked,
        [1.0] * len(included) + [row.confidence or 0 for row in counted],
        is_met and not wrong,
        stage,
        [*result.warnings, *never],
        None if cards is None else wrong,
    )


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
        "top_1": metrics.mean(case["rank"] == 1 for case in cases if case["relevant"]),
        "recall_at_k": metrics.mean(metrics.recall(*run, k) for run in runs),
        "mrr": metrics.mean(metrics.reciprocal_rank(*run) for run in runs),
        "ndcg": metrics.mean(metrics.ndcg(*run, DEPTH) for run in runs),
        "false_routes": sum(not answer.is_right for answer in refusable),
        **(_hook_measures(cases) if "wrong_cards" in cases[0] else {}),
        "labelled_from_use": sum(answer.query.is_from_use for answer in answers),
        "misses": [case for case in cases if not case["right"]],
        "cases": cases,
        "warnings": [*_unknown_slugs(router, answers), *_routing_warnings(answers)],
    }


def _hook_measures(cases: Sequence[Mapping[str, Any]]) -> dict[str, int]:
    return {
        "wrong_turns": sum(bool(case["wrong_cards"]) for case in cases),
        "needs_met": sum(case["rank"] is not None for case in cases),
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
