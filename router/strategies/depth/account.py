"""A deep row's score, a sum of weights times strengths, and its explanation."""

from typing import Any

from router.explanation import Explanation
from router.row import Account
from router.strategies.depth.chunks import Chunk
from router.strategies.depth.evidence import Evidence
from router.strategies.depth.network import Network, Tie
from router.strategies.depth.walk import Path

_BREAKDOWN = ("entity", "neighbour", "chain", "text", "time")
_MEASURES = {
    "entity": "rarity of the name",
    "neighbour": "strength of the path",
    "chain": "strength beside the best chain",
    "text": "weighted's score beside its best",
    "window": "inside the window",
}


def terms_of(
    evidence: Evidence, position: int, chunk: Chunk | None
) -> list[tuple[str, str, float, float]]:
    """Each term's part, its entity if it has one, its weight and its strength."""
    weights, named = evidence.weights, evidence.named.get(position, {})
    terms = [("entity", name, weights["entity"], strength) for name, strength in named.items()]
    for part, strengths in evidence.strengths.items():
        if position in strengths and part != "entity":
            terms.append((part, "", weights[part], strengths[position]))
    return [*terms, ("chunk", "", evidence.settings.chunk_weight, chunk.score)] if chunk else terms


def account(
    evidence: Evidence, position: int, chunk: Chunk | None, reranked: float | None
) -> Account:
    """`reranked` is the score from the caller's reranker, if there is one."""
    details = _details(evidence, position, chunk)
    if reranked is not None:
        tree = Explanation.sum("score", [Explanation.leaf("the caller's reranker", reranked)])
        return Account(tree, {"reranker": reranked}, details=details)
    nodes: dict[str, list[Explanation]] = {part: [] for part in _BREAKDOWN}
    for part, name, weight, strength in terms_of(evidence, position, chunk):
        if chunk and part == "chunk":
            leaves = [Explanation.leaf(*pair) for pair in chunk.points.items()]
            title, detail = f"time chunk {chunk.start}", dict[str, Any]()
            measure = Explanation.sum("chunk score", leaves)
        else:
            title, detail = _describe(evidence, position, part, name)
            measure = Explanation.leaf(_MEASURES[part], strength)
        factors = Explanation.leaf(f"{part} weight", weight), measure
        nodes.get(part, nodes["time"]).append(Explanation.product(title, factors, **detail))
    row = evidence.text.row(position)
    return Account(
        Explanation.sum("score", [node for found in nodes.values() for node in found]),
        {part: Explanation.sum(part, found).value for part, found in nodes.items()},
        row.account.matched_note_ids if row and nodes["text"] else (),
        details,
    )


def _describe(
    evidence: Evidence, position: int, part: str, name: str
) -> tuple[str, dict[str, Any]]:
    """A term's title, and its evidence."""
    network, window = evidence.network, evidence.profile.window
    if part == "entity":
        return f"names {name}", {"word": name, "words": [name], "field": "entities", "how": part}
    if part == "neighbour":
        path = evidence.near[position]
        title = f"reached from {_route(network, path)}" if path.ties else "a lead: paths start here"
        return title, {"how": part}
    if part == "chain":
        return f"on the chain {_route(network, evidence.chains[position])}", {"how": part}
    if part == "window":
        return f'dated "{window and window.text}"', {"field": "created"}
    row = evidence.text.row(position)
    said = list(dict.fromkeys(i["word"] for i in row.word_points if i["points"] > 0)) if row else []
    return f"text match: {', '.join(said)}", {"words": said, "how": part}


def _details(evidence: Evidence, position: int, chunk: Chunk | None) -> dict[str, Any]:
    """A row's date and chunk, and the path that ties it to the question."""
    network, window = evidence.network, evidence.profile.window
    created, names = network.entries[position].created, list(evidence.named.get(position, ()))
    day = created and created.date().isoformat()
    path = evidence.chains.get(position) or evidence.near.get(position)
    steps = [network.entries[step].slug for step in path.entries] if path and path.ties else []
    remarks = []
    if position in evidence.chains:
        remarks.append(f"On a chain from {steps[0]} to {steps[-1]}")
    elif names:
        remarks.append(f"Names {', '.join(names)}")
    elif path and steps:
        remarks.append(f"Reached from {_route(network, path)}")
    if window and position in evidence.outside:
        remarks.append(f'Dated {day}, outside "{window.text}"')
    return {
        "created": day,
        "in_window": position not in evidence.outside if window and created else None,
        "chunk": chunk and chunk.start,
        "named_entities": names,
        "evidence_path": steps,
        "evidence_ties": [_how(network, tie) for tie in path.ties] if path else [],
        **({"remark": ". ".join(remarks)} if remarks else {}),
    }


def _route(network: Network, path: Path) -> str:
    first, *rest = (network.entries[position].slug for position in path.entries)
    hops = zip(rest, path.ties, strict=True)
    return first + "".join(f" → {slug} ({_how(network, tie)})" for slug, tie in hops)


def _how(network: Network, tie: Tie) -> str:
    if tie.kind == "link":
        return f"{tie.via} link".strip()
    entity = network.known(tie.via)
    name = entity.name if entity else f'"{tie.via}"'
    return f"is titled {name}" if tie.kind == "title" else f"shares {name}"
