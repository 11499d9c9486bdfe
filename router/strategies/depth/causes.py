"""The entries that a question is about, and what their links say caused them."""

import re
from collections.abc import Iterable, Iterator

from router.index.network import Edge, Network
from router.strategies.depth.profile import Profile
from router.strategies.depth.settings import DepthSettings
from router.strategies.depth.walk import PLACES, Path
from router.text.codes import IDENTIFIER


def subjects(
    profile: Profile, best: Iterable[int], network: Network, settings: DepthSettings
) -> list[int]:
    """Those that it names by title or rare identifier and, if it asks why, its `best` matches."""
    if profile.is_definition:
        return []
    found = set(best if profile.asks_why else ())
    for entity in profile.entities:
        is_identifier = re.fullmatch(IDENTIFIER, entity.name)
        holders = network.naming(entity) if is_identifier else network.titled(entity.key)
        found.update(holders if len(holders) <= settings.rare_degree else ())
    return sorted(found)


def cause_paths(
    effects: Iterable[int], network: Network, settings: DepthSettings
) -> Iterator[Path]:
    """From each effect back along `causes` links, nearest cause first."""
    paths = [Path((effect,), (), 1.0) for effect in effects]
    seen = {path.entries[0] for path in paths}
    for hop in range(settings.max_hops):
        longer = []
        for path in paths:
            for cause in network.causes_of(path.entries[-1]):
                if cause not in seen and len(seen) < settings.max_candidates:
                    seen.add(cause)
                    edges = (*path.edges, Edge("link", "caused by", (cause,)))
                    strength = round(settings.hop_decay**hop, PLACES)
                    longer.append(Path((*path.entries, cause), edges, strength))
        yield from longer
        paths = longer
