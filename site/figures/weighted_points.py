"""One row's score, word by word."""

from typing import Any

from router.model.row import TIERS
from view.catalogs import sample_router
from view.controls import checkbox, text
from view.markup import Html, el, join
from view.rows import bar, results
from view.tokens import tokens

CAPTION = "The best entry's points, by the word that earned them. Each bar is split by tier."
CONTROLS = (
    text("problem", "Problem", "my database is sluggish"),
    checkbox("related", "Word vectors", True),
)
PRESETS = {
    "meaning": {},
    "typos": {"problem": "certficate expird"},
    "words side by side": {"problem": "DeadLetterQueue"},
    "two parts": {"problem": "renew the expired certificate, then add a dead letter queue"},
    "pasted": {
        "problem": 'Renew this certificate: "TLS handshake failed because the queue is full and '
        'its consumers are slow"'
    },
    "named outright": {"problem": "use `circuit-breaker` for my retries"},
}
_MOST_WORDS = 12


def render(values: dict[str, Any]) -> Html:
    router = sample_router("weighted").using(related_words=values["related"])
    result = router.route(values["problem"], limit=1)
    read_as = tokens(result.problem, "weighted")
    if not result.rows:
        return join(read_as, results(result))
    row = result.rows[0]
    nodes = row.explanation.children
    longest = max(abs(node.value) for node in nodes)
    rest = nodes[_MOST_WORDS:]
    return join(
        read_as,
        [
            _line(
                node.name, node.value, bar(dict.fromkeys(TIERS, 0) | node.detail["tiers"], longest)
            )
            for node in nodes[:_MOST_WORDS]
        ],
        bool(rest) and _line(f"{len(rest)} more", sum(node.value for node in rest)),
        el("p", el("b", row.entry.name), el("span", row.score, class_="score"), class_="total"),
    )


def _line(says: str, points: float, drawn: Html | None = None) -> Html:
    return el("div", el("span", says), el("b", f"{points:+}"), drawn, class_="word")
