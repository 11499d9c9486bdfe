"""The question forms that signal an intent, and the markers that signal a hard question."""

from dataclasses import dataclass, fields
from functools import cached_property

from router.basics.errors import RouteError, describe
from router.strategies.depth.patterns import Pattern, compile_pattern

# Ties between intents are settled in this order.
INTENTS = ("causal", "relational", "temporal", "exploratory", "factual")
MARKERS = ("multi_hop", "time_span", "causal_chain", "aggregation", "comparison")

_IRREGULAR = "broke|broken|brought|built|hit|led|made|ran|sent|stole|struck|took|wrote"
_DID = f"*ed|used|{_IRREGULAR}"
_DOES = "abuse|abuses|affect|affects|attack|attacks|call|calls|depend|depends|exploit|exploits"
_DOES += "|own|owns|rely|relies|share|shares|target|targets|use|uses"
_DOING = "abusing|affecting|attacking|exploiting|hitting|involving|leveraging|targeting|using"
_USED = "abused|applied|deployed|employed|exploited|introduced|leveraged|shipped|used|utilised"
_USED += "|utilized|weaponised|weaponized"
_ONTO = "against|at|in|into|on|through|to|via|with"
_ASKS = "what|which|who|whom|whose"
_BE = "is|are|was|were"


@dataclass(frozen=True)
class Cues:
    """Lists of patterns, in the language of `patterns.py`. Give only those you want replaced."""

    causal: tuple[str, ...] = (
        "why",
        "due to",
        "because",
        "how come",
        "caused|causes|causing|triggered|triggers",
        "did|does|could|can|would ... cause|trigger",
        "reason|reasons for|behind",
        "to blame",
    )
    relational: tuple[str, ...] = (
        f"which|who|whose|whom ... {_DID}|{_DOES}|{_DOING}|behind|responsible",
        f"what ... {_USED}|{_DOES}|{_IRREGULAR}|affected|targeted|attacked|impacted",
        "linked|related|connected|tied|attributed to",
        "associated with",
        "what links|connects|ties",
        "relationship|relationships|connection|connections|link between",
        "depend|depends|depending|rely|relies on",
        "by which|whom",
    )
    temporal: tuple[str, ...] = (
        "^ when",
        f"when did|does|will|{_BE}",
        "since",
        "how long",
        "timeline|history|chronology of",
        "what happened|changed",
    )
    exploratory: tuple[str, ...] = (
        "explain|describe|summarise|summarize",
        "overview",
        "tell me about",
        "walk me through",
        "know about",
        "^ trace|explore|investigate",
    )
    factual: tuple[str, ...] = (
        f"what|where {_BE}",
        "who is",
        "what does ... mean",
        "^ what",
        "define",
        "definition|meaning of",
        "look up",
    )
    multi_hop: tuple[str, ...] = (
        "and then|later|afterwards|subsequently",
        "in turn",
        "went on to",
        "knock on",
        f"{_USED} * ... {_ONTO} *",
        f"{_DID}|{_DOING} ... that|which|who|whose {_DID}|{_DOES}|{_BE}|later|then",
        f"{_ASKS} * ... that|which|who {_DID}|{_DOES}|{_BE}",
        f"{_ASKS} ... {_DID} * ... {_DID}|{_DOING}",
        f"{_ASKS} ... {_DOES}|{_DOING} * ... against|in|on|to *",
        f"{_ASKS} ... {_DID} * ... against|with @",
        f"{_ASKS} ... @ ... against|{_DOING} *",
        f"{_ASKS}|why|how ... and {_ASKS}|why",
        f"{_ASKS} ... @ ... {_ONTO}|{_DOING}|{_DID} ... @",
        f"{_DID} ... using|exploiting|leveraging|via|through *",
    )
    time_span: tuple[str, ...] = (
        "over|across|through time",
        "over the years|months|weeks",
        "evolve|evolved|evolution|trend|trends",
        "year|quarter|month|week over|on year|quarter|month|week",
    )
    causal_chain: tuple[str, ...] = (
        "root cause|causes",
        "led|lead|leads|leading to",
        "led|leading up to",
        "result|resulted|results|resulting in|from",
        "chain|sequence of",
        "cascade|cascaded|cascading",
        "contributed|contributing to",
    )
    aggregation: tuple[str, ...] = (
        "all known|reported|recorded|past|previous",
        "list|find|show|across|summarise|summarize all",
        f"me|{_BE} all",
        "all of",
        "every|everything",
        "how many|often",
        "number of",
    )
    comparison: tuple[str, ...] = (
        "versus|vs",
        "compare|compared|comparing|comparison",
        "difference|differences between",
        "differ|differs|differed",
    )

    def __post_init__(self) -> None:
        for declared in fields(self):
            given = getattr(self, declared.name)
            listed = [given] if isinstance(given, str) else given
            if not isinstance(listed, (list, tuple)) or not all(type(p) is str for p in listed):
                raise RouteError(
                    f"the {declared.name} cues must be a list of texts, not {describe(given)}"
                )
            object.__setattr__(self, declared.name, tuple(listed))
        # Reading them now reports a bad pattern where it was given.
        self.compiled  # noqa: B018

    @cached_property
    def compiled(self) -> dict[str, list[Pattern]]:
        return {kind: list(map(compile_pattern, getattr(self, kind))) for kind in INTENTS + MARKERS}
