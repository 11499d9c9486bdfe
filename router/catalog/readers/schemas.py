"""A tool's parameters as lines of text, from its JSON Schema."""

from collections.abc import Iterator
from typing import Any

from router.catalog.readers.spelling import by_fold, respelled
from router.text.display import one_line

_PARTS = ("allOf", "anyOf", "oneOf", "then", "else", "prefixItems", "items", "additionalProperties")
_KEYS = by_fold(("properties", "required", "type", "description", "enum", "const", *_PARTS))
_WIDTH = 200
_SIGNATURE_WIDTH = 300
_CHOICES_WIDTH = 60
_DEPTH = 3
_MOST_PARTS = 200

Schema = dict[str, Any]


def parameter_lines(schema: object) -> list[str]:
    """Each parameter's name, choices and description. A definition's own are listed once."""
    listed: set[int] = set()

    def lines(parts: list[Schema], depth: int) -> Iterator[str]:
        for properties in (part.get("properties") for part in parts):
            if depth and isinstance(properties, dict) and id(properties) not in listed:
                listed.add(id(properties))
                for name, given in properties.items():
                    inner = _parts(given, schema)
                    yield _line(name, inner)
                    yield from lines(inner, depth - 1)

    return list(dict.fromkeys(lines(_parts(schema, schema), _DEPTH)))


def signature(schema: object) -> str:
    """The parameters in brief, required ones first: `town: string, unit?: C|F`."""
    parts = _parts(schema, schema)
    required = _texts(parts, "required")
    listed = [part["properties"] for part in parts if isinstance(part.get("properties"), dict)]
    shown = {}
    for name, given in (item for properties in listed for item in properties.items()):
        inner = _parts(given, schema)
        kind = next((kind.lower() for kind in _texts(inner, "type") if kind != "null"), "any")
        choices = one_line("|".join(_texts(inner, "enum", "const")), _CHOICES_WIDTH)
        values = {"array": f"[{choices}]", "object": kind}.get(kind, choices) if choices else kind
        shown[name] = f"{name}{'' if name in required else '?'}: {values}"
    names = sorted(shown, key=lambda name: name not in required)
    return one_line(", ".join(map(shown.__getitem__, names)), _SIGNATURE_WIDTH)


def _texts(parts: list[Schema], *keys: str) -> list[str]:
    """Each text that the parts have under these keys, alone or in a list, once."""
    values = (part.get(key) for part in parts for key in keys)
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return list(dict.fromkeys(item for item in items if isinstance(item, str)))


def _line(name: str, parts: list[Schema]) -> str:
    choices = ", ".join(_texts(parts, "enum", "const"))
    label = f"{name} ({one_line(choices, _WIDTH)})" if choices else name
    texts = [part["description"] for part in parts if isinstance(part.get("description"), str)]
    # A long list of choices must not crowd out the description.
    width = _WIDTH + len(label) - len(name)
    return one_line(f"{label}: {' '.join(dict.fromkeys(texts))}" if texts else label, width)


def _parts(schema: object, root: object) -> list[Schema]:
    """A schema, and each that it refers to, combines or holds a list of."""
    waiting, seen, found = [schema], set(), list[Schema]()
    while waiting and len(found) < _MOST_PARTS:
        given = waiting.pop()
        if isinstance(given, list):
            waiting += reversed(given[:_MOST_PARTS])
        elif isinstance(given, dict) and id(given) not in seen:
            seen.add(id(given))
            found.append(part := respelled(given, _KEYS))
            waiting += [part[key] for key in reversed(_PARTS) if key in part]
            if isinstance(reference := given.get("$ref", given.get("ref")), str):
                waiting.append(_resolve(reference, root))
    return found


def _resolve(reference: str, root: Any) -> object:
    """What a pointer such as `#/$defs/Trip` leads to. Nothing outside the schema is fetched."""
    if reference != "#" and not reference.startswith("#/"):
        return None
    if "%" in reference:
        from urllib.parse import unquote

        reference = unquote(reference)
    for name in reference.split("/")[1:]:
        name = name.replace("~1", "/").replace("~0", "~")
        if isinstance(root, list):
            root = {str(place): item for place, item in enumerate(root)}
        root = root.get(name) if isinstance(root, dict) else None
    return root if isinstance(root, dict) else None
