"""Paths and addresses in a sentence."""

from router.text.patterns import lazy_pattern

# An address, a path of three names or more, or a file in a folder. "CI/CD" is none of them.
_PATH = lazy_pattern(r"://|^\W*www\.|[/\\][\w.-]+[/\\]\w|[/\\][\w-]+\.[A-Za-z]\w{0,4}\b")
# Scripts without spaces end a path where their own letters start.
_CHUNK = lazy_pattern(r"[!-~]{5,}")


def split_paths(text: str) -> tuple[str, str]:
    """A text without its paths and addresses, and those."""
    if "/" not in text and "\\" not in text and "www." not in text:
        return text, ""
    paths = dict.fromkeys(filter(_PATH.search, _CHUNK.findall(text)))
    # A mark after the path may end the sentence.
    rest = _CHUNK.sub(lambda c: c[0][len(c[0].rstrip(".,;!?")) :] if c[0] in paths else c[0], text)
    return rest, " ".join(paths)
