"""Files in and files out."""

import json
from binascii import a2b_base64
from typing import Any

from router import RouterError
from router.catalog.loading import load_files
from view import State
from view.export import FILE
from view.playground.wording import for_the_page
from view.playground.workspace import Edits, keep, to_stored, workspace
from view.question import question_of

_DATED_STRATEGIES = ("rules", "depth")


def load(key: str, files: dict[str, str]) -> dict[str, Any]:
    """Open files that are given in base64. A refusal leaves the open catalog as it is."""
    try:
        contents = {path: a2b_base64(content) for path, content in files.items()}
        catalog = load_files(contents, top_is_source=True)
    except RouterError as error:
        return {"error": for_the_page(str(error))}
    keep(key, catalog)
    strategy = catalog.strategy or "tiered"
    return {"stored": to_stored(catalog), "size": len(catalog), "strategy": strategy}


def catalog_file(key: str, edits: Edits, state: State) -> dict[str, str]:
    """The edited catalog, with the chosen strategy as its default."""
    catalog = workspace(key).edited(edits).catalog.to_dict()
    entries = catalog.pop("entries")
    return _file(FILE, catalog | {"strategy": state["strategy"], "entries": entries})


def fixture_file(key: str, edits: Edits, state: State, pins_order: bool = False) -> dict[str, str]:
    """The present case with its catalog, expecting its first row now, or every row in order."""
    source = workspace(key).edited(edits)
    question = question_of(state, source, state["strategy"])
    if question.strategy in _DATED_STRATEGIES and "now" not in question.options:
        from datetime import datetime, timezone

        question.options["now"] = datetime.now(timezone.utc).date().isoformat()
    try:
        result = question.ask()
    except RouterError as error:
        return {"error": str(error)}
    case = {"problem": question.problem, "strategy": question.strategy, **question.options}
    if question.settings:
        case["settings"] = question.settings
    case["expected_status"] = result.status
    if result.rows:
        case["expected_top_slug"] = result.rows[0].slug
    if pins_order:
        case["expected_slugs"] = [row.slug for row in result.rows]
    if result.always:
        case["expected_always"] = [item.slug for item in result.always]
    return _file("fixture.json", case | {"catalog": source.catalog.to_dict()})


def _file(name: str, data: object) -> dict[str, str]:
    text = json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    # A lone surrogate has no UTF-8 form, so it is written as its JSON escape.
    return {"name": name, "text": text.encode(errors="backslashreplace").decode()}
