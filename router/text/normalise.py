"""The tiered strategy's analyser: lower case, no punctuation, no stems."""

from collections.abc import Collection

from router.text.patterns import lazy_pattern

ROUTE_MATCH_STOPWORDS = frozenset(
    "a an and are as at be by for from in into is it of on or that the this to use with".split()
)

_WORD = lazy_pattern(r"[^\W_]+")

Span = tuple[int, int]


def normalise(text: str) -> str:
    """Lower-case words joined by single spaces."""
    return " ".join(_WORD.findall(text.lower()))


def tokens_of(normalised: str) -> list[str]:
    """The words of normalised text, less stopwords, repeats kept."""
    return [word for word in normalised.split() if word not in ROUTE_MATCH_STOPWORDS]


def token_spans(text: str, tokens: Collection[str]) -> list[Span]:
    """Where the given tokens stand in the original text."""
    return [(places[0], places[-1] + 1) for word, places in _placed_words(text) if word in tokens]


def phrase_span(text: str, phrase: str) -> Span:
    """Where a phrase that the normalised text contains stands in the original text."""
    origins = [place for _, places in _placed_words(text) for place in (*places, places[-1])]
    start = normalise(text).index(phrase)
    return origins[start], origins[start + len(phrase) - 1] + 1


def _placed_words(text: str) -> list[tuple[str, list[int]]]:
    # Lower-casing can lengthen text ("İ"), so each character remembers its origin.
    origins = [place for place, character in enumerate(text) for _ in character.lower()]
    return [(word[0], origins[word.start() : word.end()]) for word in _WORD.finditer(text.lower())]
