"""What users can set."""

from dataclasses import dataclass

from router.model.settings import Settings, setting

DEFAULT_LIMIT = 10


@dataclass(frozen=True)
class WeightedSettings(Settings):
    """`min_confidence` drops weak rows; `related_words` switches the word vectors."""

    min_confidence: float = setting(0.05, high=1)
    related_words: bool = setting(True)
