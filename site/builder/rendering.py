"""The Jinja templates, and the files that every site has."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from builder import ROOT, SITE
from builder.assets import Assets, by_content
from router import __version__

_TEMPLATES = Environment(
    loader=FileSystemLoader(ROOT / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["version"] = __version__


def render(template: str, **values: Any) -> str:
    """A template, filled in."""
    return _TEMPLATES.get_template(template).render(values)


def render_page(template: str, url: str, **values: Any) -> dict[str, bytes]:
    """A whole page by its address, from which its relative links are worked out."""
    root = "../" * url.count("/")
    html = render(template, url=url, root=root, static=root + static_files().folder, **values)
    return {url: html.encode(errors="replace")}


@cache
def static_files() -> Assets:
    """Styles, scripts and pictures, with the figures' own styles."""
    files = {path.name: path.read_bytes() for path in (SITE / "static").iterdir()}
    files |= {f"figures/{p.name}": p.read_bytes() for p in (SITE / "figures").glob("*.css")}
    return by_content("static", files)
