"""Files are served from folders named by their content, so no cache can mix two builds."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

_DIGITS = 12


class Assets(NamedTuple):
    """Files by address, and the folder that holds them."""

    folder: str
    files: dict[str, bytes]

    @property
    def address(self) -> str:
        """Of the only file."""
        (address,) = self.files
        return address


def by_content(top: str, files: Mapping[str, bytes]) -> Assets:
    """Files that name each other share a folder in `top`, which changes when any of them does."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + b"\0" + hashlib.sha256(files[name]).digest())
    folder = f"{top}/{digest.hexdigest()[:_DIGITS]}/"
    return Assets(folder, {folder + name: content for name, content in files.items()})
