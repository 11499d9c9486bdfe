"""A choice graph over the visible entries, with each term's best weight below each branch."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import compress
from typing import NamedTuple

from router.basics.errors import GraphBuildError, describe
from router.index.corpus import Corpus
from router.index.mask import Mask
from router.strategies.tree.builder import TreeBuilder, common_words, segments
from router.strategies.tree.graph import ChoiceGraph
from router.strategies.tree.vectors import TfIdf, summary_of

# For one term: each branch's children that have it, with their best weights.
Bounds = dict[int, dict[int, int]]


class Layout(NamedTuple):
    """A graph as plain data. Nodes are numbered: entries by position, then branches by id."""

    root: int
    item_count: int
    branches: list[str]
    labels: list[str]
    children: list[list[int]]


def _layout_of(corpus: Corpus, visible: Mask, graph: ChoiceGraph) -> Layout:
    items = set(graph.items())
    missing = set(compress(corpus.slugs, visible.flags)) - items
    if missing:
        raise GraphBuildError(f"the graph lacks the entry {describe(min(missing))}; build it again")
    branches = [node for node in graph.nodes() if node not in items]
    number = {node: place for place, node in enumerate([*corpus.slugs, *branches])}
    # Items that are not entries now (removed, disabled or superseded) share the last number.
    children = [[number.get(n, len(number)) for n in graph.children(branch)] for branch in branches]
    labels = list(map(graph.label, branches))
    return Layout(number[graph.root_id], len(items), branches, labels, children)


class TreeIndex:
    def __init__(self, corpus: Corpus, vectors: TfIdf, layout: Layout) -> None:
        self._entries = corpus.entries
        self.size = size = corpus.size
        self.vectors = vectors
        self.root, self._item_count, branches, labels, children = layout
        self.ids = [*corpus.slugs, *branches]
        gone = len(self.ids)
        self._labels = dict(enumerate(labels, size))
        self.children: dict[int, list[int]] = {}
        self.parent = {self.root: self.root}
        # Where a node has two parents, the one nearest the root keeps it.
        order = [self.root]
        for branch in order:
            own = [child for child in children[branch - size] if child not in self.parent]
            self.children[branch] = own
            self.parent.update((child, branch) for child in own if child != gone)
            order += [child for child in own if child in self._labels]
        # The first position below each node, which lets a tie be settled without opening it.
        self.first = [*range(size), *[gone] * (len(branches) + 1)]
        for branch in reversed(order):
            self.first[branch] = min(
                map(self.first.__getitem__, self.children[branch]), default=gone
            )
        self._bounds = corpus.cache(self._term_bounds, _byte_size)

    def bounds(self, term: str, candidates: Mask) -> Bounds:
        """A term's weights down the graph, counting only the candidates."""
        return self._bounds[term, candidates.flags if candidates.count < self.size else b""]

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        path = [node]
        while path[-1] != self.root:
            path.append(self.parent[path[-1]])
        return path[::-1]

    def below(self, branch: int) -> Iterator[int]:
        """The numbers of the items under a branch."""
        pending = [branch]
        while pending:
            for child in self.children[pending.pop()]:
                if child in self.children:
                    pending.append(child)
                else:
                    yield child

    def label(self, branch: int, visible: Mask) -> str:
        """A branch's label. In a caller's graph, one that may tell of a hidden entry is remade."""
        label = self._labels[branch]
        if branch == self.root or visible.count == self._item_count:
            return label
        members, flags = sorted(self.below(branch)), visible.flags
        shown = [self._entries[item] for item in members if item < self.size and flags[item]]
        if len(shown) == len(members) or any(label in segments(entry) for entry in shown):
            return label
        return common_words(shown) or "other"

    def _term_bounds(self, key: tuple[str, bytes]) -> Bounds:
        term, flags = key
        bounds: Bounds = defaultdict(dict)
        parent, root = self.parent, self.root
        for node, weight in self.vectors.terms[term][1].items():
            if flags and not flags[node]:
                continue
            while node != root:
                siblings = bounds[parent[node]]
                if siblings.get(node, -1) >= weight:
                    break
                siblings[node] = weight
                node = parent[node]
        return dict(bounds)


def _byte_size(bounds: Bounds) -> int:
    return 64 + 260 * len(bounds) + 70 * sum(map(len, bounds.values()))


def tree_indexes(
    corpus: Corpus, max_children: int, graph: ChoiceGraph | None = None
) -> Mapping[bytes, TreeIndex]:
    """By the flags of the visible entries: their own weights and, unless one is given, graph."""

    def index_of(flags: bytes) -> TreeIndex:
        visible = Mask(int.from_bytes(flags, "little"), corpus.size)
        vectors = TfIdf(corpus, visible)
        if graph is not None:
            return TreeIndex(corpus, vectors, _layout_of(corpus, visible, graph))

        def build() -> bytes:
            built = TreeBuilder(max_children).build(map(corpus.entries.__getitem__, visible))
            return json.dumps(_layout_of(corpus, visible, built)).encode()

        saved = summary_of(corpus, visible, f"tree_layout_{max_children}", build)
        return TreeIndex(corpus, vectors, Layout(*json.loads(saved)))

    return corpus.cache(index_of, lambda index: 60 * index.size + 100 * len(index.parent))
