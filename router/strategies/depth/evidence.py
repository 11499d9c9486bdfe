"""Why entries bear on a question: they match it, lie near one that does, or complete one."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set, Sized
from heapq import nlargest
from itertools import islice

from router.index.entities import DECLARED
from router.index.network import Network
from router.model.row import Row
from router.stages.ranking import Ranking
from router.strategies.depth.causes import cause_paths, subjects
from router.strategies.depth.profile import Profile
from router.strategies.depth.settings import DepthSettings
from router.strategies.depth.walk import LOOSE, PLACES, Path, walk

PARTS = ("entity", "neighbour", "chain", "text", "window")
# A chain that supplies some of the question's words, beside one that supplies an entity.
WORD_CHAIN = 1 / 5
# A step back along `causes` links, beside the same.
CAUSE_CHAIN = 1 / 3


class Evidence:
    """For one query: each part's strength in the entries that have it, and the paths behind it."""

    def __init__(
        self, profile: Profile, network: Network, text: Ranking, settings: DepthSettings
    ) -> None:
        self.profile, self.network, self.text, self.settings = profile, network, text, settings
        self.weights = {part: getattr(settings, f"{part}_weight") for part in (*PARTS, "chunk")}
        self.strengths: dict[str, dict[int, float]] = {part: {} for part in PARTS}
        self.named: dict[int, dict[str, float]] = {}
        self.text_rows: dict[int, Row] = {}
        self.near: dict[int, Path] = {}
        self.chains: dict[int, Path] = {}
        self.during = frozenset(network.during(*profile.window[:2]) if profile.window else ())
        self.outside = frozenset(network.dated if profile.window else ()) - self.during
        self.is_by_date_alone = not profile.has_subject and bool(self.during or self.outside)
        if self.is_by_date_alone:
            self.strengths["window"] = dict.fromkeys(self.during, 1.0)
            return
        rows = list(islice(text.rows(), settings.max_text_candidates))
        self.text_rows = {row.position: row for row in rows}
        self.strengths["text"] = {r.position: round(r.score / rows[0].score, PLACES) for r in rows}
        entities = self._read_entities()
        self._date()
        self._follow(entities)
        self._date()

    def totals(self) -> dict[int, float]:
        """Each entry's points so far, strongest first."""
        totals: dict[int, float] = {}
        for part, strengths in self.strengths.items():
            for position, strength in strengths.items():
                totals[position] = totals.get(position, 0) + self.weights[part] * strength
        return {p: totals[p] for p in sorted(sorted(totals), key=totals.__getitem__, reverse=True)}

    def _read_entities(self) -> list[set[int]]:
        """Who has each entity: as a title, if any does. If undeclared, some text must match too."""
        strengths, entities = self.strengths["entity"], []
        for entity in self.profile.entities:
            holders = self.network.naming(entity)
            if holders and (entity.role == DECLARED or self.strengths["text"]):
                sure = holders if entity.role == DECLARED else self.network.titled(entity.key)
                entities.append(set(sure) or holders)
                full, passing = self._rarity(sure), round(LOOSE * self._rarity(holders), PLACES)
                for position in holders:
                    strength = full if position in sure else passing
                    self.named.setdefault(position, {})[entity.name] = strength
                    strengths[position] = strengths.get(position, 0) + strength
        return entities

    def _rarity(self, holders: Sized) -> float:
        return round(min(math.sqrt(self.settings.rare_degree / (len(holders) or 1)), 1), PLACES)

    def _date(self) -> None:
        """A date adds to other evidence, and is none by itself."""
        found = set().union(*self.strengths.values())
        self.strengths["window"] = dict.fromkeys(found & self.during, 1.0)

    def _seeds(self, rarest: set[int]) -> dict[int, float]:
        """The best matches, and all that name the question's rarest entity if it is rare."""
        totals, settings = self.totals(), self.settings
        rare = sorted(rarest) if len(rarest) <= settings.rare_degree else ()
        best = next(iter(totals.values()), 0) or 1
        shares = {p: totals[p] / best for p in (*islice(totals, settings.text_leads), *rare)}
        return {position: round(share * share, PLACES) for position, share in shares.items()}

    def _follow(self, entities: list[set[int]]) -> None:
        """Walk from the seeds, noting who is near and which paths supply what their seed lacks."""
        network, settings, closed = self.network, self.settings, self.profile.closed
        rarest = min(entities, key=len, default=set())
        seeds = self._seeds(rarest)
        paths = list(walk(seeds, closed, self.named, self.outside, network, settings))
        self.near = {seed: Path((seed,), (), strength) for seed, strength in seeds.items()}
        for path in paths:
            if len(path.edges) == 1 or path.ways**-settings.hub_discount >= settings.far_strength:
                _keep_stronger(self.near, path.entries[-1:], path.times(path.share))
        words = [word for word in network.word_weights(self.profile.said) if word[0]]
        short = [path.times(path.share) for path in paths if len(path.edges) == 1]
        self._chain(short, words, {seed: WORD_CHAIN * share for seed, share in seeds.items()})
        joining = [path for path in paths if path.entries[-1] in self.named]
        # A chain that was walked from both ends is told from the rarer.
        joining.sort(key=lambda path: path.entries[0] not in rarest)
        self._chain(joining, [(holders, 1) for holders in entities], dict.fromkeys(seeds, 1))
        about = subjects(self.profile, islice(self.strengths["text"], 1), network, settings)
        for path in cause_paths(about, network, settings):
            _keep_stronger(self.chains, path.entries, path.times(CAUSE_CHAIN))
        for part, found in (("neighbour", self.near), ("chain", self.chains)):
            self.strengths[part] = {position: path.strength for position, path in found.items()}

    def _chain(
        self,
        paths: list[Path],
        asked: Sequence[tuple[Set[int], int]],
        worth: Mapping[int, float],
    ) -> None:
        """Keep the paths whose last entries supply most of what their seeds lack.

        A wide walk meets a common word or name by chance many times, so only the best few count.
        The best of all counts for its seed's `worth`, however long it is.
        """
        lacks = {seed: [(has, size) for has, size in asked if seed not in has] for seed in worth}
        totals = {seed: sum([size for _, size in lacked]) for seed, lacked in lacks.items()}
        found: dict[frozenset[int], Path] = {}
        for path in paths:
            seed, *between, last = path.entries
            if gain := sum(
                [n for has, n in lacks[seed] if last in has and has.isdisjoint(between)]
            ):
                found.setdefault(frozenset(path.entries), path.times(gain / totals[seed]))
        best = nlargest(self.settings.max_chains, found.values(), key=lambda path: path.strength)
        for path in best if best and best[0].strength else ():
            scale = worth[best[0].entries[0]] / best[0].strength
            _keep_stronger(self.chains, path.entries, path.times(scale))


def _keep_stronger(paths: dict[int, Path], positions: Iterable[int], path: Path) -> None:
    for position in positions:
        if path.strength > (paths[position].strength if position in paths else 0):
            paths[position] = path
