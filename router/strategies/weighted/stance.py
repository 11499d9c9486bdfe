"""What an entry says of itself: that it is deprecated, changes things, or only chats."""

import re

from router.catalog.entry import Entry
from router.index.parts import Field
from router.lexicon import english
from router.lexicon.table import CHANGES, READS
from router.strategies.weighted.conversation import is_chatty
from router.text.words import words

CHATTY, DEPRECATED, ONLY_READS, WRITES = "chatty", "deprecated", "only reads", "writes"
# The first character of a key that may name a deprecated entry's replacement.
REPLACED_BY = ">"

_RETIRED = r"(?:deprecated|obsolete|superseded|retired|legacy|discontinued|no longer \w+)"
_HINTS = ("deprecated", "obsolete", "superseded", "retired", "legacy", "discontinued", "no longer")
# As a label or said of the entry, not as its subject: "Find deprecated calls" is neither.
_SAYS_RETIRED = (
    rf"(?:^|[.!;\[(]\s*|\s[-–—]\s)[\W_]*{_RETIRED}"
    r"(?:\s*(?:$|[.,:;!\])*—–]|-\s)|\s+(?:use|by|since|as of|in favou?r|in v?\d|please)\b)"
    rf"|\b(?:this|it)(?: \w+)? (?:is|has been|was)(?: now)? {_RETIRED}"
    r"|(?:^|[.!;\[(]\s*)(?:replaced|superseded) by\b"
)
_NAMES_ANOTHER = r"\b(?:use|see|prefer|try|call|by|to|favou?r of)\s+(?:the\s+)?\W?([\w][\w./:-]*)"
_LEADING_WORDS = 2


def is_deprecated(entry: Entry) -> bool:
    labels = (*entry.tags, *entry.routing.status)
    texts = (entry.description, entry.display_name, *labels)
    lowered = " ".join(texts).lower()
    if "replaced by" not in lowered and not any(map(lowered.__contains__, _HINTS)):
        return False
    # As a tag, "legacy" is more often the subject.
    texts = tuple(text for text in texts if text.lower() != "legacy")
    return any(re.search(_SAYS_RETIRED, text, re.IGNORECASE) for text in texts)


def effect(entry: Entry) -> int:
    """`READS`, `CHANGES` or 0: by a tool's annotations, else by its name's or opening verb."""
    hints = entry.payload.get("annotations") if isinstance(entry.payload, dict) else None
    if isinstance(hints, dict) and isinstance(hints.get("readOnlyHint"), bool):
        return READS if hints["readOnlyHint"] else CHANGES
    facts = english().facts
    named = [facts(word).verb for word in words(entry.name.rpartition("/")[2])]
    opening = [facts(word).verb for word in words(entry.description[:60])[:_LEADING_WORDS]]
    first = next(filter(None, opening + named[:1] + named[-1:]), 0)
    # A name that says the opposite leaves it in doubt.
    return first if first in named or not any(named) else 0


def replacements(entry: Entry) -> list[str]:
    """What a deprecated entry's description may be naming in its place, as `NAMED` spells names."""
    named = re.findall(_NAMES_ANOTHER, entry.description, re.IGNORECASE)
    return ["".join(words(name)) for name in named]


def _stance(entry: Entry) -> list[str]:
    found = [[], [ONLY_READS], [WRITES]][effect(entry)]
    if is_chatty(entry):
        found.append(CHATTY)
    if is_deprecated(entry):
        found += [DEPRECATED, *(REPLACED_BY + name for name in replacements(entry))]
    return found


STANCE = Field("weighted-stance", _stance)
