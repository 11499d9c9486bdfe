"""Well-known JSON and YAML documents that people may take for a catalog."""

import re
from collections.abc import Iterable

_AS_TOOLS = "save its operations as a tool list"
_AS_MARKDOWN = "name the Markdown files that describe it"
# The top-level keys that mark each, what it is, and what to do instead.
_DOCUMENTS = (
    ("openapi", "an OpenAPI document", _AS_TOOLS),
    ("swagger", "an OpenAPI (Swagger) document", _AS_TOOLS),
    ("asyncapi", "an AsyncAPI document", _AS_TOOLS),
    ("openrpc", "an OpenRPC document", _AS_TOOLS),
    ("info item", "a Postman collection", _AS_TOOLS),
    ("mcpServers", "a list of MCP servers", "save each server's reply to tools/list"),
    ("nbformat cells", "a Jupyter notebook", "export it as Markdown"),
    ("$schema properties", "a JSON Schema", "make it the 'inputSchema' of a tool in a tool list"),
    ("apiVersion kind", "a Kubernetes manifest", _AS_MARKDOWN),
    ("panels schemaVersion", "a Grafana dashboard", _AS_MARKDOWN),
    ("on jobs", "a GitHub Actions workflow", _AS_MARKDOWN),
    ("name version dependencies", "a package manifest", _AS_MARKDOWN),
)


def identify(keys: Iterable[str]) -> tuple[str, str] | None:
    """What a document with these top-level keys is, and what to do instead."""
    present = set(keys)
    for marks, name, advice in _DOCUMENTS:
        if present.issuperset(marks.split()):
            return f"this is {name}, not a catalog", advice
    return None


def yaml_keys(text: str) -> list[str]:
    return re.findall(r"""(?m)^["']?([\w$]+)["']?:""", text)
