"""Entries to a choice graph: by namespace, else by shared words, else alphabetically."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import heapify, heappop, heappush, nsmallest
from itertools import takewhile
from typing import Any, NamedTuple

from router.basics.errors import GraphBuildError, describe
from router.catalog import Catalog, Entry
from router.strategies.tree.graph import ChoiceGraph
from router.strategies.tree.vectors import FIELDS
from router.text.stopwords import STOPWORDS
from router.text.words import terms, words

_LABEL_WORDS = 3
_LABEL_SAMPLE = 64


class _Item(NamedTuple):
    slug: str
    segments: list[str]
    terms: frozenset[str]
    entry: Entry


class _Group(NamedTuple):
    """`namespace` is the segment that all the items share, if that is what groups them."""

    items: list[_Item]
    namespace: str = ""
    label: str = ""


class TreeBuilder:
    """Builds the same graph from the same entries, in whatever order they come."""

    def __init__(self, max_children: int = 20) -> None:
        if type(max_children) is not int or max_children < 2:
            raise GraphBuildError(
                f"max_children must be a whole number, 2 or more, not {describe(max_children)}"
            )
        self.max_children = max_children

    def build(
        self, entries: Mapping[str, Any] | Iterable[Entry | Mapping[str, Any]]
    ) -> ChoiceGraph:
        """A graph of a catalog or a list of entries, in which no node has too many children."""
        is_list = isinstance(entries, Iterable) and not isinstance(entries, (Mapping, str))
        catalog = Catalog(entries) if is_list else Catalog.from_dict(entries)  # type: ignore[arg-type]
        ordered = sorted(catalog, key=lambda entry: entry.slug)
        items = [_Item(e.slug, segments(e), frozenset(terms(_text(e))), e) for e in ordered]
        taken = {item.slug for item in items}
        graph = ChoiceGraph(_unused("root", taken))
        pending = [(graph.root_id, items)]
        while pending:
            parent, members = pending.pop()
            for number, group in enumerate(self._split(members), 1):
                if len(group.items) == 1:
                    graph.add_item(group.items[0].slug, parent)
                    continue
                # An id holds only what every member has, so it can be shown beside any of them.
                branch = _unused(f"{parent}/{group.namespace or number}", taken)
                label = group.label or common_words([item.entry for item in group.items])
                graph.add_node(branch, label)
                graph.add_edge(parent, branch)
                pending.append((branch, group.items))
        return graph

    def _split(self, items: list[_Item]) -> list[_Group]:
        if len(items) <= self.max_children:
            return [_Group([item]) for item in items]
        # Aim for branches half full, which leaves room for uneven clusters.
        count = min(self.max_children, -(-2 * len(items) // self.max_children))
        return (
            _by_namespace(items, self.max_children)
            or _by_words(items, count)
            or _by_alphabet(items, min(self.max_children, -(-len(items) // self.max_children)))
        )


def segments(entry: Entry) -> list[str]:
    """The parts of an entry's namespace."""
    return [segment for segment in entry.namespace.split(".") if segment.strip()]


def common_words(entries: Sequence[Entry]) -> str:
    """A label: the words that most of the entries have."""
    sample = entries[:: len(entries) // _LABEL_SAMPLE + 1]
    counts = Counter(word for entry in sample for word in set(words(_text(entry))) - STOPWORDS)
    return ", ".join(nsmallest(_LABEL_WORDS, counts, key=lambda word: (-counts[word], word)))


def _text(entry: Entry) -> str:
    return " ".join([text for field in FIELDS for text in field.texts(entry)])


def _by_namespace(items: list[_Item], most: int) -> list[_Group]:
    """Group by the first segment in which namespaces differ, if half the items have it."""
    columns = zip(*(item.segments for item in items), strict=False)
    depth = sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, columns))
    named: dict[str, list[_Item]] = {}
    for item in items:
        named.setdefault("".join(item.segments[depth : depth + 1]), []).append(item)
    if len(named) < 2 or 2 * len(named.get("", ())) > len(items):
        return []
    # The two smallest groups merge until few enough are left.
    heap = [(len(members), [name]) for name, members in named.items()]
    heapify(heap)
    while len(heap) > most:
        (size, names), (other_size, other_names) = heappop(heap), heappop(heap)
        heappush(heap, (size + other_size, names + other_names))
    groups = []
    for names in sorted(sorted(names) for _, names in heap):
        members = sorted((item for name in names for item in named[name]), key=lambda i: i.slug)
        label = ", ".join(name or "other" for name in names[:_LABEL_WORDS])
        more = ", …" if len(names) > _LABEL_WORDS else ""
        groups.append(_Group(members, names[0] if len(names) == 1 else "", label + more))
    return groups


def _by_words(items: list[_Item], count: int) -> list[_Group]:
    """Jaccard clusters. Each seed is the item least like the seeds before it."""
    likeness: list[list[float]] = []
    nearest = [0.0] * len(items)
    while len(likeness) < count and min(nearest) < 1:
        seed = items[nearest.index(min(nearest))].terms
        likeness.append([_jaccard(seed, item.terms) for item in items])
        nearest = list(map(max, nearest, likeness[-1]))
    if len(likeness) < 2:
        return []
    clusters: list[list[_Item]] = [[] for _ in likeness]
    # A cluster that took nearly everything would make the tree deep and its building quadratic.
    room = -(-3 * len(items) // max(len(clusters), 4))
    unfilled = list(range(len(clusters)))
    for item, scores in zip(items, zip(*likeness, strict=True), strict=True):
        best = max(unfilled, key=scores.__getitem__)
        if not scores[best]:
            best = min(unfilled, key=lambda number: len(clusters[number]))
        clusters[best].append(item)
        if len(clusters[best]) >= min(room, len(items) - 1):
            unfilled.remove(best)
    return [_Group(cluster) for cluster in clusters if cluster]


def _by_alphabet(items: list[_Item], count: int) -> list[_Group]:
    """Slices whose sizes differ by one at most."""
    size = len(items)
    slices = (items[size * part // count : size * (part + 1) // count] for part in range(count))
    return [_Group(part, label=f"{part[0].slug} to {part[-1].slug}") for part in slices]


def _jaccard(first: frozenset[str], second: frozenset[str]) -> float:
    shared = len(first & second)
    either = len(first) + len(second) - shared
    return shared / either if either else 1.0


def _unused(wanted: str, taken: set[str]) -> str:
    while wanted in taken:
        wanted += "'"
    taken.add(wanted)
    return wanted
