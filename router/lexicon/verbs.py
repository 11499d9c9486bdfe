"""Reading or changing: which of the two a request asks for, and which a tool does."""

from router.catalog.entry import Entry
from router.lexicon import english
from router.lexicon.table import CHANGES, READS
from router.text.patterns import lazy_pattern
from router.text.words import words

_POLITE = r"\W*(?:(?:hi|hey|ok|okay|and|so|but|please|can|could|you|tell|me|i|to|want|need)\W+)*"
_OPENING = lazy_pattern(rf"{_POLITE}(\w*)")
_ASKS_WHAT_IS = lazy_pattern(
    rf"{_POLITE}(?:which|what|who|whose|where|when|is|are|was|were|does|did|has|have|any"
    r"|do (?:i|we|they)|how (?:many|much|long|big|old|often))\b"
    r"(?![^.?!]*\b(?:can|could|should|would|shall|way|possible)\b)"
)
_MOST_CHARACTERS = 1_000


def effect_asked(request: str) -> tuple[int, str]:
    """`CHANGES` for an order, `READS` for a question of what there is, or 0; and its first word."""
    text = request[:_MOST_CHARACTERS].lower()
    opening = "".join(_OPENING.findall(text)[:1])
    if _is_order(opening):
        return CHANGES, opening
    is_question = _ASKS_WHAT_IS.match(text) and not any(map(_is_order, words(text)))
    return READS if is_question else 0, opening


def effect_of(entry: Entry) -> int:
    """`READS`, `CHANGES` or 0: by a tool's annotations, else by its name's or opening verb."""
    hints = entry.payload.get("annotations") if isinstance(entry.payload, dict) else None
    if isinstance(hints, dict) and isinstance(hints.get("readOnlyHint"), bool):
        return READS if hints["readOnlyHint"] else CHANGES
    named = list(map(english().verb, words(entry.name.rpartition("/")[2])))
    opening = list(map(english().verb, words(entry.description[:60])[:2]))
    first = next(filter(None, opening + named[:1] + named[-1:]), 0)
    # A name that says the opposite leaves it in doubt.
    return first if first in named or not any(named) else 0


def _is_order(word: str) -> bool:
    # "Deleted" and "updates" ask for nothing.
    return english().verb(word) == CHANGES and not word.endswith(("ed", "s"))
