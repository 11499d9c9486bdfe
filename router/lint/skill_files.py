"""Checks that read a SKILL.md as it is on disk, with the folder around it."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote

from router.basics.errors import describe
from router.catalog import Catalog, Notice
from router.lint.specification import ADVICE, specification_faults

# A SKILL.md that was passed over for one of these is not the repository's to publish.
_NOT_OURS = ("skill-resource", "ignored", "git-ignored", "excluded")
_EXAMPLE = re.compile(
    r"^[ \t>]*(`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t>]*\1[`~]*[ \t]*$|\Z)"
    r"|(`{1,3})[^`\n]+\2|<!--[\s\S]*?(?:-->|\Z)",
    re.MULTILINE,
)
_TARGET = r"(<[^<>\n]{1,500}>|(?:[^\s()]|\([^\s()]{0,99}\)){1,500})"
_LINK = re.compile(
    rf"""\]\( *{_TARGET}(?: +["'][^\n]{{0,500}}?)? *\)|^ *\[[^]^\n]{{1,500}}\]: *{_TARGET} *$""",
    re.MULTILINE,
)
# An address, a path from some root, a template's blank, or a word such as "url".
_NO_FILE = re.compile(r"^[\w+.-]+:|^[/~]|[][{}<>$*…]|\.\.\.|^[^./]*$")
_LINKS_NAMED = 3


def skill_file_notices(catalog: Catalog, origins: Mapping[str, str]) -> Iterator[Notice]:
    """`origins` gives each slug's file."""
    noticed = (notice.path for notice in catalog.notices if notice.code not in _NOT_OURS)
    for path in dict.fromkeys((*origins.values(), *noticed)):
        if os.path.basename(path).lower() == "skill.md" and os.path.isfile(path):
            yield from _notices(path)


def _notices(path: str) -> Iterator[Notice]:
    folder = os.path.dirname(os.path.abspath(path))
    try:
        text = Path(path).read_text("utf-8")
    except UnicodeError:
        yield Notice("warning", "spec-yaml", path, "the file is not UTF-8", "Save it as UTF-8.")
        return
    except OSError:
        return  # Loading has said so.
    for code, message in specification_faults(text, os.path.basename(folder)):
        yield Notice("warning", code, path, message, ADVICE[code])
    if dead := [link for link in _links(text) if not os.path.exists(os.path.join(folder, link))]:
        more = f" and {len(dead) - _LINKS_NAMED} more" * (len(dead) > _LINKS_NAMED)
        message = f"no file is at {', '.join(map(describe, dead[:_LINKS_NAMED]))}{more}"
        yield Notice("warning", "dead-link", path, message, "Add the file, or correct the link.")


def _links(text: str) -> list[str]:
    """The relative paths that Markdown links to, outside code and comments."""
    targets = (inline or defined for inline, defined in _LINK.findall(_EXAMPLE.sub("", text)))
    paths = (unquote(re.split("[#?]", target.strip("<>"))[0]) for target in targets)
    return [path for path in dict.fromkeys(paths) if not _NO_FILE.search(path)]
