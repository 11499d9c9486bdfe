"""Whether a problem is only conversation: a linear model whose weights are in the table."""

import math
from collections.abc import Collection, Iterable

from router.catalog.entry import Entry
from router.lexicon import english
from router.lexicon.table import Facts

# The log odds at which the points needed are doubled.
_DOUBLES = 1.25
_READ_OF_A_DESCRIPTION = 120
_CHATTY = 2


def talk(words: Iterable[Facts]) -> float:
    """Log odds of "yes go ahead" against a request with a subject. Above 0 is conversation."""
    leaning, brevity = _terms(words)
    return round(leaning + brevity, 2)


def doubt(log_odds: float) -> float:
    """How many times the usual points a match needs, in a problem with these log odds."""
    return 1 + log_odds * log_odds / (_DOUBLES * _DOUBLES) if log_odds > 0 else 1


def by_word(words: Collection[Facts]) -> list[float]:
    """What each word adds to the log odds. The rest comes from how little they say in all."""
    length = math.sqrt(sum([facts.size * facts.size for facts in words])) or 1
    return [english().conversation[0] * facts.talk / length for facts in words]


def is_chatty(entry: Entry) -> bool:
    """Whether an entry is for conversation, as one that answers greetings is."""
    table = english()
    opening = table.words(f"{entry.name} {entry.description[:_READ_OF_A_DESCRIPTION]}")
    leaning, brevity = _terms(map(table.facts, set(opening)))
    # An entry says more than a turn does, so which words it uses counts twice.
    return 2 * leaning + brevity > _CHATTY


def _terms(words: Iterable[Facts]) -> tuple[float, float]:
    """The part that comes from which words are used, and the part from how little they say."""
    total = squares = longest = 0
    for _, size, leaning, _ in words:
        total += leaning
        squares += size * size
        if size > longest:
            longest = size
    by_talk, by_length, by_longest, bias = english().conversation
    length = math.sqrt(squares)
    return by_talk * total / (length or 1), by_length * math.sqrt(
        length
    ) + by_longest * longest + bias
