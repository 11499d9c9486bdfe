"""What users can set, and the weights that they cannot."""

from dataclasses import dataclass

from router.model.settings import Settings, setting


@dataclass(frozen=True)
class WeightedSettings(Settings):
    """`min_confidence` drops weak rows; `related_words` switches the word vectors."""

    min_confidence: float = setting(0.05, high=1)
    related_words: bool = setting(True)


DEFAULT_LIMIT = 10

# BM25F.
K1 = 1.2
B = 0.3
# However long a field is, an occurrence in it keeps this much.
LEAST_LENGTH_FACTOR = 0.7
LEAST_FOCUS, MOST_FOCUS = 0.8, 1.5
# Points for one unit of rarity. Large enough that whole points lose no ranking detail.
SCALE = 300

# How much of an exact match each other kind is worth.
SYNONYM = 0.9
TYPO = 0.8
GLUED = 0.6
PREFIX = 0.3
PAIR = 0.25
FUNCTION_WORD = 0.06
NOT_FOR = 0.6
RULED_OUT = 0.3

# How telling these are, in place of the table's figure.
BARE_NUMBER = 0.3
COURTESY = 0.25

# Meaning. A likeness under `FAINT` earns nothing. Otherwise, what it has above `CHANCE` earns
# that share of the points expected of the problem's words, times `MEANING`.
CHANCE = 0.05
FAINT = 0.13
MEANING = 1.2
# A caller's model reads sentences whole, and so is trusted further.
MODEL_MEANING = 1.3
