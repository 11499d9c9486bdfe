"""The phrases of a problem that a person might write into a description, as they were typed."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from router.lexicon import english
from router.text.negation import split_request
from router.text.stopwords import STOPWORDS
from router.text.words import terms, words

_MOST_WORDS = 4
_LONGEST_WORD = 24
# What is asked for stands before or after a pasted log, so only its ends are read.
_READ_AT_EACH_END = 1_000

_CHUNK = re.compile(r"\n|[^\s，。；！？、：]+|[，。；！？、：]")
_MARKS = "\"'`“”‘’()[]{}<>*,.;:!?"
# Letters, with room for e2e, s3, oauth2, c++ and pre-commit; not paths, versions or counts.
_WORD = re.compile(r"[^\W\d_]+(?:\d{1,2}[^\W\d_]*)?(?:[-'’][^\W\d_]+)*(?:\+\+|#)?")
_IDENTIFIER = re.compile(r"[a-z][A-Z]")
_JOINERS = frozenset("a an the of to for in into on from with at by as per between only".split())
# When, how many and how politely belong to one occasion, and say nothing of its subject.
_OF_THE_OCCASION = frozenset(
    """hi hello hey thanks thank thx cheers ok okay alright yes yeah yep sorry lol nice great fine
    cool good help need needs want wants wanna gonna like know let lets get got getting gets
    thing things stuff bit lot lots kinda basically actually id ill dunno
    hm hmm tbh imo btw fyi lgtm
    now today tomorrow yesterday tonight ago soon later next last morning afternoon evening night
    overnight week weeks weekend month months quarter year years minutes hours days utc pm
    monday tuesday wednesday thursday friday saturday sunday january february march april june
    july august september october november december jan feb mar apr jun jul aug sep oct nov dec
    one two three four five six seven eight nine ten twenty hundred thousand million first second
    """.split()
)
# Light verbs and vague modifiers fit into any sentence, and only pad a phrase.
_LIGHT = frozenset(
    """say says said saying shows showed showing give gives gave given keep keeps kept goes going
    went gone come comes came coming make makes made making take takes took put puts see sees saw
    seen seeing look looks looked looking seem seems feel feels try tries tried trying tell tells
    told ask asks asked think thought wrote done use used using uses including based provide real
    proper whole single separate new old best better right wrong way sure still many several
    different specific specified certain possible simple quick ones
    """.split()
)
_FILLER = STOPWORDS | _OF_THE_OCCASION | _LIGHT


class Phrase(NamedTuple):
    """`words` are those of `text` but its joiners. It `is_cut` if a compound began before it."""

    text: str
    words: tuple[str, ...]
    terms: tuple[str, ...]
    is_cut: bool


def phrases_of(problem: str, known: Container[str]) -> list[Phrase]:
    """Every short stretch of meaningful words. An identifier counts only if it is `known`."""
    found: dict[tuple[str, ...], Phrase] = {}
    for run in _runs(ends_of(problem), known):
        for phrase in _stretches(run):
            found.setdefault(phrase.terms, phrase)
    return list(found.values())


def ends_of(problem: str) -> str:
    if len(problem) <= 2 * _READ_AT_EACH_END:
        return problem
    head, tail = problem[:_READ_AT_EACH_END], problem[-_READ_AT_EACH_END:]
    return f"{head.rpartition(' ')[0]}\n{tail.partition(' ')[2]}"


def _runs(problem: str, known: Container[str]) -> Iterator[list[str]]:
    """Words that stood side by side, with no punctuation, number or filler between them."""
    wanted, unwanted = split_request(problem)
    ruled_out = set(unwanted).difference(_JOINERS, *wanted)
    run: list[str] = []
    for chunk in _CHUNK.findall(problem):
        word = chunk.strip(_MARKS)
        is_usable = _is_usable(word, known) and ruled_out.isdisjoint(words(word))
        if not is_usable or chunk[0] in _MARKS:
            yield run
            run = []
        if is_usable:
            run.append(word)
        if chunk[-1] in _MARKS:
            yield run
            run = []
    yield run


def _is_usable(word: str, known: Container[str]) -> bool:
    if word.lower() in _JOINERS:
        return True
    if not 1 < len(word) <= _LONGEST_WORD or not _WORD.fullmatch(word):
        return False
    is_identifier = _IDENTIFIER.search(word) and len(words(word)) > 1
    is_numbered = word[-1].isdigit() and not english().knows(word.lower())  # eth1, but not s3
    if (is_identifier or is_numbered) and word not in known:
        return False
    return not all(part in _FILLER or _is_adverb(part) for part in words(word))


def _is_adverb(word: str) -> bool:
    """As "currently", but not "anomaly" or "supply"."""
    is_derived = word.endswith("ally") or (word.endswith("ly") and english().knows(word[:-2]))
    return is_derived and len(word) > 6


def _stretches(run: list[str]) -> Iterator[Phrase]:
    meaningful = [place for place, word in enumerate(run) if word.lower() not in _JOINERS]
    places = set(meaningful)
    for number, start in enumerate(meaningful):
        for count, end in enumerate(meaningful[number : number + _MOST_WORDS], 1):
            # A compound's last word is what it names, so "connection pool" must not lose "pool".
            # It may lose the "failed" of "connection pool failed".
            if end + 1 not in places or (end + 2 not in places and run[end + 1].endswith("ed")):
                text = " ".join(run[start : end + 1])
                own = tuple(run[place] for place in meaningful[number : number + count])
                yield Phrase(text, own, tuple(terms(text)), start - 1 in places)
