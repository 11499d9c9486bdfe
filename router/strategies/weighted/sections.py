"""Inside a long file: the section that fits best, and any line of the problem that it quotes."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from router.catalog.entry import Entry
from router.catalog.sections import Section, sections_of
from router.index.mask import Mask
from router.index.sections import SECTIONS, Quotable, unpacked
from router.model.explanation import Explanation, in_whole_points, leaf
from router.strategies.weighted import weights
from router.strategies.weighted.bm25f import Term, damping, strength
from router.strategies.weighted.fields import BODY
from router.strategies.weighted.match import Match

# A run of terms that more files have is no one's message.
_MOST_FILES_SEARCHED = 300


class SectionMatch(NamedTuple):
    """A section by its number, with the stems that it quotes and what each term counts there."""

    number: int
    quoted: list[str]
    counts: list[tuple[Term, float]]
    stands_out: bool = False

    @property
    def points(self) -> int:
        return math.ceil(weights.SECTION * math.fsum(t.worth * strength(n) for t, n in self.counts))

    def section(self, entry: Entry) -> Section:
        return sections_of(entry)[self.number]

    def explain(self, entry: Entry) -> Explanation:
        by_word = []
        for term, count in self.counts:
            factors = leaf("worth", term.worth), leaf(f"strength of {count}", strength(count))
            by_word.append(Explanation.product(repr(term.word), factors, word=term.word))
        factors = leaf("share for a section", weights.SECTION), Explanation.sum("words", by_word)
        heading, line, *_ = self.section(entry)
        says = f"its best section, {heading or 'the opening'!r} at line {line}"
        return in_whole_points(says, factors, self.points, how="section", tier=BODY.tier)


def best_sections(
    match: Match, text: str, best: Iterator[int], allowed: Mask
) -> dict[int, SectionMatch]:
    """For each of the best files, and each that may quote the problem, its best section."""
    index = match.index
    if not any(field.weighed is BODY for field in index.fields):
        return {}
    records = index.corpus.records(SECTIONS)
    quotable = Quotable(text, match.terms, *weights.QUOTATION)
    read = cache(lambda position: unpacked(records[position]))
    files = set(islice(best, weights.FILES_READ))
    holders = cache(lambda term: set(index.having(BODY.field, term)))
    for run, terms in quotable.terms_of_runs.items():
        having = set.intersection(*map(holders, terms))
        if len(having) <= _MOST_FILES_SEARCHED:
            files.update(p for p in having - files if p in allowed and run in read(p))
    places = {p: _best_section(read(p), match, quotable) for p in files if records[p]}
    return {position: place for position, place in places.items() if place.counts or place.quoted}


def _best_section(record: str, match: Match, quotable: Quotable) -> SectionMatch:
    sections, is_quoting = record.split("\n"), bool(quotable.in_text(record))
    # The one section of a short file would only count its words again.
    held = [t for t in match.terms.values() if len(sections) > 1 and f" {t.term} " in record]
    places = []
    for number, section in enumerate(sections):
        heading, _, text = section.partition("\t")
        in_text = weights.SECTION_TEXT * damping(len(text), weights.USUAL_SECTION)
        counts = [
            (term, round(weights.HEADING * (key in heading) + in_text * text.count(key), 3))
            for term in held
            if (key := f" {term.term} ") in text
        ]
        places.append(SectionMatch(number, quotable.in_text(text) if is_quoting else [], counts))
    best, *others = sorted(places, key=lambda place: (-len(place.quoted), -place.points))
    is_ahead = bool(others) and best.points >= weights.STANDS_OUT * others[0].points
    return best._replace(stands_out=is_ahead or bool(best.quoted))
