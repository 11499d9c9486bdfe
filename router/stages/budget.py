"""Counting tokens against a budget."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from router.basics.errors import RouteError, describe
from router.catalog.entry import Entry
from router.model import fate
from router.model.fate import Fate
from router.model.row import Row
from router.stages import bundle
from router.text.tokens import estimate_tokens

TokenCounter = Callable[[str], int]

SUMMARY_LINES = 20


class TokenCosts:
    """How many tokens entries have. Each is counted once."""

    def __init__(self, count_tokens: TokenCounter | None = None) -> None:
        if count_tokens is not None and not callable(count_tokens):
            raise RouteError(f"count_tokens must be a function, not {describe(count_tokens)}")
        self.count = count_tokens or estimate_tokens
        self._known: dict[str, int] = {}
        self._charged: dict[str, int] = {}

    def of_text(self, text: str) -> int:
        tokens = self.count(text)
        if type(tokens) is not int or tokens < 0:
            raise RouteError(f"count_tokens must return a whole number, not {describe(tokens)}")
        return tokens

    def of(self, entry: Entry) -> int:
        """The length of an entry's name, description and body."""
        if entry.slug not in self._known:
            parts = (entry.name, entry.description, entry.body)
            self._known[entry.slug] = self.of_text("\n".join(filter(None, parts)))
        return self._known[entry.slug]

    def in_bundle(self, entry: Entry) -> int:
        """What a budget is charged for an entry: its whole text, marks included."""
        if entry.slug not in self._charged:
            self._charged[entry.slug] = self.of_text(bundle.in_full(entry) + "\n\n")
        return self._charged[entry.slug]


