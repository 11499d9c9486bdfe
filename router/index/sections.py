"""The words of each section of an entry's body, in order, as text that can be searched quickly."""

import zlib
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from router.catalog.entry import Entry
from router.catalog.sections import sections_of
from router.index.parts import Record
from router.text.words import chunk_terms, chunk_words, chunks, terms

_MOST_CHARACTERS = 4_000


def _spaced(chunk: str) -> str:
    found = chunk_terms(chunk) or chunk_words(chunk)
    return "".join([f" {stem} " for stem in found if stem.isalpha()])


def stems(text: str) -> str:
    """Stems and stopwords in order, a space on each side. Those with digits go, as times differ."""
    return "".join(map(_spaced, chunks(text)))


@dataclass
class Quotable:
    """A problem's lines, as runs of `run` words that a section may have in the same order.

    A line is quoted if such runs cover `share` of it, `words` words (or the whole problem), and
    `fewest_terms` of `terms`, which are the problem's stems that are no stopwords.
    """

    problem: str
    terms: Container[str]
    run: int
    share: float
    words: int
    fewest_terms: int

    def __post_init__(self) -> None:
        lines = (stems(line).split() for line in self.problem[:_MOST_CHARACTERS].splitlines())
        self._lines = [(said, self._runs(said)) for said in lines if len(said) >= self.run]
        self._enough = min(self.words, sum(len(said) for said, _ in self._lines))
        runs = (run for _, runs in self._lines for run in runs)
        self.terms_of_runs = {run: its for run in runs if (its := self._terms_in(run.split()))}

    def in_text(self, text: str) -> list[str]:
        """The stems that a section has of the line that it quotes most of, if that is enough."""
        best: list[str] = []
        for said, runs in self._lines:
            starts = [start for start, run in enumerate(runs) if run in text]
            quoted = [said[at] for at in sorted({s + n for s in starts for n in range(self.run)})]
            is_enough = len(quoted) >= max(self.share * len(said), self._enough)
            if is_enough and len(self._terms_in(quoted)) >= self.fewest_terms:
                best = max(best, quoted, key=len)
        return best

    def _runs(self, said: list[str]) -> list[str]:
        return [f" {'  '.join(said[n : n + self.run])} " for n in range(len(said) - self.run + 1)]

    def _terms_in(self, said: list[str]) -> list[str]:
        return [stem for stem in dict.fromkeys(said) if stem in self.terms]


def unpacked(record: bytes) -> str:
    """A line for each section: its heading's terms, a tab, its `stems`, then terms with digits."""
    return zlib.decompress(record).decode()


def _records(entries: Sequence[Entry]) -> Iterator[bytes]:
    spaced = cache(_spaced)
    with_digits = cache(lambda chunk: [term for term in chunk_terms(chunk) if not term.isalpha()])
    for entry in entries:
        lines = []
        for section in sections_of(entry) if entry.body else ():
            written, heading = chunks(section.text), " ".join(terms(section.heading))
            codes = {code for each in map(with_digits, written) for code in each}
            text = "".join(map(spaced, written))
            lines.append(f" {heading} \t{text}| {' '.join(sorted(codes))} ")
        yield zlib.compress("\n".join(lines).encode(), 1) if lines else b""


SECTIONS = Record("sections", _records)
