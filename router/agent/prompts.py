"""What a person typed, and the files that it names."""

import re
from collections.abc import Callable
from itertools import islice

from router.catalog.hosts.table import ADDED_ELEMENTS, ADDED_TEXT
from router.text.patterns import lazy_pattern

_MOST_WORDS_TRIED = 400
_LONGEST_PATH = 300
_QUOTED = lazy_pattern(r"""(?<!\w)(["'`])([^"'`\n]{1,300}?)\1""")
_BETWEEN_WORDS = dict.fromkeys(map(ord, "\"'`<>|,;*，。；、"), " ")
# Stands for an escaped space while the prompt is split.
_SPACE = "\0"
# A line or column after a file's name: app.py:12:4, app.py#L12, app.py::test_login.
_PLACE_IN_FILE = lazy_pattern(r"(?::\d|::|#L?\d).*")
_FILE_NAME = lazy_pattern(r"(?:[^@=]*/[^/()]*|[\w.+-]*[\w+-]{2})\.[A-Za-z][A-Za-z0-9]{0,9}")
_ASCII_WORD = lazy_pattern(r"[!#-&(-;=?-_a-~]+")
# Unlike "CI/CD" and "read/write/delete": it starts, or ends, as only a path or an address does.
_PATH = lazy_pattern(r"(?:\.{0,2}|~|\w+:)/.+/.*|[.~]+/.+|.+/|.+/.*\.\w+|[\w.-]+\.\w+/.*/.*")
_OPENING_TAG = lazy_pattern(r"<([A-Za-z][\w-]*)(?: [^<>\n]{0,300})?>")
_ADDED_ELEMENT = lazy_pattern("|".join(ADDED_ELEMENTS))
_ADDED = lazy_pattern("(?s)" + "|".join(ADDED_TEXT))
_INVOCATION = lazy_pattern(r"(?:(?<!\S)[/$]|(?<!\S)@agent-)([\w:.-]*\w)(?![\w/-]|\.\w)")
_COMMAND = lazy_pattern(r"<command-name>/?([\w:.-]+)<")


def typed_text(prompt: str) -> str:
    """A prompt without the notices, editor selections and command output that its host added."""
    kept, start = [], 0
    while found := _OPENING_TAG.search(prompt, start):
        end = found.end()
        is_hosts = _ADDED_ELEMENT.fullmatch(found[1].lower().replace("_", "-"))
        if is_hosts and (closing := prompt.find(f"</{found[1]}>", end)) >= 0:
            kept.append(prompt[start : found.start()])
            end = closing + len(f"</{found[1]}>")
        elif is_hosts and not prompt[: found.start()].strip():
            # A long notice may have been cut short.
            return ""
        else:
            kept.append(prompt[start:end])
        start = end
    return _ADDED.sub("", "".join(kept) + prompt[start:]).strip()


def names_invoked(prompt: str) -> set[str]:
    """What a prompt calls by `/name`, `$name` or `@agent-name`."""
    return {*_INVOCATION.findall(typed_text(prompt)), *_COMMAND.findall(prompt)}


def without_paths(prompt: str, exists: Callable[[str], bool] = lambda path: False) -> str:
    """The prompt with each path cut down to its file's type, and no address.

    Folders are named for what they hold, which says little about what is asked.
    """

    def cut(found: re.Match[str]) -> str:
        path = _bare(found[0])
        if "/" not in path or len(path) > _LONGEST_PATH:
            return found[0]
        if "://" in path or path.startswith("www."):
            return ""
        name = path.rpartition("/")[2]
        if _PATH.fullmatch(path) or exists(path):
            # A name such as Dockerfile is its own type.
            return name.rpartition(".")[2] if "." in name or name.istitle() else ""
        return found[0]

    return _ASCII_WORD.sub(cut, prompt)


def files_named(
    prompt: str, is_file: Callable[[str], bool] = lambda path: False
) -> tuple[str, ...]:
    """The words of a prompt that are files, or are written like them, in order."""
    quoted = _QUOTED.findall(prompt) if sum(map(prompt.count, "\"'`")) > 1 else []
    found = [text for _, text in quoted[:_MOST_WORDS_TRIED] if " " in text and is_file(text)]
    for text in found:
        prompt = prompt.replace(text, " ")
    written = prompt.replace("\\ ", _SPACE).translate(_BETWEEN_WORDS).split()
    words = dict.fromkeys(_bare(word) for word in written if len(word) <= _LONGEST_PATH)
    for number, word in enumerate(w for w in words if w and "://" not in w):
        is_written_as_one = "." in word and _FILE_NAME.fullmatch(word)
        if is_written_as_one or (number < _MOST_WORDS_TRIED and is_file(word)):
            found.append(word)
        elif not word.isascii():
            # Chinese and Japanese put no space around a file's name.
            found += filter(_FILE_NAME.fullmatch, map(_bare, re.findall("[!-~]+", word)))
    return tuple(islice(dict.fromkeys(found), _MOST_WORDS_TRIED))


def _bare(word: str) -> str:
    """A word without the marks that people put around a file's name."""
    word = word.rpartition("](")[2].replace(_SPACE, " ").replace("\\", "/")
    if ":" in word or "#" in word:
        word = _PLACE_IN_FILE.sub("", word.removeprefix("file://"))
    word = word.lstrip("@([{")
    return word if word.endswith("()") else word.rstrip(".:!?)]}")
