"""To a type checker, a subclass of `Frozen` is a frozen dataclass."""

from dataclasses import field as field
from typing import Any, ClassVar

from typing_extensions import Self, dataclass_transform

@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    _declared: ClassVar[dict[str, dict[str, Any]]]
    def __replace__(self, /, **changes: Any) -> Self: ...
    def __post_init__(self) -> None: ...
