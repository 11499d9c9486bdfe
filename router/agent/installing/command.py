"""The commands that `install` writes, and how they are told from a person's own."""

import os
import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from router.agent.program import this_program

# How the program is known in a command: by its script, or by the import that stands in for one.
PROGRAM = r"knowledge[-_]router|router\.cli"
# A launcher such as uvx, or a release without `hook`, fails with the code that blocks a prompt.
_GUARD = " || exit 0"
_SUFFIX = re.compile(r" (?:\|\||;) exit 0$")


class Command(NamedTuple):
    """`part` is "hook" or "mcp". `hosts` are those that it was installed for."""

    program: Sequence[str]
    part: str
    hosts: Sequence[str]
    flags: Sequence[str]

    @classmethod
    def of(cls, words: Sequence[str], part: str) -> "Command | None":
        for place in range(1, len(words) - 2):
            program = list(words[:place])
            is_ours = re.search(PROGRAM, " ".join(program)) and "=" not in program[0].split("/")[0]
            if is_ours and list(words[place : place + 2]) == [part, "--host"]:
                return cls(program, part, words[place + 2].split(","), list(words[place + 3 :]))
        return None

    @classmethod
    def of_shell_line(cls, line: object) -> "Command | None":
        """Only a hook that `shell_line` could have written."""
        if not isinstance(line, str):
            return None
        bare = _SUFFIX.sub("", line)
        try:
            words = shlex.split(bare)
        except ValueError:
            return None
        command = cls.of(words, "hook") if shlex.join(words) == bare else None
        if command and bare == line:
            is_direct = len(command.program) == 1 or command.program[1] == "-c"
            return command if is_direct and not command.is_shareable else None
        return command

    @property
    def words(self) -> list[str]:
        return [*self.program, self.part, "--host", ",".join(self.hosts), *self.flags]

    @property
    def is_shareable(self) -> bool:
        return not os.path.isabs(self.program[0])

    def shell_line(self, suffix: str) -> str:
        return shlex.join(self.words) + (suffix or _GUARD * (self.program != this_program()))
