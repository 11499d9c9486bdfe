"""Which words, stems and pieces get a row."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from huggingface_hub import hf_hub_download

from router.lexicon.generator.corpus import listed
from router.lexicon.generator.teacher import Teacher
from router.lexicon.pieces import CONTINUES
from router.text.words import term_of

_WEB_WORDS = ("openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e")
_WORD = re.compile("[a-z][a-z0-9]{0,19}")
STEMS, FORMS, PIECES = 25_000, 4_500, 3_500
_UNRANKED = 60_000


def word_ranks(teacher: Teacher) -> dict[str, float]:
    """How far down two tokenizers' lists a word is, which follow frequency: books, and the web."""
    file = Path(hf_hub_download(_WEB_WORDS[0], "vocab.json", revision=_WEB_WORDS[1]))
    numbers = json.loads(file.read_text(encoding="utf-8"))
    web = [piece[1:] for piece in sorted(numbers, key=numbers.get) if piece[0] == "Ġ"]
    books = [piece for piece in teacher.pieces() if len(piece) > 1]
    lists = [
        {word: rank for rank, word in enumerate(filter(_WORD.fullmatch, words), 1)}
        for words in (books, web)
    ]
    return {
        word: math.sqrt(math.prod(ranks.get(word, _UNRANKED) for ranks in lists))
        for word in sorted(set().union(*lists))
    }


def vocabulary(
    teacher: Teacher, ranks: dict[str, float], sources: Iterable[list[str]]
) -> dict[str, str]:
    """Each row's key, and the text by which the teacher first places it.

    A stem stands for all of its forms, but for common ones that mean something else ("booking").
    """
    merit = _merits(ranks, sources)
    forms = defaultdict(list)
    for word in sorted(merit, key=lambda word: (-merit[word], word)):
        forms[term_of(word)].append(word)
    stems = sorted(forms, key=lambda stem: (-sum(map(merit.__getitem__, forms[stem])), stem))
    rows = {stem: stem if stem in ranks else forms[stem][0] for stem in stems[:STEMS]}

    others = [word for stem in rows for word in forms[stem] if word in ranks and word not in rows]
    texts = sorted({*others, *rows.values()})
    alone = dict(zip(texts, teacher.embed(texts), strict=True))
    apart = {
        word: (1 - float(alone[word] @ alone[rows[term_of(word)]])) * merit[word] ** 0.4
        for word in others
    }
    rows |= {word: word for word in sorted(others, key=lambda word: -apart[word])[:FORMS]}

    endings = [p[2:] for p in teacher.pieces() if re.fullmatch("##[a-z]+", p)]
    endings.sort(key=lambda ending: len(ending) > 1)
    return rows | {CONTINUES + ending: ending for ending in endings[:PIECES]}


def _merits(ranks: dict[str, float], sources: Iterable[list[str]]) -> dict[str, float]:
    """A word's claim to a row. Square roots favour words that several sources use."""
    merit: dict[str, float] = defaultdict(float)
    for sentences in sources:
        counts = Counter(word for text in sentences for word in set(_WORD.findall(text.lower())))
        for word, count in counts.items():
            merit[word] += math.sqrt(count)
    for word, rank in ranks.items():
        merit[word] += 500 / math.sqrt(rank)
    for name in ("software.txt", "abbreviations.txt"):
        for word in " ".join(listed(name)).split():
            merit[word] += 20
    return merit
