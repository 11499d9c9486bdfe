"""The sample catalogs that ship with the package. All their content is fictional."""

import os
from typing import Any

from router.basics.errors import CatalogError
from router.basics.registry import STRATEGIES
from router.catalog.files import parse_json, read_text

SAMPLE_FOR_STRATEGY = {name: registered.sample for name, registered in STRATEGIES.items()}
# A folder of skills, rules, runbooks, tables and tools, as files.
SAMPLE_FILES = os.path.join(os.path.dirname(__file__), "files")


def sample_catalog(name: str = "techniques") -> dict[str, Any]:
    """A fresh copy of a packaged sample, as catalog JSON data."""
    if name not in SAMPLE_FOR_STRATEGY.values():
        names = ", ".join(dict.fromkeys(SAMPLE_FOR_STRATEGY.values()))
        raise CatalogError(f"no sample is named {name!r}; the samples are {names}")
    path = os.path.join(os.path.dirname(__file__), f"{name}.json")
    data: dict[str, Any] = parse_json(read_text(path), path)
    return data
