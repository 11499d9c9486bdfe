"""The clauses of a request, and those that rule something out."""

import re
from collections.abc import Callable, Iterator

from router.text.patterns import lazy_pattern
from router.text.words import terms

# An order, up to the end of its clause. With a subject ("backups do not finish") or a verb of
# state ("don't see the invoice"), the same words describe a symptom.
_RULED_OUT = lazy_pattern(
    r"""(?:(?:^|(?<=[.,;:!?—]\s)|(?<=[(\n])|\b(?:but|and|please|just|so)\s)[ ]{0,8}
          (?:do\snot|don['’]?t|never)\s
          (?!(?:know|understand|see|remember|have|get|got|think|seem|forget|\w+ed|\w+[^\Ws]s)\b)
        | \b(?:instead\sof|rather\sthan|(?:i|we)\s(?:do\snot|don['’]?t)\s(?:want|need))\s)
    (.{1,200}?)(?=[.,;:!?](?:\s|$)|[)\n—]|\s(?:-|but|just|only|then|instead)\b|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_BETWEEN_CLAUSES = lazy_pattern(
    r"""[.!?;](?:\s|$) | [\n。！？；]
    | \s(?:then|also|after\sthat|afterwards|finally|lastly|additionally|as\swell\sas)\b
    | ,\s?(?:and|plus)\s
    | (?:,|\sand)(?=\s(?P<verb>\w+)\s(?P<object>(?:the|an?|my|our|it|them|me|us|this|everyone)\b)?)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def split_ruled_out(text: str) -> tuple[str, list[str]]:
    """A request less each "do not X", and each X. If that is all, it stays: "do not disturb"."""
    ruled_out = _RULED_OUT.findall(text)
    wanted = _RULED_OUT.sub(" ", text) if ruled_out else ""
    return (wanted, ruled_out) if terms(wanted) else (text, [])


def clauses(text: str, is_verb: Callable[[str], object]) -> Iterator[str]:
    """A comma or "and" starts one only before a verb: "and tell the team", not "date and time"."""
    start = 0
    for found in _BETWEEN_CLAUSES.finditer(text):
        if not found["verb"] or found["object"] or is_verb(found["verb"].lower()):
            yield text[start : found.start()].strip(" ,")
            start = found.end()
    yield text[start:].strip(" ,")
