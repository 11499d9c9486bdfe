"""A picture for each step, named as the step is. Every number comes from the steps' own code."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from tour.kit import CATALOG, WORD, Entry, length, vector, words
from tour.problems import HELD_OUT, PROBLEMS
from tour.running import STEPS, Routers, solved
from tour.scoreboard import names
from view.markup import Html, el, join, marked

_FIELDS = ("solves", "description", "open_first", "notes")
_COLOURS = 5
_MOST_WORDS = 10
_MOST_PARTS = 4
_MOST_THREADS = 6
Scorer = Callable[[str, Entry], float]
# Shares of a bar, each with its colour.
_Shares = Callable[[Entry], Iterable[tuple[int, float]]]


def substring(routers: Routers, problem: str) -> Html:
    """The catalog as sheets of paper, lit where the problem's text stands."""
    score = routers.modules["substring"].score
    loaded = routers.route(0, problem)
    longest = max(len(entry.description) for entry in CATALOG)

    def found_in(text: str) -> list[tuple[int, int]]:
        start = text.lower().find(problem.lower())
        return [(start, start + len(problem))] if start >= 0 else []

    def line(text: str, is_hit: bool) -> Html:
        lights = [
            el("mark", style=f"left:{_share(a, len(text))};width:{_share(b - a, len(text))}")
            for a, b in found_in(text)
        ]
        return el("i", is_hit and lights, style=f"width:{_share(len(text), longest)}")

    hits = [entry for entry in CATALOG if score(problem, entry) > 0]
    sheets = [
        el(
            "div",
            el("span", entry.name),
            [line(text, entry in hits) for text in entry.text.splitlines()],
            class_="loaded" if entry.name in loaded else "hit" if entry in hits else None,
        )
        for entry in CATALOG
    ]
    quotes = [
        el("li", el("code", entry.name), " ", marked(text, found_in(text)))
        for entry in hits[:3]
        for text in [text for text in entry.text.splitlines() if found_in(text)][:1]
    ]
    return join(
        el("div", sheets, class_="sheets"),
        el("ul", quotes, class_="quotes") if hits else _note("No entry has this text."),
    )


def tiers(routers: Routers, problem: str) -> Html:
    """The two best entries, with what each tier of their text earns alone."""
    score = routers.modules["tiers"].score

    def earned(entry: Entry, field: str) -> float:
        blanks: dict[str, Any] = {other: "" for other in _FIELDS if other != field}
        return float(score(problem, entry._replace(**blanks)))

    def tier(entry: Entry, colour: int, field: str) -> Html:
        text, points = getattr(entry, field), earned(entry, field)
        spans = [word.span() for word in WORD.finditer(text) if word[0].lower() in words(problem)]
        return el(
            "li",
            el("small", _swatch(colour), field),
            el("span", marked(text, spans)),
            el("b", f"{points:+.3g}" if points else ""),
            class_=None if points else "idle",
        )

    best = [entry for entry in _ranked(score, problem)[:2] if score(problem, entry) > 0]
    if not best:
        return _note("No entry has any of these words.")
    bars = partial(_bars, score, problem, most=score(problem, best[0]))
    return join(
        el(
            "div",
            bars([entry], lambda e: enumerate(earned(e, field) for field in _FIELDS)),
            el("ul", [tier(entry, *numbered) for numbered in enumerate(_FIELDS)]),
            class_="layers",
        )
        for entry in best
    )


def rarity(routers: Routers, problem: str) -> Html:
    """Which entries have each word and what it is therefore worth, then the ranking it turns."""
    step, said = routers.modules["rarity"], _in_order(problem)[:_MOST_WORDS]
    worth = {word: step.rarity(word) for word in said}
    most = max(worth.values(), default=0)
    rows = []
    for colour, word in enumerate(said):
        having = [word in words(entry.text) for entry in CATALOG]
        dots = [
            el("i", title=entry.name, class_=f"hue-{colour % _COLOURS}" if has else None)
            for entry, has in zip(CATALOG, having, strict=True)
        ]
        size = 0.8 + 0.7 * max(worth[word], 0) / (most or 1)
        rows.append(
            el(
                "li",
                el("b", word, style=f"font-size:{size:.2f}rem"),
                el("span", dots, class_="dots", role="img", aria_label=f"in {sum(having)} entries"),
                el("span", f"× {worth[word]:.2f}"),
            )
        )

    def podium(title: str, score: Scorer) -> Html:
        def shares(entry: Entry) -> Iterable[tuple[int, float]]:
            return enumerate(score(word, entry) for word in said)

        return el("div", _title(title), _bars(score, problem, _ranked(score, problem)[:3], shares))

    return join(
        _title("Each word, the entries that have it, and its worth"),
        el("ul", rows, class_="rarities"),
        _cut_short(problem),
        el(
            "div",
            podium("Every word alike", routers.modules["tiers"].score),
            podium("By rarity", step.score),
            class_="pair",
        ),
    )


