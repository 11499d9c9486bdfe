"""The tour's page. `<!-- tour: NAME -->` embeds a step, the `overview` or the `catalog`."""

import json
import re
from functools import cached_property
from html import unescape

from markdown.extensions.codehilite import CodeHilite

from builder import BuildError
from builder.rendering import render
from builder.tour_claims import check_step
from tour import page
from tour.kit import ENTRIES
from tour.running import STEPS
from view.markup import Html, el

_TRIALS = "<!-- trials -->"
_SECTION = re.compile(
    rf'<h2 id="(?P<anchor>[^"]+)"(?:(?!<h2).)*? data-step="(?P<number>\d+)".*?{_TRIALS}', re.DOTALL
)
_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)


class TourPage:
    @cached_property
    def _slots(self) -> dict[str, Html]:
        slots = page.run([step.code() for step in STEPS], 0, [step.opener for step in STEPS])
        for name, html in slots.items():
            if 'class="traceback"' in html:
                raise BuildError(f"the tour's {name} fails:\n{unescape(html)}")
        return slots

    def part(self, name: str) -> str:
        """As it stands after a run of the steps as they are written."""
        numbers = {step.name: number for number, step in enumerate(STEPS)}
        if name not in (*numbers, "overview", "catalog"):
            raise BuildError(f"the tour has no step {name}")
        given = {"steps": STEPS, "entries": ENTRIES, "slots": self._slots, "coloured": _coloured}
        return render("tour.html", name=name, number=numbers.get(name), **given)

    def checked(self, body: str) -> str:
        """The page, if its prose is true, with a button for each change that it suggests."""
        for section in _SECTION.finditer(body):
            body = body.replace(section[0], _with_trials(section[0], int(section["number"])))
            body = body.replace(f'"#step-{section["number"]}"', f'"#{section["anchor"]}"')
        return body


def _coloured(code: str) -> str:
    html = CodeHilite(code, lang="python", css_class="code").hilite()
    return html.replace("<pre>", '<pre tabindex="0">')


def _with_trials(html: str, number: int) -> str:
    """A suggested change moves beside the code that it changes."""
    paragraphs = _PARAGRAPH.findall(html.partition('<div class="bench"')[0])
    moved = ""
    for place, trial in check_step(number, list(map(_as_markdown, paragraphs))).items():
        asked = json.dumps(trial._asdict())
        button = el("button", "Try it", type="button", data_try=asked, hidden=True)
        html = html.replace(f"<p>{paragraphs[place]}</p>", "")
        moved += f'<p class="trial">{paragraphs[place]} {button}</p>'
    return html.replace(_TRIALS, moved)


def _as_markdown(html: str) -> str:
    marked = re.sub(r"</?em>", "*", re.sub(r"</?code[^>]*>", "`", html))
    return unescape(re.sub(r"<[^>]+>", "", marked))
