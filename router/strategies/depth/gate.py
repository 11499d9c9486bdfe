"""The choice between the fast path and the deep one, in whole hundredths."""

import logging
from collections.abc import Iterator
from typing import Any

from router.strategies.depth.cues import MARKERS
from router.strategies.depth.profile import Profile
from router.strategies.depth.settings import DepthSettings

_LOG = logging.getLogger("router.depth")


def decide(profile: Profile, settings: DepthSettings) -> dict[str, Any]:
    """The gate's trace detail. The decision is logged too, without the problem's words."""
    signals = [signal for signal in _signals(profile, settings) if signal[1]]
    points = min(sum(points for _, points, _ in signals), 100)
    depth, forced = "deep" if points >= settings.system2_threshold else "fast", None
    if settings.mode != "auto":
        depth, forced = settings.mode, "mode setting"
    elif _is_lookup(profile):
        depth, forced = "fast", "factual shortcut"
    reasons = [name for name, _, _ in signals] + [forced] * bool(forced)
    facts = {"gate_depth": depth, "gate_score": points / 100, "gate_reasons": reasons}
    _LOG.info("gate_depth=%s gate_score=%s gate_reasons=%s", *facts.values(), extra=facts)
    return facts | {
        "signals": [{"name": name, "points": n, "because": why} for name, n, why in signals],
        "threshold": settings.system2_threshold / 100,
        "forced": forced,
    }


def _is_lookup(profile: Profile) -> bool:
    return (
        profile.intent == "factual"
        and len(profile.entity_types) <= 1
        and profile.markers.keys().isdisjoint(("multi_hop", "aggregation", "causal_chain"))
    )


def _signals(profile: Profile, settings: DepthSettings) -> Iterator[tuple[str, int, str]]:
    """What in a question suggests depth: its name, its points and what showed it."""
    if profile.intent != "factual":
        points = getattr(settings, f"{profile.intent}_points")
        yield f"{profile.intent} intent", points, ", ".join(profile.cues) or "no cue"
    if profile.confidence < settings.low_intent_confidence:
        yield "unclear intent", settings.unclear_points, f"confidence {profile.confidence}"
    for marker in MARKERS:
        if marker in profile.markers:
            name = "multi-hop" if marker == "multi_hop" else marker.replace("_", " ")
            yield name, getattr(settings, f"{marker}_points"), profile.markers[marker]
    types = profile.entity_types
    if len(types) >= settings.many_entities:
        yield "many entities", settings.many_entities_points, f"{len(types)} named"
    if len(set(types)) >= settings.many_types:
        yield "entity types", settings.many_types_points, ", ".join(dict.fromkeys(types))
