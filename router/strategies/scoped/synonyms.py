"""Cards that have a synonym in place of a problem's term."""

from collections import ChainMap
from collections.abc import Mapping

from router.index.corpus import Corpus
from router.strategies.scoped.codes import card_terms, problem_terms
from router.strategies.scoped.index import Points
from router.text.synonyms import Synonyms

# For a problem's term and a card that lacks it: the card's term that is scored, and its phrase.
StandIns = dict[tuple[str, int], tuple[str, str]]


def with_synonyms(
    corpus: Corpus, problem: str, postings: Mapping[str, Points]
) -> tuple[Mapping[str, Points], StandIns]:
    """A card needs every term of a synonym, and earns the points of the one that it has least."""
    points: dict[str, dict[int, int]] = {}
    stand_ins: StandIns = {}
    found = corpus.derived(card_synonyms).found_in(problem)
    spelt = [(phrase, other, text) for phrase, other in found for text in (other.lower(), other)]
    for phrase, other, text in dict.fromkeys(spelt):
        held = {term: postings[term] for term in problem_terms(text)}
        for position in set.intersection(*map(set, held.values())) if held else ():
            least, scored = min((own[position], term) for term, own in held.items())
            for term in phrase:
                if term not in points:
                    points[term] = dict(postings[term])
                if position not in points[term]:
                    points[term][position], stand_ins[term, position] = least, (scored, other)
    return ChainMap(points, postings), stand_ins  # type: ignore[arg-type]


def card_synonyms(corpus: Corpus) -> Synonyms:
    return Synonyms(corpus.synonyms, card_terms)
