"""Descriptions that are missing, say nothing, or say what another entry's does."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from router.basics.errors import describe
from router.catalog import Entry
from router.lexicon import english, likeness
from router.lint.finding import Finding
from router.text.display import one_line
from router.text.words import term_of, terms, words

_SAY_MORE = "Say what it does and when to use it."
_ADDRESS = re.compile(r"https?://\S+")
# Words about a document, which leave its subject unsaid.
_ABOUT_NOTHING = frozenset(
    terms(
        """todo tbd fixme wip xxx na placeholder lorem ipsum description summary overview goes
        coming soon later insert replace fill needed see read refer check find found available
        info information detail docs documentation readme md blog wiki page link article section
        skill rule tool runbook agent assistant claude use useful used help helper helpful handy
        utility general misc miscellaneous various stuff thing task purpose custom example work"""
    )
)
# Of the words in either description, the share that is in both.
_ALIKE = 0.7
# A smaller share is enough, given this likeness of meaning.
_REWORDED, _SAME_MEANING = 0.5, 0.88
_UNCOMMON_WEIGHT = 70
# Entries made from one template all share their words, so each meets only so many others.
_MOST_COMPARED = 20


class _Described(NamedTuple):
    entry: Entry
    terms: frozenset[str]


def description_faults(live: list[Entry]) -> Iterator[Finding]:
    """At most one finding an entry. Entries of different scopes never compete."""
    same: dict[object, list[Entry]] = defaultdict(list)
    for entry in live:
        text = one_line(entry.description.casefold())
        if not text:
            yield Finding("warning", "missing-description", entry, "has no description", _SAY_MORE)
        elif not entry.pinned and _says_nothing(entry):
            message = (
                f"has a description that says nothing: {describe(one_line(entry.description))}"
            )
            yield Finding("warning", "vague-description", entry, message, _SAY_MORE)
        else:
            same[text, frozenset(entry.scope.items())].append(entry)
    rivals: dict[object, list[Entry]] = defaultdict(list)
    for entries in same.values():
        for entry in entries if len(entries) > 1 else ():
            message = f"has the same description as {describe(entries[entry is entries[0]].slug)}"
            remedy = "Say what sets it apart, or remove one of them."
            yield Finding("warning", "identical-description", entry, message, remedy)
        if len(entries) == 1 and not entries[0].pinned:
            rivals[frozenset(entries[0].scope.items())] += entries
    for entry, twin in chain.from_iterable(map(_alike_pairs, rivals.values())):
        message = f"is too like {describe(twin.slug)} for a problem to tell them apart"
        remedy = "Say in each when to use it and not the other, or merge them."
        yield Finding("warning", "similar-description", entry, message, remedy)


def _says_nothing(entry: Entry) -> bool:
    if not terms(entry.description):
        return False  # It is reported as unfindable.
    said = set(terms(_ADDRESS.sub("", entry.description)))
    named = _name_terms(entry)
    # A host shows a skill's name beside its description, so repeating it adds nothing.
    if entry.kind == "skill" and said <= named:
        return True
    return said <= _ABOUT_NOTHING and said.isdisjoint(named)


def _alike_pairs(entries: list[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Each entry with an earlier one too like it.

    Sets that overlap enough must share one of their rarest few terms, so only those are looked up
    (prefix filtering: Chaudhuri, Ganti and Kaushik, 2006).
    """
    described = [_Described(entry, frozenset(terms(entry.description))) for entry in entries]
    counts = Counter(term for one in described for term in one.terms)
    postings: dict[str, list[_Described]] = defaultdict(list)
    for one in described:
        by_rarity = sorted(one.terms, key=lambda term: (counts[term], term))
        rarest = by_rarity[: len(by_rarity) - math.ceil(_REWORDED * len(by_rarity)) + 1]
        met = {o.entry.slug: o for term in rarest for o in postings[term][-_MOST_COMPARED:]}
        if twin := next((other for other in met.values() if _are_alike(one, other)), None):
            yield one.entry, twin.entry
        for term in rarest:
            postings[term].append(one)


def _are_alike(one: _Described, other: _Described) -> bool:
    """Siblings share a template, and differ by a word in a name or by an uncommon word each."""
    shared = len(one.terms & other.terms) / len(one.terms | other.terms)
    if shared < _REWORDED:
        return False
    sides = [(one.entry, one.terms - other.terms), (other.entry, other.terms - one.terms)]
    if any(_is_in_name(own, entry) for entry, own in sides):
        return False
    if all(_has_uncommon_word(entry, own) for entry, own in sides):
        return False
    texts = one.entry.description, other.entry.description
    return shared >= _ALIKE or _is_reworded(*texts)


def _is_reworded(text: str, other: str) -> bool:
    """Opposites have like vectors, so both must open with one verb, not "enable" and "disable"."""
    return terms(text)[0] == terms(other)[0] and likeness(text, other) >= _SAME_MEANING


def _name_terms(entry: Entry) -> set[str]:
    return set(terms(f"{entry.slug} {entry.display_name}"))


def _is_in_name(own: frozenset[str], entry: Entry) -> bool:
    """Whole, or cut short as names are: "org" for "organization"."""
    named = _name_terms(entry)
    starts = tuple(part for part in named if len(part) > 2)
    return any(term in named or term.startswith(starts) for term in own)


def _has_uncommon_word(entry: Entry, among: frozenset[str]) -> bool:
    own = (word for word in words(entry.description) if term_of(word) in among)
    return any(english().weight(word) >= _UNCOMMON_WEIGHT for word in own)
