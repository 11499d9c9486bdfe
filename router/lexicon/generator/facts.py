"""What the table says of a row besides its vector: how specific it is, and what kind of verb."""

import math
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from router.lexicon.generator.student import unit
from router.lexicon.table import CHANGES, READS, Words
from router.text.words import term_of

# Nouns name a problem's subject best; then verbs, adjectives (3, 5) and adverbs.
_PART_OF_SPEECH_WEIGHTS = {"1": 1, "2": 0.85, "3": 0.7, "4": 0.5, "5": 0.7}
_VERB = "2"
_RAREST = 22_000
_MOST_SWAY = 1.1
_SEED_VERBS = {
    READS: """get list read show find search fetch retrieve view check describe query count look
        inspect browse display return report explain compare analyze monitor lookup""",
    CHANGES: """create add delete remove update set edit write send change modify cancel insert
        upload install uninstall enable disable start stop restart kill terminate deploy merge push
        move rename replace reset restore revoke grant assign submit publish close archive drop
        purge erase destroy apply attach detach register pay buy sell rotate invite approve
        book schedule save generate post reboot""",
}
_LEAST_LIKE_A_SEED = 0.62

Uses = dict[str, Counter[str]]


def tagged_uses(wordnet: Path) -> Uses:
    """How often each stem was tagged as each part of speech. See the cntlist(5) page."""
    uses: Uses = defaultdict(Counter)
    for line in (wordnet / "cntlist.rev").read_text(encoding="utf-8").splitlines():
        key, _, count = line.split()
        lemma, sense = key.split("%")
        uses[term_of(lemma)][sense[0]] += int(count)
    return uses


def weights(texts: list[str], ranks: dict[str, float], uses: Uses, vectors: Any) -> bytes:
    """Hundredths, by rarity, part of speech, and how far the word sways a sentence's meaning."""
    stem_ranks: dict[str, float] = {}
    for word in sorted(ranks, key=ranks.__getitem__):
        stem_ranks.setdefault(term_of(word), ranks[word])
    stems = list(map(term_of, texts))
    row_ranks = np.array([min(stem_ranks.get(stem, _RAREST), _RAREST) for stem in stems])
    rarity = np.minimum(0.05 + 0.95 * np.log(1 + row_ranks / 30) / math.log(600), 1)
    lengths = np.linalg.norm(vectors, axis=1)
    sway = np.minimum(np.sqrt(lengths / np.median(lengths[row_ranks < 5_000])), _MOST_SWAY)
    parts = np.array([_part_of_speech_weight(uses[stem]) for stem in stems])
    return bytes(np.clip(np.round(100 * rarity * parts * sway), 1, 100).astype(np.uint8))


def _part_of_speech_weight(uses: Counter[str]) -> float:
    tagged = sum(_PART_OF_SPEECH_WEIGHTS[part] * count for part, count in uses.items())
    return (tagged + 2) / (uses.total() + 2)


def verbs(table: Words, texts: list[str], uses: Uses, vectors: Any) -> bytes:
    """`READS` or `CHANGES` for some examples of each, and for the verbs that are most like one."""
    seeds = {
        table.rows(form)[0]: kind
        for kind, words in _SEED_VERBS.items()
        for word in words.split()
        for form in (word, word + "s", word.removesuffix("e") + "ed")
        if table.knows(form)
    }
    likeness = unit(vectors) @ unit(vectors[list(seeds)]).T
    kinds = np.array(list(seeds.values()), np.uint8)[likeness.argmax(1)]
    is_verb = [2 * uses[term_of(text)][_VERB] > uses[term_of(text)].total() for text in texts]
    is_like = (likeness.max(1) >= _LEAST_LIKE_A_SEED) & is_verb
    is_like[list(seeds)] = True
    return bytes(kinds * is_like)
