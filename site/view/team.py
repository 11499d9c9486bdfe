"""A team's own site: its catalog, routed, with a page for each entry."""

import os
import re
import zlib
from functools import cache
from unicodedata import normalize

from router import Catalog
from router.catalog.entry import Entry
from router.catalog.files import parse_json, read_text
from view import ROOT, State, folds
from view.answer import Slots, answer
from view.catalogs import Source
from view.export import FILE
from view.holdings import problem_for
from view.markup import Html, el
from view.question import scope_of

_MOST_LETTERS = 48
_PLAIN = re.compile(r"[a-z0-9-]{1,100}")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_WORD_BREAKS = re.compile(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def entry_page(slug: str) -> str:
    """An entry's file: its slug if every file system takes it, else its words and a checksum.

    The name depends on the slug alone, so that no other entry can ever take it over.
    """
    if _PLAIN.fullmatch(slug) and not _WINDOWS_DEVICES.fullmatch(slug):
        return f"entries/{slug}.html"
    words = normalize("NFKC", _WORD_BREAKS.sub("-", slug).lower())
    readable = re.sub(r"[\W_]+", "-", words)[:_MOST_LETTERS].strip("-") or "entry"
    return f"entries/{readable}_{zlib.crc32(slug.encode(errors='surrogatepass')):08x}.html"


def routed_state(entry: Entry) -> State:
    """The front page's controls that show how an entry routes."""
    return {"problem": problem_for(entry), "entry": entry.slug, "limit": "10", **scope_of(entry)}


def render(state: State, opened: folds.Opened = None, source: Source | None = None) -> Slots:
    """Every slot of the team's front page."""
    with folds.only(opened):
        return answer(state, source or _published(), state["strategy"], _download, link=entry_page)


def _download(source: Source) -> Html:
    return el("a", FILE, href=FILE, download=FILE)


@cache
def _published() -> Source:
    path = os.path.join(ROOT, "team.json")
    return Source(Catalog.from_dict(parse_json(read_text(path), path)))
