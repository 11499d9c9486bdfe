"""Of a problem's phrases, the few that speak of an entry's subject, or that set it apart."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from router.diagnosis.phrases import Phrase, ends_of, phrases_of
from router.diagnosis.subject import Subject, is_telling
from router.diagnosis.trial import Trial
from router.text.words import is_unspaced, terms, words

_MOST_PHRASES = 4
_LONGEST_PHRASE = 4
_RIVALS = 3
# A problem of so few words is all request, so any phrase of it is about the right entry.
_ALL_REQUEST = 5
# The least likeness to an entry: of a phrase, of the words that it adds, and of a word by itself.
_FITS, _ADDS, _FITS_ALONE = 0.2, 0.15, 0.33
# Words that the entry never uses are a guess from the vectors, so they need this many times more.
_GUESSED = 1.35
# What a phrase gains, as likeness, for a second word, for being in the body, and for being uncut.
_NOT_ALONE, _QUOTED, _UNCUT = 0.2, 0.2, 0.05
_PROPER_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+\b")


def phrases_to_add(trial: Trial) -> list[Phrase]:
    """The best first. Most of a problem is one user's own affairs, which no entry should quote."""
    subject, problem = Subject(trial.entry), ends_of(trial.routed_text)
    others = [row.entry for row in trial.before.rows if row.slug != trial.entry.slug]
    rivals = [Subject(entry) for entry in others[:_RIVALS]]
    # Unspaced scripts give a term for each character, which is about half a word.
    size = sum(0.5 if is_unspaced(term) else 1 for term in set(terms(problem)))
    names = () if problem.istitle() else _PROPER_NAME.findall(problem)
    strangers = {n for n in names if not subject.says(n) and subject.likeness(n) < _FITS_ALONE}

    def is_sensible(phrase: Phrase) -> bool:
        is_request = size <= _ALL_REQUEST and (size == 1 or _is_long(phrase))
        return strangers.isdisjoint(phrase.words) and (is_request or _fits(phrase, subject, rivals))

    def merit(phrase: Phrase) -> float:
        new = " ".join(subject.lacks(phrase.words))
        alike = (subject.likeness(phrase.text) + subject.likeness(new)) / 2
        bonus = _NOT_ALONE + _QUOTED * subject.says(phrase.text) + _UNCUT * (not phrase.is_cut)
        return alike + bonus * _is_long(phrase)

    return _best(filter(is_sensible, phrases_of(problem, subject.text)), merit)


def _fits(phrase: Phrase, subject: Subject, rivals: Sequence[Subject]) -> bool:
    """Whether a phrase adds something to an entry's description, and belongs there."""
    new, alike = subject.lacks(phrase.words), subject.likeness(phrase.text)
    if not new or not is_telling(phrase.words) or len(phrase.text.split()) > _LONGEST_PHRASE:
        return False
    if _is_long(phrase) and subject.says(phrase.text):
        return True
    if phrase.is_cut and not subject.is_related(phrase.words[0]):
        return False
    last = phrase.words[-1]
    is_theme = subject.dwells_on(last) and not any(rival.dwells_on(last) for rival in rivals)
    is_related = is_telling(new) and all(map(subject.is_related, new))
    doubt = 1 if all(map(subject.says, new)) else _GUESSED
    if len(phrase.words) > 1:
        adds = subject.likeness(" ".join(new)) >= _ADDS * doubt
        return is_theme or (is_related and alike >= _FITS and adds)
    # One word draws every problem that has it, so it must not suit a rival better.
    is_own = is_theme or all(alike > rival.likeness(phrase.text) for rival in rivals)
    return is_related and is_own and alike >= _FITS_ALONE * doubt


def phrases_to_refuse(trial: Trial, drawn_by: Mapping[str, float]) -> list[Phrase]:
    """The best first: what the problem is really about, beside a word that drew the entry."""
    subject = Subject(trial.entry)

    def sets_apart(phrase: Phrase) -> bool:
        new = subject.lacks(phrase.words)
        is_short = len(phrase.text.split()) <= _LONGEST_PHRASE
        return is_short and is_telling(new) and not subject.says(" ".join(new))

    def merit(phrase: Phrase) -> tuple[bool, float]:
        points = sum(max(drawn_by.get(word, 0), 0) for word in words(phrase.text))
        return _is_long(phrase), points / (len(phrase.words) + 2)

    return _best(filter(sets_apart, phrases_of(trial.routed_text, "")), merit)


def _is_long(phrase: Phrase) -> bool:
    return len(phrase.terms) > 1


def _best(phrases: Iterable[Phrase], merit: Callable[[Phrase], Any]) -> list[Phrase]:
    return sorted(phrases, key=merit, reverse=True)[:_MOST_PHRASES]
