"""Users' text made fit to show."""

from router.text.normalise import Span
from router.text.patterns import lazy_pattern

# Control and direction-override characters would drive a terminal; lone surrogates cannot print.
_UNPRINTABLE = lazy_pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with anything that could steer a terminal written as an escape."""
    if text.replace("\n", "").isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str, width: int | None = None) -> str:
    """The text on a single line, cut with an ellipsis to `width` characters."""
    line = " ".join(text.split())
    return line if width is None or len(line) <= width else line[: width - 1].rstrip() + "…"


def counted(count: int, singular: str, plural: str = "") -> str:
    """A count with its noun: "1 entry", "2 entries"."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def excerpt(text: str, spans: list[Span], width: int = 240) -> tuple[str, list[list[int]]]:
    """At most about `width` characters around the first span, and the spans that fall in them."""
    start = 0
    if len(text) > width and spans and spans[0][1] > width - 40:
        start = max(spans[0][0] - 60, 0)
    end = start + width
    prefix = "…" if start else ""
    shown = prefix + text[start:end] + ("…" if end < len(text) else "")
    shift = len(prefix) - start
    return shown, [[first + shift, min(last, end) + shift] for first, last in spans if first < end]
