"""The gate's signals, stacking toward the threshold."""

from collections.abc import Iterator, Mapping
from typing import Any

from figures.depth_questions import ATTACK, NOW, asked, upgrade_verdict
from view.catalogs import sample_router
from view.controls import slider, text
from view.markup import Html, el, join

CAPTION = "Take words out of the question, and watch the signals fall back under the line."
CONTROLS = (text("problem", "Problem", ATTACK), slider("threshold", "Threshold", 70, 0, 100, 5))
PRESETS = {
    "multi-hop": {},
    "an identifier": {"problem": "CVE-2024-6387"},
    "keywords": {"problem": "redis eviction policy"},
    "a simple why": {"problem": "why were duplicate invoices sent?"},
    "everything at once": {"problem": "why did every Redis outage lead to checkout-api errors?"},
    "no dates": {"problem": ATTACK.partition(" between")[0] + "?"},
}


def render(values: dict[str, Any]) -> Html:
    router = sample_router("depth", system2_threshold=values["threshold"])
    steps = {step.stage: step for step in router.route(values["problem"], now=NOW).trace}
    gate, profile = steps["gate"].detail, steps["profile"].detail
    points, threshold = round(gate["gate_score"] * 100), values["threshold"]
    why = f"{points} {'reaches' if points >= threshold else 'is under'} {threshold}."
    verdict = el(
        "p",
        el("b", gate["gate_depth"], class_=gate["gate_depth"], data_gate=gate["gate_depth"]),
        "A factual look-up always goes fast." if gate["forced"] else why,
        " ",
        "upgrade" in steps and upgrade_verdict(steps),
        class_="verdict",
    )
    total = _line("Total", "capped at 100" * (points == 100), str(points), 0, points, "total")
    stack = el("ol", list(_signals(gate)), total, class_="stack", style=f"--at:{threshold}%")
    return join(asked(values["problem"], profile), _profile(profile), stack, verdict)


def _signals(gate: Mapping[str, Any]) -> Iterator[Html]:
    reached = 0
    for signal in gate["signals"]:
        points = signal["points"]
        yield _line(signal["name"], signal["because"], f"+{points}", reached, points, "signal")
        reached += points


def _line(name: str, because: str, number: str, start: int, points: int, kind: str) -> Html:
    left = min(start, 100)
    block = el("i", style=f"left:{left}%;width:{min(points, 100 - left)}%")
    return el(
        "li",
        el("span", name, " ", el("small", because), class_="what"),
        el("b", number),
        el("span", block, class_="track", aria_hidden="true"),
        class_=kind,
        data_points=points,
    )


def _profile(profile: Mapping[str, Any]) -> Html:
    facts = [("intent", profile["intent"])]
    facts += [(entity["type"], entity["name"]) for entity in profile["entities"][:12]]
    window = profile["window"]
    if window:
        start, end = ((window[side] or "")[:10] for side in ("start", "end"))
        facts.append(("window", f"{start} up to {end or 'now'}"))
    return el("p", [el("span", el("small", k), " ", value) for k, value in facts], class_="profile")
