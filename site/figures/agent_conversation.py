"""A conversation replayed through the hook's own decision."""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any

from router import STRICT_CONFIDENCE, Router
from router.agent.suggestion import MOST_CARDS, Suggestion, suggest
from router.render.cards import Card
from router.samples import SAMPLE_FILES
from router.text.display import counted
from router.text.tokens import estimate_tokens
from view.controls import lines, slider
from view.markup import Html, el, join

CAPTION = (
    "Edit any line. The catalog is the sample folder of skills, runbooks, rules and tools. "
    "Tokens are estimated at four characters each."
)
_DEBUGGING = (
    "the checkout pod keeps restarting",
    "yes go ahead",
    "the pod is still in a crash loop",
    "book a flight to Lisbon",
    "write the postmortem for this incident",
)
CONTROLS = (
    lines("prompts", "Your prompts, one a line", "\n".join(_DEBUGGING), rows=5),
    slider("min_confidence", "min_confidence", STRICT_CONFIDENCE, 0, 1, 0.01),
)
PRESETS = {
    "an incident": {},
    "a file is named": {"prompts": "hello\ntidy up src/billing/invoice.py\nthanks, that works"},
    "no threshold": {"min_confidence": 0},
}
_MOST_TURNS = 20


@cache
def _router() -> Router:
    """No host has installed these files, so the hook's cards say to read them, not invoke them."""
    router = Router.load(SAMPLE_FILES, strategy="weighted")
    files = (entry for entry in router.catalog if entry.kind != "tool")
    return router.edited(add=[entry.to_dict() | {"invoke": ""} for entry in files])


def replay(prompts: list[str], min_confidence: float) -> list[Suggestion]:
    router = _router().using(min_confidence=min_confidence)
    told: set[str] = set()
    turns = []
    for prompt in prompts:
        turns.append(suggest(router, prompt, told, locate=_short))
        told.update(card.slug for card in turns[-1].cards)
    return turns


def render(values: dict[str, Any]) -> Html:
    prompts = [line.strip() for line in values["prompts"].splitlines() if line.strip()]
    turns = replay(prompts[:_MOST_TURNS], values["min_confidence"])
    return join(
        el("ol", [_turn(turn) for turn in turns], class_="turns"),
        len(prompts) > len(turns) and el("p", f"Only the first {_MOST_TURNS} are replayed."),
        _costs(sum(estimate_tokens(turn.text) for turn in turns)),
    )


def _short(path: str) -> str:
    return "/project" + path.removeprefix(SAMPLE_FILES.replace(os.sep, "/"))


def _turn(turn: Suggestion) -> Html:
    cost = f"+{counted(estimate_tokens(turn.text), 'token')}" if turn.cards else "nothing added"
    return el(
        "li",
        el("p", turn.prompt, class_="prompt"),
        el("span", cost, class_="cost"),
        el(
            "div",
            [_card(card) for card in turn.cards],
            [el("p", said, class_="unsaid") for said in _reasons(turn)],
            turn.text
            and el("details", el("summary", "As the agent gets it"), el("pre", turn.text)),
            class_="added",
        ),
        data_cards=" ".join(card.slug for card in turn.cards),
    )


def _reasons(turn: Suggestion) -> Iterator[str]:
    """Why each match or safeguard got no card, and why there was no match."""
    result, given = turn.result, {card.slug for card in turn.cards}
    cut = f"cut, as a turn has at most {MOST_CARDS} cards"
    if not result.rows and result.reason:
        yield result.reason
    for slug in (*(row.slug for row in result.rows), *(item.slug for item in result.always)):
        if slug not in given:
            yield f"{slug} is {turn.withheld.get(slug, cut)}."
    if beyond := sum(step.detail["left"] for step in result.trace if step.stage == "limit"):
        yield f"{counted(beyond, 'weaker match is', 'weaker matches are')} {cut}."


def _card(card: Card) -> Html:
    tag = "in meaning" if card.is_by_meaning else card.included
    why = [*(el("mark", word) for word in card.matched), tag and el("span", tag, class_="tag")]
    return el("p", el("b", card.name), el("span", card.kind, class_="kind"), why, class_="told")


def _costs(added: int) -> Html:
    entries = [entry for entry in _router().catalog if entry.enabled]
    listing = estimate_tokens("".join(f"- {e.slug}: {e.description}\n" for e in entries))
    bars = (
        (f"Listing all {len(entries)} names and descriptions", listing, "is-listing"),
        ("Every card above", added, "is-cards"),
    )
    saved = listing - added
    verdict = f"{counted(abs(saved), 'token')} {'saved' if saved >= 0 else 'more'}"
    return el(
        "div",
        [
            el(
                "p",
                el("span", label),
                el("i", class_=kind, style=f"width:{tokens / max(listing, added):.1%}"),
                el("b", f"{tokens:,}"),
            )
            for label, tokens, kind in bars
        ],
        el("div", el("b", verdict), " in the context of each later request.", data_saved=saved),
        class_="costs",
    )
