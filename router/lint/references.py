"""Links and `supersedes` that do not do what their author meant."""

from collections.abc import Iterator

from router.basics.errors import describe, did_you_mean
from router.catalog import Catalog
from router.lint.finding import Finding

# Looking for a near name reads every slug, so only so many references get one.
_MOST_HINTS = 20


def reference_faults(catalog: Catalog) -> Iterator[Finding]:
    yield from _dangling_references(catalog)
    yield from _gaps_left_by_superseding(catalog)
    yield from _superseding_cycles(catalog)


def _dangling_references(catalog: Catalog) -> Iterator[Finding]:
    dangling = (
        (entry, code, verb, target)
        for entry in catalog
        for code, verb, targets in (
            ("dangling-supersedes", "supersedes", entry.supersedes),
            ("dangling-link", "links to", [link.to for link in entry.links]),
        )
        for target in targets
        if target not in catalog
    )
    for count, (entry, code, verb, target) in enumerate(dangling):
        others = (other.slug for other in catalog if other is not entry)
        hint = did_you_mean(target, others) if count < _MOST_HINTS else ""
        message = f"{verb} {describe(target)}, which no entry has as its slug"
        yield Finding("error", code, entry, message, f"Correct or remove the reference.{hint}")


def _gaps_left_by_superseding(catalog: Catalog) -> Iterator[Finding]:
    """`supersedes` removes its target for everybody, even those who cannot see the successor."""
    replaced = {slug for entry in catalog for slug in entry.supersedes}
    for entry in catalog:
        for old in (catalog.get(slug) for slug in entry.supersedes if slug in catalog):
            extra = [key for key, tag in entry.scope.items() if old.scope.get(key) != tag]
            name = describe(old.slug)
            if not old.enabled:
                continue
            if not entry.enabled and entry.slug not in replaced:
                message = f"is disabled and supersedes {name}, so neither is ever shown"
                remedy = "Enable it, or remove its 'supersedes'."
                yield Finding("warning", "disabled-successor", entry, message, remedy)
            elif extra:
                message = f"supersedes {name} for everybody, but is limited by {describe(extra[0])}"
                remedy = "Give both the same scope, or remove its 'supersedes'."
                yield Finding("warning", "narrower-successor", entry, message, remedy)


def _superseding_cycles(catalog: Catalog) -> Iterator[Finding]:
    """A depth-first walk, in which an edge back to an entry still open closes a cycle."""
    is_open: dict[str, bool] = {}
    for start in catalog:
        trail = [] if start.slug in is_open else [(start, iter(start.supersedes))]
        while trail:
            entry, targets = trail[-1]
            is_open[entry.slug] = True
            target = next(targets, None)
            if target is None:
                is_open[trail.pop()[0].slug] = False
            elif is_open.get(target):
                message = (
                    "supersedes itself, which has no effect"
                    if target == entry.slug
                    else f"and {describe(target)} supersede each other, directly or through "
                    "others, so none of them is ever shown"
                )
                remedy = "Remove 'supersedes' from the one that is out of date."
                yield Finding("warning", "supersedes-cycle", entry, message, remedy)
            elif target in catalog and target not in is_open:
                trail.append((catalog.get(target), iter(catalog.get(target).supersedes)))
