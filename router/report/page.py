"""The report as one HTML page, which runs no script and fetches nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from html import escape
from importlib.resources import files

from router.report.findings import OUTCOMES
from router.report.text import TITLES, Item, Report, Topic, summary, topics
from router.text.display import counted

_ITEMS_OPEN = 10
_MOST_ITEMS = 500
_MOST_COLUMNS = 45
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Knowledge Router: report of use</title>
<style>{style}</style>
<main>
<h1>What the agent did with its cards</h1>
<p>{summary}</p>
<nav aria-label="Totals">{tiles}</nav>
<p class="caveat">{caveat}</p>
{chart}
{sections}
</main>
</html>"""


def as_page(report: Report) -> str:
    listed = list(topics(report))
    return _PAGE.format(
        style=(files("router.report") / "page.css").read_text("utf-8"),
        summary=escape(summary(report)),
        tiles="".join(
            f'<a class="{topic.key}" href="#{topic.key}"><b>{_total(topic)}</b> {topic.title}</a>'
            for topic in listed
        ),
        caveat=escape(report["caveat"]),
        chart=_chart(report),
        sections="\n".join(map(_section, listed)),
    )


def _total(topic: Topic) -> str:
    return "?" if topic.total is None else f"{topic.total:,}"


def _section(topic: Topic) -> str:
    most = max((item.amount for item in topic.items), default=0)
    rows = [_row(item, most) for item in topic.items[:_MOST_ITEMS]]
    first, rest = "".join(rows[:_ITEMS_OPEN]), "".join(rows[_ITEMS_OPEN:])
    if cut := len(topic.items) - len(rows):
        rest += f"<p>And {cut:,} more, which <code>--json</code> lists.</p>"
    more = f"{len(topic.items) - _ITEMS_OPEN:,} more"
    fold = f'<details class="more"><summary>{more}</summary>{rest}</details>' * bool(rest)
    return (
        f'<section id="{topic.key}" class="{topic.key}"><h2>{topic.title}: {_total(topic)}</h2>'
        f"{f'<p>{escape(topic.about)}</p>' * (topic.total != 0)}{first}{fold}</section>"
    )


def _row(item: Item, most: int) -> str:
    example = f"<q dir=auto>{escape(item.example)}</q>" * bool(item.example)
    return (
        f'<details class="item"><summary><bdi>{escape(item.name)}</bdi>'
        f'<span class="bar"><i style="width:{item.amount / (most or 1):.1%}"></i></span>'
        f"<b>{item.amount:,}</b></summary>{example}<code>{escape(item.command)}</code></details>"
    )


def _chart(report: Report) -> str:
    """Stacked columns, a day each, or several days if there are many."""
    days = dict(_days(report))
    if not days:
        return ""
    first, last = min(days), max(days)
    width = (last - first).days // _MOST_COLUMNS + 1
    columns: dict[int, Counter[str]] = defaultdict(Counter)
    for day, counts in days.items():
        columns[(day - first).days // width].update(counts)
    most = max(counts.total() for counts in columns.values())
    drawn = "".join(
        _column(date.fromordinal(first.toordinal() + place * width), columns[place], most)
        for place in range(max(columns) + 1)
    )
    legend = "".join(f'<span class="{k}">{TITLES[k]}</span>' for k in OUTCOMES if report[k])
    period = "day" if width == 1 else counted(width, "day")
    ends = f"<span>{first}</span>" + f"<span>{last}</span>" * (last != first)
    return (
        f'<figure><figcaption><h2>Every {period}</h2><p class="legend">{legend}</p></figcaption>'
        f'<p class="axis">{most:,}</p><div class="columns">{drawn}</div>'
        f'<p class="axis">{ends}</p></figure>'
    )


def _days(report: Report) -> Iterator[tuple[date, dict[str, int]]]:
    for counts in report["days"]:
        with suppress(ValueError):
            yield date.fromisoformat(counts["day"]), {name: counts[name] for name in OUTCOMES}


def _column(day: date, counts: Counter[str], most: int) -> str:
    shown = [name for name in OUTCOMES if counts[name]]
    said = ". ".join([str(day), *(f"{TITLES[name]}: {counts[name]:,}" for name in shown)])
    parts = (f'<i class="{name}" style="height:{counts[name] / most:.1%}"></i>' for name in shown)
    return f'<div role="img" title="{said}" aria-label="{said}">{"".join(parts)}</div>'
