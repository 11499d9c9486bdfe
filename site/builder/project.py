"""Where a visitor gets the package: its wheel, and its repository."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from builder import ROOT, BuildError
from builder.assets import Assets, by_content

_BESIDE_THE_PACKAGE = ("pyproject.toml", "README.md", "LICENSE")
# With a fixed date, the same source gives the same wheel, and so the same address.
_FIXED_DATE = {"SOURCE_DATE_EPOCH": "315532800"}
_REMOTE = re.compile(
    r"(?:https://(?:[^/]*@)?(?P<web>[^/]+)/|(?:ssh://)?[\w.-]+@(?P<ssh>[\w.-]+)(?::\d+/|[:/]))"
    r"(?P<path>[\w./~-]+?)(?:\.git)?/?"
)


@cache
def wheel() -> Assets:
    """The wheel of this checkout. It is built from a copy, as setuptools leaves files behind."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(
            ROOT / "router", Path(folder, "router"), ignore=shutil.ignore_patterns("__pycache__")
        )
        for name in _BESIDE_THE_PACKAGE:
            shutil.copy(ROOT / name, folder)
        done = subprocess.run(
            [sys.executable, "-c", "from setuptools import build_meta as b; b.build_wheel('dist')"],
            cwd=folder,
            env=os.environ | _FIXED_DATE,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise BuildError(f"the wheel cannot be built:\n{done.stderr[-1500:]}")
        (built,) = Path(folder, "dist").glob("*.whl")
        return by_content("download", {built.name: built.read_bytes()})


def repository(given: str | None = None) -> str | None:
    """The address that was given, else GitHub Actions' own, else that of the remote `origin`."""
    if given is not None:
        if given and not given.startswith(("https://", "http://")):
            raise BuildError(f"--repository takes a web address, not {given!r}")
        return given or None
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}"
    if not shutil.which("git") or not (ROOT / ".git").exists():
        return None
    command = ["git", "config", "--get", "remote.origin.url"]
    return web_address(subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout)


def web_address(remote: str) -> str | None:
    """A Git remote as a link, without any user name or token. A local folder has none."""
    found = _REMOTE.fullmatch(remote.strip())
    return f"https://{found['web'] or found['ssh']}/{found['path']}" if found else None
