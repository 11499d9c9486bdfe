"""An explanation for people: the fields that won first, the whole tree on demand."""

from collections.abc import Iterator, Sequence

from router.model.explanation import Explanation, format_number
from router.text.display import counted
from view.markup import Html, el, join, marked
from view.rounding import rounded_parts

_MOST_PARTS, _MOST_QUOTES, _MOST_WORDS = 12, 2, 3
_OPERATIONS = {"sum": "sum of", "max": "best of", "product": "product of"}


def fill_of(place: int, points: float) -> str:
    """The class that colours and patterns a part of a score; points taken away are an outline."""
    return "fill-less" if points < 0 else f"fill-{place % 5}"


def swatch(fill: str) -> Html:
    """The small square that ties a name to its part of a bar."""
    return el("i", class_=f"swatch {fill}")


def evidence(explanation: Explanation, parts: Sequence[str] = ()) -> Html:
    """Each top-level part of a score, with its arithmetic and the texts that earned it."""
    branches = [branch for branch in _as_shown(explanation) or (explanation,) if branch.value]
    sign = "× " if explanation.op == "product" else ""
    items = [
        _item(branch, parts, sign if number else "")
        for number, branch in enumerate(branches[:_MOST_PARTS])
    ]
    if rest := branches[_MOST_PARTS:]:
        more = el("span", counted(len(rest), "more part"), class_="field")
        total = explanation.op == "sum" and format_number(sum(branch.value for branch in rest))
        items.append(el("li", more, el("span", total, class_="sum")))
    return el("ul", items, class_="evidence")


def tree(explanation: Explanation) -> Html:
    """Every number behind a score."""
    return el("ul", _branch(explanation), class_="tree")


def arithmetic(node: Explanation) -> str:
    """One node's sum in a line: "6 tokens × 18 = 108"."""
    how, value = node.detail.get("how"), format_number(node.value)
    if node.op != "product":
        is_tiered = how in ("exact", "phrase") and "word" not in node.detail
        return f"{how} match = {value}" if is_tiered else value
    factors = [_factor(child) for child in node.children]
    if how == "token":
        factors[0] = counted(int(node.children[0].value), "token")
    return f"{' × '.join(factors)} = {value}"


def _factor(node: Explanation) -> str:
    """A small factor gets more places: 0.004 × 437 is not 1.806, and 0.004132 × 437 is."""
    if node.children or abs(node.value) >= 0.1:
        return format_number(node.value)
    return f"{node.value:.6f}".rstrip("0").rstrip(".")


def _as_shown(node: Explanation) -> Sequence[Explanation]:
    """A node's children. Those of a sum are rounded so that they add up to it as shown."""
    if node.op != "sum":
        return node.children
    values = rounded_parts((child.value for child in node.children), node.value)
    return [child._replace(value=v) for child, v in zip(node.children, values, strict=True)]


def _winners(node: Explanation) -> Iterator[Explanation]:
    """The nodes with text that count towards the score: under `max`, only the best does."""
    if node.detail.get("text") and node.value:
        yield node
    elif node.op == "max" and node.children:
        yield from _winners(max(node.children, key=lambda child: child.value))
    else:
        for child in node.children:
            yield from _winners(child)


def _item(branch: Explanation, parts: Sequence[str], sign: str) -> Html:
    winners = list(_winners(branch))
    part = winners[0].detail.get("tier", branch.name) if winners else branch.name
    name = branch.name.replace("_", " ") if branch.name in parts else branch.name
    counted_node = branch
    if branch.op == "max" and winners:
        name, counted_node = f"{name} · {winners[0].detail.get('field', '')}", winners[0]
    quotes: dict[str, list[Sequence[int]]] = {}
    for node in winners:
        quotes.setdefault(node.detail["text"], []).extend(node.detail.get("marks", ()))
    # Where each word has a line of its own, its best text is enough.
    most = 1 if "word" in branch.detail else _MOST_QUOTES
    key = part in parts and swatch(fill_of(parts.index(part), branch.value))
    return el(
        "li",
        el("span", key, name, class_="field"),
        el("span", sign, arithmetic(counted_node), class_="sum"),
        [el("q", marked(*quote)) for quote in list(quotes.items())[:most]],
        not winners and _chief_words(branch),
        [_flags(node) for node in (winners if branch in winners else [branch, *winners])],
    )


def _chief_words(branch: Explanation) -> Html | None:
    """For points that no text of the entry earned, the problem's words that gave most."""
    named = sorted(_word_nodes(branch), key=lambda node: -node.value)[:_MOST_WORDS]
    said = ", ".join(dict.fromkeys(repr(node.detail["word"]) for node in named))
    return el("span", f"Mostly from {said}", class_="chief-words") if named else None


def _word_nodes(node: Explanation) -> Iterator[Explanation]:
    for child in node.children:
        if "word" in child.detail and child.value > 0 and child.detail.get("how") != "meaning":
            yield child
        else:
            yield from _word_nodes(child)


def _flags(node: Explanation) -> Html:
    return join([el("span", flag, class_="flag") for flag in node.detail.get("flags", ())])


def _branch(node: Explanation, is_factor: bool = False) -> Html:
    operation = len(node.children) > 1 and el("i", f", {_OPERATIONS[node.op]}")
    branches = [_branch(child, node.op == "product") for child in _as_shown(node)]
    value = el("b", _factor(node) if is_factor else format_number(node.value))
    return el("li", value, " ", node.name, operation, _flags(node), branches and el("ul", branches))
