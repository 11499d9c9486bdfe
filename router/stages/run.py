"""One query on its way to a ranking."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.mask import Mask
from router.model import fate
from router.model.fate import Fate
from router.model.flow import Detail, LazyDetail
from router.model.query import Query
from router.stages import filters, partition
from router.stages.budget import Budget, TokenCosts
from router.stages.ranking import Stopped
from router.stages.safeguards import Globs, PathMatches, Pins


class Included(NamedTuple):
    """An item of `always`."""

    slug: str
    reason: str
    entry: Entry


class Run:
    """A query that has passed the partition, pins and globs, so no strategy can skip them.

    `visible` is what the query may see, and `candidates` is what is left of that to score.
    """

    def __init__(
        self, corpus: Corpus, costs: TokenCosts, query: Query, pins: Pins, trace_idle: bool
    ) -> None:
        """The partition and the pins are traced only when they act, unless `trace_idle`."""
        self.corpus = corpus
        self.costs = costs
        self.query = query
        self.budget = Budget(query.budget, costs)
        self.visible = self.candidates = corpus.everything
        self.steps: list[tuple[str, str, LazyDetail]] = []
        self.always: list[Included] = []
        self.warnings: list[str] = []
        self.by_path: PathMatches | None = None
        # Entries settled outside the ranking: their fate, and the label of the exit they took.
        self.settled: dict[int, tuple[Fate, str]] = {}

        if trace_idle or corpus.scopes or corpus.size < corpus.catalog_size:
            self._partition()
        if trace_idle or (pins.reasons and (pins.pinned & self.visible).count):
            self._pin(pins)
        if query.paths:
            self._match_paths()

    def step(self, stage: str, outcome: str, detail: LazyDetail | None = None) -> None:
        """Record a step. Pass a function for a detail that is costly to work out."""
        self.steps.append((stage, outcome, detail or {}))

    def narrow(self, stage: str, kept: Mask) -> None:
        """Keep only some candidates, and record the step with its counts."""
        self.step(stage, "applied", counts(self.candidates.count, kept.count))
        self.candidates = kept

    def stop(self, stage: str, reason: str) -> Stopped:
        """End without ranking, through the `no_match` exit of `stage`."""
        self.step(stage, "no_match")
        return Stopped(reason)

    def filter(self) -> None:
        """Apply the domain, cluster and kind filters."""
        if filters.asked_filters(self.query):
            self.narrow("filter", self.candidates & self.filtered)
        else:
            self.step("filter", "no_filter", counts(self.candidates.count, self.candidates.count))

    @cached_property
    def filtered(self) -> Mask:
        """The visible entries that pass the filters."""
        return filters.passing(self.corpus, self.query, self.visible, self.warnings)

    def include(self, stage: str, reasons: Mapping[int, str], label: str) -> None:
        """Move candidates to `always`, in order, each if it fits. `label` names their exit."""
        for position, reason in reasons.items():
            self.settle(position, reason, label, self.budget.spend(self.corpus.entries[position]))
        kept = self.candidates - Mask.of(reasons, self.corpus.size) if reasons else self.candidates
        self.narrow(stage, kept)

    def settle(self, position: int, reason: str, label: str, refusal: Fate | None = None) -> None:
        """Put an entry in `always`, unless the budget refused it."""
        if not refusal:
            entry = self.corpus.entries[position]
            self.always.append(Included(entry.slug, reason, entry))
        included = Fate(fate.ALWAYS, f"It is included whatever the problem says ({reason}).")
        self.settled[position] = refusal or included, label

    def _partition(self) -> None:
        corpus = self.corpus
        funnel = corpus.derived(partition.funnels)[tuple(self.query.scope.items())]
        self.visible = self.candidates = visible = funnel[-1][1] if funnel else corpus.everything

        def detail() -> Detail:
            after = {"current": corpus.size} | {key: mask.count for key, mask in funnel}
            return counts(corpus.catalog_size, visible.count) | {"after": after}

        self.step("partition", "applied", detail)

    def _pin(self, pins: Pins) -> None:
        for position, reason in pins.reasons.items():
            if position in self.visible:
                self.settle(position, reason, "pinned")
        self.narrow("pins", self.visible - pins.pinned)
        self.warnings += self.budget.charge_pins(item.entry for item in self.always)

    def _match_paths(self) -> None:
        globs = self.corpus.derived(Globs)
        found = self.by_path = globs.match(self.query.paths, self.visible, self.warnings)
        self.narrow("globs", self.candidates - found.elsewhere)
        flags = (self.candidates & self.filtered).flags
        reasons = {place: reason for place, reason in found.attached.items() if flags[place]}
        self.include("path_match", reasons, "attached")


def counts(arrived: int, kept: int) -> dict[str, Any]:
    """The detail of a step that lets some entries through."""
    return {"in": arrived, "out": kept, "left": arrived - kept}
