"""What the depth figures share: their questions, and the day on which they are asked."""

from collections.abc import Mapping
from typing import Any

from router.model.flow import Step
from router.text.display import one_line
from view.markup import Html, el, marked

# The sample's last note is from June 2025.
NOW = "2025-06-30"

ATTACK = (
    "which threat actor used CVE-2024-3400 in campaigns that targeted healthcare "
    "between Q3 2024 and Q1 2025?"
)
OUTAGE = "Which outages followed CHG-5120 and hit checkout-api between February and April 2025?"
RELEASE = "Which bugs shipped in v4.2.0 and then broke ledger between January and March 2025?"


def asked(problem: str, profile: Mapping[str, Any]) -> Html:
    """The question in full, which its box may be too short for, with what it names marked."""
    names = [entity["name"] for entity in profile["entities"]]
    names += [profile["window"]["text"]] if profile["window"] else []
    shown = one_line(problem, 300)
    starts = [(shown.lower().find(name.lower()), len(name)) for name in names]
    spans = [(start, start + length) for start, length in starts if start >= 0]
    return el("p", el("q", marked(shown, spans)), class_="asked")


def upgrade_verdict(steps: Mapping[str, Step]) -> str:
    """What came of weighted's answer, for a question that the gate sent fast."""
    reasons = steps["upgrade"].detail["reasons"]
    return (
        f"It is upgraded to deep, since {reasons[-1]}." if reasons else "Weighted's answer stands."
    )


def path_taken(steps: Mapping[str, Step]) -> Html:
    """Which path answered, and who chose it."""
    gate = steps["gate"].detail
    if gate["forced"] == "mode setting":
        said = "Forced deep, whatever the router would choose."
    else:
        said = f"The gate sends it {gate['gate_depth']}. "
        said += upgrade_verdict(steps) if "upgrade" in steps else ""
    return el("p", said, class_="way", data_depth="deep" if "chunks" in steps else "fast")
