"""Pins and globs: what is included whatever the problem says."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from router.catalog.entry import Entry
from router.catalog.parts import HIGH_SEVERITIES
from router.index.corpus import Corpus
from router.index.mask import Mask
from router.model import fate
from router.model.fate import Fate
from router.text.globs import best_match, is_catch_all, path_segments

# Their globs say where they may be chosen, and never choose them.
_ONLY_RESTRICTED = ("skill", "agent", "command")


class Pins:
    """Pinned entries, then high-severity ones, each by priority and slug.

    On a runbook or an incident note `severity` describes the incident, so it makes a safeguard
    only of a rule or an entry without a kind, unless the strategy takes `all_as_rules`.
    """

    def __init__(self, corpus: Corpus, all_as_rules: bool) -> None:
        found = sorted(
            (not entry.pinned, entry.priority, position)
            for position, entry in corpus.where("pins", _may_be_safeguard)
            if entry.pinned or all_as_rules or entry.is_rule
        )
        self.reasons = {
            position: "high severity" if is_severe else "pinned" for is_severe, _, position in found
        }
        self.pinned = Mask.of(self.reasons, corpus.size)


def _may_be_safeguard(entry: Entry) -> bool:
    return entry.pinned or entry.severity.casefold() in HIGH_SEVERITIES


class PathMatches(NamedTuple):
    """Entries for other files, and those that a glob attaches, by priority, with the reason.

    `last` are a host's rules for every file. They are ranked, and attached only after the rows.
    """

    elsewhere: Mask
    attached: dict[int, str]
    last: dict[int, str]


class Globs:
    """Entries grouped by their globs and root, so that each distinct list is matched once."""

    def __init__(self, corpus: Corpus) -> None:
        self._size = corpus.size
        self._holders: dict[tuple[tuple[str, ...], str], list[tuple[int, Entry]]] = {}
        for position, entry in corpus.where("globs", lambda entry: entry.globs):
            self._holders.setdefault((entry.globs, _root(entry)), []).append((position, entry))

    def match(self, paths: Sequence[str], visible: Mask, warnings: list[str]) -> PathMatches:
        """Sort the entries that have globs by what the paths make of them."""
        from router.catalog.hosts import RULE_FORMATS
        from router.stages.placing import place

        groups = {
            key: holders
            for key, holders in self._holders.items()
            if any(position in visible for position, _ in holders)
        }
        from_root, outside = place(paths, {root for _, root in groups})
        if outside and groups:
            warnings.append(
                f"The path {outside[0]!r} lies outside the project, so rules for its folder "
                "may be missing. Give it relative to the project's root."
            )
        # Any ending of such a path may be the part that a glob means.
        endings = [names[-n:] for names in map(path_segments, outside) for n in range(1, 33)]
        of_hosts = {rules.source_kind for rules in RULE_FORMATS}
        elsewhere: list[int] = []
        attached: list[tuple[int, int, str]] = []
        last: list[tuple[int, int, str]] = []
        for (globs, root), holders in groups.items():
            glob = best_match(globs, from_root[root])
            if glob is None:
                if not best_match(globs, dict.fromkeys(endings)):
                    elsewhere += [position for position, _ in holders]
                continue
            is_specific = not is_catch_all(glob)
            (attached if is_specific else last).extend(
                (entry.priority, position, f"glob {glob}")
                for position, entry in holders
                if not (entry.globs_only_restrict or entry.kind.casefold() in _ONLY_RESTRICTED)
                and (is_specific or entry.source_kind in of_hosts)
            )
        reasons = ({position: why for _, position, why in sorted(one)} for one in (attached, last))
        return PathMatches(Mask.of(elsewhere, self._size), *reasons)


def _root(entry: Entry) -> str:
    if not entry.glob_root:
        return ""
    return os.path.normpath(os.path.join(os.path.dirname(entry.path), entry.glob_root))


def elsewhere_fate(entry: Entry) -> Fate:
    """The fate of an entry that is for other files."""
    return Fate(fate.GLOB, f"Its globs ({', '.join(entry.globs)}) match no given path.")
