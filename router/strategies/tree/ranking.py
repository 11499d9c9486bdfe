"""Rows from a search, with the arithmetic of each cosine and the path that led to it."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import Any

from router.model import fate
from router.model.explanation import Explanation
from router.model.fate import Fate
from router.model.row import Account, Row
from router.stages.ranking import Ranking
from router.stages.run import Run
from router.strategies.tree.cards import CardRow, card_fields
from router.strategies.tree.index import TreeIndex
from router.strategies.tree.search import Beam, BeamSearch, Scored
from router.strategies.tree.vectors import FIELDS, UNIT, times
from router.text.passage import Passage, first_words

_NAMES = [field.name for field in FIELDS]
_SHARED_WORD = "word of the problem in its name, description, tags or summaries."


class TreeRanking(Ranking):
    """`search` is the descent that produced the delivered rows."""

    def __init__(
        self, index: TreeIndex, run: Run, problem: str, counts: Counter[str], beam: Beam
    ) -> None:
        self._index = index
        self._entries = run.corpus.entries
        self._problem = problem
        self._term_count = len(counts)
        self._asked = index.vectors.of_problem(counts)
        self._weights = [(w, index.bounds(t, run.candidates)) for t, w in self._asked.items()]
        self._new_search = partial(BeamSearch, index, self._weights, beam)
        self._label = cache(partial(index.label, visible=run.visible))
        self.search = self._new_search()
        self._unused = [self.search]

    @property
    def reason(self) -> str:
        return f"No entry in scope has a {_SHARED_WORD}"

    def rows(self) -> Iterator[Row]:
        # Later readers get a search of their own, so that the trace does not depend on them.
        search = self._unused.pop() if self._unused else self._new_search()
        return (self._row(position) for position, _ in search.best_first())

    def count(self) -> int:
        size = self._index.size
        groups = (children for _, bounds in self._weights for children in bounds.values())
        return len({node for children in groups for node in children if node < size})

    def row(self, position: int) -> Row | None:
        return self._row(position) if self._parts(position) else None

    def rejection(self, position: int) -> Fate | None:
        return None if self.row(position) else Fate(fate.NO_EVIDENCE, f"It has no {_SHARED_WORD}")

    def branches(self, scored: list[Scored]) -> list[dict[str, Any]]:
        """Scored branches as JSON data, best first."""
        return [
            {"id": self._index.ids[node], "label": self._label(node), "bound": -negated / UNIT}
            for negated, _, node in sorted(scored)
            if node >= self._index.size
        ]

    def _parts(self, position: int) -> list[int]:
        """The points for each of the problem's terms that an entry has."""
        parent = self._index.parent[position]
        return [
            times(asked, bounds[parent][position])
            for asked, bounds in self._weights
            if parent in bounds and position in bounds[parent]
        ]

    def _row(self, position: int) -> Row:
        parts = self._parts(position)
        confidence = round(len(parts) / self._term_count, 4)
        entry = self._entries[position]
        return CardRow(entry, position, sum(parts) / UNIT, self._account, confidence)

    @cached_property
    def _word_for(self) -> dict[str, str]:
        return first_words(self._problem)

    def _account(self, position: int) -> Account:
        entry = self._entries[position]
        parent = self._index.parent[position]
        counted = [Counter(field.terms(entry)) for field in FIELDS]
        passages = [Passage(field.text(entry)) for field in FIELDS]
        breakdown = dict.fromkeys(_NAMES, 0)
        nodes = []
        for term, (asked, bounds) in zip(self._asked, self._weights, strict=True):
            held = bounds.get(parent, {}).get(position)
            if held is not None:
                counts = [counts[term] for counts in counted]
                for field, share in zip(_NAMES, _shares(times(asked, held), counts), strict=True):
                    breakdown[field] += share
                nodes.append(self._word_node(term, held, passages, counts))
        path = self._index.path(position)
        route = " › ".join(map(self._label, path[1:-1]))
        return Account(
            Explanation.sum("cosine", sorted(nodes, key=lambda node: -node.value)),
            {field: points / UNIT for field, points in breakdown.items()},
            details=card_fields(entry)
            | {"tree_path": [self._index.ids[node] for node in path]}
            | ({"remark": f"Found under {route}"} if route else {}),
        )

    def _word_node(
        self, term: str, held: int, passages: list[Passage], counts: list[int]
    ) -> Explanation:
        word, asked, main = self._word_for[term], self._asked[term], counts.index(max(counts))
        found = {"field": _NAMES[main], "words": [word], "how": "term"}
        marked = passages[main].marked(_NAMES[main], {term})
        places = ", ".join(field for field, count in zip(_NAMES, counts, strict=True) if count)
        factors = (
            Explanation.leaf("its weight in the problem", asked / UNIT),
            Explanation.leaf(f"its weight in the entry ({places})", held / UNIT, **found),
        )
        node = Explanation.product(f'"{word}"', factors, word=word, **marked | found)
        # Floating point may round the last place the other way.
        return node._replace(value=times(asked, held) / UNIT)


def _shares(points: int, counts: list[int]) -> list[int]:
    """Points divided in proportion to counts, with nothing lost to rounding."""
    shares = [points * count // sum(counts) for count in counts]
    shares[counts.index(max(counts))] += points - sum(shares)
    return shares
