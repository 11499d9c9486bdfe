"""Where saved indexes are kept."""

import os
import sys


def cache_folder() -> str:
    """The user's cache folder for this program. It may not exist yet."""
    base = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(base):
        usual = {"darwin": "~/Library/Caches", "win32": "~/AppData/Local"}
        base = os.path.expanduser(usual.get(sys.platform, "~/.cache"))
    return os.path.join(base, "knowledge-router")
