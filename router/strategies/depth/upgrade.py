"""What in the fast answer shows that it is not the whole answer."""

import math
from collections.abc import Iterator, Sequence

from router.row import Row
from router.strategies.depth.network import Network
from router.strategies.depth.profile import Profile
from router.strategies.depth.settings import DepthSettings
from router.strategies.depth.walk import open_ties


def shortcomings(
    profile: Profile, rows: Sequence[Row], network: Network, settings: DepthSettings
) -> Iterator[str]:
    """The reasons to go deep after all, given weighted's best rows."""
    if (rows[0].confidence or 0.0 if rows else 0.0) < settings.upgrade_confidence:
        yield f"top confidence is under {settings.upgrade_confidence:g}"
    wants_breadth = profile.cues and profile.intent in ("causal", "exploratory")
    if wants_breadth and len(rows) < settings.upgrade_rows:
        yield f"{profile.intent} question with under {settings.upgrade_rows} rows"
    if not rows:
        return
    dates = [row.entry.created for row in rows if row.entry.created]
    if (window := profile.window) and not all(window.start <= day < window.end for day in dates):
        yield "a row is dated outside the time asked about"
    best = rows[0].position
    ties = list(open_ties(network.ties[best], profile.closed, network, settings))
    asks_why = profile.intent == "causal" or "causal_chain" in profile.markers
    if asks_why and any(tie.kind == "link" for tie in ties):
        yield "it asks for a cause, and the best entry is linked to another"
    # Words and not scores, so that it means the same whatever else weighted gives points for.
    words = network.word_weights(profile.said)
    missing = [(holders, bits) for holders, bits in words if best not in holders]
    gap = sum(bits for _, bits in missing) / (sum(bits for _, bits in words) or 1)
    for tie in ties:
        is_supplied = any(not holders.isdisjoint(tie.targets) for holders, _ in missing)
        # A narrow gap is enough when the tie is seen to lead to what is missing.
        if gap * (4 if is_supplied else 1) / math.sqrt(tie.ways) > settings.upgrade_gap:
            yield f"no single entry answers it: the best lacks {gap:.0%} of it, and leads to others"
            return
