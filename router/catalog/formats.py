"""The file formats that are read. A new one is a module in `readers/` and a row here."""

from typing import NamedTuple


class Format(NamedTuple):
    """`reader` names a `module:function` that takes a file's text and its `Reading`.

    It is imported when first needed. `is_list` says whether a file may hold many entries.
    """

    suffixes: tuple[str, ...]
    reader: str
    is_list: bool = True


FORMATS = {
    "markdown": Format(
        (".md", ".mdc", ".mdx", ".markdown", ".cursorrules"), "documents:read_document", False
    ),
    "table": Format((".csv", ".tsv"), "tables:read_table"),
    "lines": Format((".jsonl", ".ndjson"), "rows:read_json_lines"),
    "json": Format((".json",), "json_files:read_json"),
    # Only in a host's folder of agents.
    "toml": Format((), "toml_agents:read_toml_agent", False),
}
BY_SUFFIX = {suffix: name for name, known in FORMATS.items() for suffix in known.suffixes}

# What to do with a file that no reader takes.
EXPORT_FIRST = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "save it as CSV"),
    **dict.fromkeys((".docx", ".doc", ".pdf", ".html", ".rst", ".adoc"), "save it as Markdown"),
    **dict.fromkeys((".yaml", ".yml", ".toml"), "write it as JSON"),
    ".txt": "name the file itself as a source, or rename it to .md",
}
