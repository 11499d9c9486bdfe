"""Values as people type them in front matter and table cells, to the types of catalog fields.

What cannot be converted is passed on unchanged, for validation to name.
"""

import re
import unicodedata
from typing import Any

from router.basics.errors import CatalogError
from router.catalog.files import parse_json
from router.catalog.parts import HIGH_SEVERITIES
from router.catalog.readers.prose import without_disclaimers
from router.text.globs import split_globs, with_slashes

_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1", "x", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0", "falsch", "faux", "falso"), False),
}
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,.\s'’_][0-9]{3})+")
_QUOTE_PAIRS = ('""', "''", "“”", "‘’", "„“")
_EVERYWHERE = ("global", "all", "any", "none", "*")


def text(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, float)):
        return str(value)
    return value.strip() if isinstance(value, str) else value


def name(value: Any) -> Any:
    """A short text, without the curly quotes that a word processor put for straight ones."""
    return _unquoted(value) if isinstance(value, str) else text(value)


def prose(value: Any) -> Any:
    """Text, even where a colon or brackets made YAML see a map or a list."""
    if isinstance(value, dict):
        value = [f"{key}: {_joined(item)}" for key, item in value.items()]
    return _joined(value, "\n") if isinstance(value, list) else text(value)


def _joined(value: Any, separator: str = ", ") -> str:
    items = value if isinstance(value, list) else [value]
    return separator.join(str(text(item)) for item in items if item is not None)


def structure(value: Any) -> Any:
    """A list or an object, which a cell holds as JSON."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        try:
            return parse_json(value, "")
        except CatalogError:
            pass
    return value


def _items(value: Any, separators: str) -> Any:
    value = text(structure(value))
    if isinstance(value, str):
        if value.startswith("[") and value.endswith("]"):
            value, separators = value[1:-1], separators + ","
        value = [_unquoted(item) for item in re.split(f"[{separators}]", value)]
    if not isinstance(value, list):
        return value
    return [name(item) for item in value if name(item) not in (None, "")]


def _unquoted(item: str) -> str:
    item = item.strip()
    return item[1:-1] if len(item) > 1 and item[0] + item[-1] in _QUOTE_PAIRS else item


def names(value: Any) -> Any:
    """A list of short names, which commas separate too."""
    return _items(value, ",;|\n，、")


def phrases(value: Any) -> Any:
    """A list of phrases, which may hold commas."""
    items = _items(value, ";|\n")
    return [prose(item) for item in items] if isinstance(items, list) else [prose(items)]


def uses(value: Any) -> Any:
    """The phrases that say when to use an entry, less those that say when not to."""
    return phrases(without_disclaimers(value) if isinstance(value, str) else value)


def globs(value: Any) -> Any:
    value = structure(value)
    listed = [item for item in value if item is not None] if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in listed):
        return value
    found = (glob for item in listed for glob in split_globs(re.sub("[;\n]", ",", item)))
    return [with_slashes(glob.strip("".join(_QUOTE_PAIRS))) for glob in found]


def links(value: Any) -> Any:
    value = structure(value)
    return names(value) if isinstance(value, str) else value


def flag(value: Any) -> Any:
    return _FLAGS.get(keyword(value), value)


def severity(value: Any) -> Any:
    return keyword(value) if keyword(value) in HIGH_SEVERITIES else name(value)


def kind(value: Any) -> Any:
    return "rule" if keyword(value) == "rule" != str(value).casefold() else name(value)


def keyword(value: Any) -> str:
    """A word in any case or width, without the marks around it."""
    return unicodedata.normalize("NFKC", str(value)).casefold().strip(" \t\n.!*“”")


def whole_number(value: Any) -> Any:
    """Also `1,234`, `1.234` and `12.0`. Only `1.000` could be two whole numbers, and is left."""
    if not isinstance(value, (str, float)):
        return value
    digits = unicodedata.normalize("NFKC", str(value)).strip()
    if isinstance(value, str) and _GROUPED.fullmatch(digits):
        if digits.endswith(".000") and digits.count(".") == 1:
            return value
        digits = re.sub(r"\D", "", digits)
    try:
        number = float(digits.replace(",", "."))
    except ValueError:
        return value
    return int(number) if number.is_integer() and abs(number) < 2**53 else value


def scope(value: Any) -> Any:
    """An object, or text such as `asset_id=db-7; db_type=postgres`."""
    value = structure(value)
    if not isinstance(value, str):
        return value
    if value.strip().casefold() in _EVERYWHERE:
        return {}
    pairs = [re.split("[=:]", item, maxsplit=1) for item in names(value.strip("{} "))]
    if any(len(pair) != 2 or not pair[1].strip() for pair in pairs):
        return value
    found = {_unquoted(key): _unquoted(tag) for key, tag in pairs}
    return found if len(found) == len(pairs) else value
