"""The catalog as a map, on which a problem lands by its meaning."""

from functools import cache
from itertools import combinations
from typing import Any

from router.lexicon import likeness
from router.model.row import Row
from view.catalogs import sample_router
from view.controls import text
from view.markup import Html, el, join

CAPTION = (
    "The sample's entries, laid out so that those alike in meaning are neighbours. Each number is "
    "an entry's likeness to the problem, and the pin is on the nearest, if any is near."
)
CONTROLS = (text("problem", "Problem", "my database is sluggish"),)
PRESETS = {
    "a paraphrase": {},
    "no word in common": {"problem": "the chatbot has amnesia"},
    "another region": {"problem": "predict next month's sales"},
    "off the map": {"problem": "bake sourdough bread"},
}
# A phone has room for fewer columns, and so gets a layout of its own.
_COLUMNS = {"wide": 5, "narrow": 3}
_NAMED = 3
# Unrelated texts reach this likeness by chance.
_NEAR = 0.2


def render(values: dict[str, Any]) -> Html:
    router = sample_router("weighted")
    rows = router.using(min_confidence=0).route(values["problem"], limit=0).rows
    alike = {row.slug: found for row in rows if (found := _likeness_of(row))}
    routed = {row.slug for row in router.route(values["problem"], limit=0).rows}
    near = sorted((s for s in alike if alike[s] >= _NEAR), key=lambda slug: -alike[slug])[:_NAMED]
    if near and near[0] in routed:
        pinned, said = near[0], f"Nearest: {', '.join(near)}."
    else:
        pinned, said = None, "Off the map: nothing here is much like it."
    tiles = [_tile(slug, alike.get(slug, 0), slug == pinned) for slug in _layout(_COLUMNS["wide"])]
    return join(el("div", tiles, class_="map"), el("p", said, class_="quiet"))


def _likeness_of(row: Row) -> float:
    return next((node.value for node in row.explanation.walk() if node.name == "likeness"), 0)


def _tile(slug: str, alike: float, is_nearest: bool) -> Html:
    shade = min(round(90 * alike * alike + 25 * alike), 55)
    return el(
        "div",
        el("span", slug.replace("-", " ")),
        el("b", f"{alike:.2f}" if alike else ""),
        is_nearest and el("i", class_="pin"),
        class_="tile nearest" if is_nearest else "tile",
        style=f"--alike:{shade}%;--narrow:{_layout(_COLUMNS['narrow']).index(slug)}",
        data_entry=slug,
    )


@cache
def _pulls() -> list[list[int]]:
    """How strongly each entry draws each other one."""
    texts = [f"{entry.name} {entry.description}" for entry in sample_router("weighted").catalog]
    return [[round(100 * likeness(one, other)) ** 3 for other in texts] for one in texts]


@cache
def _layout(columns: int) -> list[str]:
    """Slugs in reading order. Two change places while that brings alike ones closer."""
    entries, pull = list(sample_router("weighted").catalog), _pulls()
    places = range(len(entries))
    apart = [
        [abs(a % columns - b % columns) + abs(a // columns - b // columns) for b in places]
        for a in places
    ]
    order, has_moved = list(places), True
    while has_moved:
        has_moved = False
        for a, b in combinations(places, 2):
            one, other = pull[order[a]], pull[order[b]]
            saved = sum(
                (one[entry] - other[entry]) * (apart[a][place] - apart[b][place])
                for place, entry in enumerate(order)
                if place != a and place != b
            )
            if saved > 0:
                order[a], order[b], has_moved = order[b], order[a], True
    return [entries[number].slug for number in order]
