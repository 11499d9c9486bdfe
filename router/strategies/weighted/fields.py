"""Which texts of an entry are scored, in which tier and how heavily, and what else is indexed."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from router.catalog.entry import Entry
from router.index import fields
from router.index.parts import Field
from router.text.negation import NEGATION_WORDS, negated_words, split_description
from router.text.normalise import ROUTE_MATCH_STOPWORDS
from router.text.stopwords import STOPWORDS
from router.text.words import term_of, terms, terms_of, words

# Written as one word or two. The second half is often a stopword, so a pair would miss them.
PHRASAL_COMPOUNDS = frozenset(
    """backoff backup breakdown checkin checkout cleanup cutover failover fallback followup handoff
    handover kickoff lockdown lockout login logoff logon logout lookup markup mockup optin optout
    pickup popup rollback rollout rollover rollup scaledown scaleout scaleup setup shutdown signin
    signoff signout signup slowdown speedup standup startup switchover teardown timeout walkthrough
    warmup workaround workout writeup""".split()
)
PARTICLES = frozenset("up down off on in out over back through around".split())
# "turn_on" and "turn_off" differ only by a function word, so in names the telling ones are kept.
_NAME_FUNCTION_WORDS = STOPWORDS - ROUTE_MATCH_STOPWORDS | {"on"}
_REFUSAL_HINTS = ("not", "n't", "n’t", "never", "unsuitable", "avoid", "out of scope")
_NEGATION_HINTS = ("no", "never", "without", "don", "doesn", "instead", "avoid")

# The first character of each kind of key in `MARKS`.
NAMED, REFUSED, NEGATED, FUNCTION_WORD = "=", "!", "~", "^"


def wanted_and_refused(entry: Entry) -> tuple[str, str]:
    """The description less what it says that the entry is not for, and those clauses."""
    lowered = entry.description.lower()
    if any(map(lowered.__contains__, _REFUSAL_HINTS)):
        return _split_description(entry.description)
    return entry.description, ""


_split_description = lru_cache(maxsize=4096)(split_description)


def phrasal_compounds(written: list[str]) -> list[str]:
    """The compounds spelled apart in these words: "back off", "backing up", "roll it back"."""
    found = []
    for place, particle in enumerate(written):
        if place and particle in PARTICLES:
            has_object = place > 1 and written[place - 1] in ("it", "them", "me", "this", "that")
            verb = written[place - 1 - has_object]
            spellings = (base + particle for base in (verb, term_of(verb)))
            found += [spelling for spelling in spellings if spelling in PHRASAL_COMPOUNDS][:1]
    return found


def _terms(text: str) -> list[str]:
    found = terms(text)
    if _phrasal_verbs().isdisjoint(found) or PARTICLES.isdisjoint(written := words(text)):
        return found
    return found + terms_of(phrasal_compounds(written))


@cache
def _phrasal_verbs() -> frozenset[str]:
    """The terms without which a text spells no compound apart."""
    verbs = [c.removesuffix(p) for c in PHRASAL_COMPOUNDS for p in PARTICLES if c.endswith(p)]
    return frozenset([*verbs, *map(term_of, verbs)])


def _distinct_terms(text: str) -> list[str]:
    return list(dict.fromkeys(_terms(text)))


def _names(entry: Entry) -> tuple[str, ...]:
    return (entry.slug,) if entry.name == entry.slug else (entry.name, entry.slug)


def _name(entry: Entry) -> tuple[str]:
    """One text, so that a word in both the display name and the slug counts once."""
    return (" ".join(_names(entry)),)


def _short_texts(entry: Entry) -> tuple[str, ...]:
    tags = (*entry.tags, *entry.codes)
    return (*_names(entry), *fields.routing_phrases(entry), *tags, wanted_and_refused(entry)[0])


class Weighed(NamedTuple):
    label: str
    tier: str
    weight: float
    field: Field


NAME = Weighed("name", "family_text", 2.4, Field("weighted-name", _name, _distinct_terms))
ROUTING = Weighed(
    "routing", "structured", 2, Field("weighted-routing", fields.routing_phrases, _terms)
)
TAGS = Weighed(
    "tags", "family_text", 2, Field("weighted-tags", lambda e: (*e.tags, *e.codes), _terms)
)
DESCRIPTION = Weighed(
    "description",
    "family_text",
    1,
    Field("weighted-description", lambda entry: wanted_and_refused(entry)[:1], _terms),
)
OPEN_FIRST = Weighed("open-first summary", "open_first", 0.7, fields.OPEN_FIRST)
NOTES = Weighed("notes", "notes", 0.12, fields.NOTES)
BODY = Weighed("body", "notes", 0.12, fields.BODY)
SHORT_FIELDS = (NAME, ROUTING, TAGS, DESCRIPTION)
FIELDS = (*SHORT_FIELDS, OPEN_FIRST, NOTES, BODY)


def phrases_of(weighed: Weighed, entry: Entry) -> Sequence[str]:
    """A field's texts as a reader would see them."""
    return _names(entry) if weighed is NAME else weighed.field.texts(entry)


def _spellings(entry: Entry) -> list[str]:
    return list(filter(str.isalpha, set(words(" ".join(_short_texts(entry)))) - STOPWORDS))


def _marks(entry: Entry) -> list[str]:
    names = [words(name) for name in _names(entry)]
    marks = [NAMED + key for key in (entry.slug, *map("".join, names)) if key]
    marks += [
        FUNCTION_WORD + word for name in names for word in name if word in _NAME_FUNCTION_WORDS
    ]
    refused = wanted_and_refused(entry)[1]
    if refused:
        # "Edit letters. Not for editing spreadsheets" does not disown editing.
        own = {term for weighed in SHORT_FIELDS for term in weighed.field.terms(entry)}
        marks += [REFUSED + term for term in terms(refused) if term not in own]
    about = ". ".join((entry.name, entry.description, *entry.routing.problem_spaces))
    may_negate = not about.isascii() or any(map(about.lower().__contains__, _NEGATION_HINTS))
    if may_negate and not NEGATION_WORDS.isdisjoint(words(about)):
        marks += [NEGATED + term for term in terms_of(list(negated_words(about)))]
    return marks


BIGRAMS = Field("weighted-bigrams", _short_texts, fields.bigrams)
# Words as written, before stemming: what a slip of the keyboard is compared with.
SPELLINGS = Field("weighted-spellings", _spellings)
MARKS = Field("weighted-marks", _marks)
