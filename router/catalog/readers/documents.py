"""Markdown: skills, Cursor, Copilot and Claude Code rules, agents, commands and runbooks."""

from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from router.catalog.listing import File
from router.catalog.readers import is_skill
from router.catalog.readers.fields import Fields, build_entry, field_for, gather, near_field
from router.catalog.readers.front_matter import split_front_matter
from router.catalog.readers.prose import Outline, outline
from router.catalog.readers.reading import Reading
from router.errors import CatalogError, describe

_PLACE = "the front matter"
_INDEX_PAGES = ("index", "_index", "readme")
_KIND_BY_SUFFIX = {".agent": "agent", ".chatmode": "agent", ".prompt": "command"}
_KIND_BY_FOLDER = {"agents": "agent", "commands": "command", "prompts": "command", "rules": "rule"}
_RUNBOOK_FOLDERS = {"runbook", "runbooks", "playbooks"}
# A skill's `metadata` is free-form, so only these are taken from it.
_FROM_METADATA = ("tags", "domains", "clusters", "problem_spaces", "when_to_use")


class _Format(NamedTuple):
    source_kind: str
    kind: str
    stem: str
    is_named_by_file: bool = False
    is_pinned_without_globs: bool = False


def read_document(text: str, reading: Reading) -> None:
    file = reading.file
    try:
        front, body = split_front_matter(text, partial(reading.warn, "front-matter"))
    except CatalogError as error:
        raise CatalogError(f"{file.path}: {error}") from None
    place = f"{file.path}: {_PLACE}"
    for key in front:
        if not field_for(key) and (near := near_field(key)):
            message = f"the key {describe(key)} is kept but never read"
            reading.warn("unknown-field", message, f"Did you mean {near!r}?")
    fields = gather([*front.items(), *_metadata(front)], reading, place)
    fields["body"] = body.strip() or fields.get("body")
    shape = outline(body)
    if file.stem.lower() in _INDEX_PAGES and not (shape.first_paragraph or "description" in fields):
        return reading.note("info", "ignored", "this is an index page without text", skipped=True)
    form = _format_of(file)
    _note_surprises(fields, form, reading)
    _name(fields, form, shape)
    _place(fields, form, file)
    if form.kind in ("skill", "command", "agent"):
        fields.setdefault("invoke", fields["slug"] if form.kind == "agent" else form.stem)
    _describe(fields, shape)
    return reading.entries.append(build_entry(fields, reading, place))


def _format_of(file: File) -> _Format:
    stem, dot, second_suffix = file.stem.rpartition(".")
    second_suffix = (dot + second_suffix).lower() if stem else ""
    folders = [folder.lower() for folder in file.folders]
    if is_skill(file):
        return _Format("agent_skill", "skill", file.folders[-1] if folders else file.stem)
    if second_suffix == ".instructions":
        return _Format("copilot_instructions", "rule", stem, True)
    if (".claude", "rules") in pairwise(folders):
        return _Format("claude_rule", "rule", file.stem, True, True)
    if file.suffix == ".mdc" or (".cursor", "rules") in pairwise(folders):
        return _Format("cursor_rule", "rule", file.stem, True)
    if file.name == ".cursorrules":
        return _Format("cursor_rule", "rule", "cursorrules", True, True)
    if file.name == "copilot-instructions.md":
        return _Format("copilot_instructions", "rule", file.stem, True, True)
    if second_suffix in _KIND_BY_SUFFIX:
        return _Format("markdown", _KIND_BY_SUFFIX[second_suffix], stem)
    # Above the folder that was named, a name such as "agents" may mean anything.
    near = reversed(folders[-file.depth - 1 :])
    kind = next((_KIND_BY_FOLDER[folder] for folder in near if folder in _KIND_BY_FOLDER), None)
    fallback = "runbook" if _RUNBOOK_FOLDERS.intersection(folders) else "document"
    return _Format("markdown", kind or fallback, file.stem)


def _metadata(front: Fields) -> list[tuple[str, Any]]:
    nested = (value for key, value in front.items() if key.lower() == "metadata")
    return [
        (key, value)
        for metadata in nested
        if isinstance(metadata, dict)
        for key, value in metadata.items()
        if (field := field_for(key) or "") in _FROM_METADATA
        or field.startswith("scope.")
        or (field == "scope" and isinstance(value, dict))
    ]


def _note_surprises(fields: Fields, form: _Format, reading: Reading) -> None:
    if form.kind == "skill" and "description" not in fields:
        message = "the skill has no 'description', so its first paragraph serves"
        reading.warn("missing-description", message, "Say what it does and when to use it.")
    if fields.get("disabled") is True and "enabled" not in fields:
        message = "its front matter keeps models from choosing it, so it is never routed to"
        reading.note("info", "disabled", message, "Add 'enabled: true' to route to it anyway.")


def _name(fields: Fields, form: _Format, shape: Outline) -> None:
    name = fields.get("name")
    fields.setdefault("slug", name if name and not form.is_named_by_file else form.stem)
    # A rule's or skill's first heading is often "Overview" or "Persona", which names nothing.
    heading_serves = "description" not in fields or (form.source_kind == "markdown" and not name)
    titles = (fields.get("title"), name, shape.title if heading_serves else None)
    fields.setdefault("display_name", next((t for t in titles if t and t != fields["slug"]), None))


def _place(fields: Fields, form: _Format, file: File) -> None:
    is_plain = form.kind in ("document", "runbook")
    fields.setdefault("kind", fields.get("type", form.kind) if is_plain else form.kind)
    fields.setdefault("source_kind", form.source_kind)
    fields["path"] = file.path
    if form.is_pinned_without_globs and not fields.get("globs"):
        fields.setdefault("pinned", True)
    inside = file.folders[len(file.folders) - file.depth :]
    parents = inside[:-1] if is_skill(file) else inside
    if parents and not parents[-1].startswith("."):
        given = fields.get("clusters", [])
        fields["clusters"] = [*given, parents[-1]] if isinstance(given, list) else given


def _describe(fields: Fields, shape: Outline) -> None:
    fields.setdefault("description", shape.first_paragraph)
    fields["when_to_use"] = [*fields.get("when_to_use", ()), *shape.triggers]
    names = (fields["slug"], fields["display_name"])
    fields.setdefault("open_first", [{"summary": h} for h in shape.headings if h not in names])
