"""The tree of arithmetic behind a score."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from router.text.display import one_line, printable

Op = Literal["sum", "max", "product", "value"]

# Rounding makes fractional scores the same on every platform.
DECIMALS = 9


class Explanation(NamedTuple):
    """One node: `value` is `op` applied to the children's values. Build it with the class methods.

    `detail` is the evidence: `field`, `text`, `marks` (spans of `text`), `words`, `how`, `flags`.
    """

    name: str
    op: Op
    value: float
    children: tuple["Explanation", ...]
    detail: Mapping[str, Any]

    @classmethod
    def leaf(cls, name: str, value: float, **detail: Any) -> "Explanation":
        """A given number."""
        return cls(name, "value", round(value, DECIMALS), (), detail)

    @classmethod
    def sum(cls, name: str, children: Iterable["Explanation"], **detail: Any) -> "Explanation":
        """The total of the children."""
        parts = tuple(children)
        numbers = [part.value for part in parts]
        total = sum(numbers) if all(type(n) is int for n in numbers) else math.fsum(numbers)
        return cls(name, "sum", round(total, DECIMALS), parts, detail)

    @classmethod
    def max(cls, name: str, children: Iterable["Explanation"], **detail: Any) -> "Explanation":
        """The best of the children, or 0 without any."""
        parts = tuple(children)
        return cls(name, "max", max((part.value for part in parts), default=0), parts, detail)

    @classmethod
    def product(cls, name: str, children: Iterable["Explanation"], **detail: Any) -> "Explanation":
        """The children multiplied."""
        parts = tuple(children)
        value = round(math.prod(part.value for part in parts), DECIMALS)
        return cls(name, "product", value, parts, detail)

    def walk(self) -> Iterator["Explanation"]:
        """This node and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()

    def to_dict(self) -> dict[str, Any]:
        """The tree as JSON data."""
        children = [child.to_dict() for child in self.children]
        return {"name": self.name, "op": self.op, "value": self.value, **self.detail} | {
            "children": children
        }

    def __str__(self) -> str:
        return printable("\n".join(self._lines("", "")))

    def _lines(self, lead: str, indent: str) -> Iterator[str]:
        line = f"{lead}{format_number(self.value)} = {one_line(self.name)}"
        if len(self.children) > 1:
            line += f", {'best' if self.op == 'max' else self.op} of"
        yield line
        for flag in self.detail.get("flags", ()):
            yield f"{indent}{'│' if self.children else ' '}  ! {flag}"
        for number, child in enumerate(self.children, 1):
            branch, rail = ("└─ ", "   ") if number == len(self.children) else ("├─ ", "│  ")
            yield from child._lines(indent + branch, indent + rail)


leaf = Explanation.leaf


def in_whole_points(
    says: str, factors: Iterable[Explanation], points: int, **detail: Any
) -> Explanation:
    """A product, and the whole points that the score has for it, which must be within 1 of it."""
    exact = Explanation.product("points", factors)
    rounding = leaf("rounding to whole points", points - exact.value)
    children = (exact, rounding) if rounding.value else (exact,)
    return Explanation(says, "sum", points, children, detail)


def format_number(value: float) -> str:
    """A score for people: whole points as they are, fractions to three places."""
    # Adding 0 turns -0.0 into 0.0.
    return f"{round(value, 3) + 0:.3f}".rstrip("0").rstrip(".")
