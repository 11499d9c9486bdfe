"""The form for one entry, and the entry that results from what is typed in it."""

import json
from typing import Any

from router import Catalog, RouterError
from router.catalog import values
from router.catalog.editing import reread
from router.catalog.entry import Entry
from router.catalog.files import parse_json
from view.markup import Html, el, text_area
from view.playground.workspace import Edits, workspace


def editor(entry: Entry, is_edited: bool) -> Html:
    """The fields that decide most rankings, and the whole entry as JSON."""
    written = entry.to_dict()
    spaces = values.labels((written.get(_routing_group(written)) or {}).get("problem_spaces") or [])
    return el(
        "div",
        el(
            "header",
            el("h3", "Edit ", entry.name),
            is_edited and _button("Undo", "undo"),
        ),
        _box("Description", "description", entry.description),
        _box("Use when (one a line)", "problem_spaces", "\n".join(spaces)),
        _box("Tags (one a line)", "tags", "\n".join(entry.tags)),
        el(
            "details",
            el("summary", "Every field", el("span", " (not applied yet)", class_="draft")),
            _box("The entry as JSON", "", json.dumps(written, indent=2, ensure_ascii=False)),
            el("p", "Applying this replaces the entry, and so the boxes above.", class_="draft"),
            _button("Apply JSON", "applyJson"),
            _button("Discard it", "discardJson", class_="draft"),
        ),
        class_="editor",
        data_key=entry.slug,
    )


def edit_field(key: str, edits: Edits, slug: str, field: str, text: str) -> dict[str, Any]:
    """The entry with the text of one box in it, or what is wrong with that."""
    before = _present(key, edits, slug)
    written = before.to_dict()
    listed = [line for line in text.split("\n") if line.strip()]
    if field == "problem_spaces":
        group = _routing_group(written)
        written[group] = (written.get(group) or {}) | {field: listed}
    else:
        written[field] = listed if field == "tags" else text
    return _edited(before, written)


def edit_json(key: str, edits: Edits, slug: str, text: str) -> dict[str, Any]:
    """An entry that was typed as JSON, or what is wrong with it."""
    try:
        written = parse_json(text, "the entry")
        json.dumps(written, allow_nan=False)
    except RouterError as error:
        return {"error": str(error)}
    except ValueError:
        return {"error": "the entry holds NaN or Infinity, which JSON does not allow"}
    return _edited(_present(key, edits, slug), written)


def _present(key: str, edits: Edits, slug: str) -> Entry:
    if slug in edits:
        return Catalog().register(edits[slug])
    return workspace(key).original.catalog.get(slug)


def _edited(before: Entry, written: Any) -> dict[str, Any]:
    try:
        typed = Catalog().register(written)
        entry = reread(before, written)[0]
    except RouterError as error:
        return {"error": str(error)}
    if entry.slug != before.slug:
        return {"error": f"the slug must stay {before.slug!r}; rename the entry in its own file"}
    # An emptied description stays empty, as in the file; the workspace finds what stands in for it.
    return {"entry": entry.to_dict() | ({} if typed.description.strip() else {"description": ""})}


def _routing_group(written: dict[str, Any]) -> str:
    return "routing_summary" if written.get("routing_summary") else "routing"


def _button(label: str, action: str, **attributes: object) -> Html:
    return el("button", label, type="button", data_action=action, **attributes)


def _box(label: str, field: str, text: str) -> Html:
    id_ = f"edit-{field or 'json'}"
    area = text_area(text, id=id_, data_field=field, rows=2, autocomplete="off")
    return el("div", el("label", label, for_=id_), area, class_="control")
