"""A deep row's score, a sum of weights times strengths, and its explanation."""

from itertools import starmap
from typing import Any

from router.index.network import Edge, Network
from router.model.explanation import Explanation
from router.model.row import Account
from router.strategies.depth.chunks import Chunk
from router.strategies.depth.evidence import Evidence
from router.strategies.depth.walk import Path

_BREAKDOWN = ("entity", "neighbour", "chain", "text", "time")
# The ways in which weighted finds a word itself, and not just its like.
_SHARED = ("exact", "typo", "prefix", "compound", "synonym", "quoted", "named")


def terms_of(
    evidence: Evidence, position: int, chunk: Chunk | None
) -> list[tuple[str, str, float]]:
    """Each term's part, its entity if it has one, and its strength."""
    terms = [("entity", *named) for named in evidence.named.get(position, {}).items()]
    others = (item for item in evidence.strengths.items() if item[0] != "entity")
    terms += [(part, "", has[position]) for part, has in others if position in has]
    return [*terms, ("chunk", "", chunk.score)] if chunk else terms


def account(
    evidence: Evidence, position: int, chunk: Chunk | None, reranked: float | None
) -> Account:
    """`reranked` is the score from the caller's reranker, if there is one."""
    details = _details(evidence, position, chunk)
    row = evidence.text_rows.get(position)
    confidence = row.confidence_explanation if row else None
    if reranked is not None:
        tree = Explanation.sum("score", [Explanation.leaf("the caller's reranker", reranked)])
        return Account(tree, {"reranker": reranked}, (), details, confidence)
    network, window = evidence.network, evidence.profile.window
    nodes: dict[str, list[Explanation]] = {part: [] for part in _BREAKDOWN}
    for part, name, strength in terms_of(evidence, position, chunk):
        measure = Explanation.leaf(f"{part} strength", strength)
        detail: dict[str, Any] = {"how": part}
        if part == "entity":
            title = f"names {name}"
            detail |= {"word": name, "words": [name], "field": "entities"}
        elif part == "neighbour":
            path = evidence.near[position]
            title = f"reached from {_route(network, path)}" if path.edges else "paths start here"
        elif part == "chain":
            title = f"on the chain {_route(network, evidence.chains[position])}"
        elif part == "text" and row:
            found = [item for item in row.details["word_points"] if item["points"] > 0]
            shared = [item for item in found if item["how"] in _SHARED] or found[:3]
            detail["words"] = list(dict.fromkeys(item["word"] for item in shared))
            title = f"weighted's score beside its best: {', '.join(detail['words'])}"
        elif part == "chunk" and chunk:
            title, detail = f"time chunk {chunk.start}", {}
            measure = Explanation.sum(
                "chunk score", starmap(Explanation.leaf, chunk.points.items())
            )
        else:
            title, detail = f'dated "{window and window.text}"', {"field": "created"}
        factors = Explanation.leaf(f"{part} weight", evidence.weights[part]), measure
        nodes.get(part, nodes["time"]).append(Explanation.product(title, factors, **detail))
    return Account(
        Explanation.sum("score", [node for found in nodes.values() for node in found]),
        {part: Explanation.sum(part, found).value for part, found in nodes.items()},
        row.account.matched_note_ids if row else (),
        details,
        confidence,
    )


def _details(evidence: Evidence, position: int, chunk: Chunk | None) -> dict[str, Any]:
    """A row's date and chunk, and the path that joins it to the question."""
    network, window = evidence.network, evidence.profile.window
    created, names = network.entries[position].created, list(evidence.named.get(position, ()))
    day = created and created.date().isoformat()
    path = evidence.chains.get(position) or evidence.near.get(position)
    steps = [network.entries[step].slug for step in path.entries] if path and path.edges else []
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
        "evidence_ties": [_how(network, edge) for edge in path.edges] if path else [],
        **({"remark": ". ".join(remarks)} if remarks else {}),
    }


def _route(network: Network, path: Path) -> str:
    first, *rest = (network.entries[position].slug for position in path.entries)
    hops = zip(rest, path.edges, strict=True)
    return first + "".join(f" → {slug} ({_how(network, edge)})" for slug, edge in hops)


def _how(network: Network, edge: Edge) -> str:
    if edge.kind == "link":
        return f"{edge.via} link".strip()
    entity = network.known[edge.via]
    name = entity.name if entity else f'"{edge.via}"'
    return f"is titled {name}" if edge.kind == "title" else f"shares {name}"
