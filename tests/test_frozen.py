"""Entries and settings against the real dataclasses that they stand in for."""

import copy
import dataclasses
import inspect
import pickle

import pytest

from router import Entry
from router.frozen import Frozen, field


class Ours(Frozen):
    name: str
    size: int = 3
    extra: dict = field(default_factory=dict, hash=False, repr=False)
    note: str = field(default="", compare=False, metadata={"choices": ("a",)})


@dataclasses.dataclass(frozen=True)
class Real:
    name: str
    size: int = 3
    extra: dict = dataclasses.field(default_factory=dict, hash=False, repr=False)
    note: str = dataclasses.field(default="", compare=False, metadata={"choices": ("a",)})


USES = [
    lambda cls: repr(cls("a", 4, note="b"))[4:],
    lambda cls: (cls("a") == cls("a", note="b"), cls("a") == cls("a", 4), cls("a") == "a"),
    lambda cls: hash(cls("a", extra={1: 2})),
    lambda cls: cls("a").extra is cls("a").extra,
    lambda cls: dataclasses.asdict(dataclasses.replace(cls("a", 5), note="b")),
    lambda cls: [(f.name, f.type, f.default, dict(f.metadata)) for f in dataclasses.fields(cls)],
    lambda cls: (dataclasses.is_dataclass(cls("a")), cls.size, cls.__match_args__),
    lambda cls: str(inspect.signature(cls)),
    lambda cls: (
        pickle.loads(pickle.dumps(cls("a", 5))) == copy.deepcopy(cls("a", 5)) == cls("a", 5)
    ),
    lambda cls: dataclasses.astuple(
        dataclasses.make_dataclass("Sub", [("more", int, 1)], bases=(cls,), frozen=True)(
            "a", more=2
        )
    ),
]
MISUSES = [
    (TypeError, lambda cls: cls()),
    (TypeError, lambda cls: cls("a", name="b")),
    (TypeError, lambda cls: cls("a", sise=1)),
    (TypeError, lambda cls: cls("a", 1, {}, "", 5)),
    (dataclasses.FrozenInstanceError, lambda cls: setattr(cls("a"), "size", 1)),
    (dataclasses.FrozenInstanceError, lambda cls: delattr(cls("a"), "name")),
]


@pytest.mark.parametrize("use", USES)
def test_it_does_what_a_dataclass_does(use):
    assert use(Ours) == use(Real)


@pytest.mark.parametrize(("error", "misuse"), MISUSES)
def test_it_refuses_what_a_dataclass_refuses(error, misuse):
    for cls in (Ours, Real):
        with pytest.raises(error):
            misuse(cls)


def test_an_entry_replaced_in_python_keeps_its_edit():
    assert dataclasses.replace(Entry("a"), body="new").to_dict() == {"slug": "a", "body": "new"}
