"""What to tell an agent at one turn of a conversation: a few cards, or nothing.

The prompt hook and the manual's figure both decide here, so nothing here touches a file.
"""

from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from router.agent.prompts import files_named, names_invoked, without_paths
from router.api.result import Result
from router.api.router import Router
from router.catalog.entry import Entry
from router.render.cards import Card, card_text, included_card, row_card

MOST_CARDS = 3
MOST_CHARACTERS = 2_000
HEADING = "These may help with this request. Invoke or read any that fits, and ignore the rest."

_CALLED = ("skill", "agent", "command", "tool")
_NOT_RUNBOOKS = (*_CALLED, "rule")
_ROWS_FOR_A_FAILURE = 10


class Suggestion(NamedTuple):
    """`reason` says why there are no cards. `withheld` says why a match got none, by slug."""

    prompt: str
    cards: tuple[Card, ...]
    reason: str | None
    withheld: Mapping[str, str]
    paths: tuple[str, ...]
    result: Result

    @property
    def text(self) -> str:
        """What is added to the agent's context."""
        return f"{HEADING}\n{card_text(self.cards)}" if self.cards else ""


def suggest(
    router: Router,
    prompt: str,
    told: Container[str] = (),
    *,
    paths: tuple[str, ...] | None = None,
    scope: Mapping[str, str] | None = None,
    is_failure: bool = False,
    host_has: Callable[[Entry], str] = lambda entry: "",
    locate: Callable[[str], str] = str,
    exists: Callable[[str], bool] = lambda path: False,
) -> Suggestion:
    """The best match, then safeguards, then other matches, less what the agent already has.

    `told` has the slugs of earlier cards. `host_has` says why else an entry needs none.
    `locate` turns an entry's path into the one to show. A failure's text gets only runbooks.
    """
    paths = files_named(prompt) if paths is None else paths
    problem = without_paths(prompt, exists)
    limit = _ROWS_FOR_A_FAILURE if is_failure else MOST_CARDS
    result = router.route(problem, limit=limit, paths=paths, scope=scope)
    rows = [row for row in result.rows if not is_failure or row.entry.kind not in _NOT_RUNBOOKS]
    always = () if is_failure else result.always
    invoked = set() if is_failure else names_invoked(prompt)

    def why_known(entry: Entry) -> str:
        if entry.slug in told:
            return "already suggested in this conversation"
        if (entry.invoke or entry.slug) in invoked:
            return "invoked by the prompt itself"
        return host_has(entry)

    entries = [*(row.entry for row in rows), *(item.entry for item in always)]
    withheld = {entry.slug: why for entry in entries if (why := why_known(entry))}
    matches = list(map(row_card, rows[:MOST_CARDS]))
    for place, card in enumerate(matches):
        for better in matches[:place]:
            if better.slug in withheld and _is_runner_up(card, better):
                withheld.setdefault(card.slug, f"only a runner-up to {better.slug}")
    cards: list[Card] = []
    room = MOST_CHARACTERS - len(HEADING) - 1
    for card in (*matches[:1], *map(included_card, always), *matches[1:]):
        if card.slug not in withheld and len(cards) < MOST_CARDS:
            must_be_read = card.must_be_read or card.kind not in _CALLED
            card = card._replace(path=locate(card.path), must_be_read=must_be_read)
            if len(str(card)) < room:
                cards.append(card)
                room -= len(str(card)) + 1
            else:
                withheld[card.slug] = "too long for the room that is left"
    reason = None if cards else result.reason or "No runbook matches."
    if rows and not cards:
        reason = f"The best match, {rows[0].slug}, is {withheld[rows[0].slug]}."
    return Suggestion(prompt, tuple(cards), reason, withheld, paths, result)


def _is_runner_up(card: Card, better: Card) -> bool:
    """Whether it answers the same part of the request: half its words or more are the other's."""
    own = {word.casefold() for word in card.matched if not card.is_by_meaning}
    return 2 * len(own & {word.casefold() for word in better.matched}) >= len(own)
