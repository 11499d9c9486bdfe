"""What every strategy declares and does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic

from router.index.corpus import Corpus
from router.model.flow import Flow
from router.model.query import Query
from router.model.settings import AnySettings, Settings
from router.stages.budget import TokenCosts
from router.stages.delivery import Delivery
from router.stages.ranking import Ranking, Stopped
from router.stages.run import Run
from router.stages.safeguards import Pins
from router.text.synonyms import Synonyms


class Strategy(ABC, Generic[AnySettings]):
    """A way to rank. Making one must be cheap: ask the corpus for its index on first use."""

    name: ClassVar[str]
    flow: ClassVar[Flow]
    defaults: ClassVar[Settings]
    claim_ceiling: ClassVar[str]
    anti_claims: ClassVar[tuple[str, ...]]
    source_refs: ClassVar[tuple[str, ...]]
    # Whether every entry is a rule: `severity: high` pins any kind, and cut matches are summarised.
    all_as_rules: ClassVar[bool] = False
    # Whether the trace has the partition and the pins even when they set nothing aside.
    trace_idle: ClassVar[bool] = False
    # The strategy's own fields of the result record. Each is worked out when it is read.
    record_fields: ClassVar[Mapping[str, Callable[[Delivery], Any]]] = {}
    # How many rows a query without a limit gets; 0 is all.
    default_limit = 0

    def __init__(self, corpus: Corpus, costs: TokenCosts, settings: AnySettings) -> None:
        self.corpus = corpus
        self.costs = costs
        self.settings = settings
        self._pins = corpus.derived(Pins, self.all_as_rules)

    def answer(self, query: Query) -> Delivery:
        """The whole flowchart: admission, the strategy's own stages, then delivery."""
        run = Run(self.corpus, self.costs, query, self._pins, self.trace_idle)
        return Delivery(run, self.search(run), self.default_limit)

    @abstractmethod
    def search(self, run: Run) -> Ranking | Stopped:
        """Rank `run.candidates`, recording each stage. `run.filter` is one of them."""

    def for_trials(self) -> "Strategy[AnySettings]":
        """This strategy for a query that is not the caller's, and so must use up no allowance."""
        if getattr(self.settings, "limiter", None) is None:
            return self
        return type(self)(self.corpus, self.costs, self.settings.updated({"limiter": None}))

    def with_synonyms(self, problem: str) -> str:
        """A problem, followed by the catalog's synonyms of its words."""
        return (
            self.corpus.derived(synonyms_of).widened(problem) if self.corpus.synonyms else problem
        )


def synonyms_of(corpus: Corpus) -> Synonyms:
    return Synonyms(corpus.synonyms)
