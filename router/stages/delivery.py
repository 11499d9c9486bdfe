"""From a ranking to rows: the limit, the budget, and where every other entry ended."""

from collections.abc import Iterator
from itertools import chain, islice

from router.catalog.entry import Entry
from router.model import fate
from router.model.fate import Fate
from router.model.row import Row
from router.stages import filters, partition
from router.stages.ranking import KeyedRanking, Ranking, Stopped
from router.stages.run import Run, counts
from router.stages.safeguards import elsewhere_fate


class Delivery:
    """A finished run. `ranking` is None if it stopped early; `reason` says why it has no rows."""

    def __init__(self, run: Run, found: Ranking | Stopped, default_limit: int) -> None:
        self.run = run
        self.ranking = None if isinstance(found, Stopped) else found
        self.limit = default_limit if run.query.limit is None else run.query.limit
        self.rows: list[Row] = []
        self.reason = found.reason if isinstance(found, Stopped) else self._take_rows(found)
        self._attach_rules_for_every_file()

    def has_matches(self) -> bool:
        """Whether anything ranked, before the limit and the budget."""
        return self.ranking is not None and next(self.ranking.rows(), None) is not None

    def row_of(self, position: int) -> Row | None:
        """A candidate's row even if it was cut; None if it was not scored or has no evidence."""
        if self.ranking is None or position not in self.run.candidates:
            return None
        return self.ranking.row(position)

    def cut(self) -> Iterator[Entry]:
        """What the limit or the budget kept out of the bundle, the most pressing first."""
        run = self.run
        last = run.by_path.last if run.by_path else {}
        unfitted = [
            position
            for position, (found, label) in run.settled.items()
            if found.stage == fate.OVER_BUDGET and label != found.stage
        ]
        matches = (row.position for row in self.ranking.rows()) if self.ranking else ()
        seen = {row.slug for row in self.rows} | {item.slug for item in run.always}
        for position in chain((p for p in unfitted if p not in last), matches, unfitted):
            entry = run.corpus.entries[position]
            if entry.slug not in seen:
                seen.add(entry.slug)
                yield entry

    def fate_of(self, entry: Entry) -> tuple[Fate, str]:
        """Where an entry ended, and the label of the flowchart exit that it took."""
        run = self.run
        found = partition.hidden_fate(run.corpus, entry, run.query.scope)
        if not found:
            position = run.corpus.position_of[entry.slug]
            if position in run.settled:
                return run.settled[position]
            if run.by_path and position in run.by_path.elsewhere:
                found = elsewhere_fate(entry)
            elif self.ranking is None:
                return Fate(fate.NO_EVIDENCE, self.reason or ""), "stopped"
            else:
                found = filters.filter_fate(entry, run.query) or self._place(self.ranking, position)
        return found, found.stage

    def _take_rows(self, ranking: Ranking) -> str | None:
        """Apply the limit and the budget. If that leaves no rows, say why."""
        run = self.run
        best = self.rows = list(islice(ranking.rows(), min(self.limit, run.corpus.size) or None))
        if not run.corpus.catalog_size:
            return "The catalog has no entries."
        if not run.candidates.count:
            return "No entry is left to score after scope, pins, globs and filters."
        if not best:
            return ranking.reason
        if self.limit:
            run.step("limit", "applied", lambda: counts(ranking.count(), len(best)))
        if run.query.budget is not None:
            self.rows, refused = run.budget.pack(best)
            run.settled |= {position: (why, why.stage) for position, why in refused.items()}
            run.warnings += run.budget.warnings
            run.step("budget", "applied", counts(len(best), len(self.rows)))
        if not self.rows:
            return "Entries match, but none fits in the token budget."
        run.step("ranked", "routed", {"in": len(self.rows)})
        return None

    def _attach_rules_for_every_file(self) -> None:
        run, delivered = self.run, {row.position for row in self.rows}
        for position, reason in run.by_path.last.items() if run.by_path else ():
            if position in run.filtered and not (position in delivered or position in run.settled):
                refusal = run.budget.spend_last(run.corpus.entries[position])
                run.settle(position, reason, "attached", refusal)

    def _place(self, ranking: Ranking, position: int) -> Fate:
        places = [row.position for row in self.rows]
        if places[:1] == [position]:
            return Fate(fate.SELECTED, "It ranks first.")
        if position not in places and (rejection := ranking.rejection(position)):
            return rejection
        why = ""
        if places and isinstance(ranking, KeyedRanking):
            why = f": {ranking.why_below(position, places[0])}"
        if position in places:
            place, first = places.index(position) + 1, self.rows[0].slug
            return Fate(fate.OUTRANKED, f"It ranks {place}, below {first!r}{why}.")
        return Fate(fate.BEYOND_LIMIT, f"It matches, but is not in the best {self.limit}{why}.")
