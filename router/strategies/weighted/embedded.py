"""Likeness by the caller's own model, in place of the table."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress

from router.catalog.entry import Entry
from router.index.corpus import Corpus, Embed
from router.index.embedding import embedded
from router.index.fields import routing_phrases
from router.index.mask import Mask
from router.index.matrix import Matrix
from router.index.parts import Record
from router.index.vectors import ZERO, length_of, rounded
from router.model.explanation import Explanation, leaf
from router.strategies.weighted import weights
from router.strategies.weighted.fields import wanted
from router.strategies.weighted.meaning import Likeness, spoken_name
from router.strategies.weighted.query import Wording

# With fewer entries than this, the least alike may still be the answer.
_FEWEST_TO_FIND_CHANCE = 5
_HIGHEST_CHANCE = 90


class ModelMeaning:
    """The model sees all the entries once, in one call, and then each problem and its parts."""

    def __init__(self, corpus: Corpus) -> None:
        assert corpus.embed is not None
        self._embed = corpus.embed
        record = Record("weighted-embedded", partial(_entry_vectors, corpus.embed), saved=False)
        block = corpus.records(record).block if corpus.size else b""
        dimensions = len(block) // (corpus.size or 1)
        self._matrix = Matrix(block, dimensions, dimensions or 1)

    def likeness(self, wording: Wording, expected: float, visible: Mask) -> Likeness | None:
        if not self._matrix.size:
            return None
        (vector,) = embedded(self._embed, ["\n".join(wording).strip()], self._matrix.dimensions)
        cosines, least = self._matrix.cosines(vector), 0
        if visible.count >= _FEWEST_TO_FIND_CHANCE:
            # Some models find all texts alike. The least alike entry shows what is only chance.
            least = min(max(min(compress(cosines, visible.flags)) - ZERO, 0), _HIGHEST_CHANCE)
        rate = round(weights.MODEL_MEANING * expected / (100 - least))
        return Likeness(cosines, least + weights.CHANCE * (100 - least) // 100, rate, {})

    def explain(self, likeness: Likeness, position: int) -> Explanation:
        cosine = leaf("likeness", likeness.of(position))
        return likeness.points("the caller's model finds them alike", cosine)

    def usual(self, likeness: Likeness, position: int) -> tuple[float, float]:
        chance = likeness.chance / 100
        return chance, round(weights.MODEL_DEVIATION * (1 - chance), 3)


def _texts(entry: Entry) -> tuple[str, str]:
    """What the model is shown of an entry: all that describes it, and its name alone."""
    name = spoken_name(entry) or entry.slug
    phrases = ", ".join((*routing_phrases(entry), *entry.tags))
    texts = (name, wanted(entry).rstrip(". "), phrases)
    return ". ".join(filter(None, texts)), name


def _entry_vectors(embed: Embed, entries: Sequence[Entry]) -> Iterator[bytes]:
    found = embedded(embed, [text for entry in entries for text in _texts(entry)])
    for whole, name in zip(found[::2], found[1::2], strict=True):
        share = weights.OTHER_FIELDS * length_of(whole) / length_of(name)
        yield rounded([a + share * b for a, b in zip(whole, name, strict=True)])
