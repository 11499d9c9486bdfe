"""Names of entries, and where a problem may give one."""

from collections.abc import Iterator

from router.text.patterns import lazy_pattern
from router.text.words import chunk_words, words

_IDENTIFIER = lazy_pattern(r"\w[\w./:+#-]{0,200}")
_ASKED_FOR = lazy_pattern(
    r"(?i)\bthe\s((?:(?!the\s)\S+\s){1,7}?)(?:skill|tool|runbook|rule|playbook|command|function)\b"
    r"|(?:^|\b(?:use|run|call|invoke|try)\s)(?:`(?=[\w-]+`)|[/@$](?=[\w-]+(?!\S)))([\w-]+)"
)
_LONGEST_NAME = 200


def name_key(name: str) -> str:
    """The same for every way to write a name: flushDns, flush_dns, "Flush DNS"."""
    return "".join(words(name)) or name


def names_in(text: str) -> Iterator[tuple[str, bool]]:
    """What may name an entry, and whether it is plainly asked for: "the pdf skill", "use `pdf`"."""
    if len(text) <= _LONGEST_NAME:
        yield text.strip(), True
    yield from ((name.strip() or other, True) for name, other in _ASKED_FOR.findall(text))
    identifiers = (name.rstrip(".:") for name in _IDENTIFIER.findall(text))
    yield from ((name, False) for name in dict.fromkeys(identifiers) if len(chunk_words(name)) > 1)
