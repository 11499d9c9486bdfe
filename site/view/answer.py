"""What every page with a problem box shows, as HTML for each of its slots."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import islice

from router import RouterError
from router.api.result import Result
from router.catalog.entry import Entry
from router.text.display import counted
from view import State, export
from view.catalogs import Source
from view.controls import choice, set_button, text
from view.flowchart import flowchart
from view.hints import other_strategy, unscored
from view.markup import Html, el, error_message, join
from view.question import Question, draw_controls, question_of
from view.rows import Link, results
from view.tokens import tokens

Slots = dict[str, Html]
_MOST_LISTED, _MOST_HINTS = 500, 50


def answer(
    state: State,
    source: Source,
    strategy: str,
    offer: export.Offer,
    badges: Callable[[Question, Result], Mapping[str, Html]] | None = None,
    link: Link | None = None,
) -> Slots:
    """The controls and their answer, or what is wrong with them."""
    entry = state.get("entry", "")
    slots = {"picker": _picker(source, entry)}
    try:
        slots["controls"] = draw_controls(state, source, strategy)
        question = question_of(state, source, strategy)
        result = question.ask()
        tags = badges(question, result) if badges else None
        slots["results"] = join(results(result, badges=tags, link=link), unscored(result, source))
        slots["hint"] = other_strategy(result, state, source)
        slots["export"] = export.panels(question, result, offer)
        return slots | _around_the_rows(question, result, entry)
    except RouterError as error:
        return slots | refused(error)


def _around_the_rows(question: Question, result: Result, entry: str) -> Slots:
    catalog = question.source.catalog
    followed = catalog.get(entry) if entry in catalog else None
    asked = result.q_used if result.strategy == "rules" else result.problem
    return {
        "tokens": tokens(asked or "", result.strategy),
        "count": join(f"{len(result.rows):,} of {counted(len(catalog), 'entry', 'entries')}"),
        "whose": join(followed and _whose(followed)),
        "fate": _fate(result, entry, followed),
        "flowchart": flowchart(result, entry if followed else None),
    }


def _fate(result: Result, slug: str, entry: Entry | None) -> Html:
    if entry is None:
        return join(slug and el("p", f"No entry has the slug {slug!r}.", class_="notice warning"))
    fate = result.fate_of(slug)
    return el("p", fate.reason, class_="fate", data_fate=fate.stage)


def _whose(entry: Entry) -> Html:
    back = set_button("Show the problem's path", {"entry": None}, class_="link")
    return el("p", el("span", "The path of ", el("b", entry.name)), back, class_="whose")


def refused(error: object) -> Slots:
    """An error in place of the answer, with nothing left over from the last one."""
    emptied = ("tokens", "count", "hint", "whose", "fate", "flowchart", "export")
    return dict.fromkeys(emptied, Html()) | {"results": error_message(error)}


def _picker(source: Source, chosen: str) -> Html:
    """Every slug to choose from, or for a large catalog, those that fit what has been typed."""
    is_listed = len(source.catalog) <= _MOST_LISTED and chosen in source.catalog
    return _draw_picker(source.slugs, "" if is_listed else chosen)


@lru_cache(maxsize=1)
def _draw_picker(slugs: tuple[str, ...], chosen: str) -> Html:
    if len(slugs) <= _MOST_LISTED:
        control = choice("entry", "Entry", {"": "all of them"} | {slug: slug for slug in slugs})
    else:
        typed = chosen.casefold()
        hints = islice((slug for slug in slugs if typed in slug.casefold()), _MOST_HINTS)
        control = text("entry", "Entry", hints=hints, placeholder="type a slug")
    return control.draw({"entry": chosen}, "flow")
