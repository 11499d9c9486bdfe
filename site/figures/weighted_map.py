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
    "an entry's likeness to the problem, and the pin is drawn towards the best three."
)
CONTROLS = (text("problem", "Problem", "my database is sluggish"),)
PRESETS = {
    "a paraphrase": {},
    "no word in common": {"problem": "the chatbot has amnesia"},
    "another region": {"problem": "predict next month's sales"},
    "off the map": {"problem": "bake sourdough bread"},
}
_COLUMNS = 5
_NEAREST = 3


def render(values: dict[str, Any]) -> Html:
    router = sample_router("weighted").using(min_confidence=0)
    rows = router.route(values["problem"], limit=0).rows
    alike = {row.slug: found for row in rows if (found := _likeness_of(row))}
    nearest = sorted(alike, key=lambda slug: -alike[slug])[:_NEAREST]
    tiles = [_tile(slug, alike.get(slug, 0), slug in nearest[:1]) for slug in _layout()]
    said = f"Nearest: {', '.join(nearest)}." if nearest else "Nothing here is like it."
    pin = _pin({slug: alike[slug] for slug in nearest}) if nearest else None
    return join(el("div", tiles, pin, class_="map"), el("p", said, class_="quiet"))


def _likeness_of(row: Row) -> float:
    return next((node.value for node in row.explanation.walk() if node.name == "likeness"), 0)


def _tile(slug: str, alike: float, is_nearest: bool) -> Html:
    return el(
        "div",
        el("span", slug.replace("-", " ")),
        el("b", f"{alike:.2f}" if alike else ""),
        class_="tile nearest" if is_nearest else "tile",
        style=f"--alike:{min(round(90 * alike * alike + 25 * alike), 55)}%",
        data_entry=slug,
    )


def _pin(nearest: dict[str, float]) -> Html:
    pulls = {_layout().index(slug): alike**6 for slug, alike in nearest.items()}
    total, rows = sum(pulls.values()), -(-len(_layout()) // _COLUMNS)
    left = sum((place % _COLUMNS + 0.75) * pull for place, pull in pulls.items()) / _COLUMNS
    top = sum((place // _COLUMNS + 0.75) * pull for place, pull in pulls.items()) / rows
    return el("i", class_="pin", style=f"left:{left / total:.1%};top:{top / total:.1%}")


@cache
def _layout() -> list[str]:
    """Slugs in reading order. Two change places while that brings alike ones closer."""
    entries = list(sample_router("weighted").catalog)
    texts = [f"{entry.name} {entry.description}" for entry in entries]
    places = range(len(texts))
    pull = [[round(100 * likeness(one, other)) ** 3 for other in texts] for one in texts]
    apart = [
        [abs(a % _COLUMNS - b % _COLUMNS) + abs(a // _COLUMNS - b // _COLUMNS) for b in places]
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
