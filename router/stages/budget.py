"""Counting tokens against a budget."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from router import fate
from router.catalog.entry import Entry
from router.errors import RouteError, describe
from router.fate import Fate
from router.row import Row
from router.text.display import one_line
from router.text.tokens import estimate_tokens

TokenCounter = Callable[[str], int]

SUMMARY_LINES = 20
SUMMARY_HEADING = "## Also relevant"
_SUMMARY_WIDTH = 100


class TokenCosts:
    """What entries cost to load: their name, description and body. Each is counted once."""

    def __init__(self, count_tokens: TokenCounter | None = None) -> None:
        if count_tokens is not None and not callable(count_tokens):
            raise RouteError(f"count_tokens must be a function, not {describe(count_tokens)}")
        self.count = count_tokens or estimate_tokens
        self._known: dict[str, int] = {}

    def of_text(self, text: str) -> int:
        tokens = self.count(text)
        if type(tokens) is not int or tokens < 0:
            raise RouteError(f"count_tokens must return a whole number, not {describe(tokens)}")
        return tokens

    def of(self, entry: Entry) -> int:
        if entry.slug not in self._known:
            parts = (entry.name, entry.description, entry.body)
            self._known[entry.slug] = self.of_text("\n".join(filter(None, parts)))
        return self._known[entry.slug]


class Budget:
    """One query's tokens, spent in the order of its stages. A `limit` of None refuses nothing."""

    def __init__(self, limit: int | None, costs: TokenCosts) -> None:
        self.limit = limit
        self._costs = costs
        self._spent = 0

    def charge_pins(self, pinned: Iterable[Entry]) -> list[str]:
        """Safeguards are included whatever they cost. The warnings say if that is too much."""
        if self.limit is None:
            return []
        self._spent += sum(map(self._costs.of, pinned))
        if self._spent <= self.limit:
            return []
        return [
            f"Pinned and high-severity entries need {self._spent} tokens, which is "
            f"{self._spent - self.limit} over the budget of {self.limit}. They are included anyway."
        ]

    def spend(self, entry: Entry) -> Fate | None:
        """Take an entry's tokens, or say why they do not fit."""
        if self.limit is None:
            return None
        tokens, room = self._costs.of(entry), max(self.limit - self._spent, 0)
        if tokens > room:
            return Fate(fate.OVER_BUDGET, f"It needs {tokens} tokens, and {room} were left.")
        self._spent += tokens
        return None

    def pack(self, rows: Sequence[Row]) -> tuple[list[Row], dict[int, Fate]]:
        """The rows that fit, and by position why each of the others does not."""
        refused = {row.position: why for row in rows if (why := self.spend(row.entry))}
        return [row for row in rows if row.position not in refused], refused

    def summary(self, cut: Iterable[Entry]) -> str:
        """A line for each of the first entries that were cut, in the tokens that are left."""
        room = None if self.limit is None else self.limit - self._spent
        return summarise(islice(cut, SUMMARY_LINES), room, self._costs)

    def report(
        self, always: Iterable[Entry], rows: Iterable[Row], summary: str
    ) -> dict[str, int] | None:
        """The record's `budget`."""
        if self.limit is None:
            return None
        spent = {
            "always": sum(map(self._costs.of, always)),
            "rows": sum(self._costs.of(row.entry) for row in rows),
            "summary": self._costs.of_text(summary) if summary else 0,
        }
        return {"limit": self.limit, "used": sum(spent.values()), **spent}


def summarise(entries: Iterable[Entry], room: int | None, costs: TokenCosts) -> str:
    """A line for each entry, skipping any that would take text and heading past `room` tokens."""
    text = ""
    for entry in entries:
        about = entry.description or entry.display_name
        line = f"- {one_line(entry.slug)}" + (
            f": {one_line(about, _SUMMARY_WIDTH)}" if about else ""
        )
        longer = f"{text}\n{line}" if text else line
        if room is None or costs.of_text(f"{SUMMARY_HEADING}\n{longer}") <= room:
            text = longer
    return text
