"""The words of each section of an entry's body, in order, as text that can be searched quickly."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from router.catalog.entry import Entry
from router.catalog.sections import sections_of
from router.index.parts import Record
from router.text.words import Memo, chunk_terms, chunk_words, chunks, term_of, terms


def _spaced(chunk: str) -> str:
    return "".join([f" {term_of(word)} " for word in chunk_words(chunk) if word.isalpha()])


def stems(text: str, of_chunk: Callable[[str], str] = _spaced) -> str:
    """Stems in order, a space on each side. Words with digits go, since times and hosts differ."""
    return "".join(map(of_chunk, chunks(text)))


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
