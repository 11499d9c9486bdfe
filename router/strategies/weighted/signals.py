"""What moves a score besides words and meaning. Each signal guards against a harm that it names."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Protocol

from router.index.mask import Mask
from router.lexicon.table import CHANGES, READS
from router.lexicon.verbs import effect_asked
from router.strategies.weighted import traits, weights
from router.strategies.weighted.bm25f import Term
from router.strategies.weighted.match import Match
from router.strategies.weighted.query import Request
from router.strategies.weighted.sections import SectionMatch
from router.strategies.weighted.traits import TRAITS
from router.text.names import name_key, names_in
from router.text.words import words


class Discount(NamedTuple):
    """Some entries keep only `factor` of their points."""

    positions: Mask | Sequence[int]
    factor: float
    word: str
    how: str
    says: str


class Lift(NamedTuple):
    """An entry gets the points that bring it up `to` a score."""

    position: int
    to: int
    word: str
    how: str
    says: str


class ScoresSoFar(Protocol):
    """The scores as they stand when a signal is asked."""

    request: Request
    whole: Match
    answers: dict[int, Match]
    sections: dict[int, SectionMatch]

    def score(self, position: int) -> int: ...
    def ranked(self) -> Iterator[int]: ...


def not_for(scores: ScoresSoFar) -> Iterator[Discount]:
    """An entry would win by the very words with which it says what it is not for."""
    index, terms = scores.whole.index, scores.whole.terms.values()
    disowned: dict[int, list[Term]] = {}
    for term in terms:
        for position in index.having(TRAITS, traits.NOT_FOR + term.term):
            disowned.setdefault(position, []).append(term)
    for position, its in disowned.items():
        # It loses the share of the problem that it disowns.
        share = math.fsum(term.worth for term in its) / math.fsum(term.worth for term in terms)
        said = " ".join(term.word for term in its)
        says = f"its description says that it is not for {said!r}"
        yield Discount([position], round(1 - share, 2), said, "not for", says)


def read_or_write(scores: ScoresSoFar) -> Iterator[Discount]:
    """A question about snapshots would get the tool that deletes them, and the reverse."""
    (asked, word), index = effect_asked(scores.whole.wording.own), scores.whole.index
    if asked == CHANGES:
        says = f"{word!r} asks for a change, and this entry only reads"
        yield Discount(index.those(traits.ONLY_READS), weights.READER, word, "only reads", says)
    elif asked == READS:
        says = "the problem only asks what there is, and this entry changes things"
        yield Discount(index.those(traits.WRITES), weights.WRITER, word, "writes", says)


def deprecated(scores: ScoresSoFar) -> Iterator[Discount]:
    """A retired entry would outrank the one that took its place."""
    retired, says = scores.whole.index.those(traits.DEPRECATED), "it says that it is deprecated"
    yield Discount(retired, weights.DEPRECATED, "deprecated", "deprecated", says)


def replacement(scores: ScoresSoFar) -> Iterator[Lift]:
    """A retired entry's words would not find the replacement that it names."""
    index = scores.whole.index
    for key in index.corpus.postings(TRAITS).starting_with(traits.REPLACED_BY):
        for old in index.having(TRAITS, key):
            slug, had = index.corpus.slugs[old], round(scores.score(old) / weights.DEPRECATED)
            for new in index.having(TRAITS, traits.NAMED + key[1:]):
                if new not in index.those(traits.DEPRECATED):
                    yield Lift(new, had, slug, "replaces", f"it replaces the deprecated {slug!r}")


def place_for_each_part(scores: ScoresSoFar) -> Iterator[Lift]:
    """Several entries for one part of a request would crowd out the only one for another."""
    if len(scores.answers) > 1:
        first, *rest = islice(scores.ranked(), len(scores.answers) + 2)
        for rival in [position for position in rest if position not in scores.answers][:1]:
            to = min(scores.score(rival) + 1, scores.score(first))
            for position, part in scores.answers.items():
                own = part.wording.own.strip()
                yield Lift(position, to, own, "part", f"it is the best entry for the part {own!r}")


def quotation(scores: ScoresSoFar) -> Iterator[Lift]:
    """A file that has an error message word for word would lose to one on a like subject."""
    most = max((len(place.quoted) for place in scores.sections.values()), default=0)
    quoting = {p for p, place in scores.sections.items() if most and len(place.quoted) == most}
    others = (position for position in scores.ranked() if position not in quoting)
    for rival in islice(others, bool(quoting)):
        for position in quoting:
            to = scores.score(position) + scores.score(rival)
            yield Lift(position, to, "quoted", "quoted", f"it quotes {most} words of the problem")


def named_outright(scores: ScoresSoFar) -> Iterator[Lift]:
    """An entry asked for by name would lose to one that only mentions it."""
    index = scores.whole.index
    for name, is_asked_for in names_in(scores.request.text):
        for position in index.having(TRAITS, traits.NAMED + name_key(name)):
            entry = index.corpus.entries[position]
            # To mention GitHub is not to ask for the entry `github`.
            own = entry.slug, entry.slug.rpartition("/")[2], entry.name.lower()
            if is_asked_for or any(len(words(n)) > 1 for n in own if name_key(n) == name_key(name)):
                best = max([weights.SCALE, *map(scores.score, islice(scores.ranked(), 1))])
                # A slug spelled to the letter comes before an entry with the same words.
                to = scores.score(position) + (best + 1) * (2 if name == entry.slug else 1)
                yield Lift(position, to, name, "named", f"{name!r} names this entry outright")


# In the order in which they apply.
DISCOUNTS = [not_for, read_or_write, deprecated]
LIFTS = [replacement, place_for_each_part, quotation, named_outright]
