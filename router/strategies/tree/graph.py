"""A graph of branches and items that cannot be put in a broken state."""

from collections.abc import Callable, Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import Any

from router.basics.errors import GraphBuildError, describe

FORMAT_VERSION = 1


class ChoiceGraph:
    """Branches lead to other branches and to items, which are entries' slugs.

    Four rules always hold: the root exists, every edge resolves, there is no cycle, and every item
    can be reached from the root. A change that would break one raises `GraphBuildError` and
    leaves the graph as it was.
    """

    def __init__(self, root_id: str = "root") -> None:
        self._root_id = _text(root_id, "the root's id")
        self._labels = {root_id: ""}
        self._children: dict[str, set[str]] = {root_id: set()}
        self._parents: dict[str, set[str]] = {root_id: set()}
        self._reached = {root_id}

    @property
    def root_id(self) -> str:
        return self._root_id

    def add_node(self, node_id: str, label: str = "") -> None:
        """Add a branch, or change its label. Join it to the graph with `add_edge`."""
        _text(label, "a label")
        if _text(node_id, "a branch's id") not in self._labels:
            self._register(node_id)
        self._labels[node_id] = label

    def add_item(self, item_id: str, parent: str | None = None) -> None:
        """Add an item under a branch that the root reaches; by default, under the root."""
        parent = self._root_id if parent is None else self._known(parent)
        self._check_is_branch(parent)
        if parent not in self._reached:
            raise GraphBuildError(
                f"the item {describe(item_id)} would be unreachable: "
                f"join {describe(parent)} to the root first"
            )
        self._register(_text(item_id, "an item's id"))
        self.add_edge(parent, item_id)

    def add_edge(self, source: str, target: str) -> None:
        """Make `target` a child of the branch `source`."""
        self._known(source)
        if source == self._known(target) or (
            self._children[target] and target in _closure(source, self._parents.__getitem__)
        ):
            raise GraphBuildError(
                f"an edge from {describe(source)} to {describe(target)} would make a cycle"
            )
        self._check_is_branch(source)
        self._join(source, target)

    def nodes(self) -> list[str]:
        """The ids of all branches and items, sorted."""
        return sorted(self._children)

    def items(self) -> list[str]:
        """The ids of the items, sorted."""
        return sorted(self._children.keys() - self._labels.keys())

    def children(self, node_id: str) -> list[str]:
        """The ids directly below a node, sorted."""
        return sorted(self._children[self._known(node_id)])

    def label(self, node_id: str) -> str:
        """What to call a node: its label, else its id."""
        return self._labels.get(self._known(node_id)) or node_id

    def topological_order(self) -> list[str]:
        """Every id, parents before children, and otherwise sorted."""
        waiting = {node: len(parents) for node, parents in self._parents.items()}
        ready = [node for node, count in waiting.items() if not count]
        heapify(ready)
        order = []
        while ready:
            order.append(heappop(ready))
            for child in self._children[order[-1]]:
                waiting[child] -= 1
                if not waiting[child]:
                    heappush(ready, child)
        return order

    def to_dict(self) -> dict[str, Any]:
        """The graph as JSON data, which `from_dict` reads back whole."""
        branches = sorted(self._labels)
        return {
            "format_version": FORMAT_VERSION,
            "root_id": self._root_id,
            "branches": {branch: self._labels[branch] for branch in branches},
            "items": self.items(),
            "edges": [[branch, child] for branch in branches for child in self.children(branch)],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "ChoiceGraph":
        """A saved graph, checked against the four rules. Children come from the edges."""
        _check_shape(data)
        graph = cls(data["root_id"])
        if graph.root_id not in data["branches"]:
            raise GraphBuildError(f"the root {describe(graph.root_id)} is not among the branches")
        for branch, label in data["branches"].items():
            graph.add_node(branch, label)
        for item in data["items"]:
            graph._register(_text(item, "an item's id"))
        for edge in data["edges"]:
            if not isinstance(edge, (list, tuple)) or len(edge) != 2:
                raise GraphBuildError(f"an edge must be [from, to], not {describe(edge)}")
            graph._join(graph._known(edge[0]), graph._known(edge[1]))
        graph._check_whole()
        return graph

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ChoiceGraph) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        return f"ChoiceGraph(branches={len(self._labels)}, items={len(self.items())})"

    def _register(self, node_id: str) -> None:
        if node_id in self._children:
            raise GraphBuildError(f"the id {describe(node_id)} is taken; ids must be unique")
        self._children[node_id], self._parents[node_id] = set(), set()

    def _join(self, source: str, target: str) -> None:
        self._children[source].add(target)
        self._parents[target].add(source)
        if source in self._reached and target not in self._reached:
            self._reached |= _closure(target, lambda node: self._children[node] - self._reached)

    def _known(self, node_id: object) -> str:
        if not isinstance(node_id, str) or node_id not in self._children:
            raise GraphBuildError(f"the graph has no node {describe(node_id)}; add it first")
        return node_id

    def _check_is_branch(self, node_id: str) -> None:
        if node_id not in self._labels:
            raise GraphBuildError(f"{describe(node_id)} is an item, so it cannot have children")

    def _check_whole(self) -> None:
        """One pass over a loaded graph, where checking edge by edge would be quadratic."""
        stuck = self._children.keys() - self.topological_order()
        if stuck:
            raise GraphBuildError(f"the edges make a cycle at or above {describe(min(stuck))}")
        for item in self.items():
            if self._children[item]:
                self._check_is_branch(item)
            if item not in self._reached:
                raise GraphBuildError(f"the item {describe(item)} is unreachable from the root")


def _closure(start: str, step: Callable[[str], Iterable[str]]) -> set[str]:
    seen, pending = {start}, [start]
    while pending:
        fresh = set(step(pending.pop())) - seen
        seen |= fresh
        pending += fresh
    return seen


def _text(value: object, role: str) -> str:
    if not isinstance(value, str):
        raise GraphBuildError(f"{role} must be text, not {describe(value)}")
    return value


def _check_shape(data: object) -> None:
    if not isinstance(data, Mapping):
        raise GraphBuildError(f"a saved graph must be an object, not {describe(data)}")
    version = data.get("format_version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise GraphBuildError(
            f"the graph's 'format_version' is {describe(version)}, and this release reads "
            f"{FORMAT_VERSION}; upgrade knowledge-router, or build the graph again"
        )
    for key, kind, wanted in (
        ("root_id", str, "text"),
        ("branches", Mapping, "an object of ids and labels"),
        ("items", list, "a list"),
        ("edges", list, "a list"),
    ):
        if not isinstance(data.get(key), kind):
            raise GraphBuildError(
                f"a saved graph's {key!r} must be {wanted}, not {describe(data.get(key))}"
            )
