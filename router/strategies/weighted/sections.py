"""Inside a long file: the section that fits best, and words of the problem that it quotes."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from router.catalog.entry import Entry
from router.catalog.sections import Section, sections_of
from router.index.mask import Mask
from router.index.sections import SECTIONS, split_record, stems
from router.model.explanation import Explanation
from router.strategies.weighted import weights
from router.strategies.weighted.bm25f import Term, damping, strength
from router.strategies.weighted.explaining import excerpt, in_whole_points, leaf
from router.strategies.weighted.fields import BODY
from router.strategies.weighted.match import Match, asked_by
from router.text.words import Memo, terms

_MOST_WORDS_QUOTED = 300
# A run of terms that more files have is no one's message.
_MOST_FILES_SEARCHED = 300
_USUAL_SECTION = 1_200  # characters of its stems


class Place(NamedTuple):
    """A section by its number, with what each term counts for there, and the terms it quotes."""

    number: int
    counts: list[tuple[Term, float]]
    quoted: dict[str, Term]
    share_quoted: float
    stands_out: bool = False

    @property
    def for_words(self) -> int:
        return math.ceil(weights.SECTION * math.fsum(t.worth * strength(n) for t, n in self.counts))

    @property
    def for_quote(self) -> int:
        worth = math.fsum(term.worth for term in self.quoted.values())
        return math.ceil(weights.QUOTED * self.share_quoted * worth)

    @property
    def points(self) -> int:
        return self.for_words + self.for_quote

    def section(self, entry: Entry) -> Section | None:
        return sections_of(entry)[self.number] if self.stands_out else None

    def explain(self, entry: Entry) -> Iterator[Explanation]:
        section = sections_of(entry)[self.number]
        where = f"{section.heading or 'the opening'!r}, line {section.line}"
        if self.counts:
            by_word = Explanation.sum("its words", (_word_node(*each) for each in self.counts))
            factors = [leaf("share for a section", weights.SECTION), by_word]
            says = f"its best section is {where}"
            yield in_whole_points(says, factors, self.for_words, how="section", tier=BODY.tier)
        if self.quoted:
            worths = [leaf(repr(t.word), t.worth, word=t.word) for t in self.quoted.values()]
            factors = [
                leaf("share for a quotation", weights.QUOTED),
                leaf("share of the problem that is quoted", self.share_quoted),
                Explanation.sum("the worth of its words", worths),
            ]
            wanted = list(self.quoted)
            line = max(section.text.splitlines(), key=lambda text: len({*terms(text)} & {*wanted}))
            says, evidence = f"quoted word for word in {where}", excerpt(BODY, line, wanted)
            yield in_whole_points(says, factors, self.for_quote, how="quoted", **evidence)


def best_places(match: Match, text: str, best: Iterator[int], allowed: Mask) -> dict[int, Place]:
    """For each of the best files, and each that may quote the problem, its best section."""
    index = match.index
    if not any(field.weighed is BODY for field in index.fields):
        return {}
    records, runs = index.corpus.records(SECTIONS), _runs(text, match)
    files = set(islice(best, weights.FILES_READ))
    holders = Memo(lambda term: set(index.having(BODY.field, term)))
    for run, held in runs.items():
        having = set.intersection(*(holders[term.term] for term in held))
        if len(having) <= _MOST_FILES_SEARCHED:
            files.update(p for p in having - files if p in allowed and run in records[p].decode())
    places = {p: _best_place(records[p].decode(), match, runs) for p in files if records[p]}
    return {position: place for position, place in places.items() if place.points}


def _best_place(record: str, match: Match, runs: dict[str, list[Term]]) -> Place:
    sections = split_record(record)
    # The one section of a short file would only count its words again.
    held = [t for t in match.terms.values() if len(sections) > 1 and f" {t.term} " in record]
    runs = {run: its for run, its in runs.items() if run in record}
    asked = math.fsum(map(asked_by, match.terms.values())) or 1
    places = []
    for number, (heading, _, text) in enumerate(sections):
        in_text = weights.SECTION_TEXT * damping(len(text), _USUAL_SECTION)
        counts = [
            (term, round(weights.HEADING * (key in heading) + in_text * text.count(key), 3))
            for term in held
            if (key := f" {term.term} ") in text
        ]
        found = {term.term: term for run, its in runs.items() if run in text for term in its}
        quoted = found if len(found) >= weights.FEWEST_TERMS_QUOTED else {}
        share = round(math.fsum(map(asked_by, quoted.values())) / asked, 3)
        places.append(Place(number, counts, quoted, share))
    best, *others = sorted(places, key=lambda place: -place.points)
    lead = best.points / (others[0].points or 1) if others else 0
    return best._replace(stands_out=bool(best.quoted) or lead >= weights.STANDS_OUT)


def _runs(text: str, match: Match) -> dict[str, list[Term]]:
    """Each few words in a row of the problem, as a record spells them, with their terms."""
    said, length = stems(text).split()[:_MOST_WORDS_QUOTED], weights.SHORTEST_RUN
    rows = (said[start : start + length] for start in range(len(said) - length + 1))
    runs = {f" {'  '.join(r)} ": [match.terms[s] for s in r if s in match.terms] for r in rows}
    return {run: held for run, held in runs.items() if held}


def _word_node(term: Term, count: float) -> Explanation:
    factors = leaf("worth", term.worth), leaf(f"strength of a count of {count}", strength(count))
    return Explanation.product(repr(term.word), factors, word=term.word)
