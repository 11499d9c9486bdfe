"""What users can set, and the weights that they cannot."""

from router.settings import Settings, setting


class WeightedSettings(Settings):
    """`min_confidence` drops weak rows; `related_words` switches the word vectors."""

    min_confidence: float = setting(0.05, high=1)
    related_words: bool = setting(True)


DEFAULT_LIMIT = 10

# BM25F.
K1 = 1.5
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

# Meaning. Likeness up to the floor is chance; above it, a likeness of 1 is worth this many times
# the points that the problem is expected to earn.
FLOOR = 0.1
MEANING = 1.0
