"""File globs, matched from the project root without backtracking."""

import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from router.basics.errors import CatalogError, describe
from router.basics.limits import MAX_BRACE_EXPANSIONS, MAX_NESTING

Segments = tuple[str, ...]


def split_globs(text: str) -> list[str]:
    """Split a comma-separated list, leaving commas inside braces alone."""
    found, depth, start = [], 0, 0
    for place, character in enumerate(text):
        depth = max(depth + (character == "{") - (character == "}"), 0)
        if character == "," and not depth:
            found.append(text[start:place])
            start = place + 1
    return [glob.strip() for glob in (*found, text[start:]) if glob.strip()]


def expand_braces(glob: str) -> list[str]:
    """Every spelling of a glob with `{a,b}` groups."""
    # Each open group holds its finished choices and the spellings of the current one.
    groups: list[tuple[list[str], list[str]]] = [([], [""])]
    for piece in re.split("([{},])", glob):
        choices, current = groups[-1]
        if piece == "{":
            groups.append(([], [""]))
        elif piece == "," and len(groups) > 1:
            choices += current
            current[:] = [""]
        elif piece == "}" and len(groups) > 1:
            groups.pop()
            heads, tails = groups[-1][1], choices + current
            _check_expansion(glob, len(heads) * len(tails), len(groups))
            heads[:] = [head + tail for head in heads for tail in tails]
        elif piece:
            current[:] = [head + piece for head in current]
        _check_expansion(glob, len(choices), len(groups) - 1)
    if len(groups) > 1:
        raise CatalogError(f"the glob {describe(glob)} has a '{{' that is never closed; add '}}'")
    return groups[0][1]


def _check_expansion(glob: str, spellings: int, depth: int) -> None:
    if spellings > MAX_BRACE_EXPANSIONS or depth > MAX_NESTING:
        raise CatalogError(
            f"the glob {describe(glob)} has over {MAX_BRACE_EXPANSIONS:,} brace expansions or "
            f"{MAX_NESTING} levels of nesting; use '*' in place of some braces"
        )


def path_segments(path: str) -> Segments:
    """A path's names, with either separator, and `.` and `..` resolved."""
    names: list[str] = []
    for name in path.replace("\\", "/").split("/"):
        if name == ".." and names:
            names.pop()
        elif name not in ("", "."):
            names.append(name)
    return tuple(names)


def with_slashes(glob: str) -> str:
    """A glob whose only backslashes are escapes, as in `app/\\[id\\]`; Windows' become `/`."""
    if "\\" not in glob:
        return glob
    glob = re.sub(r"\\+", r"\\", glob)
    has_escapes = "/" in glob or "\\]" in glob or "\\)" in glob
    return re.sub(r"\\(?![][() ])", "/", glob) if has_escapes else glob.replace("\\", "/")


@lru_cache(maxsize=4096)
def _patterns(glob: str) -> tuple[Segments, ...]:
    glob = with_slashes(glob).replace("\\[", "[[]").replace("\\", "")
    return tuple(map(path_segments, expand_braces(glob + "**" if glob.endswith("/") else glob)))


def floated(glob: str, with_folders: bool) -> str:
    """A glob that matches in any folder. One that names folders is left, unless `with_folders`."""
    sign, rest = ("!", glob[1:]) if glob.startswith("!") else ("", glob)
    is_fixed = rest == "**" or rest.startswith(("/", "./", "**/"))
    return glob if is_fixed or ("/" in rest and not with_folders) else f"{sign}**/{rest}"


def within(folder: Segments, globs: Sequence[str]) -> tuple[str, ...]:
    """Globs that start at a folder, rewritten to start above it. None at all mean all of it."""
    prefix = re.sub(r"^!|[{},*?\\]", "?", "/".join(folder))
    prefix = re.sub(r"[][]", r"\\\g<0>", prefix)
    if all(glob.startswith("!") for glob in globs):
        globs = ["**", *globs]
    signs = ("!" * glob.startswith("!") for glob in globs)
    rests = (with_slashes(glob.lstrip("!")).removeprefix("./").lstrip("/") for glob in globs)
    return tuple(f"{sign}{prefix}/{rest}" for sign, rest in zip(signs, rests, strict=True))


def is_catch_all(glob: str) -> bool:
    """Whether a glob, such as `**/*`, says nothing about which files are meant."""
    return any(set(pattern) <= {"*", "**", "*.*"} for pattern in _patterns(glob))


def matches(glob: str, path: Segments) -> bool:
    """Whether a glob covers a path. `*` stays within one name; `**` crosses folders."""
    return any(matches_segments(pattern, path, _matches_name) for pattern in _patterns(glob))


def may_match_below(glob: str, folder: Segments) -> bool:
    """Whether a glob could cover something in a folder."""
    starts = (pattern[:count] for pattern in _patterns(glob) for count in range(len(pattern) + 1))
    return any(matches_segments(start, folder, _matches_name) for start in starts)


def matches_segments(pattern: Segments, path: Segments, fits: Callable[[str, str], bool]) -> bool:
    """`fits` says whether a segment other than `**` covers a name."""
    consumed: Sequence[int] = (0,)
    for segment in pattern:
        if segment == "**":
            consumed = range(consumed[0], len(path) + 1)
            continue
        consumed = [n + 1 for n in consumed if n < len(path) and fits(segment, path[n])]
        if not consumed:
            return False
    return len(path) in consumed


def _matches_name(segment: str, name: str) -> bool:
    """Brackets may also stand for themselves, since files are really named "[id].tsx"."""
    if name == segment or fnmatchcase(name, segment):
        return True
    return "[" in name and fnmatchcase(name, segment.replace("[", "[[]"))


def best_match(globs: Sequence[str], paths: Iterable[Segments]) -> str | None:
    """A glob that covers one of the paths, a specific one if possible. `!glob` excludes."""
    wanted = [glob for glob in globs if not glob.startswith("!")] or ["**"]
    unwanted = [glob[1:] for glob in globs if glob.startswith("!")]
    kept = [path for path in paths if not any(matches(glob, path) for glob in unwanted)]
    covering = [glob for glob in wanted if any(matches(glob, path) for path in kept)]
    return min(covering, key=is_catch_all, default=None)
