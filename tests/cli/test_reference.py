"""The manual's command-line page against the commands' own help."""

import re

from router.cli import COMMANDS
from tests.cli.running import run
from tests.support import ROOT

PAGE = (ROOT / "site/pages/command-line.md").read_text("utf-8")
FIRST_CELLS = re.findall(r"(?m)^\| ([^|]*`[^|]*) \|", PAGE)


def flags_in(lines):
    return {flag for line in lines for flag in re.findall(r"--[a-z][a-z-]*", line)}


def test_every_command_has_a_row():
    assert [found[1] for cell in FIRST_CELLS if (found := re.match(r"\[`([a-z-]+)", cell))] == [
        *COMMANDS
    ]


def test_every_flag_has_a_row_and_every_row_a_flag():
    helps = "".join(run(command, "--help").out for command in COMMANDS)
    assert flags_in(FIRST_CELLS) == flags_in(re.findall(r"(?m)^  (-.*?)(?:  |$)", helps))
