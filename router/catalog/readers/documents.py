"""Markdown: skills, each host's rules, agents, commands and runbooks."""

from functools import partial
from typing import Any, NamedTuple

from router.basics.errors import CatalogError, describe
from router.catalog import hosts
from router.catalog.listing import File
from router.catalog.parts import OWNER_KEYS
from router.catalog.readers.activation import (
    MODE_KEYS,
    activate,
    keep_from_models,
    warn_of_idle_keys,
    without_free_scope,
)
from router.catalog.readers.cells import flag
from router.catalog.readers.fields import Fields, build_entry, field_for, gather, near_field
from router.catalog.readers.front_matter import split_front_matter
from router.catalog.readers.prose import Outline, outline
from router.catalog.readers.reading import Reading, is_index_page
from router.catalog.readers.spelling import fold
from router.catalog.skills import is_skill

_PLACE = "the front matter"
_KIND_BY_SUFFIX = {".agent": "agent", ".chatmode": "agent", ".prompt": "command"}
_KIND_BY_FOLDER = {"agents": "agent", "commands": "command", "prompts": "command", "rules": "rule"}
_RUNBOOK_FOLDERS = {"runbook", "runbooks", "playbooks"}
# A skill's `metadata` is free-form, so only these are taken from it.
_FROM_METADATA = ("tags", "domains", "clusters", "problem_spaces", "when_to_use")
_OWNER_FIELDS = [f"scope.{key}" for key in OWNER_KEYS]
# The formats whose `name` is only a label. In the others it is the slug.
_NAMED_BY_FILE = ("claude_rule", "copilot_instructions", "cursor_rule")
_WORKFLOW = hosts.RuleFormat("markdown", (), if_described=hosts.MANUAL, if_bare=hosts.MANUAL)
MISSING_DESCRIPTION = (
    "the skill has no 'description', so its first paragraph serves",
    "Say what it does and when to use it.",
)


class _Format(NamedTuple):
    kind: str
    stem: str
    rules: hosts.RuleFormat | None = None
    is_stray: bool = False

    @property
    def source_kind(self) -> str:
        if self.rules:
            return self.rules.source_kind
        return "agent_skill" if self.kind == "skill" else "markdown"

    @property
    def is_named_by_file(self) -> bool:
        return self.kind == "rule" and self.source_kind in _NAMED_BY_FILE and not self.is_stray


def read_document(text: str, reading: Reading) -> None:
    file = reading.file
    try:
        front, body = split_front_matter(text, partial(reading.warn, "front-matter"))
    except CatalogError as error:
        raise CatalogError(f"{file.path}: {error}") from None
    place, reading.front_keys = f"{file.path}: {_PLACE}", list(front)
    for key in front:
        if not field_for(key) and (near := near_field(key)):
            message = f"the key {describe(key)} is kept but never read"
            reading.warn("unknown-field", message, f"Did you mean {near!r}?")
    form = _format_of(file, front)
    is_a_hosts = form.kind == "skill" or form.rules or file.place
    pairs = without_free_scope(front, reading) if is_a_hosts else list(front.items())
    fields = gather([*pairs, *_metadata(front)], reading, place)
    # Copilot's older way to keep an agent from models.
    if form.kind == "agent" and any(fold(k) == "infer" and flag(v) is False for k, v in pairs):
        fields["disabled"] = True
    if body.strip():
        fields["body"] = body.strip()
        fields["body_line"] = 1 + body.count("\n", 0, len(body) - len(body.lstrip()))
    shape = outline(body)
    has_text = shape.has_text or "description" in fields
    if is_index_page(file) and not (has_text or (form.rules and shape.headings[1:])):
        return reading.note("info", "ignored", "this is an index page without text", skipped=True)
    _note_surprises(front, fields, form, reading)
    if form.rules:
        activate(front, fields, form.rules, reading)
    _name(fields, form, shape, file)
    _place(fields, form, file)
    _describe(fields, shape)
    return reading.entries.append(build_entry(fields, reading, place))


