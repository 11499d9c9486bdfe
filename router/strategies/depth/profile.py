"""What kind of question a problem is, and what it names."""

import re
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from router.index.entities import DECLARED, OPENING, TITLE, Entity, capitalised, folded, key_of
from router.index.network import Network
from router.strategies.depth.cues import INTENTS, MARKERS, Cues
from router.strategies.depth.patterns import ENTITY, Sentence
from router.strategies.depth.windows import EARLIEST, LATEST, Window, find_window
from router.text.codes import IDENTIFIER
from router.text.display import one_line
from router.text.stopwords import STOPWORDS

# Stands for an identifier while dates are read, so that CVE-2024-3400 is not the year 2024.
_PLACEHOLDER = "…"
# A question of only these words and a window asks for whatever is in the window.
_ABOUT_ANYTHING = frozenset(
    "changed changes entries events give happen happened list notes occurred show tell went".split()
)


class Profile(NamedTuple):
    """`cues` are the winning intent's. `markers` holds the words behind each marker found."""

    intent: str
    confidence: float
    cues: list[str]
    markers: dict[str, str]
    entities: list[Entity]
    window: Window | None
    has_subject: bool
    said: list[str]

    @property
    def closed(self) -> set[str]:
        """The question's own names and words, which join nothing: they are scored directly."""
        pairs = map(" ".join, pairwise(self.said))
        return {entity.key for entity in self.entities}.union(self.said, pairs)

    @property
    def asks_why(self) -> bool:
        return self.intent == "causal" or "causal_chain" in self.markers

    @property
    def is_definition(self) -> bool:
        """Whether it is a name alone, or only asks what that is."""
        names = [key for entity in self.entities for key in entity.keys]
        return self.intent == "factual" and {*self.said} <= {*" ".join(names + self.cues).split()}

    @property
    def entity_types(self) -> list[str]:
        """The type of each entity. A time window counts as one."""
        return [entity.type for entity in self.entities] + ["time window"] * bool(self.window)

    def to_dict(self) -> dict[str, Any]:
        window = self.window
        return {
            "intent": self.intent,
            "confidence": self.confidence,
            "cues": list(self.cues),
            "markers": dict(self.markers),
            "entities": [{"name": entity.name, "type": entity.type} for entity in self.entities],
            "window": window
            and {"text": window.text, "start": _iso(window.start), "end": _iso(window.end)},
        }


def profile_of(problem: str, now: datetime, cues: Cues, network: Network) -> Profile:
    line = one_line(problem.replace(_PLACEHOLDER, " "))
    shaped = list(re.finditer(IDENTIFIER, line))
    window, rest = find_window(re.sub(IDENTIFIER, _PLACEHOLDER, line), now)
    said: list[str] = []
    names: dict[tuple[int, int], Entity] = {}
    for piece, found in zip(rest.split(_PLACEHOLDER), [*shaped, None], strict=True):
        said += folded(piece)
        if found:
            key, start = key_of(found[0]), len(said)
            said += key.split()
            names[start, len(said)] = Entity(key, found[0], found.lastgroup or "")
    names |= {(start, end): entity for start, end, entity in network.mentions(said)}
    # Any word may open a sentence, so there its capital counts only if it is a title.
    found_names = _take_names(said, names)[0] + [
        known
        for written in capitalised(rest)
        if (known := network.known[written.key])
        and (written.role != OPENING or known.role == TITLE)
    ]
    # A title may hold a declared name or a cue, so names found in text hide neither.
    declared, said = _take_names(said, {at: e for at, e in names.items() if e.role == DECLARED})
    entities = list({entity.key: entity for entity in declared + found_names}.values())

    sentence = Sentence(said)
    found_cues = {intent: sentence.find(cues.compiled[intent]) for intent in INTENTS}
    if set(said) == {ENTITY} and not window:
        found_cues["factual"].append("a bare name")
    markers = {kind: hits[0] for kind in MARKERS if (hits := sentence.find(cues.compiled[kind]))}
    if window and window.is_span:
        markers["time_span"] = window.text
    intent, confidence = _intent(found_cues)
    asking = " ".join([*markers.values(), *(cue for found in found_cues.values() for cue in found)])
    has_subject = bool(set(said) - STOPWORDS - _ABOUT_ANYTHING - set(asking.split()))
    own_cues, asked = found_cues[intent], folded(line)
    return Profile(intent, confidence, own_cues, markers, entities, window, has_subject, asked)


def _take_names(
    said: list[str], names: dict[tuple[int, int], Entity]
) -> tuple[list[Entity], list[str]]:
    """The longest names, left to right, and the words with `ENTITY` in place of each."""
    entities: dict[str, Entity] = {}
    left: list[str] = []
    cursor = 0
    for start, end in sorted(names, key=lambda span: (span[0], -span[1])):
        if start >= cursor:
            entities.setdefault(names[start, end].key, names[start, end])
            left += [*said[cursor:start], ENTITY]
            cursor = end
    return list(entities.values()), left + said[cursor:]


def _intent(cues: dict[str, list[str]]) -> tuple[str, float]:
    most = max(map(len, cues.values()))
    if not most:
        return "exploratory", 0.3
    leaders = [intent for intent in INTENTS if len(cues[intent]) == most]
    if len(leaders) > 1:
        return leaders[0], 0.5
    return leaders[0], 0.6 if most == 1 else min(most / 4, 1.0)


def _iso(moment: datetime) -> str | None:
    return None if moment in (EARLIEST, LATEST) else moment.isoformat().replace("+00:00", "Z")
