"""Where terms stand in a text as it was written."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from router.text.display import excerpt
from router.text.normalise import Span
from router.text.patterns import lazy_pattern
from router.text.stopwords import STOPWORDS
from router.text.words import chunk_words, joined_names, term_of, terms, words

_LONGEST_WHOLE_TEXT = 800
_CHUNK = lazy_pattern(r"\S+")


class Passage:
    """A text read once, so that finding each of many terms costs only its own occurrences."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._found: dict[str, list[tuple[int, int, str]]] = {}
        for chunk in _CHUNK.finditer(text):
            for found in _placed_words(chunk[0], chunk.start()):
                self._found.setdefault(term_of(found[2]), []).append(found)

    def spellings(self, wanted: Collection[str]) -> list[str]:
        """The distinct words that have the wanted terms, in order."""
        return list(dict.fromkeys([word for _, _, word in self._occurrences(wanted)]))

    def spans(self, wanted: Collection[str]) -> list[Span]:
        """Where those words stand, in order, not overlapping."""
        spans: list[Span] = []
        for start, end, _ in self._occurrences(wanted):
            if spans and start <= spans[-1][1]:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        return spans

    def marked(self, field: str, wanted: Collection[str]) -> dict[str, Any]:
        """An explanation's evidence: an excerpt, with the words of the wanted terms marked."""
        shown, marks = excerpt(self.text, self.spans(wanted))
        return {"field": field, "text": shown, "marks": marks}

    def _occurrences(self, wanted: Collection[str]) -> list[tuple[int, int, str]]:
        return sorted([found for term in set(wanted) for found in self._found.get(term, ())])


class Excerpt(Mapping[str, Any]):
    """An explanation's evidence: one of a field's texts, with some terms marked.

    It is found when first read, since a row's bar needs only the field and its tier.
    """

    def __init__(self, field: str, tier: str, texts: Sequence[str], *terms: str) -> None:
        self._known, self._texts, self._terms = {"field": field, "tier": tier}, texts, terms

    @cached_property
    def _whole(self) -> dict[str, Any]:
        passage = _passage(_line_with(self._terms[0], self._texts))
        found = passage.marked(self._known["field"], self._terms)
        return found | self._known | {"words": passage.spellings(self._terms)}

    def __getitem__(self, key: str) -> Any:
        return (self._whole if key in ("text", "marks", "words") else self._known)[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole)

    def __len__(self) -> int:
        return len(self._whole)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._whole,)


_passage = lru_cache(maxsize=64)(Passage)


def _line_with(term: str, texts: Sequence[str]) -> str:
    """One of the texts that has a term; of a long text, only the line."""
    cut = (text.splitlines() if len(text) > _LONGEST_WHOLE_TEXT else [text] for text in texts)
    lines = list(chain.from_iterable(cut))
    # A stem keeps most of its word's start, which spares analysing the other lines.
    start = term[: max(len(term) - 2, 3)]
    likely = chain((line for line in lines if start in line.lower()), lines)
    return next((line for line in likely if len(lines) == 1 or term in terms(line)), "")


def first_words(text: str) -> dict[str, str]:
    """The first of a text's words that gave each term."""
    written = [*words(text), *joined_names(text)]
    return {term_of(word): word for word in reversed(written) if word not in STOPWORDS}


def _placed_words(chunk: str, offset: int) -> Iterator[tuple[int, int, str]]:
    parts = chunk_words(chunk)
    yield from _placed(parts, chunk, offset)
    if len(parts) > 1:
        yield from _placed(joined_names(chunk), chunk, offset)


def _placed(written: Iterable[str], chunk: str, offset: int) -> Iterator[tuple[int, int, str]]:
    lowered, cursor = chunk.lower(), 0
    for word in written:
        found = lowered.find(word, cursor) if len(lowered) == len(chunk) else -1
        if found < 0:
            # A word that folding respelled cannot be placed, so its whole chunk is marked.
            yield offset, offset + len(chunk), word
        else:
            yield offset + found, offset + found + len(word), word
            cursor = found + 1
