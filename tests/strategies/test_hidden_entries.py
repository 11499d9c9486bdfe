"""A query gets the answer that it would get if the entries that it cannot see did not exist."""

from random import Random

import pytest

from router import Router
from router.catalog.catalog import STRATEGY_NAMES
from tests.strategies import generated

SCOPE = {"project_id": "ours", "db_type": "oracle"}
SEEN = [{}, {"scope": {"project_id": "ours"}}, {"scope": {"db_type": "oracle"}}]
HIDDEN = [
    {"scope": {"project_id": "theirs"}},
    {"scope": {"user_id": "someone"}},
    {"scope": {"db_type": "mysql"}},
    {"enabled": False},
]
NAMES = ["Copper Heron", "Port Alder", "INC-2041", "ORA-01555", "pgbouncer", "ProxySQL"]
SETTINGS = {"tree": [{}, {"max_children": 3}], "depth": [{}, {"mode": "deep"}]}


def entries_of(chance):
    """Entries that name, link to and glob like one another, whichever side they are on."""
    entries = generated.entries(chance, 45)
    for entry in entries:
        entry["description"] += f" See {chance.choice(NAMES)}."
        entry["body"] += f"\n\n## {generated.text(chance, 3)}\n{generated.text(chance, 12)}"
        entry["created"] = f"2025-0{chance.randint(1, 6)}-10"
        entry |= chance.choice(
            [
                {},
                {"links": [{"to": chance.choice(entries)["slug"], "type": "causes"}]},
                {"entities": {"component": [chance.choice(NAMES)]}},
                {"kind": "error_resolution", "codes": [chance.choice(["ORA-01555", "ORA-00060"])]},
                {"globs": [chance.choice(["src/**", "*.md"])]},
            ]
        )
    return entries


def answer(router, problem, options):
    """The record, less the partition's count of what it set aside."""
    record = router.route(problem, scope=SCOPE, now="2025-07-01", **options).to_dict()
    trace = [step for step in record["trace"] if step["stage"] not in ("partition", "hidden")]
    return record | {"trace": trace}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
def test_hidden_entries_change_nothing(strategy, seed):
    chance = Random(seed)
    entries = entries_of(chance)
    cut = chance.randint(8, 30)
    seen = [entry | chance.choice(SEEN) for entry in entries[:cut]]
    hidden = [entry | chance.choice(HIDDEN) for entry in entries[cut:]]
    routers = [Router({"entries": own}, strategy) for own in (seen, seen + hidden)]
    # Whatever another project's query left in the caches must not show either.
    routers[1].route("rate limit cache", scope={"project_id": "theirs"})
    answered = 0
    for _ in range(10):
        settings = chance.choice(SETTINGS.get(strategy, [{}]))
        extra = chance.choice(["", "", "retires", f"why {chance.choice(NAMES)}"])
        problem = f"{extra} {generated.problem(chance)}"
        options = {"limit": 4} | chance.choice([{}, {"domain": "x"}, {"paths": ["src/app.py"]}])
        alone, beside = (answer(own.using(**settings), problem, options) for own in routers)
        assert beside == alone, problem
        answered += bool(alone["rows"])
    assert answered >= 3
