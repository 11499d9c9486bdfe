"""The base of each strategy's settings: a frozen dataclass whose fields check themselves."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from router.basics.errors import RouteError, describe, did_you_mean

Value = TypeVar("Value")


def setting(
    default: Value, *, low: float = 0, high: float = math.inf, choices: tuple[str, ...] = ()
) -> Value:
    """A field that takes values of its default's type, within a range or among choices."""
    return field(default=default, metadata={"low": low, "high": high, "choices": choices})


@dataclass(frozen=True)
class Settings:
    """Fields declared with `setting` are validated here; a subclass checks any others."""

    def __post_init__(self) -> None:
        for declared in fields(self):
            name, value = declared.name, getattr(self, declared.name)
            if wanted := declared.metadata and _wanted(
                value, declared.default, **declared.metadata
            ):
                raise RouteError(f"setting {name} must be {wanted}, not {describe(value)}")

    def updated(self: "AnySettings", changes: Mapping[str, Any]) -> "AnySettings":
        """A copy with some fields changed."""
        names = [declared.name for declared in fields(self)]
        for name in changes:
            if name not in names:
                hint = did_you_mean(str(name), names) or f" It has: {', '.join(names)}."
                raise RouteError(f"this strategy has no setting {describe(name)}.{hint}")
        return replace(self, **changes)


AnySettings = TypeVar("AnySettings", bound=Settings)


def _wanted(value: Any, default: object, low: float, high: float, choices: tuple[str, ...]) -> str:
    """What a setting should have been, or nothing when it is fine."""
    if choices:
        return "" if value in choices else f"one of {', '.join(choices)}"
    if isinstance(default, bool):
        return "" if isinstance(value, bool) else "true or false"
    is_whole = isinstance(default, int)
    if type(value) in ((int,) if is_whole else (int, float)) and low <= value <= min(high, 1e15):
        return ""
    span = f"{low:g} or more" if high == math.inf else f"from {low:g} to {high:g}"
    return f"a {'whole ' if is_whole else ''}number, {span}"
