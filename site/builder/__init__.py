"""What `build.py` does: set up tools, fetch Pyodide, render the site."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "site"
CACHE = ROOT / ".cache"


class BuildError(Exception):
    """The build cannot go on. The message says why, and how to fix it."""
