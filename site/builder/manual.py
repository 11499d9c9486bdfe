"""The manual: Markdown in `site/pages/`, to HTML."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

from builder import SITE, BuildError
from builder.charts import draw_bars
from builder.examples import with_cells
from builder.rendering import static_files

PAGES = SITE / "pages"
SECTIONS = {
    "Start": ("index", "tour", "getting-started", "agent", "hosts", "gateway"),
    "Strategies": ("tiered", "weighted", "compare", "scoped", "rules", "tree", "depth"),
    "Your catalog": ("playground", "why-not", "evaluate", "report", "team-site", "fixtures"),
    "File formats": tuple(
        f"sources/{name}" for name in "index skills rules runbooks tools tables lint *".split()
    ),
    "Reference": (
        "catalog",
        "python",
        "command-line",
        "benchmarks",
        "limits",
        "changelog",
        "architecture",
    ),
}
_LABELS = {"index": "Demo", "tour": "Tour"}
_EMBED = re.compile(r"^<!-- (figure|include|tour): ([\w-]+) -->$", re.MULTILINE)
_CHART = re.compile(r"^<!-- chart(?:: (.+))? -->\n+", re.MULTILINE)
_CHART_MARK = "Chart of columns:"
# Code this short fits a phone, and a flag that breaks after its hyphens reads as two things.
_UNBROKEN_CODE = 30
# On a phone, a row with more characters than this would get a word to a line.
_LONGEST_ROW = 56


class Page(NamedTuple):
    """A page, named by its path in `site/pages/` without `.md`."""

    name: str
    title: str
    section: str

    @property
    def source(self) -> Path:
        return PAGES / f"{self.name}.md"

    @property
    def url(self) -> str:
        return f"{self.name}.html"

    @property
    def label(self) -> str:
        """The name in the navigation: the title up to its colon."""
        return _LABELS.get(self.name) or self.title.partition(":")[0]


def all_pages() -> list[Page]:
    """Every page, in the order of the navigation. Pages that it does not name come last."""
    pages: dict[str, Page] = {}
    for section, patterns in (*SECTIONS.items(), ("Reference", ("**/*",))):
        for path in (path for pattern in patterns for path in sorted(PAGES.glob(f"{pattern}.md"))):
            name = path.relative_to(PAGES).as_posix().removesuffix(".md")
            title = re.search(r"^# (.+)", path.read_text("utf-8"), re.MULTILINE)
            pages.setdefault(
                name, Page(name, title[1].replace("`", "") if title else name, section)
            )
    return list(pages.values())


def to_html(page: Page, embed: Callable[[str, str], str]) -> str:
    """A page's body. `embed(kind, name)` gives the HTML for a `<!-- kind: name -->` comment."""
    markdown = Markdown(
        extensions=["fenced_code", "codehilite", "md_in_html", "tables", "toc"],
        extension_configs={
            "codehilite": {"guess_lang": False, "css_class": "code"},
            "toc": {"slugify": _anchor},
        },
    )
    markdown.treeprocessors.register(_Adapt(markdown, page.source), "adapt", 15)
    text = _CHART.sub(rf"{_CHART_MARK}\1\n\n", with_cells(page.source.read_text("utf-8")))
    # Code and tables may scroll sideways, which a keyboard can do only if they take focus.
    html = markdown.convert(text).replace("<pre>", '<pre tabindex="0">')
    html = html.replace("<table", '<div class="scrolls" tabindex="0"><table')
    html = html.replace("</table>", "</table></div>").replace("<th></th>", "<td></td>")
    return _EMBED.sub(lambda comment: embed(comment[1], comment[2]), html)


def _anchor(heading: str, separator: str) -> str:
    """A heading's anchor as code hosts make it, so that one link works in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", separator)


class _Adapt(Treeprocessor):
    """Turns what was written for a code host into what the site needs."""

    def __init__(self, markdown: Markdown, source: Path) -> None:
        super().__init__(markdown)
        self._source = source

    def run(self, root: Element) -> None:
        for mark, table in list(_charts(root)):
            names = "".join(mark.itertext()).removeprefix(_CHART_MARK).split(",")
            draw_bars(table, [name.strip() for name in names if name])
            root.remove(mark)
        for table in root.iter("table"):
            _mark_if_wordy(table)
        for code in root.iter("code"):
            if len(code.text or "") <= _UNBROKEN_CODE:
                code.set("class", "unbroken")
        for element in root.iter():
            for attribute in {"href", "src"} & element.attrib.keys():
                self._relink(element, attribute)

    def _relink(self, element: Element, attribute: str) -> None:
        link = urlsplit(element.attrib[attribute])
        if link.scheme or link.netloc or not link.path:
            return
        target = (self._source.parent / unquote(link.path)).resolve()
        if PAGES in target.parents and target.suffix == ".md":
            path = link.path.removesuffix(".md") + ".html"
        elif SITE / "static" in target.parents:
            path = link.path.removeprefix("../").replace("static/", static_files().folder, 1)
        elif target.exists():
            # The repository's other files are not part of the site.
            element.tag = "span"
            element.attrib.clear()
            return
        else:
            raise BuildError(f"{self._source} links to {link.path}, which does not exist")
        element.set(attribute, link._replace(path=path).geturl())


def _mark_if_wordy(table: Element) -> None:
    """A wordy table is stacked on a phone, so each cell is told its column's heading."""
    heading, *rows = table.iter("tr")
    lengths = [sum(len(_text_of(cell)) for cell in row) for row in rows]
    if table.get("class") or max(lengths, default=0) <= _LONGEST_ROW:
        return
    table.set("class", "wordy")
    for row in rows:
        for title, cell in zip(heading[1:], row[1:], strict=True):
            cell.set("data-heading", _text_of(title))


def _text_of(element: Element) -> str:
    return unescape("".join(element.itertext()))


def _charts(root: Element) -> Iterator[tuple[Element, Element]]:
    for mark, following in zip(root, [*root[1:], None], strict=False):
        if (mark.text or "").startswith(_CHART_MARK):
            if following is None or following.tag != "table":
                raise BuildError("a chart comment must stand right above a table")
            yield mark, following
