"""The steps' code, as written or as a visitor has edited it, made into modules."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from runner import describe, execute, silence
from tour import kit
from tour.problems import PROBLEMS, Labels

_PACKAGE = "tour.steps"
Answers = dict[str, list[str]]


class Step(NamedTuple):
    """A module of `steps/`, its heading in the overview, and the problem that it opens on."""

    name: str
    label: str
    opener: str

    def code(self) -> str:
        path = Path(__file__).with_name("steps") / f"{self.name}.py"
        return path.read_text("utf-8").replace("\n\n\n", "\n\n").strip()


STEPS = (
    Step("substring", "Text", "flaky test"),
    Step("tiers", "Tiers", "disk full"),
    Step("rarity", "Rarity", "the API gives a 429"),
    Step("meaning", "Meaning", "everything feels sluggish"),
    Step("parts", "Parts", "free up some space, then write the release notes"),
    Step("boundaries", "Boundaries", "restore the database"),
    Step("silence", "Silence", "good morning"),
    Step("shipped", "Shipped", "set up nightly backups, and renew our certificates"),
)


class Routers:
    """Steps that have been run in order. Their imports of each other find these modules."""

    def __init__(self, codes: list[str], watched: int | None = None) -> None:
        """The `watched` step may print, and its mistake is raised. The others' are kept."""
        self.modules: dict[str, ModuleType] = {}
        self.errors: dict[int, str] = {}
        self._watched = watched
        kit.CATALOG[:] = kit.ENTRIES
        for name in [name for name in sys.modules if name.startswith(_PACKAGE)]:
            del sys.modules[name]
        sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
        sys.modules[_PACKAGE].__path__ = []
        for number, (step, code) in enumerate(zip(STEPS, codes, strict=False)):
            module = self.modules[step.name] = ModuleType(f"{_PACKAGE}.{step.name}")
            sys.modules[module.__name__] = module
            with self._guarded(number):
                execute(code, f"{step.name}.py", vars(module))

    def route(self, number: int, problem: str) -> list[str]:
        """What a step loads. Before the first, nothing."""
        if number < 0:
            return []
        names = self.modules[STEPS[number].name].route(problem)
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise TypeError(f"route({problem!r}) must give a list of names, not {names!r:.80}")
        return list(dict.fromkeys(names))

    def answers(self, number: int) -> Answers | None:
        """A step's answers to the labelled problems, unless it fails."""
        if number not in self.errors:
            with self._guarded(number):
                return {problem: self.route(number, problem) for problem in PROBLEMS}
        return None

    @contextlib.contextmanager
    def _guarded(self, number: int) -> Iterator[None]:
        if number == self._watched:
            yield
            return
        try:
            with silence():
                yield
        except Exception as error:
            self.errors[number] = describe(error)


def solved(answers: Answers, labels: Labels = PROBLEMS) -> set[str]:
    """An answer is right if it has the labelled entries and no other."""
    return {problem for problem, names in answers.items() if set(names) == labels[problem]}
