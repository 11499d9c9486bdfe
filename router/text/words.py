"""The analyser of every strategy but tiered: split identifiers, fold, stem, pair CJK."""

import re
import unicodedata
from collections.abc import Callable
from itertools import chain, groupby
from typing import TypeVar

from router.text.codes import pad_spaced_codes, standard_codes
from router.text.patterns import lazy_pattern
from router.text.stem import stem
from router.text.stopwords import STOPWORDS

CJK = "\u3005\u3040-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\U00020000-\U000323af"
_THAI_LAO_MYANMAR_KHMER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_UNSPACED_RUN = lazy_pattern(f"([{CJK}{_THAI_LAO_MYANMAR_KHMER}]+)")
_ASCII_RUN = lazy_pattern("[A-Za-z0-9]+")
_CASE_PART = lazy_pattern(
    "[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z][a-z0-9]*|[A-Z]+(?![a-z])[0-9]*|[0-9][a-z0-9]*"
)
_CASE_BREAK = lazy_pattern("[A-Z](?:(?<=[a-z0-9].)|(?<=[A-Z].)[a-z])")
_CLITIC = lazy_pattern(r"(?<=\w)'(?:s|d|m|ll|re|ve)\b|(?<=n)'(?=t\b)", re.IGNORECASE)
_SYMBOL_NAME = lazy_pattern(
    r"(?<![a-z0-9])(?:c\+\+|[cf]#|(?:asp|vb|ado)?\.net(?![a-z]))", re.IGNORECASE
)
_SYMBOL_SPELLINGS = {"c++": "cpp", "c#": "csharp", "f#": "fsharp"}
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øØłŁđĐıёЁ’", "oOlLdDiеЕ'", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe"}
)
_FIRST_CYRILLIC = "\u0400"
_LONGEST_STEMMED = 40
_MOST_KEPT = 10_000
Value = TypeVar("Value")


class Memo(dict[str, Value]):
    """Remembers the analysis of short chunks, which repeat; bounded, so it cannot leak."""

    def __init__(self, analyse: Callable[[str], Value], most: int = 100_000) -> None:
        self._analyse = analyse
        self._most = most

    def __missing__(self, chunk: str) -> Value:
        result = self._analyse(chunk)
        if len(chunk) <= 32:
            if len(self) >= self._most:
                self.clear()
            self[chunk] = result
        return result


def chunks(text: str) -> list[str]:
    """The pieces between spaces, each of which is analysed alone."""
    return pad_spaced_codes(text).split()


def words(text: str) -> list[str]:
    """Folded words in order, stopwords included; unspaced scripts give character pairs."""
    return list(chain.from_iterable(map(chunk_words, chunks(text))))


def terms(text: str) -> list[str]:
    """Stems in order, without stopwords. "DuckDB" gives both "duck", "db" and "duckdb"."""
    return list(chain.from_iterable(map(chunk_terms, chunks(text))))


def joined_names(text: str) -> list[str]:
    """Each word that its capitals split, as one word."""
    return [run.lower() for run in _mixed_case_runs(text)]


def with_names_joined(problem: str, has_term: Callable[[str], object]) -> str:
    """A problem in which each such word is left whole if the catalog has it whole.

    "MySQL" then asks for MySQL and not for SQL, and is the same as "mysql".
    """
    whole = {run for run in _mixed_case_runs(problem) if has_term(term_of(run.lower()))}
    if not whole:
        return problem
    return _ASCII_RUN.sub(lambda run: run[0].lower() if run[0] in whole else run[0], problem)


def _mixed_case_runs(text: str) -> list[str]:
    runs = _ASCII_RUN.findall(text) if _CASE_BREAK.search(text) else ()
    return [run for run in runs if _CASE_BREAK.search(run) and len(chunk_words(run)) > 1]


def terms_of(written: list[str]) -> list[str]:
    """`terms`, from words already found."""
    return [term_of(word) for word in written if word not in STOPWORDS]


