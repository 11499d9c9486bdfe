"""The package as a user has it."""

import shutil
import subprocess
import sys
import venv

from tests.support import ROOT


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
