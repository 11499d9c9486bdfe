"""About what a host's own list of skills costs, and what it leaves out to stay in its budget."""

from collections.abc import Iterable
from typing import NamedTuple

from router.catalog.entry import Entry
from router.catalog.hosts.table import HOSTS

# Names and markup take more tokens than prose does.
_PROSE_A_TOKEN, _NAMES_A_TOKEN = 5.0, 3.3


class ListCost(NamedTuple):
    skills: int
    tokens: int
    without_description: int
    unnamed: int


def list_cost(host: str, entries: Iterable[Entry], is_slim: bool = False) -> ListCost:
    listing = HOSTS[host].listing._replace(budget=1) if is_slim else HOSTS[host].listing
    listed = [e for e in entries if e.enabled and e.kind in ("skill", "command")]
    bare = [len(entry.invoke or entry.slug) + 3 for entry in listed]
    markup = [listing.markup + len(entry.path) * listing.has_paths for entry in listed]
    # A host that drops no name sets room aside for all of them first.
    names = 0 if listing.names_budget else sum(bare)
    prose = described = unnamed = 0
    for entry, name, extra in zip(listed, bare, markup, strict=True):
        name = name if listing.names_budget else 0
        whole = names + prose + name + extra + len(entry.description)
        if listing.has_descriptions and whole <= (listing.budget or whole):
            names, prose = names + name + extra, prose + len(entry.description)
            described += 1
        elif name:
            name += 0 if listing.has_descriptions else extra + name
            is_named = names + prose + name <= listing.names_budget
            names, unnamed = names + name * is_named, unnamed + (not is_named)
    tokens = round(prose / _PROSE_A_TOKEN + names / _NAMES_A_TOKEN)
    return ListCost(len(listed), tokens, len(listed) - described, unnamed)
