"""Where saved indexes are kept."""

import os
import sys
import time
from contextlib import suppress
from zlib import crc32

# For all but the sources in use, whose index is kept whatever its size.
MOST_BYTES = 2 * 1024**3
MOST_FOLDERS = 64
_INDEXES = "saved-indexes"
_ABANDONED = 600


def cache_folder() -> str:
    """The user's cache folder for this program. It may not exist yet."""
    base = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(base):
        usual = {"darwin": "~/Library/Caches", "win32": "~/AppData/Local"}
        base = os.path.expanduser(usual.get(sys.platform, "~/.cache"))
    return os.path.join(base, "knowledge-router")


def folder_for(cache: str, key: str) -> str:
    """The folder of one set of sources. Two may share a name: each file says whose it is."""
    data = key.encode("utf-8", "surrogatepass")
    return os.path.join(cache, _INDEXES, f"{crc32(data):08x}{crc32(data[::-1]):08x}")


def prepare(folder: str) -> bool:
    """Make a folder for this user alone, and room for it. False if that cannot be done."""
    indexes = os.path.dirname(folder)
    try:
        for level in (os.path.dirname(indexes), indexes, folder):
            os.makedirs(level, 0o700, exist_ok=True)
        # For a cache that is kept inside a repository.
        with suppress(FileExistsError):
            flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
            with open(os.open(os.path.join(indexes, ".gitignore"), flags, 0o600), "w") as file:
                file.write("*\n")
    except OSError:
        return False
    with suppress(OSError):
        _evict(indexes, keep=folder)
    return True


def _evict(indexes: str, keep: str) -> None:
    """Remove the other folders that were used longest ago, and writes that were cut short."""
    from shutil import rmtree

    others = [
        (item.stat().st_mtime_ns, item.path)
        for item in list(os.scandir(indexes))
        if len(item.name) == 16 and item.is_dir(follow_symlinks=False) and item.path != keep
    ]
    total = 0
    for count, (_, folder) in enumerate(sorted(others, reverse=True), 2):
        total += sum(item.stat().st_size for item in list(os.scandir(folder)))
        if total > MOST_BYTES or count > MOST_FOLDERS:
            rmtree(folder, ignore_errors=True)
    for item in list(os.scandir(keep)):
        if item.name.endswith(".partial") and item.stat().st_mtime < time.time() - _ABANDONED:
            os.remove(item.path)
