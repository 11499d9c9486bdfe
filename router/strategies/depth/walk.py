"""Paths outward from the entries that a question points at, strongest first."""

import math
from collections.abc import Collection, Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from router.index.network import Edge, Network
from router.strategies.depth.settings import DepthSettings

# Enough places to order by, and few enough that every platform agrees.
PLACES = 4
# What a mere phrase, or a passing mention of a name in the question, is worth beside a name.
LOOSE = 0.4
# Past the seeds a walk looks at only this many edges, however long the entries are.
MOST_EDGES = 1_000


class Path(NamedTuple):
    """`ways` is the product of its edges' ways: how many paths like it there are."""

    entries: tuple[int, ...]
    edges: tuple[Edge, ...]
    strength: float
    ways: int = 1

    @property
    def share(self) -> float:
        """What is left of its strength when nothing picks it out from the paths like it."""
        return 1 / math.sqrt(math.sqrt(self.ways))

    def times(self, factor: float) -> "Path":
        return Path(self.entries, self.edges, round(self.strength * factor, PLACES), self.ways)


def open_edges(
    edges: list[Edge], closed: Collection[str], network: Network, settings: DepthSettings
) -> Iterator[Edge]:
    """Without the names in `closed`, those that much of the catalog has, and common phrases."""
    for edge in edges:
        common = 0 if edge.kind == "phrase" else settings.generic_share * network.size
        is_specific = len(edge.targets) <= max(settings.rare_degree, common)
        if edge.kind == "link" or (is_specific and edge.via not in closed):
            yield edge


def walk(
    seeds: Mapping[int, float],
    closed: Collection[str],
    goals: Collection[int],
    outside: Collection[int],
    network: Network,
    settings: DepthSettings,
) -> Iterator[Path]:
    """The strongest path from each seed to each entry in reach.

    After `max_candidates` paths it goes no further, but still looks along the edges it has met for
    `goals`, which costs little.
    """
    room, edges_left, order = settings.max_candidates, MOST_EDGES, count()
    seen = {seed: {seed} for seed in seeds}
    # Each is an edge to cross from the end of a path or, with no edge, an end yet to be read.
    waiting: list[tuple[float, int, Path, Edge | None]] = []

    def offer(strength: float, path: Path, edge: Edge | None) -> None:
        if strength and strength >= settings.min_reach and len(path.edges) < settings.max_hops:
            heappush(waiting, (-round(strength, PLACES), next(order), path, edge))

    for seed, strength in seeds.items():
        offer(strength, Path((seed,), (), strength), None)
    while waiting:
        negated, _, path, edge = heappop(waiting)
        reached, last = seen[path.entries[0]], path.entries[-1]
        if edge:
            for target in edge.targets:
                if target not in reached and (room > 0 or target in goals):
                    reached.add(target)
                    room -= 1
                    reach = -negated * (settings.outside_window if target in outside else 1)
                    edges, ways = (*path.edges, edge), path.ways * edge.ways
                    yield (longer := Path((*path.entries, target), edges, reach, ways))
                    offer(reach * settings.hop_decay, longer, None)
        elif not path.edges or (room > 0 and edges_left > 0):
            edges_left -= len(network.edges[last]) * bool(path.edges)
            own = network.edges[last] + ([] if path.edges else network.phrases[last])
            for edge in open_edges(own, closed, network, settings):
                worth = LOOSE if edge.kind == "phrase" else 1
                offer(-negated * worth * edge.ways**-settings.hub_discount, path, edge)
