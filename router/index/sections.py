"""The words of each section of an entry's body, in order, as text that can be searched quickly."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import chain

from router.catalog.entry import Entry
from router.catalog.sections import sections_of
from router.index.parts import Record
from router.text.words import Memo, chunk_terms, chunk_words, chunks, term_of, terms

# A line is quoted if runs of `_RUN` words cover this share of it, `_ENOUGH` words (or the whole
# problem) and a few terms. The rest of a line from a log is often its host and its process.
_RUN, _LEAST_SHARE, _ENOUGH, _FEWEST_TERMS = 4, 0.35, 5, 3
_MOST_CHARACTERS = 4_000


def _spaced(chunk: str) -> str:
    return "".join([f" {term_of(word)} " for word in chunk_words(chunk) if word.isalpha()])


def stems(text: str, of_chunk: Callable[[str], str] = _spaced) -> str:
    """Stems in order, a space on each side. Words with digits go, since times and hosts differ."""
    return "".join(map(of_chunk, chunks(text)))


class Quotable:
    """A problem's lines, as runs of a few words that a section may have in the same order."""

    def __init__(self, problem: str, terms: Container[str]) -> None:
        """`terms` are those of its stems that are no stopwords."""
        lines = (stems(line).split() for line in problem[:_MOST_CHARACTERS].splitlines())
        self._lines = [(said, list(_runs(said))) for said in lines if len(said) >= _RUN]
        self._terms = terms
        self._length = sum(len(said) for said, _ in self._lines)
        runs = (run for _, runs in self._lines for run in runs)
        self.terms_of_runs = {run: its for run in runs if (its := self._terms_in(run.split()))}

    def in_text(self, text: str) -> list[str]:
        """The stems that a section has of the line that it quotes most of, if that is enough."""
        best: list[str] = []
        for said, runs in self._lines:
            places = {at + n for at, run in enumerate(runs) if run in text for n in range(_RUN)}
            quoted = [said[place] for place in sorted(places)]
            is_most = len(quoted) >= max(_LEAST_SHARE * len(said), min(_ENOUGH, self._length))
            if is_most and len(self._terms_in(quoted)) >= _FEWEST_TERMS:
                best = max(best, quoted, key=len)
        return best

    def _terms_in(self, said: list[str]) -> list[str]:
        return [stem for stem in dict.fromkeys(said) if stem in self._terms]


def _runs(said: list[str]) -> Iterator[str]:
    return (f" {'  '.join(said[start : start + _RUN])} " for start in range(len(said) - _RUN + 1))


def split_record(record: str) -> list[tuple[str, str, str]]:
    """For each section: its heading's terms, a tab, and its text."""
    return [line.partition("\t") for line in record.split("\n")]


def _records(entries: Sequence[Entry]) -> Iterator[bytes]:
    """A section's text is its `stems`, and then once each the terms that those leave out."""
    of_chunk = Memo(_spaced).__getitem__
    others = Memo(lambda c: [t for t in chunk_terms(c) if f" {t} " not in of_chunk(c)]).__getitem__
    for entry in entries:
        lines = []
        for section in sections_of(entry) if entry.body else ():
            rest = " ".join(sorted(set(chain.from_iterable(map(others, chunks(section.text))))))
            heading = " ".join(terms(section.heading))
            lines.append(f" {heading} \t{stems(section.text, of_chunk)}| {rest} ")
        yield "\n".join(lines).encode()


SECTIONS = Record("sections", _records)
