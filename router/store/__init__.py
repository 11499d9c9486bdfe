"""The index, saved between runs."""

from router.store.folder import cache_folder

__all__ = ["cache_folder"]
