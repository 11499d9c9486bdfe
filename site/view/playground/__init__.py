"""The playground: the visitor's own catalog, routed, questioned and edited.

The page keeps the catalog and the edits. Each call names the catalog by `key` and brings the edits,
so a worker that has just started needs only `restore` to catch up.
"""

from router.catalog.loading import wanted_paths
from view import State
from view.answer import Slots
from view.playground.editor import edit_field, edit_json
from view.playground.files import catalog_file, fixture_file, load
from view.playground.page import diagnosis, findings, render
from view.playground.workspace import SAMPLE_KEY, restore

__all__ = [
    "catalog_file",
    "diagnosis",
    "edit_field",
    "edit_json",
    "findings",
    "fixture_file",
    "load",
    "render",
    "restore",
    "wanted_paths",
]

FIRST_STATE: State = {
    "strategy": "weighted",
    "problem": "our tests fail at random in CI",
    "limit": "6",
    "entry": "flaky-test-triage",
}


def first_slots() -> Slots:
    """The page as it stands before Python has loaded."""
    slots = render(SAMPLE_KEY, {}, FIRST_STATE) | diagnosis(SAMPLE_KEY, {}, FIRST_STATE)
    return slots | findings(SAMPLE_KEY, {}, FIRST_STATE["strategy"])
