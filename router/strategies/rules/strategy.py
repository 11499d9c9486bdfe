"""The rules strategy's flowchart, and the steps that follow it."""

from functools import cached_property

from router.model import fate
from router.model.flow import Exit, Flow, Jump, Stage
from router.stages.declared import ADMISSION, BUDGET, EMPTY, EVIDENCE, FILTER, LIMIT, RANKED
from router.stages.filters import asked_filters
from router.stages.ranking import Ranking, Stopped
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.rules import report
from router.strategies.rules.index import Overlap
from router.strategies.rules.ranking import PriorityRanking, ScoreRanking
from router.strategies.rules.scoring import RulesSettings


class Rules(Strategy[RulesSettings]):
    name = "rules"
    defaults = RulesSettings()
    all_as_rules = True
    trace_idle = True
    record_fields = report.RECORD_FIELDS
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

    def search(self, run: Run) -> Ranking | Stopped:
        if asked_filters(run.query):
            run.filter()
        text = self.with_synonyms(report.query_text(run.query))
        overlap = Overlap(self.corpus, text, run.visible)
        passing = {"out": run.candidates.count}

        if not self.settings.enabled:
            run.step("routing", "by_priority", passing)
            return PriorityRanking(run, self.settings, overlap)
        run.step("routing", self.settings.mode, passing)

        run.step("query", "problem" if run.query.problem.strip() else "pseudo_query", passing)
        if not overlap.counts:
            return run.stop("empty", "The query has no words, or only stopwords.")
        run.step("empty", "has_terms", passing)

        ranking = ScoreRanking(run, self.settings, overlap)
        sharing = len(ranking.sharing)
        run.step("evidence", "applied", counts(passing["out"], sharing))
        if sharing:
            run.step("score", "scored", {"out": sharing})
            run.step("threshold", "applied", lambda: counts(sharing, ranking.count()))
        return ranking

    @cached_property
    def default_limit(self) -> int:  # type: ignore[override]
        return self.settings.top_k if self.settings.enabled else 0
