"""The unlabelled sentences that the table is learned from. None of them ships."""

import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

HERE = Path(__file__).resolve().parent
_SENTENCE_END = re.compile(r"(?<=[a-z)][.!?])\s+(?=[A-Z])")
_WORD = re.compile("[a-z]+")
_MOST_WORDS = 26
# A sentence is worth the teacher's time while it has a word seen fewer times than this.
_SIGHTINGS_WANTED = 6


def listed(name: str) -> list[str]:
    """The lines of a text file beside this one, less its comments."""
    lines = (HERE / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def sources(folder: Path) -> dict[str, list[str]]:
    """Each source's distinct sentences, shuffled."""
    found = {
        "debian": _debian(folder / "Translation-en"),
        "wordnet": _wordnet(folder / "wordnet"),
        "apis": _apis(next(folder.glob("google_api_python_client-*.whl"))),
    }
    return {name: _tidied(texts) for name, texts in found.items()}


def varied(sentences: list[str], count: int) -> list[str]:
    """`count` sentences, preferring those that show a word in one of its first few uses."""
    everywhere = Counter(word for text in sentences for word in set(_WORD.findall(text.lower())))
    seen: Counter[str] = Counter()
    chosen, rest = [], []
    for text in sentences:
        words = {word for word in _WORD.findall(text.lower()) if everywhere[word] >= 4}
        if any(seen[word] < _SIGHTINGS_WANTED for word in words):
            chosen.append(text)
            seen.update(words)
        else:
            rest.append(text)
    return (chosen + rest)[:count]


def _tidied(texts: Iterable[str]) -> list[str]:
    sentences = {
        " ".join(sentence.split()[:_MOST_WORDS])
        for text in texts
        for sentence in _SENTENCE_END.split(text)
        if sentence.isascii() and len(sentence.split()) > 2 and "://" not in sentence
    }
    ordered = sorted(sentences)
    Random(0).shuffle(ordered)
    return ordered


def _debian(file: Path) -> Iterator[str]:
    for record in file.read_text(encoding="utf-8").split("\n\n"):
        summary, _, rest = record.partition("Description-en:")[2].partition("\n")
        yield summary
        yield from re.split(r"\n \.\n|\n +[*+-] ", rest)


def _wordnet(folder: Path) -> Iterator[str]:
    """Each sense as its words with their gloss, and its examples. See the wndb(5) page."""
    for file in sorted(folder.glob("data.*")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line[0].isdigit():
                head, _, gloss = line.partition(" | ")
                fields = head.split()
                lemmas = fields[4 : 4 + 2 * int(fields[3], 16) : 2][:2]
                named = ", ".join(lemma.partition("(")[0].replace("_", " ") for lemma in lemmas)
                yield f"{named}: {gloss.partition(';')[0]}"
                yield from re.findall('"([^"]+)"', gloss)


def _apis(wheel: Path) -> Iterator[str]:
    """The first sentence of each description in Google's API discovery documents."""
    found: list[str] = []

    def collect(node: dict[str, Any]) -> None:
        if isinstance(node.get("description"), str):
            text = re.sub(
                r"^((Optional|Required|Output only|Immutable)\. )+", "", node["description"]
            )
            found.append(_SENTENCE_END.split(text)[0])

    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if "/documents/" in name:
                json.loads(archive.read(name), object_hook=collect)
    return iter(found)
