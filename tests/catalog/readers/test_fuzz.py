import json
import random

import pytest

from router.basics.errors import CatalogError
from router.catalog import Catalog
from router.catalog.loading import load_files
from tests.support import ROOT

FRONT = b"""---
name: a
description: >-
  Use when x
tags: [a, "b\\u00e9", {c: d}]
scope:
  asset_id: 'x'
notes:
- note: n
  routing: {capabilities: [c]}
updated: 2025-03-31
---
# T
## When to use
- x
"""
ENTRY = {"slug": "a", "updated": "1.2.2025", "notes": [{"Note": "n", "routing": {}}], "links": "b"}
TOOL = {"name": "t", "annotations": {}, "parameters": {"properties": {"p": {"items": {}}}}}
SEEDS = {
    "a/SKILL.md": FRONT,
    ".claude/rules/a.md": b"+++\npaths = ['*.md']\n+++\nText",
    "a.mdc": (ROOT / "router/samples/files/rules/react-components.mdc").read_bytes(),
    "a.csv": b'name,priority,updated,scope,globs\na,1,1/13/2025,k=v,"*.{a,b}"\na,2,,,\n',
    "a.jsonl": f"{json.dumps(ENTRY)}\n{json.dumps(TOOL)}".encode(),
    "catalog.json": json.dumps({"entries": [ENTRY]}).encode(),
    "tools.json": json.dumps({"result": {"tools": [{"function": TOOL}, TOOL]}}).encode(),
}
PIECES = [bytes([byte]) for byte in b"\n\n\t \"'[]{}:,;-|>#&*!\\0\xff\x00"] + [
    b"---\n",
    b": ",
    b"- ",
]
VALUES = [None, True, 0, 1.5, 1e999, 10**40, "", "x", "{", "\ud800", [], [[]], [None], {}, {"": {}}]
KEYS = """slug id name title type description body tags globs scope asset_id routing notes links
open_first payload when_to_use disabled priority updated clusters problem_spaces entities metadata
routing_summary function annotations parameters display_name kind path namespace""".split()


def loads_or_says_why(path, content):
    try:
        catalog = load_files({path: content, f"again/{path}": content})
    except CatalogError as error:
        return path in str(error)
    return list(Catalog.from_dict(json.loads(json.dumps(catalog.to_dict())))) == list(catalog)


@pytest.mark.parametrize("path", SEEDS)
def test_damaged_bytes_raise_only_catalog_errors(path):
    rng = random.Random(path)
    for _ in range(300):
        content = bytearray(SEEDS[path])
        for _ in range(rng.randint(1, 5)):
            place = rng.randrange(len(content) + 1)
            content[place : place + rng.choice([0, 0, 1, 8])] = rng.choice([b"", *PIECES])
        assert loads_or_says_why(path, bytes(content)), content


@pytest.mark.parametrize("key", KEYS)
def test_a_value_of_any_type_raises_only_catalog_errors(key):
    for value in VALUES:
        row = json.dumps({"name": "a", key: value})
        for path, text in {
            "a.jsonl": row,
            "a/b.md": f"---\n{key}: {json.dumps(value)}\n---\nText",
            "tools.json": f'{{"tools": [{row}]}}',
            "catalog.json": json.dumps({"Entries": [{"slug": "a", key: value}]}),
        }.items():
            assert loads_or_says_why(path, text.encode()), text
