"""An agent that is written in TOML, as Codex keeps them."""

from router.catalog.readers.fields import build_entry
from router.catalog.readers.reading import Reading
from router.catalog.toml import parse_toml


def read_toml_agent(text: str, reading: Reading) -> None:
    file = reading.file
    given = parse_toml(text, file.path)
    reading.front_keys = list(given)
    name = given.get("name") or file.stem
    fields = {"slug": name, "invoke": name, "kind": "agent", "path": file.path}
    fields |= {"description": given.get("description"), "body": given.get("developer_instructions")}
    reading.entries.append(build_entry(fields, reading, file.path))
