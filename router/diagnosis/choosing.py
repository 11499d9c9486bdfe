"""Of a problem's phrases, the few that speak of an entry's subject, or that set it apart."""

from collections.abc import Callable, Mapping

from router.catalog import Entry
from router.diagnosis.phrases import Phrase, phrases_of
from router.diagnosis.trial import Trial
from router.lexicon import likeness
from router.text.negation import split_description
from router.text.words import terms

_MOST_PHRASES = 3
# A problem of so few terms is all request, so any phrase of it is about the right entry.
_ALL_REQUEST = 5
_FITS = 0.5
_READ_OF_A_DESCRIPTION = 2_000
_READ_OF_A_BODY = 20_000


class _Subject:
    """What an entry is about."""

    def __init__(self, entry: Entry) -> None:
        description = split_description(entry.description[:_READ_OF_A_DESCRIPTION])[0]
        self.text = f"{entry.name} {description} {entry.body[:_READ_OF_A_BODY]}"
        self._terms = set(terms(self.text))

    def fit(self, phrase: Phrase) -> float:
        def nearness(term: str) -> int:
            return 100 if term in self._terms else round(100 * likeness(term, self.text))

        return sum(map(nearness, phrase.terms)) / (100 * len(phrase.terms) or 1)


def phrases_to_add(trial: Trial) -> list[str]:
    subject, problem = _Subject(trial.entry), getattr(trial.before, "q_used", trial.problem)
    phrases = phrases_of(problem, subject.text)
    if len({term for phrase in phrases for term in phrase.terms}) > _ALL_REQUEST:
        phrases = [phrase for phrase in phrases if subject.fit(phrase) >= _FITS]
    return _best(phrases, lambda phrase: subject.fit(phrase) + phrase.length)


def phrases_to_refuse(trial: Trial, drawn_by: Mapping[str, float]) -> list[str]:
    drawing = set(terms(" ".join(drawn_by)))
    phrases = [phrase for phrase in phrases_of(trial.problem, "") if phrase.terms - drawing]
    return _best(phrases, lambda phrase: len(phrase.terms & drawing) + phrase.length)


def _best(phrases: list[Phrase], merit: Callable[[Phrase], float]) -> list[str]:
    chosen: list[Phrase] = []
    for phrase in sorted(phrases, key=merit, reverse=True):
        if len(chosen) < _MOST_PHRASES and all(phrase.terms.isdisjoint(o.terms) for o in chosen):
            chosen.append(phrase)
    return [phrase.text for phrase in chosen]
