"""The shared stages as flowchart nodes, for strategies to compose."""

from router.model import fate
from router.model.flow import Exit, Stage

PARTITION = Stage(
    "partition",
    "Enabled, current and in scope?",
    "yes",
    Exit("hidden", "Out of bounds", "no", fate.HIDDEN),
    optional=True,
)
PINS = Stage(
    "pins",
    "Pinned or high severity?",
    "no",
    Exit("always", "Always included", "yes", ("pinned",)),
    optional=True,
)
GLOBS = Stage(
    "globs",
    "Globs fit the paths?",
    "yes",
    Exit("other_files", "For other files", "no", (fate.GLOB,)),
    optional=True,
)
PATH_MATCH = Stage(
    "path_match",
    "A specific glob matches?",
    "no",
    Exit("attached", "Included if it fits", "yes", ("attached",)),
    optional=True,
)
ADMISSION = (PARTITION, PINS, GLOBS, PATH_MATCH)

EMPTY = Stage("empty", "Empty?", "no", Exit("no_match", "No match", "yes", ("stopped",)))
FILTER = Stage(
    "filter",
    "Domain and cluster filter matches?",
    "yes",
    Exit("excluded", "Excluded before scoring", "no", (fate.FILTER,)),
)
EVIDENCE = Stage(
    "evidence", "Total above zero?", "yes", Exit("dropped", "Dropped", "no", (fate.NO_EVIDENCE,))
)

LIMIT = Stage(
    "limit",
    "Within the limit?",
    "yes",
    Exit("cut", "Beyond the limit", "no", (fate.BEYOND_LIMIT,)),
    optional=True,
)
BUDGET = Stage(
    "budget",
    "Fits the token budget?",
    "yes",
    Exit("over_budget", "Over budget", "no", (fate.OVER_BUDGET,)),
    optional=True,
)
RANKED = Stage("ranked", "Ranked rows, with score and breakdown")
DELIVERY = (LIMIT, BUDGET, RANKED)
