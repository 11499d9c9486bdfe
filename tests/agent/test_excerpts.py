import pytest

from router import Router
from router.agent.excerpts import LONG_CHARACTERS
from router.agent.toolbox import CatalogTools
from router.basics.errors import ItemNotFoundError
from tests.agent.support import write

PADDING = "Words. " * (LONG_CHARACTERS // 12)
RUNBOOK = f"""---
title: Postgres
---
What to do when the database is unwell.

## Replica `lag`
Look at the slots.

### Fix
Drop the idle slot.

## 429
Slow down.

## Backups

### Restore
{PADDING}

### Fix
```sh
# Not a heading
```
{PADDING}
"""


@pytest.fixture
def tools(project):
    write(project / "docs/postgres.md", RUNBOOK)
    write(project / "docs/short.md", "# Short\n\nOne.\n\n## Next\n\nTwo.\n")
    write(project / "docs/flat.md", PADDING * 2)
    router = Router.load(project / "docs")
    return CatalogTools(lambda paths: router, {}, str, None)


@pytest.fixture
def read(tools):
    def read(section=None, slug="postgres"):
        return tools.call("read", {"slug": slug, "section": section})

    return read


def test_a_long_file_gives_its_outline_first(read):
    outline = read()
    assert len(outline) < 600
    assert outline.count("What to do when the database is unwell.") == 1
    assert outline.splitlines()[-3:] == [
        "## Backups (line 15)",
        "### Restore (line 17)",
        "### Fix (line 20)",
    ]
    assert RUNBOOK.partition("---\nWhat")[2].strip() in read("*")
    assert "One.\n\n## Next\n\nTwo." in read(slug="short")
    assert (PADDING * 2).strip() in read(slug="flat")


@pytest.mark.parametrize(
    "section",
    [
        *("Replica lag", "## replica `LAG` ", "replica", "Replica lag (line 6)"),
        *(6, "6", "7", "line 6", "6-11", "Replica lag, lines 6-8"),
    ],
)
def test_a_section_comes_with_those_under_it(read, section):
    wanted = "## Replica `lag`\nLook at the slots.\n\n### Fix\nDrop the idle slot."
    assert read(section).endswith(f"Lines 6 to 11\n\n{wanted}")


def test_the_section_on_a_card_can_be_read(tools, read):
    found = tools.call("find", {"problem": "drop the idle slot"})
    assert "  section: Fix (line 9)\n" in found
    assert read("Fix (line 9)").endswith("### Fix\nDrop the idle slot.")


def test_long_sections_under_one_are_outlined(read):
    assert read("Backups").endswith("### Restore (line 17)\n### Fix (line 20)")
    assert "Words." not in read("Backups")
    assert PADDING.strip() in read("Restore")


def test_a_section_that_is_unclear_gets_the_choices(read):
    assert read("429").endswith("Slow down.")
    with pytest.raises(
        ItemNotFoundError, match=r"several.*\n### Fix \(line 9\)\n### Fix \(line 20"
    ):
        read("Fix")
    for section in (429, "Not a heading", [1]):
        with pytest.raises(ItemNotFoundError, match=r"(?s)no section fits.*## Backups \(line 15\)"):
            read(section)
