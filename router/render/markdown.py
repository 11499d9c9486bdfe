"""A result as a bundle for a prompt."""

from collections.abc import Sequence

from router.catalog.entry import Entry
from router.row import Row
from router.stages.run import Included
from router.text.display import one_line


def bundle(
    always: Sequence[Included], rows: Sequence[Row], summary: str, advice: str | None
) -> str:
    """Each entry's name, description and body, safeguards first, then the summary of the rest."""
    sections = [_section(item.entry) for item in always] + [_section(row.entry) for row in rows]
    if summary:
        sections.append(f"## Also relevant\n{summary}")
    if advice:
        sections.append(advice)
    return "\n\n".join(sections) + "\n" if sections else ""


def _section(entry: Entry) -> str:
    # A file's description is often its first paragraph, which need not be said twice.
    description = "" if entry.description in entry.body else entry.description
    parts = (f"## {one_line(entry.name)}", description.strip(), entry.body.strip())
    return "\n".join(filter(None, parts))
