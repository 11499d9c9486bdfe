"""What a catalog holds, for a visitor who has yet to type."""

from collections import Counter
from functools import lru_cache

from router.catalog.entry import Entry
from router.text.display import counted
from view import State
from view.catalogs import Source
from view.controls import set_button
from view.folds import fold
from view.markup import Html, el, join
from view.question import scope_of

_MOST_TOPICS = 5
_LONGEST_PROBLEM = 200
# The options that could keep out the entry that is being tried.
_NARROWING = ("domain", "cluster", "kinds", "paths", "budget", "scope", "context")


def holdings(source: Source, state: State) -> Html:
    """The catalog's size and topics in a line, which opens to every entry."""
    narrowing = tuple(name for name in state if name.partition(".")[0] in _NARROWING)
    return fold("holdings", _topics(source), lambda: _listing(source, narrowing), class_="holdings")


def problem_for(entry: Entry) -> str:
    """Something that an entry says that it solves."""
    return (*entry.routing.problem_spaces, entry.name)[0][:_LONGEST_PROBLEM]


def _topic(entry: Entry) -> str:
    routing = entry.routing
    topics = (*routing.domains, *routing.clusters, entry.namespace, entry.kind, *entry.tags)
    return next(filter(None, topics), "").replace("-", " ").replace("_", " ")


@lru_cache(maxsize=1)
def _topics(source: Source) -> Html:
    topics = [topic for topic, _ in Counter(map(_topic, source.catalog)).most_common() if topic]
    named = ", ".join(topics[:_MOST_TOPICS]) + ("…" if len(topics) > _MOST_TOPICS else "")
    size = el("b", f"See the {counted(len(source.catalog), 'entry', 'entries')}")
    return join(size, named and f": {named}")


@lru_cache(maxsize=1)
def _listing(source: Source, narrowing: tuple[str, ...]) -> Html:
    superseded = {old for e in source.catalog for old in e.supersedes if old != e.slug}

    def item(entry: Entry) -> Html:
        asked = {"problem": problem_for(entry), "entry": entry.slug, **scope_of(entry)}
        retired = "disabled" if not entry.enabled else entry.slug in superseded and "superseded"
        return el(
            "li",
            set_button(entry.name, dict.fromkeys(narrowing) | asked, class_="link"),
            retired and [" ", el("span", f"retired: {retired}", class_="flag")],
            el("span", entry.description, class_="quiet"),
        )

    items = [item(entry) for entry in sorted(source.catalog, key=_topic)]
    hint = el("p", "Type a problem in your own words, or choose an entry to try.", class_="quiet")
    return join(hint, el("ul", items))