def _format_of(file: File, front: Fields) -> _Format:
    if is_skill(file):
        return _Format("skill", file.folders[-1] if file.folders else file.stem)
    stem, dot, second_suffix = file.stem.rpartition(".")
    second_suffix = (dot + second_suffix).lower() if stem else ""
    if second_suffix not in (*_KIND_BY_SUFFIX, ".instructions"):
        stem = file.stem
    place = file.place
    # A lone file such as `.clinerules` has no suffix to lose.
    rule_stem = file.name[1:] if file.name == file.stem != file.name.lstrip(".") else stem
    marked = (r for r in hosts.RULE_FORMATS if r.is_known_by_ending and _ends_as(file, r))
    rules = place.rules if place and place.rules else None
    if rules := rules if rules and _ends_as(file, rules) else next(marked, rules):
        # No host reads a stray file, and bare text does not ask to be kept from models.
        if not front and not (place and _ends_as(file, rules)) and rules.if_bare == hosts.MANUAL:
            rules = rules._replace(if_bare=hosts.BY_MODEL)
        return _Format("rule", rule_stem, rules)
    if place and place.kind == "workflow":
        return _Format("command", stem, _WORKFLOW)
    if second_suffix in _KIND_BY_SUFFIX:
        return _Format(_KIND_BY_SUFFIX[second_suffix], stem)
    if place and place.kind != "skill":
        return _Format(place.kind, stem)
    folders = [folder.lower() for folder in file.folders]
    # Above the folder that was named, a name such as "agents" may mean anything.
    near = reversed(folders[-file.depth - 1 :])
    kind = next((_KIND_BY_FOLDER[folder] for folder in near if folder in _KIND_BY_FOLDER), None)
    kind = kind or ("runbook" if _RUNBOOK_FOLDERS.intersection(folders) else "document")
    for key, value in front.items():
        # Copied out of its host's folder, a rule is still known by this key.
        rules = MODE_KEYS.get(fold(key)) if fold(str(value)) in hosts.MODE_WORDS else None
        if rules and kind == "rule":
            return _Format(kind, stem, rules, is_stray=True)
    return _Format(kind, stem)


def _ends_as(file: File, rules: hosts.RuleFormat) -> bool:
    return file.name.lower().endswith(rules.endings)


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


def _note_surprises(front: Fields, fields: Fields, form: _Format, reading: Reading) -> None:
    if form.kind == "skill" and "description" not in fields:
        reading.warn("missing-description", *MISSING_DESCRIPTION)
    if fields.get("disabled") is True and "enabled" not in fields:
        keep_from_models(fields, "its front matter keeps models from choosing it", reading)
    if form.kind != "runbook":
        warn_of_idle_keys(front, form.rules.mode_key if form.rules else "", reading)
    owners = [key for key, _ in _metadata(front) if field_for(key) in _OWNER_FIELDS]
    if owners and form.kind == "skill":
        message = (
            f"{describe(owners[0])} in its metadata hides it from any query without that scope"
        )
        reading.warn("metadata-scope", message, "Rename the key, or move it under 'scope'.")


def _name(fields: Fields, form: _Format, shape: Outline, file: File) -> None:
    name = fields.get("name")
    fields.setdefault("slug", name if name and not form.is_named_by_file else form.stem)
    # A rule's or skill's first heading is often "Overview" or "Persona", which names nothing.
    heading_serves = "description" not in fields or (form.source_kind == "markdown" and not name)
    heading = shape.title if heading_serves else ""
    if is_index_page(file) and file.folders and fields["slug"] == file.stem:
        heading = _with_folder(heading, file)
    titles = (fields.get("title"), name, heading)
    fields.setdefault("display_name", next((t for t in titles if t and t != fields["slug"]), None))


def _with_folder(title: str, file: File) -> str:
    """A README is about its folder, though its title may say only "Overview"."""
    folder = file.folders[-1]
    if fold(title) in ("", fold(file.stem)):
        return folder
    return f"{folder}: {title}" if file.depth > 0 and fold(folder) not in fold(title) else title


def _place(fields: Fields, form: _Format, file: File) -> None:
    is_plain = form.kind in ("document", "runbook")
    fields.setdefault("kind", fields.get("type", form.kind) if is_plain else form.kind)
    fields.setdefault("source_kind", form.source_kind)
    fields["path"] = file.path
    if form.kind in ("skill", "command", "agent"):
        fields.setdefault("invoke", _invoked_as(fields, form, file))
    inside = file.folders[len(file.folders) - file.depth :]
    parents = inside[:-1] if is_skill(file) else inside
    if parents and not parents[-1].startswith("."):
        given = fields.get("clusters", [])
        fields["clusters"] = [*given, parents[-1]] if isinstance(given, list) else given


def _invoked_as(fields: Fields, form: _Format, file: File) -> Any:
    """Claude Code calls a skill by its folder, and the others by its `name`."""
    place = file.place
    if form.kind == "command":
        return ":".join((*(file.folders[place.end :] if place else ()), form.stem))
    is_by_folder = not place or file.folders[place.start].lower() == ".claude"
    return form.stem if form.kind == "skill" and is_by_folder and file.folders else fields["slug"]


def _describe(fields: Fields, shape: Outline) -> None:
    fields.setdefault("description", shape.description)
    fields["when_to_use"] = [*fields.get("when_to_use", ()), *shape.triggers]
    names = (fields["slug"], fields["display_name"])
    fields.setdefault("open_first", [{"summary": h} for h in shape.headings if h not in names])
