import time

import pytest
from markdown_it import MarkdownIt

from router import Router
from router.catalog.loading import survey
from router.catalog.sections import sections_of
from router.catalog.validation import parse_entry

RUNBOOK = """\
---
title: Database
---

Read this first.

# Failover ##

```sh
# not a heading
```

1. ~~~
   # nor this
   ~~~

<!--
## Retired
-->

    # indented code

Replica `lag` in [C#](https://example.com)
---

````md
```
## quoted
```
````
###### Last
The end.
"""


def loaded(tmp_path, text, **options):
    (tmp_path / "database.md").write_bytes(text.encode())
    return Router.load(tmp_path / "database.md", **options).catalog.get("database")


def places(entry):
    return [(s.heading, s.level, s.line, s.end_line) for s in sections_of(entry)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_sections_are_cut_at_headings_outside_code_and_comments(tmp_path, line_end):
    entry = loaded(tmp_path, RUNBOOK.replace("\n", line_end))
    assert places(entry) == [
        ("", 0, 5, 6),
        ("Failover", 1, 7, 22),
        ("Replica lag in C#", 2, 23, 30),
        ("Last", 6, 31, 32),
    ]
    lines = RUNBOOK.split("\n")
    for section in sections_of(entry):
        assert section.text == "\n".join(lines[section.line - 1 : section.end_line]).rstrip()


def test_lines_count_in_the_file_when_text_stands_above_the_front_matter(tmp_path):
    entry = loaded(tmp_path, "\n<!-- generated -->\n\n---\ntitle: Database\n---\n## Steps\nGo.")
    assert places(entry) == [("", 0, 2, 6), ("Steps", 2, 7, 8)]


def test_the_first_line_survives_saving_and_the_cache(tmp_path):
    entry = loaded(tmp_path, RUNBOOK)
    assert parse_entry(entry.to_dict()).body_line == entry.body_line == 5
    time.sleep(0.05)
    for _ in range(2):
        assert Router.load(tmp_path, cache=True).catalog.get("database").body_line == 5


@pytest.mark.parametrize(
    ("body", "expected"),
    [("", []), ("Text.", [("", 0, 1, 1)]), ("\n# A\r\n# B", [("A", 1, 2, 2), ("B", 1, 3, 3)])],
)
def test_a_body_that_is_no_part_of_a_file_counts_its_own_lines(body, expected):
    assert places(parse_entry({"slug": "a", "body": body})) == expected


def test_real_runbooks_have_the_headings_that_commonmark_finds(outside_data):
    ours, theirs = set(), set()
    for entry in survey([outside_data / "long-runbooks/docs"]).catalog:
        path = entry.path
        ours |= {(path, s.line - entry.body_line) for s in sections_of(entry) if s.level}
        tokens = MarkdownIt().parse(entry.body)
        theirs |= {(path, t.map[0]) for t in tokens if t.type == "heading_open" and not t.level}
    assert len(ours) > 1000
    assert ours == theirs
