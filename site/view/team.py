"""A team's own site: its catalog, routed, with a page for each entry."""

import os
import re
import zlib
from functools import cache
from unicodedata import normalize

from router import Catalog
from router.catalog.files import parse_json, read_text
from view import ROOT, State, folds
from view.answer import Slots, answer
from view.catalogs import Source

_MOST_LETTERS = 48
_LONGEST_NAME = 100
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_WORD_BREAKS = re.compile(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def entry_page(slug: str) -> str:
    """An entry's file: its slug if every file system takes it, else its words and a checksum.

    The name depends on the slug alone, so that no other entry can ever take it over.
    """
    if spelled_out_page(slug) == f"entries/{slug}.html":
        return f"entries/{slug}.html"
    words = normalize("NFKC", _WORD_BREAKS.sub("-", slug).lower())
    readable = re.sub(r"[\W_]+", "-", words)[:_MOST_LETTERS].strip("-") or "entry"
    return f"entries/{readable}_{zlib.crc32(slug.encode(errors='surrogatepass')):08x}.html"


def spelled_out_page(slug: str) -> str:
    """Where version 0.1.0 put an entry. Links to there still lead to it."""
    name = re.sub("[^a-z0-9-]", lambda found: f"_{ord(found[0]):x}_", slug)
    if len(name) > _LONGEST_NAME or _WINDOWS_DEVICES.fullmatch(name):
        name = f"{name[:_LONGEST_NAME]}~{zlib.crc32(name.encode()):08x}"
    return f"entries/{name}.html"


def render(state: State, opened: folds.Opened = None, source: Source | None = None) -> Slots:
    """Every slot of the team's front page."""
    with folds.only(opened):
        return answer(state, source or _published(), state["strategy"], link=entry_page)


@cache
def _published() -> Source:
    path = os.path.join(ROOT, "team.json")
    return Source(Catalog.from_dict(parse_json(read_text(path), path)))
