"""The table's two files. A row is a word, a stem or a piece of a word.

Each file is a header with a checksum, then sections. `words.bin` has the sorted keys, a few bytes
of facts for each row, and the conversation model's constants. `vectors.bin` has four bits for each
of a row's dimensions, which the row's `scale` multiplies. Only the rows asked for are unpacked.
"""

import struct
import zlib
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from router.index.vectors import Space
from router.index.vocabulary import Vocabulary
from router.lexicon.pieces import pieces
from router.text.words import Memo, chunk_words, chunks, term_of

DIMENSIONS = 128
SPACE = Space(DIMENSIONS)
READS, CHANGES = 1, 2
# A code, or a word in another script, is taken to be a subject. A small number is not.
_SIZE_OF_UNKNOWN = 45
_ROW_BYTES = DIMENSIONS // 2
_HEADER = struct.Struct("<4sIB")
_MAGIC = b"KRV1"
# Four bits stand for the odd numbers from -15 to 15.
_LOW = bytes(2 * (byte & 15) for byte in range(256))
_HIGH = bytes(2 * (byte >> 4) for byte in range(256))
_MIDDLE = 15 * SPACE.ones


class Facts(NamedTuple):
    """How telling a word is, its vector's size, how conversational it is, and its kind of verb."""

    weight: int
    size: int
    talk: int
    verb: int


class Words:
    """What is known of each row but its vector."""

    def __init__(self, data: bytes) -> None:
        firsts, blocks, weights, scales, talk, verbs, constants = map(bytes, _sections(data))
        self._keys = Vocabulary.from_sections(firsts, blocks)
        # Every catalog shares this one.
        self._keys.most_unpacked = 2 * len(scales)
        self.chunk_words = Memo(self.whole_words).__getitem__
        self.facts = Memo(lambda word: self.facts_of(word, self.rows(word)), 8_000).__getitem__
        self._weights = weights
        self._verbs = verbs
        self.scales = scales
        self._talk = memoryview(talk).cast("b")
        self.conversation: tuple[float, ...] = struct.unpack(f"<{len(constants) // 8}d", constants)

    def __contains__(self, word: str) -> bool:
        """Whether this spelling has a row of its own."""
        return self._keys.number(word) >= 0

    def knows(self, word: str) -> bool:
        """Whether a word is English: it has a row, or its stem has."""
        return word in self or term_of(word) in self

    def words(self, text: str) -> list[str]:
        """As `text.words.words`, but capitals do not split a word that has a row: "JavaScript"."""
        return list(chain.from_iterable(map(self.chunk_words, chunks(text))))

    def whole_words(self, chunk: str) -> tuple[str, ...]:
        """`words` of a text without spaces."""
        parts = chunk_words(chunk)
        if len(parts) < 2 or chunk.islower():
            return parts
        lowered, found = chunk.lower(), [parts[0]]
        for part in parts[1:]:
            if found[-1] + part in lowered and found[-1] + part in self:
                found[-1] += part
            else:
                found.append(part)
        return tuple(found)

    def rows(self, word: str) -> list[int]:
        """One row for an English word, several for a coined one, none for a number or a hash."""
        return pieces(word, self._keys.number)

    def weight(self, word: str) -> int:
        """Hundredths: near 0 for a word that says nothing of a subject, 100 for a telling one."""
        return self.facts(word).weight

    def facts_of(self, word: str, rows: Sequence[int]) -> Facts:
        if len(rows) == 1:
            row = rows[0]
            return Facts(self._weights[row], self.scales[row], self._talk[row], self._verbs[row])
        unknown = 0 if word.isdigit() and len(word) < 3 else _SIZE_OF_UNKNOWN
        return Facts(100, max(map(self.scales.__getitem__, rows), default=unknown), 0, 0)


class Vectors:
    def __init__(self, data: bytes, words: Words) -> None:
        (self._codes,) = _sections(data)
        self._scales = words.scales
        if len(self._codes) != _ROW_BYTES * len(words.scales):
            raise ValueError("it is from another release")

    def packed(self, rows: Sequence[int], times: int = 1) -> int:
        """The sum of some rows' vectors, so many times."""
        total = 0
        lanes = bytearray(4 * DIMENSIONS)
        for row in rows:
            codes = self._codes[row * _ROW_BYTES : (row + 1) * _ROW_BYTES].tobytes()
            lanes[::4] = codes.translate(_LOW) + codes.translate(_HIGH)
            total += (int.from_bytes(lanes, "little") - _MIDDLE) * (self._scales[row] * times)
        return total


def encode(sections: Sequence[bytes]) -> bytes:
    """The file that holds these sections."""
    body = b"".join([struct.pack(f"<{len(sections)}I", *map(len, sections)), *sections])
    return _HEADER.pack(_MAGIC, zlib.crc32(body), len(sections)) + body


def _sections(data: bytes) -> list[memoryview]:
    magic, checksum, count = _HEADER.unpack_from(data.ljust(_HEADER.size))
    body = memoryview(data)[_HEADER.size :]
    if magic != _MAGIC or checksum != zlib.crc32(body):
        raise ValueError("it is damaged or cut short")
    ends = list(accumulate(struct.unpack_from(f"<{count}I", body), initial=4 * count))
    if ends[-1] != len(body):
        raise ValueError("it is damaged")
    return [body[start:end] for start, end in pairwise(ends)]
