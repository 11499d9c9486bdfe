"""Write router/lexicon/words.bin and vectors.bin. From the project's root:

    pip install --group lexicon
    python -m router.lexicon.generator.generate DIR

DIR holds the unlabelled text, and keeps the teacher's answers:

- Translation-en, Debian 12's package descriptions (apt-get -o Acquire::Languages=en update);
- wordnet/, WordNet 3.0's database files (Debian's wordnet-base);
- the wheel of google-api-python-client 2.204.1, for its descriptions of APIs.

It takes about 20 minutes. Then write background.bin again, as background.py here says.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from router.index.vocabulary import Vocabulary, encoded
from router.lexicon import TABLE_PATH, WORDS_PATH
from router.lexicon.generator import corpus, facts, student
from router.lexicon.generator.teacher import Teacher
from router.lexicon.generator.vocabulary import vocabulary, word_ranks
from router.lexicon.table import Words, encode

SENTENCES = {"debian": 140_000, "wordnet": 120_000, "apis": 60_000}


def build(folder: Path) -> tuple[bytes, bytes]:
    """The contents of the two files."""
    teacher, sources = Teacher(folder), corpus.sources(folder)
    ranks = word_ranks(teacher)
    rows = vocabulary(teacher, ranks, sources.values())
    alone = dict(zip(rows, teacher.embed(list(rows.values())), strict=True))
    keys = sorted(rows, key=encoded)
    batches = [corpus.varied(sources[name], count) for name, count in SENTENCES.items()]
    requests = corpus.listed("requests.txt")
    batches.append(corpus.listed("conversation.txt") + requests)
    table = _words_alone(keys)
    counts = student.bags(table, [text for batch in batches for text in batch])
    taught = np.vstack([found - found.mean(0) for found in map(teacher.embed, batches)])
    fitted = student.fit(keys, np.array([alone[key] for key in keys]), counts, taught)
    fitted = _with_abbreviations(table, fitted)
    scales, codes = student.quantise(student.sharpened(fitted, counts, counts[-len(requests) :]))
    texts, uses = [rows[key] for key in keys], facts.tagged_uses(folder / "wordnet")
    weights = facts.weights(texts, ranks, uses, fitted)
    verbs = facts.verbs(table, texts, uses, fitted)
    return encode([*_key_sections(keys), weights, scales, verbs]), encode([codes])


def _words_alone(keys: list[str]) -> Words:
    """A table that can cut text into rows, before the rest is known."""
    blank = bytes(len(keys))
    return Words(encode([*_key_sections(keys), blank, blank, blank]))


def _key_sections(keys: list[str]) -> list[bytes]:
    return Vocabulary.build(list(map(encoded, keys))).to_sections()


def _with_abbreviations(table: Words, vectors: Any) -> Any:
    """Each spelling leans on its group's longest, which the teacher knows best: "k8s"."""
    vectors = vectors.copy()
    for line in corpus.listed("abbreviations.txt"):
        longest, *others = (table.rows(w)[0] for w in sorted(line.split(), key=len, reverse=True))
        vectors[others] = 0.25 * vectors[others] + 0.75 * vectors[longest]
    return vectors


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the word-vector table.")
    parser.add_argument("folder", type=Path, help="the unlabelled text")
    built = build(parser.parse_args().folder)
    for path, data in zip((WORDS_PATH, TABLE_PATH), built, strict=True):
        print(f"Wrote {Path(path).write_bytes(data):,} bytes to {path}")


if __name__ == "__main__":
    main()