def meaning(routers: Routers, problem: str) -> Html:
    """Threads from the problem's words to the like words of its best entry."""
    step = routers.modules["meaning"]
    ranked = _ranked(step.score, problem)
    left = _in_order(problem)[:_MOST_WORDS]
    # The cosine of two sums is a sum over pairs of words, in which a short vector counts little.
    pulls = {
        (word, other): step.cosine(word, other) * length(vector(word)) * length(vector(other))
        for word in left
        for other in _in_order(ranked[0].text)
    }
    strongest = sorted(pulls, key=lambda pair: -pulls[pair])[:_MOST_THREADS]
    pairs = [pair for pair in strongest if pulls[pair] > 0]
    cosines = {other: step.cosine(word, other) for word, other in reversed(pairs)}
    right = list(dict.fromkeys(other for _, other in pairs))

    def thread(word: str, other: str) -> Html:
        start, end = _middle(word, left), _middle(other, right)
        share = pulls[word, other] / pulls[pairs[0]]
        style = f"stroke-width:{1 + 12 * share:.1f}px;opacity:{0.3 + 0.6 * share:.2f}"
        return el("path", d=f"M0 {start}C50 {start} 50 {end} 100 {end}", style=style)

    def shares(entry: Entry) -> Iterable[tuple[int, float]]:
        by_meaning = step.MEANING * step.cosine(problem, entry.text)
        return (0, step.score(problem, entry) - by_meaning), (2, by_meaning)

    return join(
        _title(
            "The words that pull it most towards ", el("code", ranked[0].name), ", with cosines"
        ),
        el(
            "div",
            el("ul", [el("li", word) for word in left]),
            el(
                "svg",
                [thread(*pair) for pair in pairs],
                viewBox="0 0 100 100",
                preserveAspectRatio="none",
                aria_hidden="true",
            ),
            el("ul", [el("li", word, " ", el("small", f"{cosines[word]:.2f}")) for word in right]),
            class_="threads",
        ),
        _cut_short(problem),
        _title("Points for ", _swatch(0), "shared words and ", _swatch(2), "meaning"),
        _bars(step.score, problem, ranked[:3], shares),
    )


def parts(routers: Routers, problem: str) -> Html:
    """One contest for the whole problem, forking into one for each part."""
    step = routers.modules["parts"]

    def contest(text: str, colour: int) -> Html:
        ranked = _ranked(step.score, text)[:3]
        bars = _bars(step.score, text, ranked, lambda _: [(colour, 1)])
        return el("div", el("p", text), bars, class_=f"contest hue-{colour}")

    pieces = step.split(problem)
    return join(
        _title("As one problem, with one winner"),
        contest(problem, 4),
        el("div", [contest(text, n) for n, text in enumerate(pieces[:_MOST_PARTS])], class_="fork"),
        len(pieces) > _MOST_PARTS and _note(f"And {len(pieces) - _MOST_PARTS} more parts."),
    )


def boundaries(routers: Routers, problem: str) -> Html:
    """A fence, with the scores that those outside it would have had."""
    step, score = routers.modules["boundaries"], routers.modules["meaning"].score
    ranked = _ranked(score, problem)
    bars = partial(_bars, score, problem, most=score(problem, ranked[0]))
    barred = [entry for entry in ranked if entry not in step.ALLOWED]
    reasons = {entry.name: step.why_barred(entry) for entry in barred}
    return join(
        el(
            "div",
            _title("Kept out, and what each would have scored"),
            bars(barred, lambda _: [(4, 1)], remarks=reasons) if barred else _note("None."),
            class_="outside",
        ),
        el(
            "div",
            _title(f"Open to {step.TEAM}: the best of {len(step.ALLOWED)}"),
            bars([entry for entry in ranked if entry in step.ALLOWED][:4]),
            class_="inside",
        ),
    )


