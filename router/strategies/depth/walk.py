"""Paths outward from the entries that a question points at, strongest first."""

import math
from collections.abc import Collection, Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from router.index.network import Network, Tie
from router.strategies.depth.settings import DepthSettings

# Enough places to order by, and few enough that every platform agrees.
PLACES = 4
# What a mere phrase, or a passing mention of a name in the question, is worth beside a name.
LOOSE = 0.4
# Finding an entry's ties means reading it, so past the leads a walk reads only this many letters.
MOST_READ = 30_000


class Path(NamedTuple):
    """`ways` is the product of its ties' ways: how many paths like it there are."""

    entries: tuple[int, ...]
    ties: tuple[Tie, ...]
    strength: float
    ways: int = 1

    @property
    def share(self) -> float:
        """What is left of its strength when nothing picks it out from the paths like it."""
        return 1 / math.sqrt(math.sqrt(self.ways))

    def times(self, factor: float) -> "Path":
        return Path(self.entries, self.ties, round(self.strength * factor, PLACES), self.ways)


def open_ties(
    ties: list[Tie], closed: Collection[str], network: Network, settings: DepthSettings
) -> Iterator[Tie]:
    """Without the names in `closed`, those that much of the catalog has, and common phrases."""
    for tie in ties:
        common = 0 if tie.kind == "phrase" else settings.generic_share * network.size
        is_telling = len(tie.targets) <= max(settings.rare_degree, common)
        if tie.kind == "link" or (is_telling and tie.via not in closed):
            yield tie


def walk(
    leads: Mapping[int, float],
    closed: Collection[str],
    goals: Collection[int],
    outside: Collection[int],
    network: Network,
    settings: DepthSettings,
) -> Iterator[Path]:
    """The strongest path from each lead to each entry in reach.

    After `max_candidates` paths it goes no further, but still looks along the ties it has met for
    `goals`, which costs little.
    """
    room, unread, order = settings.max_candidates, MOST_READ, count()
    seen = {lead: {lead} for lead in leads}
    # Each is a tie to cross from the end of a path or, with no tie, an end that is yet to be read.
    waiting: list[tuple[float, int, Path, Tie | None]] = []

    def offer(strength: float, path: Path, tie: Tie | None) -> None:
        if strength and strength >= settings.min_reach and len(path.ties) < settings.max_hops:
            heappush(waiting, (-round(strength, PLACES), next(order), path, tie))

    for lead, strength in leads.items():
        offer(strength, Path((lead,), (), strength), None)
    while waiting:
        negated, _, path, tie = heappop(waiting)
        reached, last = seen[path.entries[0]], path.entries[-1]
        if tie:
            for target in tie.targets:
                if target not in reached and (room > 0 or target in goals):
                    reached.add(target)
                    room -= 1
                    reach = -negated * (settings.outside_window if target in outside else 1)
                    ties, ways = (*path.ties, tie), path.ways * tie.ways
                    yield (longer := Path((*path.entries, target), ties, reach, ways))
                    offer(reach * settings.hop_decay, longer, None)
        elif not path.ties or (room > 0 and unread > 0):
            unread -= len(network.text[last]) * bool(path.ties)
            own = network.ties[last] + ([] if path.ties else network.phrases[last])
            for tie in open_ties(own, closed, network, settings):
                worth = LOOSE if tie.kind == "phrase" else 1
                offer(-negated * worth * tie.ways**-settings.hub_discount, path, tie)
