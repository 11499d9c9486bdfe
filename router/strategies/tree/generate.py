"""Fictional tool catalogs of any size. A size and a seed give the same catalog in every release."""

from random import Random
from typing import Any

from router.basics.errors import CatalogError, describe
from router.basics.limits import MAX_ENTRIES

# Changing any of these lists would change catalogs that callers rely on.
_FAMILIES = {
    "analytics": "chart cohort dashboard event funnel metric report segment",
    "billing": "coupon credit invoice payment plan refund subscription tax",
    "calendar": "agenda attendee availability booking holiday meeting reminder room",
    "cloud": "bucket certificate cluster firewall instance network snapshot volume",
    "code": "branch commit issue patch pipeline release repository review",
    "crm": "account campaign contact contract deal lead quote territory",
    "docs": "attachment comment draft folder glossary page revision template",
    "identity": "credential group invitation permission policy role session user",
    "messaging": "announcement channel digest email mention newsletter thread webhook",
    "people": "applicant benefit employee expense interview leave payslip timesheet",
    "shop": "cart discount order product shipment stock supplier warehouse",
    "support": "article escalation feedback macro queue survey ticket transcript",
}
_ACTIONS = {
    "archive": "Archive a {} that is no longer needed",
    "copy": "Duplicate a {} under a new name",
    "create": "Create a new {}",
    "delete": "Permanently delete a {}",
    "export": "Export a {} as a file",
    "get": "Fetch the details of one {}",
    "list": "List each {} page by page",
    "search": "Search for a {} by keyword",
    "share": "Share a {} with a colleague",
    "update": "Change the fields of a {}",
}
_MANNERS = (
    "and record it in the audit trail",
    "and notify its owner",
    "in the sandbox environment",
    "on behalf of a customer",
    "after checking the quota",
    "with an optional dry run",
    "across every region",
    "and return a signed receipt",
)
_SYLLABLES = "ba do fi gu ka lo mi nu pa ro si tu va wo xi zu".split()


def generate_sample_catalog(n: int = 80, seed: int = 42) -> dict[str, Any]:
    """Catalog JSON data with `n` tools. Past 960, the same tools come from further vendors."""
    if type(n) is not int or not 0 <= n <= MAX_ENTRIES:
        raise CatalogError(f"n must be a whole number from 0 to {MAX_ENTRIES:,}, not {describe(n)}")
    if type(seed) is not int:
        raise CatalogError(f"seed must be a whole number, not {describe(seed)}")
    # Of `random`'s methods, only `random()` is promised never to change.
    draw = Random(seed).random
    kinds = [
        (family, thing, action)
        for family, things in _FAMILIES.items()
        for thing in things.split()
        for action in _ACTIONS
    ]
    entries: list[dict[str, Any]] = []
    while len(entries) < n:
        vendor = _vendor(len(entries) // len(kinds))
        for kind in sorted(kinds, key=lambda _: draw())[: n - len(entries)]:
            entries.append(_tool(*kind, vendor, _MANNERS[int(draw() * len(_MANNERS))]))
    return {"strategy": "tree", "entries": sorted(entries, key=lambda entry: entry["slug"])}


def _vendor(number: int) -> str:
    digits = (number % 16, (number // 16 + number) % 16, number // 256)
    return "".join(_SYLLABLES[digit] for digit in digits) if number else ""


def _tool(family: str, thing: str, action: str, vendor: str, manner: str) -> dict[str, Any]:
    does = _ACTIONS[action].format(thing)
    if thing[0] in "aeio":
        does = does.replace(f" a {thing}", f" an {thing}")
    argument = f"{thing}_id"
    return {
        "slug": ".".join(filter(None, (family, thing, action, vendor))),
        "display_name": "_".join(filter(None, (vendor, action, thing))),
        "description": f"{does} {manner}.",
        "tags": [family, thing, action],
        "kind": "tool",
        "namespace": f"{family}.{thing}",
        "payload": {
            "schema": {
                "type": "object",
                "properties": {argument: {"type": "string", "description": f"Which {thing}."}},
                "required": [argument],
            }
        },
    }
