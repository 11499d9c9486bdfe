"""What the worker downloads: Pyodide, and our Python in packs that are fetched on first use."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from builder import ROOT
from builder.pyodide import NOTICE, stock_pyodide
from builder.stdlib import cut_stdlib, imported_modules

CORE = "core"
_FOLDERS = ("router", "site/view", "site/figures", "site/examples", "fixtures")
_LEFT_OUT = ("router/agent/", "router/cli/", "router/lexicon/generator/", "router/__main__.py")
_MANUAL = ("fixtures/", "router/samples/files/", "site/figures/", "site/view/playground/")
# The first prefix that fits names a file's pack. The demo's first answer needs only the core.
_PACKS = {
    "router/strategies/tiered/": CORE,
    "router/strategies/__init__.py": CORE,
    "router/strategies/base.py": CORE,
    "router/samples/__init__.py": CORE,
    "router/samples/techniques.json": CORE,
    "router/samples/files/": "authoring",
    "router/strategies/": "strategies",
    "router/lexicon/": "strategies",
    "router/catalog/readers/": "authoring",
    "router/catalog/joining.py": "authoring",
    "router/catalog/listing.py": "authoring",
    "router/catalog/loading.py": "authoring",
    "router/lint": "authoring",
    "router/diagnosis": "authoring",
    "router/evaluat": "authoring",
    "router/render/": "authoring",
    "site/view/playground/": "authoring",
    "site/figures/": "figures",
    "fixtures/": "fixtures",
}


def bundled_files() -> list[Path]:
    """Every file that the worker can read."""
    found = (path for folder in _FOLDERS for path in sorted((ROOT / folder).rglob("*")))
    return [
        path
        for path in found
        if path.is_file()
        and "__pycache__" not in path.parts
        and path.suffix != ".css"
        and not path.relative_to(ROOT).as_posix().startswith(_LEFT_OUT)
    ]


def engine_files(team_catalog: bytes | None = None) -> dict[str, bytes]:
    """The site's `pyodide/` and `python/` folders. A team's site has no use for the manual's."""
    bundled = bundled_files()
    stock = stock_pyodide()
    modules = imported_modules(path for path in bundled if path.suffix == ".py")
    lock = json.loads((stock / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = {f"pyodide/{path.name}": path.read_bytes() for path in stock.glob("pyodide.*")}
    files["pyodide/pyodide-lock.json"] = json.dumps(lock).encode()
    files["pyodide/python_stdlib.zip"] = cut_stdlib(stock, modules).read_bytes()
    files["pyodide/NOTICE.txt"] = NOTICE.encode()
    files["python/NOTICE.txt"] = (ROOT / "router" / "lexicon" / "NOTICE").read_bytes()

    contents = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in bundled}
    if team_catalog is not None:
        contents = {path: data for path, data in contents.items() if not path.startswith(_MANUAL)}
        contents["team.json"] = team_catalog
    packs, deferred = _pack(contents)
    sizes = {name: len(content) for name, content in (files | packs).items()}
    manifest = {"sizes": sizes, "deferred": deferred}
    return files | packs | {"python/manifest.json": _compact(manifest)}


def _pack(contents: Mapping[str, bytes]) -> tuple[dict[str, bytes], dict[str, list[str]]]:
    """Text goes into JSON packs by path; anything else is served as it is, in a `.bin` file."""
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    packs, deferred = {}, {}
    for path, content in contents.items():
        try:
            texts[f"python/{_pack_of(path)}.json"][path] = content.decode()
        except UnicodeDecodeError:
            url = f"python/{path.removesuffix('.bin').replace('/', '-')}.bin"
            packs[url], deferred[url] = content, [path]
    for url, pack in texts.items():
        packs[url] = _compact(pack)
        if url != f"python/{CORE}.json":
            deferred[url] = list(pack)
    return packs, deferred


def _pack_of(path: str) -> str:
    for prefix, pack in _PACKS.items():
        if path.startswith(prefix):
            return pack
    is_catalog = path.endswith(".json") and not path.startswith("site/")
    return f"catalog-{PurePosixPath(path).stem}" if is_catalog else CORE


def _compact(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
