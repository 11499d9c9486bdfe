"""Reading a problem: what it asks for, what is background, what it rules out, whom it names."""

import re
from collections.abc import Callable, Sequence
from operator import add
from typing import NamedTuple

from router.strategies.weighted.pasted import split_pasted
from router.text.negation import NEGATION_WORDS, split_request
from router.text.patterns import lazy_pattern
from router.text.stopwords import STOPWORDS
from router.text.words import chunk_words, words

COURTESY_WORDS = frozenset(
    """hi hello hey hiya howdy greetings thanks thank thx cheers bye goodbye ok okay yes yeah yep
    sorry lol haha wow cool awesome nice great fine good morning afternoon evening dear folks
    appreciate appreciated help tell need want wanna like know let lets""".split()
)
_NO_SUBJECT = STOPWORDS | COURTESY_WORDS
_ASKING_WORDS = frozenset("please pls you need want help how".split())
_QUESTION_WORDS = frozenset(
    "which what whats who whose where when is are was were does did has have any".split()
)
_HOW_MANY = [["how", word] for word in ("many", "much", "long", "big", "old", "often")]
_HOW_MANY += [["do", word] for word in ("i", "we", "they")]
_MODALS = frozenset("can could should would shall way possible".split())
_BEFORE_A_QUESTION = COURTESY_WORDS | frozenset("and so but can could you me i to please".split())
_ASKING = lazy_pattern(
    r"\b(?:please|pls|(?:can|could|would|will) you|(?:i|we)(?: \w+)? (?:need|want)|help (?:me|us)"
    r"|how (?:do|can|should) (?:i|we))\b",
    re.IGNORECASE,
)
_SENTENCE_END = lazy_pattern(r"(\n|[.!?]\s)")
_NAME_CHUNK = lazy_pattern(r"""[`/@$]?\w[\w./:+#-]{0,200}""")
_KINDS = frozenset("skill tool runbook rule playbook command function".split())
_LONGEST_NAME = 8
_SIGILS = "`/@$"

# As typed, and as words.
Name = tuple[str, Sequence[str]]
Words = Callable[[str], list[str]]


class Request(NamedTuple):
    """A problem's words, stopwords included. Runs are stretches that stood side by side."""

    asked: list[list[str]]
    background: Sequence[list[str]] = ()
    ruled_out: Sequence[str] = ()
    pasted: Sequence[str] = ()


def read_request(problem: str, written: list[str], words: Words) -> Request:
    """Sort the words of a problem (`written`) by the part that they play."""
    own, pasted = split_pasted(problem)
    if pasted and _has_subject(own_words := words(own)):
        return _read_own(own, own_words, words)._replace(pasted=words(pasted))
    return _read_own(problem, written, words)


def _read_own(problem: str, written: list[str], words: Words) -> Request:
    asked, background = problem, ""
    if not _ASKING_WORDS.isdisjoint(written) and _SENTENCE_END.search(problem):
        asked, background = _split_asking(problem)
    if NEGATION_WORDS.isdisjoint(written):
        return Request([words(asked)], [words(background)]) if background else Request([written])
    asked_runs, ruled_out = split_request(asked, words)
    background_runs, more_ruled_out = split_request(background, words)
    if not any(map(_has_subject, asked_runs)):
        asked_runs, background_runs = asked_runs + background_runs, []
    if not any(map(_has_subject, asked_runs)):
        # With nothing else asked for, "do not disturb" is the subject.
        return Request([written])
    return Request(asked_runs, background_runs, ruled_out + more_ruled_out)


def asks_what_is(asked: list[list[str]]) -> bool:
    """Whether a request opens as a question about what there is, and not about what to do."""
    for run in asked:
        for place, word in enumerate(run):
            if word in _QUESTION_WORDS or run[place : place + 2] in _HOW_MANY:
                return _MODALS.isdisjoint(run[place:])
            if word not in _BEFORE_A_QUESTION:
                return False
    return False


def _has_subject(run: list[str]) -> bool:
    return not _NO_SUBJECT.issuperset(run)


def _split_asking(problem: str) -> tuple[str, str]:
    """The sentences that ask for something, and the rest."""
    pieces = [*_SENTENCE_END.split(problem), ""]
    asked, background = [], []
    for sentence in map(add, pieces[::2], pieces[1::2]):
        cue = _ASKING.search(sentence)
        if cue and _has_subject(words(sentence[cue.end() :])):
            lead, _, rest = sentence[: cue.start()].rpartition(",")
            background.append(lead)
            asked.append(rest + sentence[cue.start() :])
        else:
            (asked if cue or sentence.rstrip().endswith("?") else background).append(sentence)
    text = "\n".join(asked)
    return (text, "\n".join(background)) if _has_subject(words(text)) else (problem, "")


def names_in(problem: str, written: list[str], has_identifier: bool) -> list[Name]:
    """Each stretch that may name an entry outright.

    That is the whole problem, an identifier, a word in backticks or after a sigil, and the words
    between "the" and "skill" or "tool".
    """
    found: list[Name] = [(problem.strip(), written)] if len(problem) <= 200 else []
    if has_identifier or any(map(problem.__contains__, _SIGILS)):
        for chunk in problem.split():
            if len(chunk_words(chunk)) > 1 or chunk[0] in _SIGILS:
                for candidate in _NAME_CHUNK.findall(chunk):
                    name = candidate.strip(_SIGILS + ".:")
                    if len(chunk_words(name)) > 1 or candidate[0] in _SIGILS:
                        found.append((name, chunk_words(name)))
    if not _KINDS.isdisjoint(written):
        for end, word in enumerate(written):
            if word in _KINDS:
                for start in range(max(end - _LONGEST_NAME, 1), end):
                    if written[start - 1] == "the":
                        found.append((" ".join(written[start:end]), written[start:end]))
    return found