def is_unspaced(word: str) -> bool:
    """Whether a word is in a script written without spaces, such as Chinese."""
    return not word.isascii() and _UNSPACED_RUN.match(word) is not None


def _split_chunk(chunk: str) -> tuple[str, ...]:
    bare = chunk.rstrip('.,:;?!)]*`"').lstrip('([*`"')
    if bare.isascii() and bare.isalpha() and bare[1:].islower():
        return (bare.lower(),)
    if not chunk.isascii():
        chunk = unicodedata.normalize("NFKC", chunk).translate(_PLAIN_LETTERS)
    if not bare.isalpha():
        chunk = standard_codes(chunk)
    if "'" in chunk:
        chunk = _CLITIC.sub("", chunk)
    if "+" in chunk or "#" in chunk or "." in chunk:
        chunk = _SYMBOL_NAME.sub(_spell_symbol, chunk)
    if chunk.isascii():
        return tuple(_ascii_words(chunk))
    found: list[str] = []
    for number, piece in enumerate(_UNSPACED_RUN.split(chunk)):
        if number % 2:
            found += [piece[start : start + 2] for start in range(max(len(piece) - 1, 1))]
        else:
            found += _ascii_words(piece) if piece.isascii() else _spaced_words(piece)
    return tuple(found)


def _spell_symbol(match: re.Match[str]) -> str:
    name = match[0].lower()
    return f" {_SYMBOL_SPELLINGS.get(name) or name.replace('.net', ' dotnet')} "


def _ascii_words(text: str) -> list[str]:
    if text.islower():
        return _ASCII_RUN.findall(text)
    found: list[str] = []
    for run in _ASCII_RUN.findall(text):
        lowered = run.lower()
        if run in (lowered, run.upper()):
            found.append(lowered)
        else:
            found += map(str.lower, _CASE_PART.findall(run))
    return found


def _spaced_words(text: str) -> list[str]:
    found: list[str] = []
    for is_word, letters in groupby(_without_accents(text), key=_is_word_character):
        if is_word:
            run = "".join(letters)
            found += _ascii_words(run) if run.isascii() else [run.casefold()]
    return found


def _is_word_character(character: str) -> bool:
    # Vowel signs in Indic scripts are marks, which `\w` would cut words at.
    return unicodedata.category(character)[0] in "LNM" and not "\ufe00" <= character <= "\ufe0f"


def _without_accents(text: str) -> str:
    """Drop marks from Latin and Greek letters only: elsewhere they make another letter."""
    kept: list[str] = []
    for character in unicodedata.normalize("NFD", text):
        if not (unicodedata.combining(character) and (not kept or kept[-1] < _FIRST_CYRILLIC)):
            kept.append(character)
    return unicodedata.normalize("NFC", "".join(kept))


def _stem_chunk(chunk: str) -> tuple[str, ...]:
    # Most chunks are in a body, and only their terms will be asked for again.
    found = _words_memo.get(chunk) or _split_chunk(chunk)
    if len(found) > 1 and not chunk.islower():
        found += tuple(joined_names(chunk))
    return tuple([term_of(word) for word in found if word not in STOPWORDS])


def _stem_word(word: str) -> str:
    if len(word) > 3 and word[-1] == "s" and word[:-1].isdigit():
        return word[:-1]  # "429s"
    return stem(word) if word.isascii() and len(word) <= _LONGEST_STEMMED else word


_words_memo, _terms_memo, _stems_memo = Memo(_split_chunk), Memo(_stem_chunk), Memo(_stem_word)
# The words and terms of text without spaces, and the index term of one word.
chunk_words = _words_memo.__getitem__
chunk_terms = _terms_memo.__getitem__
term_of = _stems_memo.__getitem__


def forget_catalog_words() -> None:
    """Free what analysing a large catalog left behind. Problems repeat little of it."""
    if len(_terms_memo) > _MOST_KEPT:
        forget_words()


def forget_words() -> None:
    """Empty the analyser's memory, so that a measurement starts cold."""
    for memo in (_words_memo, _terms_memo, _stems_memo):
        memo.clear()
