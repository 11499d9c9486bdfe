"""What a host would leave out of the list of skills that it shows its model."""

from collections.abc import Iterator

from router.catalog import Catalog, Notice
from router.catalog.hosts import HOSTS
from router.catalog.hosts.costs import list_cost
from router.text.display import counted


def host_notices(name: str, catalog: Catalog) -> Iterator[Notice]:
    host = HOSTS[name]
    longest = host.listing.longest_description
    refused = {
        e.slug for e in catalog if e.kind == "skill" and longest and len(e.description) > longest
    }
    cost = list_cost(name, (entry for entry in catalog if entry.slug not in refused))
    dropped, total = cost.without_description + len(refused), cost.skills + len(refused)
    message = f"{host.title} will drop about {dropped:,} of {counted(total, 'description')}"
    if refused:
        message += f"; it refuses {counted(len(refused), 'skill')} for length"
    if cost.unnamed:
        message += f"; {cost.unnamed:,} lose their names too"
    # A host that never lists descriptions leaves the author nothing to do.
    if dropped and (host.listing.has_descriptions or cost.unnamed):
        advice = "Shorten descriptions, remove skills, or `install` the router to find them."
        yield Notice("warning", "host-drops", "catalog", message, advice)
    else:
        yield Notice("info", "host-drops", "catalog", message)