class Budget:
    """One query's bundle, filled in the order of its stages. A `limit` of None refuses nothing."""

    def __init__(self, limit: int | None, costs: TokenCosts) -> None:
        self.limit = limit
        self.warnings: list[str] = []
        self._costs = costs
        self._spent = 0
        self._taken: list[Entry] = []
        self._excerpts: dict[str, str] = {}
        self._last: set[str] = set()
        self._too_large: Entry | None = None
        self._card = ""

    def charge_pins(self, pinned: Iterable[Entry]) -> list[str]:
        """Safeguards are included whatever they cost. The warnings say if that is too much."""
        if self.limit is None:
            return []
        self._taken += pinned
        self._spent = sum(map(self._costs.in_bundle, self._taken))
        needed = self._spent if self._spent <= self.limit else self._tokens(self._texts())
        if needed <= self.limit:
            return []
        return [
            f"Pinned and high-severity entries need {needed} tokens, which is "
            f"{needed - self.limit} over the budget of {self.limit}. They are included anyway."
        ]

    def spend(self, entry: Entry) -> Fate | None:
        """Take an entry's tokens, or say why they do not fit."""
        if self.limit is None:
            return None
        tokens, room = self._costs.in_bundle(entry), max(self.limit - self._spent, 0)
        if not self._take(tokens, lambda: bundle.in_full(entry)):
            return Fate(fate.OVER_BUDGET, f"It needs {tokens} tokens, and {room} were left.")
        self._taken.append(entry)
        return None

    def spend_last(self, entry: Entry) -> Fate | None:
        """The same for an entry that yields to the rows, and follows them in the bundle."""
        self._last.add(entry.slug)
        return self._yield_to_best() or self.spend(entry)

    def pack(self, rows: Sequence[Row]) -> tuple[list[Row], dict[int, Fate]]:
        """The rows that fit, whole or as their section, and by position why the others do not."""
        refused = {}
        for row in rows:
            if why := self._yield_to_best() or self._spend_on_row(row):
                refused[row.position] = why
                if row is rows[0]:
                    self._add_card(row.entry, why)
        return [row for row in rows if row.position not in refused], refused

    def summary(self, cut: Iterable[Entry]) -> str:
        """A line for each of the first entries that were cut, in the tokens that are left."""
        if self._yield_to_best():
            return ""
        lines: list[str] = []
        for entry in islice(cut, SUMMARY_LINES):
            line = bundle.summary_line(entry)
            longer = bundle.summary_list("\n".join([*lines, line]))
            if entry is not self._too_large and self._has_room(longer):
                lines.append(line)
        if self._too_large:
            lines.insert(0, bundle.summary_line(self._too_large))
        return "\n".join(lines)

    def markdown(
        self, always: Iterable[Entry], rows: Iterable[Row], summary: str, advice: str | None
    ) -> str:
        """Safeguards, the matches, what yields to them, the summary, and the advice if it fits."""
        return bundle.joined(text for _, text in self._parts(always, rows, summary, advice))

    def report(
        self, always: Iterable[Entry], rows: Iterable[Row], summary: str, advice: str | None = None
    ) -> dict[str, int] | None:
        """The record's `budget`. `used` is the count of the bundle, and the sum of its shares."""
        if self.limit is None:
            return None
        parts = self._parts(always, rows, summary, advice)
        first = self._tokens(text for share, text in parts if share == "always")
        entries = self._tokens(text for share, text in parts if share != "summary")
        used = self._tokens(text for _, text in parts)
        shares = {"always": first, "rows": entries - first, "summary": used - entries}
        return {"limit": self.limit, "used": used, **shares}

    def _parts(
        self, always: Iterable[Entry], rows: Iterable[Row], summary: str, advice: str | None
    ) -> list[tuple[str, str]]:
        """The bundle's texts in order, each with the share of the record that it counts in."""
        included = [(entry.slug in self._last, bundle.in_full(entry)) for entry in always]
        # The card stands for the summary's first line.
        lines = summary.partition("\n")[2] if self._card else summary
        parts = [
            *(("always", text) for is_last, text in included if not is_last),
            ("summary", self._card),
            *(("rows", self._excerpts.get(row.slug) or bundle.in_full(row.entry)) for row in rows),
            *(("always", text) for is_last, text in included if is_last),
            ("summary", bundle.summary_list(lines)),
        ]
        if advice:
            advised = [*parts, ("summary", advice)]
            if self.limit is None or self._tokens(text for _, text in advised) <= self.limit:
                return advised
        return parts

    def _spend_on_row(self, row: Row) -> Fate | None:
        why = self.spend(row.entry)
        if why is None or row.section is None:
            return why
        text = bundle.excerpt(row.entry, row.section)
        if not self._take(self._costs.of_text(text + "\n\n"), text.__str__):
            return why
        self._taken.append(row.entry)
        self._excerpts[row.slug] = text
        lines = bundle.line_range(row.entry, row.section)
        self.warnings.append(f"{describe(row.slug)} is over the budget, so the bundle has {lines}.")
        return None

    def _add_card(self, best: Entry, why: Fate) -> None:
        self._too_large = best
        for card in bundle.cards(best):
            if self._take(self._costs.of_text(card + "\n\n"), card.__str__):
                self._card = card
                break
        shown = "The bundle has its card." if self._card else "Not even its card fits."
        name = describe(best.slug)
        self.warnings.append(f"The best match, {name}, is over the budget. {why.reason} {shown}")

    def _yield_to_best(self) -> Fate | None:
        """A bundle that cannot even name the best match must not offer a worse one."""
        if self._too_large and not self._card:
            return Fate(fate.OVER_BUDGET, "No room was left even to name the best match.")
        return None

    def _take(self, tokens: int, text: Callable[[], str]) -> bool:
        assert self.limit is not None
        fits = self._spent + tokens <= self.limit and self._fits_when_joined(tokens, text)
        self._spent += tokens * fits
        return fits

    def _has_room(self, text: str) -> bool:
        if self.limit is None:
            return True
        tokens = self._costs.of_text(text + "\n")
        return self._spent + tokens <= self.limit and self._fits_when_joined(tokens, text.__str__)

    def _fits_when_joined(self, tokens: int, text: Callable[[], str]) -> bool:
        """A caller's counter may find a token more at each seam, so near the limit it sees all."""
        assert self.limit is not None
        is_near = self._spent + tokens + len(self._taken) + 2 > self.limit
        if self._costs.count is estimate_tokens or not is_near:
            return True
        return self._tokens([*self._texts(), self._card, text()]) <= self.limit

    def _texts(self) -> list[str]:
        return [self._excerpts.get(entry.slug) or bundle.in_full(entry) for entry in self._taken]

    def _tokens(self, texts: Iterable[str]) -> int:
        text = bundle.joined(texts)
        return self._costs.of_text(text) if text else 0
