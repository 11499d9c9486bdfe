"""Tiered's part of the index: each tier's tokens, and its normalised text to search for phrases."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.parts import Field, Record
from router.row import TIERS
from router.strategies.tiered.scoring import TIER_TEXTS
from router.text.normalise import normalise


class TierIndex:
    """One tier of every entry. Its text is UTF-8, with a newline around each field."""

    def __init__(self, corpus: Corpus, tier: int) -> None:
        name = f"tiered_{TIERS[tier]}"
        self.texts = corpus.records(Record(f"{name}_text", partial(_tier_text, tier)))
        tokens = corpus.postings(Field(name, partial(_tier_tokens, tier)))
        self.positions = corpus.cache(tokens.positions, lambda found: 80 + 4 * len(found))

    def containing(self, phrase: bytes, inner: list[str]) -> list[int]:
        """The entries with a field that contains the phrase, even inside a word.

        `inner` is the phrase's words but the first and last, which can be parts of longer ones.
        """
        find, starts = self.texts.block.find, self.texts.starts
        if inner:
            if not all(map(self.positions.__getitem__, inner)):
                return []
            rarest = min(map(self.positions.__getitem__, inner), key=len)
            return [p for p in rarest if find(phrase, starts[p], starts[p + 1]) >= 0]
        positions, found = [], find(phrase)
        while found >= 0:
            positions.append(bisect_right(starts, found) - 1)
            found = find(phrase, starts[positions[-1] + 1])
        return positions


def _tier_text(tier: int, entries: Sequence[Entry]) -> Iterator[bytes]:
    for texts in map(TIER_TEXTS[tier], entries):
        fields = texts and dict.fromkeys(map(normalise, filter(None, texts)))
        yield "\n".join(["", *fields, ""]).encode() if fields else b""


def _tier_tokens(tier: int, entry: Entry) -> Sequence[str]:
    texts = TIER_TEXTS[tier](entry)
    return tuple(set(normalise(" ".join(texts)).split())) if texts else ()
