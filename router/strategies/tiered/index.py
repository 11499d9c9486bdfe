"""Tiered's part of the index: which tiers have a token, and their text to search for phrases."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.parts import Field, Record
from router.index.records import Records
from router.model.row import TIERS
from router.strategies.tiered.scoring import TIER_FIELDS
from router.text.normalise import normalise


def tier_texts(corpus: Corpus, tier: int) -> Records:
    """One tier of every entry, as UTF-8 with a newline around each field."""
    return corpus.records(Record(f"tiered_{TIERS[tier]}", partial(_tier_text, tier)))


def containing(texts: Records, phrase: bytes) -> list[int]:
    """The entries with a field that contains the phrase, even inside a word."""
    find, starts = texts.block.find, texts.starts
    positions, found = [], find(phrase)
    while found >= 0:
        positions.append(bisect_right(starts, found) - 1)
        found = find(phrase, starts[positions[-1] + 1])
    return positions


def _tier_text(tier: int, entries: Sequence[Entry]) -> Iterator[bytes]:
    for entry in entries:
        fields = [normalise(field.text) for field in TIER_FIELDS[tier](entry) if field.text]
        yield "\n".join(["", *fields, ""]).encode()


def _tier_tokens(tier: int, entry: Entry) -> list[str]:
    return list(set(normalise(" ".join(field.text for field in TIER_FIELDS[tier](entry))).split()))


TOKENS = [Field(f"tiered_{name}_tokens", partial(_tier_tokens, n)) for n, name in enumerate(TIERS)]
