"""A host's settings, and what they keep from its model."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from router.basics.errors import CatalogError, describe
from router.catalog.files import decode, parse_json
from router.catalog.hosts.shapes import Host, Switch
from router.catalog.trees import Disk

_COMMENT_OR_LAST_COMMA = re.compile(
    r'"(?:[^"\\\n]|\\.)*"|(//[^\r\n]*|/\*[\s\S]*?\*/|,(?=(?:\s|//[^\n]*\n|/\*[^*]*\*/)*[\]}]))'
)
# The spellings that each placeholder of a switch stands for.
Spellings = Mapping[str, Sequence[str]]


class Verdict(NamedTuple):
    """`effect` is "deny" or "ask", and `path` the file that says so."""

    effect: str
    path: str


def plain_json(text: str, keeps_commas: bool = False) -> str:
    """The text with spaces for its comments and last commas, so that positions stay the same."""
    kept = (None, ",") if keeps_commas else (None,)
    return _COMMENT_OR_LAST_COMMA.sub(
        lambda found: found[0] if found[1] in kept else re.sub(r"[^\n]", " ", found[0]), text
    )


def parse_settings(text: str, path: str, allows_comments: bool = False) -> dict[str, Any]:
    if path.endswith(".toml"):
        from router.catalog.toml import parse_toml

        return parse_toml(text, path)
    plain = plain_json(text) if allows_comments else text
    settings = parse_json(plain, path) if plain.strip() else {}
    if not isinstance(settings, dict):
        raise CatalogError(f"{path}: settings are an object, not {describe(settings)}")
    return settings


def read_settings(tree: Disk, path: str, allows_comments: bool = False) -> dict[str, Any]:
    """A file that is not there says nothing."""
    return parse_settings(decode(tree.read(path) or b"", path), path, allows_comments)


def member(data: Any, *key: str) -> Any:
    for name in key:
        data = data.get(name) if isinstance(data, dict) else None
    return data


class HostSettings:
    """`faults` says, by path, why a file could not be used: then nothing is known to be allowed."""

    def __init__(self, host: Host, paths: Sequence[str], tree: Disk) -> None:
        self.host = host
        self.faults: dict[str, str] = {}
        self.files: dict[str, dict[str, Any]] = {}
        # Whether `install --slim` took the list of skills away, which denies none of them.
        self.is_slim = False
        self._folded: dict[str, Any] = {}
        for path in _with_folders_opened(paths, tree):
            try:
                self._add(path, read_settings(tree, path, host.allows_comments))
            except CatalogError as error:
                self.faults[path] = str(error)
        # Spelling out a path is slow, and few settings have a use for it.
        self.names_paths = bool(re.search(r"'path'|read\(", repr(self._folded), re.IGNORECASE))

    def values(self, *key: str) -> list[Any]:
        """What the files give for a key, the deciding one first."""
        found = (member(settings, *key) for settings in self.files.values())
        return [value for value in found if value is not None]

    def verdict(self, kind: str, spellings: Spellings) -> Verdict | None:
        """What the first switch to speak of a skill, agent, file or tool says."""
        for switch in self.host.switches if self._folded else ():
            if switch.kind == kind and (path := self._deciding_file(switch, spellings)):
                return Verdict(switch.effect, path)
        return None

    def _add(self, path: str, settings: dict[str, Any]) -> None:
        folded, slim = _folded(settings), self.host.slim
        if slim and member(settings, *slim.key) == slim.value and "--slim" in repr(settings):
            self.is_slim = True
            del member(folded, *map(str.lower, slim.key[:-1]))[slim.key[-1].lower()]
        for switch in self.host.switches:
            value = _looked_up(folded, switch, {"name": ("",), "server": ("",)}, path)
            if (switch.subjects or switch.fields) and not isinstance(value, list | str | None):
                raise CatalogError(f"{path}: {switch.key!r} must be a list, not {describe(value)}")
        if settings:
            self.files[path], self._folded[path] = settings, folded

    def _deciding_file(self, switch: Switch, spellings: Spellings) -> str:
        for path, settings in self._folded.items():
            try:
                value = _looked_up(settings, switch, spellings, path)
            except CatalogError:
                return path
            if value is None:
                continue
            items = value if isinstance(value, list) else [value]
            if switch.fields:
                if any(_row_applies(row, switch, spellings) for row in items):
                    return path
            elif switch.subjects:
                if _any_matches(items, switch.subjects, spellings) != switch.is_allow_list:
                    return path
            else:
                return path if _is_off(value, switch) else ""
        return ""


def path_spellings(path: str, root: str) -> list[str]:
    """Every way in which a rule may name a file, or a folder around it."""
    path = os.path.abspath(path)
    found = [os.path.realpath(path)]
    bases = {os.path.join(root, ""): ("", "/", "./"), os.path.expanduser("~/"): ("~/",)}
    while (parent := os.path.dirname(path)) != path:
        found += [path, f"/{path}"]
        for base, starts in bases.items():
            if path.startswith(base):
                found += [start + path[len(base) :] for start in starts]
                found += [os.path.basename(path)] * ("" in starts)
        path = parent
    return [spelling.replace(os.sep, "/") for spelling in found]


def _with_folders_opened(paths: Sequence[str], tree: Disk) -> Iterator[str]:
    for path in paths:
        if path.endswith((".json", ".jsonc", ".toml")):
            yield path
        elif tree.exists(path) and os.access(path, os.R_OK) and os.path.isdir(path):
            names = sorted(tree.children(path), reverse=True)
            yield from (f"{path}/{name}" for name in names if name.endswith((".json", ".toml")))


def _folded(data: Any) -> Any:
    """Keys are compared in lower case, since a denial that is misspelt so was still meant."""
    if isinstance(data, dict):
        return {key.lower(): _folded(value) for key, value in data.items()}
    return list(map(_folded, data)) if isinstance(data, list) else data


def _looked_up(value: Any, switch: Switch, spellings: Spellings, path: str) -> Any:
    for template in switch.key.split("."):
        if value is None or (switch.has_patterns and not isinstance(value, dict)):
            break
        if not isinstance(value, dict):
            setting = switch.key.partition(".{")[0]
            raise CatalogError(f"{path}: {setting!r} has {describe(value)} in place of an object")
        if switch.has_patterns:
            keys = [key for key in reversed(value) if _any_matches([key], (template,), spellings)]
        else:
            keys = [key for key in map(str.lower, _filled(template, spellings)) if key in value]
        value = value[keys[0]] if keys else None
    return value


def _row_applies(row: object, switch: Switch, spellings: Spellings) -> bool:
    if not isinstance(row, dict) or not _is_off(row.get(switch.verdict_field), switch):
        return False
    outcomes = []
    for field, subjects in switch.fields.items():
        if (value := row.get(field.lower())) is None:
            continue
        if field.endswith("Pattern"):
            # A pattern of arguments is taken to mean the names that it has, or with none, all.
            named = set(re.findall(r"[\w-]+", str(value))) - {"name", "x00"}
            outcomes.append(not named or not named.isdisjoint(spellings["name"]))
        else:
            patterns = value if isinstance(value, list) else [value]
            outcomes.append(_any_matches(patterns, subjects, spellings))
    return bool(outcomes) and all(outcomes)


def _is_off(value: object, switch: Switch) -> bool:
    word = value.strip().lower() if isinstance(value, str) else value
    return ({"false": False, "true": True}.get(str(word), word)) in switch.off


def _any_matches(patterns: Sequence[object], subjects: Sequence[str], spellings: Spellings) -> bool:
    matches = _compiled(tuple(map(str, patterns))).fullmatch
    return any(matches(text) for subject in subjects for text in _filled(subject, spellings))


@lru_cache(maxsize=256)
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """`*` stands for anything, and `/**/` for any folders or none."""
    either = "|".join(re.escape(re.sub(r"/+(?=\)?$)", "", p.strip())) for p in patterns) or "(?!)"
    either = re.sub(r"(?:\\\*)+", ".*", either.replace(r"/\*\*/", "/(?:.+/)?"))
    return re.compile(either, re.IGNORECASE | re.DOTALL)


def _filled(template: str, spellings: Spellings) -> list[str]:
    texts = [template]
    for name, values in spellings.items():
        if f"{{{name}}}" in template:
            texts = [text.replace(f"{{{name}}}", value) for text in texts for value in values]
    return texts
