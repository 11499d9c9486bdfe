"""What every strategy declares and does."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar, Generic

from router.index.corpus import Corpus
from router.model.flow import Flow
from router.model.settings import AnySettings, Settings
from router.stages.budget import TokenCosts
from router.stages.run import Run
from router.stages.safeguards import Pins

if TYPE_CHECKING:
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

    def __init__(self, corpus: Corpus, costs: TokenCosts, settings: AnySettings) -> None:
        self.corpus = corpus
        self.costs = costs
        self.settings = settings
        self.pins = corpus.derived(Pins, self.all_as_rules)

    @abstractmethod
    def route(self, run: Run) -> None:
        """Take the run through the flowchart: from `run.admit` to `run.stop` or `run.deliver`."""

    def for_trials(self) -> "Strategy[AnySettings]":
        """This strategy for a query that is not the caller's, and so must use up no allowance."""
        if getattr(self.settings, "limiter", None) is None:
            return self
        return type(self)(self.corpus, self.costs, self.settings.updated({"limiter": None}))

    def with_synonyms(self, problem: str) -> str:
        """A problem, followed by the catalog's synonyms of its words."""
        return self.corpus.derived(_synonyms).widened(problem) if self.corpus.synonyms else problem


def _synonyms(corpus: Corpus) -> "Synonyms":
    from router.text.synonyms import Synonyms

    return Synonyms(corpus.synonyms)
