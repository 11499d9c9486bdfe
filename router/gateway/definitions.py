"""The five tools that the model sees in place of all the servers' own."""

from router.agent.toolbox import SLUG, CatalogTools, definition

_ARGUMENTS = {"type": "object", "description": "The tool's own arguments, as its card shows them."}

DEFINITIONS = (
    *CatalogTools.definitions,
    definition(
        "call_read_only",
        "Run a tool that find gave, if it is read-only, as its card says.",
        {"slug": SLUG},
        arguments=_ARGUMENTS,
    )
    | {"annotations": {"readOnlyHint": True}},
    definition("call", "Run any tool that find gave.", {"slug": SLUG}, arguments=_ARGUMENTS)
    | {"annotations": {"readOnlyHint": False, "destructiveHint": True}},
)
