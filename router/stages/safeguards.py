"""Pins and globs: what is included whatever the problem says."""

from collections.abc import Sequence
from typing import NamedTuple

from router import fate
from router.catalog.entry import Entry
from router.fate import Fate
from router.index.cache import BoundedCache
from router.index.corpus import Corpus
from router.index.mask import Mask
from router.stages.partition import SCOPES_REMEMBERED
from router.text.globs import best_match, is_catch_all, path_segments


class Pins:
    """Pinned entries, then high-severity ones, each by priority and slug.

    On a runbook or an incident note `severity` describes the incident, so it makes a safeguard
    only of a rule or an entry without a kind, unless the strategy takes `all_as_rules`.
    """

    def __init__(self, corpus: Corpus, all_as_rules: bool) -> None:
        found = sorted(
            (not entry.pinned, entry.priority, position)
            for position, entry in enumerate(corpus.entries)
            if entry.pinned
            or (entry.severity == "high" and (all_as_rules or entry.kind in ("", "rule")))
        )
        self.reasons = {
            position: "high severity" if is_severe else "pinned" for is_severe, _, position in found
        }
        pinned = Mask.of(self.reasons, corpus.size)
        self.without = BoundedCache[Mask, Mask](lambda visible: visible - pinned, SCOPES_REMEMBERED)


class PathMatches(NamedTuple):
    """Entries whose globs are for other files, and those that a specific glob attaches."""

    elsewhere: Mask
    attached: dict[int, str]


class Globs:
    """Entries grouped by their globs, so that each distinct list is matched once."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.holders: dict[tuple[str, ...], list[int]] = {}
        for position, entry in enumerate(corpus.entries):
            if entry.globs:
                self.holders.setdefault(entry.globs, []).append(position)

    def match(self, paths: Sequence[str]) -> PathMatches:
        """Sort the entries that have globs; attached ones come by priority, then slug."""
        split = [path_segments(path) for path in paths]
        entries = self._corpus.entries
        elsewhere: list[int] = []
        attached: list[tuple[int, int, str]] = []
        for globs, positions in self.holders.items():
            glob = best_match(globs, split)
            if glob is None:
                elsewhere += positions
            elif not is_catch_all(glob):
                attached += [(entries[position].priority, position, glob) for position in positions]
        return PathMatches(
            Mask.of(elsewhere, self._corpus.size),
            {position: glob for _, position, glob in sorted(attached)},
        )


def match_paths(corpus: Corpus, paths: Sequence[str], warnings: list[str]) -> PathMatches:
    """The entries for other files, and the attached ones in order, each with its reason."""
    elsewhere, attached = corpus.index(Globs).match(paths)
    return PathMatches(elsewhere, {place: f"glob {glob}" for place, glob in attached.items()})


def elsewhere_fate(entry: Entry) -> Fate:
    """The fate of an entry that is for other files."""
    return Fate(fate.GLOB, f"Its globs ({', '.join(entry.globs)}) match no given path.")
