"""The playground's slots. `diagnosis` and `findings` are slow on a large catalog, so come apart."""

from collections import Counter
from collections.abc import Mapping

from router import RouterError
from router.api.result import Result
from router.catalog import Notice
from router.lint import lint
from router.text.display import counted
from view import State, folds
from view.answer import Slots, answer, refused
from view.catalogs import Source
from view.controls import set_button
from view.export import FILE
from view.markup import Html, el, error_message, join
from view.playground.editor import editor
from view.playground.why_not import why_not
from view.playground.wording import for_the_page
from view.playground.workspace import Edits, workspace
from view.question import Question, question_of
from view.rows import moves

_MOST_FINDINGS = 200
_LEVELS = {"error": "error", "warning": "warning", "info": "remark"}


def render(key: str, edits: Edits, state: State, opened: folds.Opened = None) -> Slots:
    """The answer from the edited catalog, with how far the edits have moved each row."""
    try:
        loaded = workspace(key)
    except RouterError as error:
        return refused(error)
    try:
        source = loaded.edited(edits)
    except RouterError as error:
        return refused(f"An edit cannot be used ({error}). Undo the edits to go on.")

    def moved(question: Question, result: Result) -> Mapping[str, Html]:
        return moves(question._replace(source=loaded.original).ask(), result)

    slug = state.get("entry", "")
    entry = source.catalog.get(slug) if slug in source.catalog else None
    with folds.only(opened):
        slots = answer(state, source, state["strategy"], _download, moved if edits else None)
    return slots | {
        "size": join(counted(len(source.catalog), "entry", "entries")),
        "editor": editor(entry, slug in edits) if entry else Html(),
    }


def _download(source: Source) -> Html:
    return el("button", FILE, type="button", class_="link", data_action="downloadCatalog")


def diagnosis(key: str, edits: Edits, state: State) -> Slots:
    """Why the chosen entry was not picked."""
    if not state.get("entry"):
        hint = "Choose any entry, or open a row, to ask why it was not first and to edit it."
        return {"diagnosis": el("p", hint, class_="quiet")}
    try:
        question = question_of(state, workspace(key).edited(edits), state["strategy"])
        return {"diagnosis": why_not(question, state["entry"])}
    except RouterError as error:
        return {"diagnosis": error_message(error)}


def findings(key: str, edits: Edits, strategy: str) -> Slots:
    """What lint finds, errors first."""
    try:
        router = workspace(key).edited(edits).router(strategy)
        catalog, notices = router.catalog, lint(router)
    except RouterError as error:
        return {"findings": error_message(error)}
    if not notices:
        return {"findings": el("p", "Lint finds nothing to fix.", class_="quiet")}
    levels: Counter[str] = Counter(notice.level for notice in notices)
    tally = ", ".join(
        counted(levels[level], noun) for level, noun in _LEVELS.items() if levels[level]
    )
    files = Counter(entry.path for entry in catalog)
    slugs = {e.path if e.path and files[e.path] == 1 else e.slug: e.slug for e in catalog}
    listed = [_finding(notice, slugs.get(notice.path)) for notice in notices[:_MOST_FINDINGS]]
    rest = len(notices) - len(listed)
    more = rest > 0 and el("p", f"and {rest:,} more, shown as these are fixed", class_="quiet")
    folded = el("details", el("summary", f"Lint: {tally}"), el("ul", listed, tabindex=0), more)
    return {"findings": folded}


def _finding(notice: Notice, slug: str | None) -> Html:
    return el(
        "li",
        el("span", _LEVELS[notice.level], class_=f"tag is-{notice.level}"),
        join(" ", el("code", notice.path), f" {notice.message}. {for_the_page(notice.mend)} "),
        slug and set_button("Edit", {"entry": slug}, data_action="goToEditor"),
        data_code=notice.code,
    )
