"""The table's two files. A row is a word, a stem or a piece of a word.

Each file is a header with a checksum, then sections. `words.bin` has the sorted keys, and each
row's specificity, scale and kind of verb. `vectors.bin` has four bits for each of a row's
dimensions, which its scale multiplies. Only the rows asked for are unpacked.
"""

import struct
import zlib
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from router.index.vectors import Space
from router.index.vocabulary import Vocabulary
from router.lexicon.pieces import pieces
from router.text.words import Memo, chunk_words, chunks, term_of

DIMENSIONS = 128
SPACE = Space(DIMENSIONS)
READS, CHANGES = 1, 2
_ROW_BYTES = DIMENSIONS // 2
_HEADER = struct.Struct("<4sIB")
_MAGIC = b"KRV1"
# Four bits stand for the odd numbers from -15 to 15.
_LOW = bytes(2 * (byte & 15) for byte in range(256))
_HIGH = bytes(2 * (byte >> 4) for byte in range(256))
_MIDDLE = 15 * SPACE.ones


class Words:
    """What is known of each row but its vector."""

    def __init__(self, data: bytes) -> None:
        firsts, blocks, self._weights, self.scales, self._verbs = map(bytes, sections(data))
        self._keys = Vocabulary.from_sections(firsts, blocks)
        self.chunk_words = Memo(self.whole_words).__getitem__
        # One row for an English word, several for a coined one, none for a number or a hash.
        self.rows = Memo(lambda word: pieces(word, self._keys.number), 20_000).__getitem__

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

    def weight(self, word: str) -> int:
        """Specificity in hundredths: near 0 for a word that says nothing of a subject."""
        rows = self.rows(word)
        return self._weights[rows[0]] if len(rows) == 1 else 100

    def verb(self, word: str) -> int:
        """`READS`, `CHANGES` or 0."""
        rows = self.rows(word)
        return self._verbs[rows[0]] if len(rows) == 1 else 0


class Vectors:
    def __init__(self, data: bytes, words: Words) -> None:
        (self._codes,) = sections(data)
        self._words = words
        # A word's packed vector: the sum of its rows', so 0 if the table lacks it.
        self.of = Memo(self._packed, 5_000).__getitem__
        if len(self._codes) != _ROW_BYTES * len(words.scales):
            raise ValueError("it is from another release")

    def _packed(self, word: str) -> int:
        total = 0
        lanes = bytearray(4 * DIMENSIONS)
        for row in self._words.rows(word):
            codes = self._codes[row * _ROW_BYTES : (row + 1) * _ROW_BYTES].tobytes()
            lanes[::4] = codes.translate(_LOW) + codes.translate(_HIGH)
            total += (int.from_bytes(lanes, "little") - _MIDDLE) * self._words.scales[row]
        return total


def encode(parts: Sequence[bytes]) -> bytes:
    """The file that holds these sections."""
    body = b"".join([struct.pack(f"<{len(parts)}I", *map(len, parts)), *parts])
    return _HEADER.pack(_MAGIC, zlib.crc32(body), len(parts)) + body


def sections(data: bytes) -> list[memoryview]:
    magic, checksum, count = _HEADER.unpack_from(data.ljust(_HEADER.size))
    body = memoryview(data)[_HEADER.size :]
    if magic != _MAGIC or checksum != zlib.crc32(body):
        raise ValueError("it is damaged or cut short")
    ends = list(accumulate(struct.unpack_from(f"<{count}I", body), initial=4 * count))
    if ends[-1] != len(body):
        raise ValueError("it is damaged")
    return [body[start:end] for start, end in pairwise(ends)]
