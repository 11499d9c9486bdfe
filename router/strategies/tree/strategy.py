"""The tree strategy's flowchart, and the steps that follow it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType

from router.basics.errors import RouteError, describe
from router.index.fields import read_problem
from router.model.flow import Detail, Flow, Stage
from router.model.settings import Settings, setting
from router.stages.declared import ADMISSION, BUDGET, EMPTY, EVIDENCE, FILTER, LIMIT, RANKED
from router.stages.ranking import Ranking, Stopped
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.tree.cards import cards
from router.strategies.tree.graph import ChoiceGraph
from router.strategies.tree.index import TreeIndex, tree_indexes
from router.strategies.tree.ranking import TreeRanking
from router.strategies.tree.search import Beam
from router.strategies.tree.vectors import FIELDS


@dataclass(frozen=True)
class TreeSettings(Settings):
    """The shape of the graph and of the beam. They change the work done, never the rows.

    `graph` is a `ChoiceGraph`, or its `to_dict`, to search in place of one built on first use.
    """

    max_children: int = setting(20, low=2)
    beam_width: int = setting(2, low=1)
    max_depth: int = setting(8, low=1)
    confidence_gap: float = setting(0.15, high=1)
    graph: ChoiceGraph | None = field(default=None, hash=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        given: object = self.graph
        if isinstance(given, Mapping):
            object.__setattr__(self, "graph", ChoiceGraph.from_dict(given))
        elif not isinstance(given, ChoiceGraph | None):
            raise RouteError(f"setting graph must be a ChoiceGraph, not {describe(given)}")


class Tree(Strategy[TreeSettings]):
    name = "tree"
    defaults = TreeSettings()
    default_limit = 10
    record_fields = MappingProxyType({"cards": cards})
    flow = Flow(
        *ADMISSION,
        Stage("terms", "Problem, as stemmed terms"),
        EMPTY,
        FILTER,
        Stage("beam", "Beam follows the best branches down"),
        Stage("reopen", "Reopen any branch that could still place"),
        EVIDENCE._replace(label="Shares a word?"),
        LIMIT,
        BUDGET,
        RANKED._replace(label="Compact cards, with score and path"),
    )
    claim_ceiling = (
        "A shortlist by TF-IDF cosine over names, descriptions, tags and summaries; "
        "it does not show that a tool is right for the task or safe to call."
    )
    anti_claims = ("not_bm25", "not_embedding_search", "not_schema_validator", "not_tool_executor")
    source_refs = tuple(
        f"router/strategies/tree/{name}.py" for name in ("strategy", "builder", "search", "vectors")
    )

    def search(self, run: Run) -> Ranking | Stopped:
        fields = list(map(self.corpus.postings, FIELDS))
        problem, found = read_problem(self.with_synonyms(run.query.problem), fields, run.visible)
        asked = Counter(found)
        run.step("terms", "terms", {"tokens": list(asked)})
        if not asked:
            return run.stop("empty", "The problem has no words, or only stopwords.")
        run.step("empty", "has_tokens", {"out": run.candidates.count})

        run.filter()
        index = self._indexes[run.visible.flags]
        beam = Beam(self.settings.beam_width, self.settings.max_depth, self.settings.confidence_gap)
        ranking = TreeRanking(index, run, problem, asked, beam)
        size = run.candidates.count
        if size:
            run.step("beam", "searched", lambda: _beam_detail(ranking, size))
            run.step("reopen", "searched", lambda: _reopen_detail(ranking, size, index))
            run.step("evidence", "applied", lambda: counts(size, ranking.count()))
        return ranking

    @cached_property
    def _indexes(self) -> Mapping[bytes, TreeIndex]:
        if self.settings.graph is None:
            return self.corpus.derived(tree_indexes, self.settings.max_children)
        return tree_indexes(self.corpus, self.settings.max_children, self.settings.graph)


def _beam_detail(ranking: TreeRanking, size: int) -> Detail:
    levels = [
        {"kept": ranking.branches(level.kept), "widened": level.widened}
        for level in ranking.search.levels
    ]
    return {"in": size, "out": size, "levels": levels}


def _reopen_detail(ranking: TreeRanking, size: int, index: TreeIndex) -> Detail:
    search = ranking.search
    return {
        "in": size,
        "out": size,
        "reopened": ranking.branches(search.reopened),
        "pruned": ranking.branches(search.waiting),
        "nodes_scored": search.scored,
        "nodes": len(index.parent),
    }
