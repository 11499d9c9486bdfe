"""What one check says of one entry."""

from typing import Literal, NamedTuple

from router.catalog import Entry


class Finding(NamedTuple):
    level: Literal["error", "warning", "info"]
    code: str
    entry: Entry
    message: str
    remedy: str