def silence(routers: Routers, problem: str) -> Html:
    """Every prompt's strength against the bar that the ordinary ones set."""
    step, split = routers.modules["silence"], routers.modules["parts"].split
    asked = {text: max(map(step.strength, split(text)), default=0) for text in [*PROBLEMS, problem]}
    ordinary = {text: step.strength(text) for text in step.ORDINARY}
    # The scale stops short of the strongest, since what matters happens near the bar.
    most = max(3 * step.BAR, 1.5 * max(ordinary.values(), default=1))

    def rows(strengths: Mapping[str, float], is_ordinary: bool) -> Html:
        def row(text: str, value: float) -> Html:
            hue = 4 if is_ordinary else 0 if value > step.BAR else 1
            return el(
                "li",
                el("span", text, title=text),
                el("span", el("i", style=f"width:{_share(value, most)}"), class_="stick"),
                el("b", f"{value:.1f}"),
                class_=f"hue-{hue}" + " asked" * (text == problem) + " beyond" * (value > most),
            )

        return el("ul", [row(*item) for item in sorted(strengths.items(), key=lambda i: i[1])])

    return el(
        "div",
        _title(f"Ordinary prompts set the bar at {step.BAR:.1f}"),
        rows(ordinary, True),
        _title("Only what clears it gets an answer"),
        rows(asked, False),
        class_="hurdle",
        style=f"--bar:{_share(step.BAR, most)}",
    )


def shipped(routers: Routers, problem: str) -> Html:
    """The last step and the package, on problems that no step was built around."""
    last = len(STEPS) - 1
    answers = [{text: routers.route(n, text) for text in HELD_OUT} for n in (last - 1, last)]
    right = [solved(given, HELD_OUT) for given in answers]
    heads = [
        el("th", who, el("b", f"{len(texts)} of {len(HELD_OUT)}"), scope="col")
        for who, texts in zip(("Your router", "The package"), right, strict=True)
    ]
    rows = [
        el(
            "tr",
            el("th", text, scope="row"),
            [
                el(
                    "td",
                    "✓ " if text in texts else "✕ ",
                    names(given[text]),
                    class_=text in texts and "is-right",
                )
                for given, texts in zip(answers, right, strict=True)
            ],
            class_="asked" if text == problem else None,
        )
        for text in HELD_OUT
    ]
    head = el("tr", el("th", "Held out", scope="col"), heads)
    return el("table", el("thead", head), el("tbody", rows), class_="duel")


def _bars(
    score: Scorer,
    problem: str,
    entries: Sequence[Entry],
    shares: _Shares = lambda _: [(0, 1)],
    most: float | None = None,
    remarks: Mapping[str, str] = {},
) -> Html:
    scores = [score(problem, entry) for entry in entries]
    most = max(scores, default=0) if most is None else most
    rows = []
    for entry, value in zip(entries, scores, strict=True):
        pieces = [
            el("i", class_=f"fill-{colour % _COLOURS}", style=f"flex-grow:{100 * share:.0f}")
            for colour, share in shares(entry)
            if share > 0.005
        ]
        remark = entry.name in remarks and el("small", remarks[entry.name])
        rows.append(
            el(
                "li",
                el("span", entry.name, remark),
                el("b", f"{value:.1f}"),
                el("div", pieces, style=f"width:{_share(value, most)}"),
                data_key=entry.name,
            )
        )
    return el("ul", rows, class_="race")


def _ranked(score: Scorer, problem: str) -> list[Entry]:
    return sorted(CATALOG, key=lambda entry: -score(problem, entry))


def _in_order(text: str) -> list[str]:
    return list(dict.fromkeys(WORD.findall(text.lower())))


def _cut_short(problem: str) -> Html | bool:
    return len(words(problem)) > _MOST_WORDS and _note(f"Only {_MOST_WORDS} words are drawn.")


def _middle(item: str, items: list[str]) -> str:
    return f"{100 * (items.index(item) + 0.5) / len(items):.1f}"


def _share(part: float, whole: float) -> str:
    return f"{100 * min(max(part / whole, 0), 1) if whole > 0 else 0:.1f}%"


def _swatch(colour: int) -> Html:
    return el("i", class_=f"key fill-{colour}")


def _title(*text: object) -> Html:
    return el("p", *text, class_="title")


def _note(text: str) -> Html:
    return el("p", text, class_="quiet")
