"""Paths and addresses in a sentence."""

from router.text.patterns import lazy_pattern

# An address, a path of three names or more, or a file in a folder. "CI/CD" is none of them.
_PATH = lazy_pattern(r"://|^\W*www\.|[/\\][\w.-]+[/\\]\w|[/\\][\w-]+\.[A-Za-z]\w{0,4}\b")
# Those of two letters are the sources and notes that any prompt mentions: py, ts, md.
_EXTENSION = lazy_pattern(r"\w\.([A-Za-z]\w{2,4})\W*$")
# Scripts without spaces end a path where their own letters start.
_CHUNK = lazy_pattern(r"[!-~]{5,}")


def split_paths(text: str) -> tuple[str, str]:
    """A text without its paths and addresses, and those. A file's extension stays: it is a kind."""
    if "/" not in text and "\\" not in text and "www." not in text:
        return text, ""
    paths = dict.fromkeys(filter(_PATH.search, _CHUNK.findall(text)))
    rest = _CHUNK.sub(lambda chunk: _ending(chunk[0]) if chunk[0] in paths else chunk[0], text)
    return rest, " ".join(paths)


def _ending(path: str) -> str:
    """Its extension, and any mark after it that ends the sentence."""
    bare = path.rstrip(".,;!?")
    extension = "" if "://" in path else "".join(_EXTENSION.findall(bare))
    return extension + path[len(bare) :]
