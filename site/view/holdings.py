"""What a catalog holds, for a visitor who has yet to type."""

from collections import Counter
from functools import lru_cache

from router.catalog.entry import Entry
from router.text.display import counted
from view.catalogs import Source
from view.controls import set_button
from view.folds import fold
from view.markup import Html, el, join

_MOST_TOPICS = 5
_LONGEST_PROBLEM = 200


def holdings(source: Source) -> Html:
    """The catalog's size and topics in a line, which opens to every entry."""
    return fold("holdings", _topics(source), lambda: _listing(source), class_="holdings")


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
def _listing(source: Source) -> Html:
    items = [
        el(
            "li",
            set_button(entry.name, {"problem": problem_for(entry)}, class_="link"),
            el("span", entry.description, class_="quiet"),
        )
        for entry in sorted(source.catalog, key=_topic)
    ]
    hint = el("p", "Type a problem in your own words, or choose an entry to try.", class_="quiet")
    return join(hint, el("ul", items))
