"""One query on its way through the stages."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.mask import Mask
from router.model import fate
from router.model.fate import Fate
from router.model.flow import Detail, LazyDetail
from router.model.query import Query
from router.model.row import Row
from router.stages import filters, partition
from router.stages.budget import Budget, TokenCosts
from router.stages.ranking import Ranking as Ranking
from router.stages.safeguards import PathMatches, Pins, elsewhere_fate, path_matches


class Included(NamedTuple):
    """An item of `always`."""

    slug: str
    reason: str
    entry: Entry


class Run:
    """The state of one query. A strategy calls these stages in the order of its flowchart."""

    # Class-level defaults keep a run cheap to start.
    ranking: Ranking | None = None
    reason: str | None = None
    # For a strategy whose order is not by score alone: why one position is below another.
    why_below: Callable[[int, int], str] | None = None
    limit = 0
    _filtered: Mask | None = None
    _by_path: PathMatches | None = None

    def __init__(self, corpus: Corpus, costs: TokenCosts, query: Query) -> None:
        self.corpus = corpus
        self.costs = costs
        self.query = query
        self.budget = Budget(query.budget, costs)
        self.visible = self.candidates = corpus.everything
        self.steps: list[tuple[str, str, LazyDetail]] = []
        self.always: list[Included] = []
        self.rows: list[Row] = []
        self.warnings: list[str] = []
        # The strategy's own record fields; each is worked out when first read.
        self.fields: dict[str, Callable[[], Any]] = {}
        # Entries settled outside the ranking: their fate, and the label of the exit they took.
        self.settled: dict[int, tuple[Fate, str]] = {}

    def step(self, stage: str, outcome: str, detail: LazyDetail | None = None) -> None:
        """Record a step. Pass a function for a detail that is costly to work out."""
        self.steps.append((stage, outcome, detail or {}))

    def narrow(self, stage: str, kept: Mask, **detail: Any) -> None:
        """Keep only some candidates, and record the step with its counts."""
        before, self.candidates = self.candidates, kept
        self.step(stage, "applied", lambda: counts(before.count, kept.count) | detail)

    def stop(self, stage: str, reason: str) -> None:
        """End without ranking, through the `no_match` exit of `stage`."""
        self.step(stage, "no_match")
        self.reason = reason

    def admit(self, pins: Pins, show_all: bool = False) -> None:
        """Partition, pins and globs. Unless `show_all`, only those that act are recorded."""
        if show_all or self.corpus.scopes or self.corpus.size < self.corpus.catalog_size:
            self._partition()
        if show_all or (pins.reasons and pins.without[self.visible].count < self.visible.count):
            self._pin(pins)
        if self.query.paths:
            self._match_paths()

    def filter(self) -> None:
        """Apply the domain, cluster and kind filters."""
        query = self.query
        if query.domain or query.cluster or query.kinds:
            self.narrow("filter", self.candidates & self.filtered())
        else:
            size = self.candidates.count
            self.step("filter", "no_filter", {"in": size, "out": size, "left": 0})

    def filtered(self) -> Mask:
        """The visible entries that pass the filters."""
        if self._filtered is None:
            self._filtered = filters.passing(self.corpus, self.query, self.visible, self.warnings)
        return self._filtered

    def include(self, stage: str, reasons: Mapping[int, str], label: str) -> None:
        """Move candidates to `always`, in order, each if it fits. `label` names their exit."""
        for position, reason in reasons.items():
            entry = self.corpus.entries[position]
            refusal = self.budget.spend(entry)
            if not refusal:
                self.always.append(Included(entry.slug, reason, entry))
            self.settled[position] = refusal or _always(reason), label
        kept = self.candidates - Mask.of(reasons, self.corpus.size) if reasons else self.candidates
        self.narrow(stage, kept)

    def deliver(self, ranking: Ranking, limit: int, reason: str | Callable[[], str]) -> None:
        """Limit and budget. `limit` is the default (0: all); `reason` explains no rows."""
        self.ranking = ranking
        self.limit = limit = limit if self.query.limit is None else self.query.limit
        best = self.rows = list(islice(ranking.rows(), min(limit, self.corpus.size) or None))
        if not best:
            reason = reason if self.candidates.count else self._why_no_candidates
            self.reason = reason if isinstance(reason, str) else reason()
            return
        if limit:
            self.step("limit", "applied", lambda: counts(ranking.count(), len(best)))
        if self.query.budget is not None:
            self._pack()
        if self.rows:
            self.step("ranked", "routed", {"in": len(self.rows)})

    def finish(self) -> None:
        """Whatever the strategy did, attach the rules for every file that are not yet rows."""
        if not (self._by_path and self._by_path.last):
            return
        flags, delivered = self.filtered().flags, {row.position for row in self.rows}
        for position, reason in self._by_path.last.items():
            if flags[position] and position not in delivered and position not in self.settled:
                entry = self.corpus.entries[position]
                refusal = self.budget.spend_last(entry)
                if not refusal:
                    self.always.append(Included(entry.slug, reason, entry))
                self.settled[position] = refusal or _always(reason), "attached"

    def has_matches(self) -> bool:
        """Whether anything ranked, before the limit and the budget."""
        return self.ranking is not None and next(self.ranking.rows(), None) is not None

    def cut(self) -> Iterator[Entry]:
        """What the limit or the budget kept out of the bundle, the most pressing first."""
        last = self._by_path.last if self._by_path else {}
        unfitted = [
            position
            for position, (found, label) in self.settled.items()
            if found.stage == fate.OVER_BUDGET and label != found.stage
        ]
        matches = (row.position for row in self.ranking.rows()) if self.ranking else ()
        seen = {row.slug for row in self.rows} | {item.slug for item in self.always}
        for position in chain((p for p in unfitted if p not in last), matches, unfitted):
            entry = self.corpus.entries[position]
            if entry.slug not in seen:
                seen.add(entry.slug)
                yield entry

    def fate_of(self, entry: Entry) -> tuple[Fate, str]:
        """Where an entry ended, and the label of the flowchart exit that it took."""
        found = partition.hidden_fate(self.corpus, entry, self.query.scope)
        if not found:
            position = self.corpus.position_of[entry.slug]
            if position in self.settled:
                return self.settled[position]
            if self._by_path and position in self._by_path.elsewhere:
                found = elsewhere_fate(entry)
            elif self.ranking is None:
                return Fate(fate.NO_EVIDENCE, self.reason or ""), "stopped"
            else:
                found = filters.filter_fate(entry, self.query) or self._rank_fate(position)
        return found, found.stage

    def _rank_fate(self, position: int) -> Fate:
        assert self.ranking is not None
        for place, row in enumerate(self.rows, 1):
            if row.position == position:
                if place == 1:
                    return Fate(fate.SELECTED, "It ranks first.")
                below = f"below {self.rows[0].slug!r}{self._order_note(position)}"
                return Fate(fate.OUTRANKED, f"It ranks {place}, {below}.")
        return self.ranking.rejection(position) or Fate(
            fate.BEYOND_LIMIT,
            f"It matches, but is not in the best {self.limit}{self._order_note(position)}.",
        )

    def _order_note(self, position: int) -> str:
        if not (self.why_below and self.rows):
            return ""
        return f": {self.why_below(position, self.rows[0].position)}"

    def _partition(self) -> None:
        corpus = self.corpus
        funnel = corpus.derived(partition.funnels)[tuple(self.query.scope.items())]
        self.visible = self.candidates = visible = funnel[-1][1] if funnel else corpus.everything

        def detail() -> Detail:
            after = {"current": corpus.size} | {key: mask.count for key, mask in funnel}
            return counts(corpus.catalog_size, visible.count) | {"after": after}

        self.step("partition", "applied", detail)

    def _pin(self, pins: Pins) -> None:
        flags = self.visible.flags
        for position, reason in pins.reasons.items():
            if flags[position]:
                entry = self.corpus.entries[position]
                self.always.append(Included(entry.slug, reason, entry))
                self.settled[position] = _always(reason), "pinned"
        self.narrow("pins", pins.without[self.visible])
        self.warnings += self.budget.charge_pins(item.entry for item in self.always)

    def _match_paths(self) -> None:
        found = self._by_path = path_matches(self.corpus, self.query.paths, self.warnings)
        self.narrow("globs", self.candidates - found.elsewhere)
        flags = (self.candidates & self.filtered()).flags
        reasons = {place: reason for place, reason in found.attached.items() if flags[place]}
        self.include("path_match", reasons, "attached")

    def _pack(self) -> None:
        best = self.rows
        self.rows, refused = self.budget.pack(best)
        self.settled |= {position: (why, why.stage) for position, why in refused.items()}
        self.warnings += self.budget.warnings
        self.step("budget", "applied", counts(len(best), len(self.rows)))
        if not self.rows:
            self.reason = "Entries match, but none fits in the token budget."

    def _why_no_candidates(self) -> str:
        if not self.corpus.catalog_size:
            return "The catalog has no entries."
        return "No entry is left to score after scope, pins, globs and filters."


def counts(arrived: int, kept: int) -> dict[str, Any]:
    """The detail of a step that lets some entries through."""
    return {"in": arrived, "out": kept, "left": arrived - kept}


def _always(reason: str) -> Fate:
    return Fate(fate.ALWAYS, f"It is included whatever the problem says ({reason}).")
