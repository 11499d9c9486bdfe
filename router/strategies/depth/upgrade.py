"""What in the fast answer shows that it is not the whole answer."""

import math
from collections.abc import Iterator, Sequence

from router.index.entities import CAPITALISED
from router.index.network import Network
from router.model.row import Row
from router.strategies.depth.causes import subjects
from router.strategies.depth.profile import Profile
from router.strategies.depth.settings import DepthSettings
from router.strategies.depth.walk import open_edges

# A row with this share of the first's score could as well have been first.
_CLOSE = 0.8


def shortcomings(
    profile: Profile, rows: Sequence[Row], matches: int, network: Network, settings: DepthSettings
) -> Iterator[str]:
    """The reasons to go deep after all, given weighted's best rows and how many entries match."""
    if (rows[0].confidence or 0.0 if rows else 0.0) < settings.upgrade_confidence:
        yield f"top confidence is under {settings.upgrade_confidence:g}"
    wants_breadth = profile.cues and profile.intent in ("causal", "exploratory")
    if wants_breadth and matches < settings.upgrade_rows:
        yield f"{profile.intent} question with under {settings.upgrade_rows} matches"
    dates = [row.entry.created for row in rows if row.entry.created]
    if (window := profile.window) and not all(window.start <= day < window.end for day in dates):
        yield "a row is dated outside the time asked about"
    best = [row.position for row in rows[:3] if row.score >= _CLOSE * rows[0].score]
    named = (network.naming(entity) for entity in profile.entities if entity.role != CAPITALISED)
    if best and any(holders and best[0] not in holders for holders in named):
        yield "the best entry lacks a name that another has"
    about = subjects(profile, best[:1], network, settings)
    if any(map(network.causes_of, about)):
        yield "a link gives the cause of what it asks about"
    elif profile.asks_why and any(edge.kind == "link" for p in about for edge in network.edges[p]):
        yield "it asks for a cause, and the best entry is linked to another"
    words = network.word_weights(profile.said)
    for position in best:
        missing = [(holders, bits) for holders, bits in words if position not in holders]
        gap = sum(bits for _, bits in missing) / (sum(bits for _, bits in words) or 1)
        for edge in open_edges(network.edges[position], profile.closed, network, settings):
            # A narrow gap is enough when the edge is seen to lead to what is missing.
            is_supplied = any(not holders.isdisjoint(edge.targets) for holders, _ in missing)
            if (
                min(gap * (4 if is_supplied else 1) / math.sqrt(edge.ways), 1)
                > settings.upgrade_gap
            ):
                yield f"no single entry answers it: one lacks {gap:.0%} of it and leads to others"
                return
