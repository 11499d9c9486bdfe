"""Which texts of an entry are scored, in which tier, and what else is indexed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from router.catalog.entry import Entry
from router.index import fields
from router.index.parts import Field
from router.strategies.weighted import weights
from router.text.negation import split_description
from router.text.passage import Excerpt
from router.text.stopwords import STOPWORDS
from router.text.words import terms, words


def wanted(entry: Entry) -> str:
    """The description, less what it says that the entry is not for."""
    return split_description(entry.description)[0]


def names(entry: Entry) -> tuple[str, ...]:
    return (entry.slug,) if entry.name == entry.slug else (entry.name, entry.slug)


def short_texts(entry: Entry) -> tuple[str, ...]:
    tags = (*entry.tags, *entry.codes)
    return (*names(entry), *fields.routing_phrases(entry), *tags, wanted(entry))


def _distinct_terms(text: str) -> list[str]:
    return list(dict.fromkeys(terms(text)))


def _spellings(entry: Entry) -> list[str]:
    return sorted(set(words(" ".join(short_texts(entry)))) - STOPWORDS)


class Weighed(NamedTuple):
    label: str
    tier: str
    weight: float
    field: Field

    def texts(self, entry: Entry) -> Sequence[str]:
        """As a reader would see them."""
        return names(entry) if self is NAME else self.field.texts(entry)


# One text, so that a word in both the display name and the slug counts once.
_NAME = Field("weighted-name", lambda entry: (" ".join(names(entry)),), _distinct_terms)
_TAGS = Field("weighted-tags", lambda entry: (*entry.tags, *entry.codes), terms)
_DESCRIPTION = Field("weighted-description", lambda entry: (wanted(entry),), terms)

NAME = Weighed("name", "family_text", weights.NAME, _NAME)
SHORT_FIELDS = (
    NAME,
    Weighed("routing", "structured", weights.ROUTING, fields.ROUTING),
    Weighed("tags", "family_text", weights.TAGS, _TAGS),
    Weighed("description", "family_text", weights.DESCRIPTION, _DESCRIPTION),
)
BODY = Weighed("body", "notes", weights.BODY, fields.BODY)
FIELDS = (
    *SHORT_FIELDS,
    Weighed("open-first summary", "open_first", weights.OPEN_FIRST, fields.OPEN_FIRST),
    Weighed("notes", "notes", weights.NOTES, fields.NOTES),
    BODY,
)
BIGRAMS = Field("weighted-bigrams", short_texts, fields.bigrams)
# Words as written, before stemming: what a slip of the keyboard is compared with.
SPELLINGS = Field("weighted-spellings", _spellings)
_bigrams = lru_cache(maxsize=64)(lambda text: frozenset(fields.bigrams(text)))


def where_paired(entry: Entry, *pair: str) -> Excerpt:
    """The first text in which two terms stand side by side."""
    texts = ((weighed, text) for weighed in SHORT_FIELDS for text in weighed.texts(entry))
    weighed, text = next(each for each in texts if " ".join(pair) in _bigrams(each[1]))
    return Excerpt(weighed.label, weighed.tier, [text], *pair)
