"""Frozen dataclasses that import `dataclasses` only when one of its functions looks at them.

Importing it and making two classes takes longer than starting Python, and every command would pay.
"""

from typing import Any, ClassVar


class _Options(dict[str, Any]):
    """A field's arguments to `dataclasses.field`."""


def field(**options: Any) -> Any:
    return _Options(options)


class _AsOfTheRealOne:
    """A class attribute that is copied from a real dataclass with the same fields."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: "type[Frozen]") -> Any:
        import dataclasses
        import inspect

        if "_real" not in vars(owner):
            types = {
                n: t for cls in owner.__mro__[::-1] for n, t in inspect.get_annotations(cls).items()
            }
            declared = [
                (n, types[n], dataclasses.field(**own)) for n, own in owner._declared.items()
            ]
            owner._real = dataclasses.make_dataclass(owner.__name__, declared, frozen=True)
        if self._name == "__signature__":
            return inspect.signature(owner._real)
        return getattr(owner._real, self._name)


class Frozen:
    """Subclass it in place of `@dataclass(frozen=True)`, and declare fields in the same way."""

    _declared: ClassVar[dict[str, _Options]] = {}

    __dataclass_fields__ = _AsOfTheRealOne()
    __dataclass_params__ = _AsOfTheRealOne()
    __signature__ = _AsOfTheRealOne()

    def __init__(self, *listed: Any, **values: Any) -> None:
        if listed:
            count = len(values) + len(listed)
            values.update(zip(self._declared, listed, strict=False))
            if len(values) < count:
                raise TypeError(f"{type(self).__name__}() got too many or repeated arguments")
        if not values.keys() <= self._declared.keys():
            name = min(values.keys() - self._declared.keys())
            raise TypeError(f"{type(self).__name__}() got an unexpected argument {name!r}")
        for name in self._required:
            if name not in values:
                raise TypeError(f"{type(self).__name__}() needs the argument {name!r}")
        for name, make in self._factories:
            if name not in values:
                values[name] = make()
        # Fields that were not given are read from the class, which keeps an entry small.
        object.__setattr__(self, "__dict__", values)
        self.__post_init__()

    def __setattr__(self, name: str, value: object = None) -> None:
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(f"cannot change the field {name!r}")

    __delattr__ = __setattr__

    def __init_subclass__(cls) -> None:
        cls._declared = fields = dict(cls._declared)
        for name in cls.__annotations__:
            given = vars(cls).get(name, _Options())
            fields[name] = given if isinstance(given, _Options) else _Options(default=given)
            if "default" in fields[name]:
                setattr(cls, name, fields[name]["default"])
        cls._factories = [
            (n, o["default_factory"]) for n, o in fields.items() if "default_factory" in o
        ]
        cls._required = [
            n for n, o in fields.items() if not o.keys() & {"default", "default_factory"}
        ]
        cls.__match_args__ = tuple(fields)

    def __post_init__(self) -> None:
        """A subclass checks its fields here."""

    def __replace__(self, /, **changes: Any) -> "Frozen":
        return type(self)(**{**vars(self), **changes})

    def __eq__(self, other: Any) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or self._those("compare") == other._those("compare")

    def __hash__(self) -> int:
        return hash(tuple(self._those("compare", "hash").values()))

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in self._those("repr").items()]
        return f"{type(self).__qualname__}({', '.join(shown)})"

    def _those(self, *uses: str) -> dict[str, Any]:
        kept = (n for n, own in self._declared.items() if all(own.get(use, True) for use in uses))
        return {name: getattr(self, name) for name in kept}
