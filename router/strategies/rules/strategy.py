"""The rules strategy's flowchart, and the steps that follow it."""

from datetime import datetime
from functools import cached_property, partial

from router.index.cache import BoundedCache
from router.model import fate
from router.model.flow import Exit, Flow, Jump, Stage
from router.stages.declared import ADMISSION, BUDGET, EMPTY, EVIDENCE, FILTER, LIMIT, RANKED
from router.stages.filters import asked_filters
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.rules import report
from router.strategies.rules.ceilings import Boosts, boosts_from
from router.strategies.rules.index import Overlap, RuleVectors
from router.strategies.rules.ranking import PriorityRanking, ScoreRanking
from router.strategies.rules.scoring import RulesSettings


class Rules(Strategy[RulesSettings]):
    name = "rules"
    defaults = RulesSettings()
    all_as_rules = True
    flow = Flow(
        *ADMISSION,
        FILTER._replace(label="Kind, domain and cluster match?", optional=True),
        Stage("routing", "Routing enabled?", "yes", jump=Jump("limit", "no")),
        Stage("query", "The problem, else a pseudo-query"),
        EMPTY,
        EVIDENCE._replace(label="Shares a word with it?"),
        Stage("score", "Five-part score"),
        Stage(
            "threshold",
            "At or above min_score?",
            "yes",
            Exit("too_low", "Scores too low", "no", (fate.UNDER_THRESHOLD,)),
        ),
        LIMIT._replace(label="Among the best top_k?"),
        BUDGET,
        RANKED,
    )
    claim_ceiling = (
        "The safeguards in scope, and rules chosen by shared words, priority, age and length; "
        "it does not show that a dropped rule does not apply, or that any rule is obeyed."
    )
    anti_claims = ("not_bm25", "not_tfidf", "not_embedding_search", "not_enforcement")
    source_refs = (
        "router/strategies/rules/strategy.py",
        "router/strategies/rules/scoring.py",
        "router/stages/safeguards.py",
    )

    def route(self, run: Run) -> None:
        has_problem = bool(run.query.problem.strip())
        q_used = run.query.problem if has_problem else " ".join(run.query.context.values())
        run.fields["q_used"] = lambda: q_used
        run.fields["selected"] = lambda: report.selected(run)
        run.fields["dropped"] = lambda: report.dropped(run)

        run.admit(self.pins, show_all=True)
        if asked_filters(run.query):
            run.filter()
        overlap = Overlap(self.corpus.derived(RuleVectors), self.with_synonyms(q_used), run.visible)
        passing = {"out": run.candidates.count}

        if not self.settings.enabled:
            run.step("routing", "by_priority", passing)
            by_priority = PriorityRanking(run, self.settings, overlap)
            return run.deliver(by_priority, limit=0, reason="No rule is left to pack.")
        run.step("routing", self.settings.mode, passing)

        run.step("query", "problem" if has_problem else "pseudo_query", passing)
        if not overlap.counts:
            return run.stop("empty", "The query has no words, or only stopwords.")
        run.step("empty", "has_terms", passing)

        day = run.query.now.replace(hour=0, minute=0, second=0)
        ranking = ScoreRanking(run, self.settings, overlap, self._boosts[day])

        def sharing() -> int:
            return len(set(ranking.sharing()))

        run.step("evidence", "applied", lambda: counts(passing["out"], sharing()))
        if next(ranking.sharing(), None) is None:
            return run.deliver(ranking, limit=0, reason="No rule shares a word with the query.")
        run.step("score", "scored", lambda: {"out": sharing()})
        run.step("threshold", "applied", lambda: counts(sharing(), ranking.count()))
        return run.deliver(ranking, self.settings.top_k, "No rule's score reaches min_score.")

    @cached_property
    def _boosts(self) -> BoundedCache[datetime, Boosts]:
        build = partial(boosts_from, self.corpus, self.costs)
        return self.corpus.cache(build, lambda boosts: 5 * len(boosts.points))
