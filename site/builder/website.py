"""The project's own site: the demo and the manual."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from builder import ROOT, SITE, BuildError
from builder.examples import check_examples
from builder.links import broken_links
from builder.manual import Page, all_pages, to_html
from builder.output import earlier_files, write_site
from builder.packs import engine
from builder.project import wheel
from builder.rendering import render, render_page, static_files
from builder.sandbox import frame_script_hash, sandbox
from builder.search import search_index
from builder.tour import TourPage
from router.api.fixtures import fixture_files
from router.samples import SAMPLE_FOR_STRATEGY
from view import demo, figure, fixtures, playground
from view.examples import STRATEGY_BLURBS, examples_of

_INCLUDES: dict[str, Callable[[], dict[str, Any]]] = {
    "fixtures": lambda: {"table": fixtures.table(_fixture_names())},
    "install": dict,
    "playground": lambda: {
        "blurbs": STRATEGY_BLURBS,
        "state": playground.FIRST_STATE,
        "slots": playground.first_slots(),
    },
}


def build_site(
    out: Path,
    only: Collection[str] | None = None,
    update: bool = False,
    repository: str | None = None,
    runs_examples: bool = True,
) -> None:
    """Render every page, or `only` some. `update` rewrites the output that examples show."""
    earlier_files(out)
    pages = all_pages()
    if unknown := set(only or ()) - {page.name for page in pages}:
        raise BuildError(f"site/pages has no {', '.join(f'{name}.md' for name in unknown)}")
    shared: dict[str, Any] = {"pages": pages, "wheel": wheel().address, "repository": repository}
    contents = {}
    for page in pages:
        if only is None or page.name in only:
            if runs_examples:
                check_examples(page.source, update)
            contents[page] = _content(page, shared)
    search = search_index({page.url: content["body"] for page, content in contents.items()})
    python = engine()
    shared |= {"search": search.folder, "manifest": python.manifest}
    isolated = sandbox(python)
    shared |= {"sandbox": isolated.manifest, "frame_script": frame_script_hash()}

    files = static_files().files | wheel().files | search.files | python.files | isolated.files
    for page, content in contents.items():
        if page.name == "index":
            files |= _demo_pages(content | shared)
        else:
            files |= render_page("manual.html", page.url, **content, **shared)
    # The demo's other pages repeat the front page's text, so its faults are said once.
    if only is None and (broken := [f for f in broken_links(files) if not f.startswith("demo-")]):
        raise BuildError("\n".join(broken))
    write_site(out, files)


def _content(page: Page, shared: dict[str, Any]) -> dict[str, Any]:
    """A page's body, with the scripts and styles of whatever it embeds."""
    wanted: set[str] = set()
    tour = TourPage()

    def embed(kind: str, name: str) -> str:
        if kind == "tour":
            return tour.part(name)
        if kind == "include" and name in _INCLUDES:
            wanted.update((f"{name}.js", f"{name}.css"))
            root = "../" * page.url.count("/")
            return render(f"{name}.html", root=root, **shared, **_INCLUDES[name]())
        if not (SITE / "figures" / f"{name}.py").exists():
            raise BuildError(f"{page.source} embeds {name}, and there is no figures/{name}.py")
        wanted.update(("figures.js", f"figures/{name}.css"))
        return figure.whole(name)

    body = to_html(page, embed)
    cell_scripts = ["examples.js"] if " data-example=" in body else []
    if page.name == "tour":
        body, cell_scripts = tour.checked(body), ["tour.js"]
        wanted.add("tour.css")
    if cell_scripts:
        wanted.add("cell.css")
    static = static_files()
    found = sorted(name for name in wanted if static.folder + name in static.files)
    return {
        "page": page,
        "title": page.title,
        "body": body,
        "scripts": [name for name in found if name.endswith(".js")],
        "cell_scripts": cell_scripts,
        "styles": [name for name in found if name.endswith(".css")],
    }


def _demo_pages(content: dict[str, Any]) -> dict[str, bytes]:
    """The demo once for each example, so that examples work before Python loads, or without."""
    examples = [example for name in STRATEGY_BLURBS for example in examples_of(name)]
    shared = content | {
        "blurbs": STRATEGY_BLURBS,
        "examples": [{"state": example.state, "url": example.url} for example in examples],
        "samples": SAMPLE_FOR_STRATEGY,
        "fixtures": _fixture_names(),
    }
    files: dict[str, bytes] = {}
    for example in examples:
        slots = demo.render(example.state)
        if "data-error" in slots["results"]:
            raise BuildError(f"the demo's example {example.label!r} fails: {slots['results']}")
        files |= render_page("demo.html", example.url, state=example.state, slots=slots, **shared)
    return files


def _fixture_names() -> list[str]:
    folder = ROOT / "fixtures"
    names = [Path(file).relative_to(folder).as_posix() for file, _ in fixture_files(folder)]
    order = {strategy: place for place, strategy in enumerate(STRATEGY_BLURBS)}
    return sorted(names, key=lambda name: order.get(name.partition("/")[0], len(order)))
