"""Points for each word of a problem in each of the best entries."""

from collections import Counter
from typing import Any

from router.model.row import Row
from view.catalogs import sample_router
from view.controls import checkbox, text
from view.markup import Html, el, join, table
from view.rows import results

CAPTION = (
    "Each column adds up to that entry's score. A word earns points by being in the entry "
    "(solid), and by bringing the problem near it in meaning (outlined)."
)
CONTROLS = (
    text("problem", "Problem", "stop retries hammering a failing service"),
    checkbox("related", "Word vectors", True),
)
PRESETS = {
    "words and meaning": {},
    "words alone": {"related": False},
    "meaning alone": {"problem": "the chatbot has amnesia"},
}
_ENTRIES = 3
_MOST_WORDS = 10
_REST = "the rest"


def render(values: dict[str, Any]) -> Html:
    router = sample_router("weighted").using(related_words=values["related"])
    result = router.route(values["problem"], limit=_ENTRIES)
    if not result.rows:
        return results(result)
    earned: Counter[str] = Counter()
    for row in result.rows:
        for item in row.details["word_points"]:
            earned[item["word"]] += abs(item["points"])
    shown = [word for word, _ in earned.most_common(_MOST_WORDS)]
    columns = [_points(row, shown) for row in result.rows]
    most = max(abs(points) for column in columns for points in column.values())
    lines: list[list[object]] = [
        [word, *(_cell(column[word, False], column[word, True], most) for column in columns)]
        for word in shown + [_REST] * (len(earned) > len(shown))
    ]
    lines.append([el("b", "Score"), *(el("b", row.score, class_="sum") for row in result.rows)])
    return table(["Word", *(row.entry.name for row in result.rows)], lines, "grid")


def _points(row: Row, shown: list[str]) -> Counter[tuple[str, bool]]:
    """By word, and by whether they are for meaning."""
    points: Counter[tuple[str, bool]] = Counter()
    for item in row.details["word_points"]:
        word = item["word"] if item["word"] in shown else _REST
        points[word, item["how"] == "meaning"] += item["points"]
    return points


def _cell(by_word: int, by_meaning: int, most: int) -> Html:
    return join(
        [
            el("span", points, class_=kind, style=f"--share:{10 + 32 * abs(points) // most}%")
            for kind, points in (("shared", by_word), ("alike", by_meaning))
            if points
        ]
    )
