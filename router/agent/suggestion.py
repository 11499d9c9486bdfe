"""What to tell an agent at one turn of a conversation: a few cards, or nothing.

The prompt hook and the manual's figure both decide here, so nothing here touches a file.
"""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple

from router.api.result import Result
from router.api.router import Router
from router.catalog.entry import Entry
from router.render.cards import Card, card_text, included_card, row_card
from router.text.patterns import lazy_pattern

MOST_CARDS = 3
MOST_CHARACTERS = 2_000
HEADING = "These may help with this request. Invoke or read any that fits, and ignore the rest."

_MOST_WORDS_TRIED = 400
_LONGEST_PATH = 300
_QUOTED = lazy_pattern(r"""(?<!\w)(["'`])([^"'`\n]{1,300}?)\1""")
_BETWEEN_WORDS = dict.fromkeys(map(ord, "\"'`<>|,;*，。；、"), " ")
# Stands for an escaped space while the prompt is split.
_SPACE = "\0"
# A line or column after a file's name: app.py:12:4, app.py#L12, app.py::test_login.
_PLACE_IN_FILE = lazy_pattern(r"(?::\d|::|#L?\d).*")
_FILE_NAME = lazy_pattern(r"(?:[^@=]*/[^/()]*|[\w.+-]*[\w+-]{2})\.[A-Za-z][A-Za-z0-9]{0,9}")


class Suggestion(NamedTuple):
    """`reason` says why there are no cards. `withheld` says why a match got none, by slug."""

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
    host_loads: Callable[[Entry], bool] = lambda entry: False,
    locate: Callable[[str], str] = str,
) -> Suggestion:
    """The best match, then safeguards, then other matches, less what the agent already has.

    `told` has the slugs of earlier cards. `locate` turns an entry's path into the one to show.
    """
    paths = files_named(prompt) if paths is None else paths
    result = router.route(prompt, limit=MOST_CARDS, paths=paths, scope=scope)
    first_word = "".join(prompt.split(maxsplit=1)[:1])
    invoked = first_word[1:] if first_word.startswith(("/", "$")) else None
    withheld: dict[str, str] = {}
    cards: list[Card] = []
    room = MOST_CHARACTERS - len(HEADING) - 1
    for entry, make_card in _offers(result):
        if entry.slug in told:
            withheld[entry.slug] = "already suggested in this conversation"
        elif host_loads(entry):
            withheld[entry.slug] = "loaded by the host itself"
        elif invoked == (entry.invoke or entry.slug):
            withheld[entry.slug] = "invoked by the prompt itself"
        elif len(cards) < MOST_CARDS:
            card = make_card()
            card = card._replace(path=locate(card.path))
            if len(str(card)) < room:
                cards.append(card)
                room -= len(str(card)) + 1
            else:
                withheld[entry.slug] = "too long for the room that is left"
    reason = None if cards else _why_nothing(result, withheld)
    return Suggestion(tuple(cards), reason, withheld, paths, result)


def files_named(
    prompt: str, is_file: Callable[[str], bool] = lambda path: False
) -> tuple[str, ...]:
    """The words of a prompt that are files, or are written like them, in order."""
    quoted = _QUOTED.findall(prompt) if sum(map(prompt.count, "\"'`")) > 1 else []
    found = [text for _, text in quoted[:_MOST_WORDS_TRIED] if " " in text and is_file(text)]
    for text in found:
        prompt = prompt.replace(text, " ")
    written = prompt.replace("\\ ", _SPACE).translate(_BETWEEN_WORDS).split()
    words = dict.fromkeys(_bare(word) for word in written if len(word) <= _LONGEST_PATH)
    for number, word in enumerate(w for w in words if w and "://" not in w):
        is_written_as_one = "." in word and _FILE_NAME.fullmatch(word)
        if is_written_as_one or (number < _MOST_WORDS_TRIED and is_file(word)):
            found.append(word)
        elif not word.isascii():
            # Chinese and Japanese put no space around a file's name.
            found += filter(_FILE_NAME.fullmatch, map(_bare, re.findall("[!-~]+", word)))
    return tuple(islice(dict.fromkeys(found), _MOST_WORDS_TRIED))


def _bare(word: str) -> str:
    """A word without the marks that people put around a file's name."""
    word = word.rpartition("](")[2].replace(_SPACE, " ").replace("\\", "/")
    if ":" in word or "#" in word:
        word = _PLACE_IN_FILE.sub("", word.removeprefix("file://"))
    word = word.lstrip("@([{")
    return word if word.endswith("()") else word.rstrip(".:!?)]}")


def _offers(result: Result) -> Iterator[tuple[Entry, Callable[[], Card]]]:
    """Each entry with a way to make its card, since a card's words cost an explanation."""
    rows = [(row.entry, partial(row_card, row)) for row in result.rows]
    yield from rows[:1]
    yield from ((item.entry, partial(included_card, item)) for item in result.always)
    yield from rows[1:]


def _why_nothing(result: Result, withheld: Mapping[str, str]) -> str | None:
    if not result.rows:
        return result.reason
    best = result.rows[0].slug
    return f"The best match, {best}, is {withheld[best]}."
