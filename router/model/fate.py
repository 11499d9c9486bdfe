"""Where an entry ended up in one run: the stages that `why_not` can name."""

from typing import NamedTuple

FILE_NOT_LOADED = "file_not_loaded"
DISABLED = "disabled"
SUPERSEDED = "superseded"
SCOPE = "scope"
FILTER = "filter"
GLOB = "glob"
NO_EVIDENCE = "no_evidence"
UNDER_THRESHOLD = "under_threshold"
OUTRANKED = "outranked"
BEYOND_LIMIT = "beyond_limit"
OVER_BUDGET = "over_budget"
SELECTED = "selected"
ALWAYS = "always"

HIDDEN = (DISABLED, SUPERSEDED, SCOPE)


class Fate(NamedTuple):
    """A stage from this module, and a sentence that says why."""

    stage: str
    reason: str
