"""The package installed as a user has it, and a clock for its processes."""

import resource
import shutil
import subprocess
import sys
import venv
from functools import partial
from typing import NamedTuple

from tests.benchmarks.timing import timed
from tests.support import ROOT


class Finished(NamedTuple):
    """Both times are in milliseconds."""

    process: subprocess.CompletedProcess
    elapsed: float
    cpu: float


def installed(scratch):
    """The scripts folder of an environment that has nothing but this package."""
    source = scratch / "source"
    shutil.copytree(ROOT / "router", source / "router")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    venv.create(scratch / "env", symlinks=True)
    programs = scratch / "env" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    subprocess.run([*pip, "install", "-q", source], check=True, capture_output=True)
    return programs


def timed_process(command, **options):
    before = _cpu_seconds()
    process, elapsed = timed(partial(subprocess.run, command, capture_output=True, **options))
    return Finished(process, elapsed, (_cpu_seconds() - before) * 1000)


def _cpu_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
