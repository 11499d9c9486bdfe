"""What the worker downloads: Pyodide, and our Python in packs that are fetched on first use."""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from builder import ROOT, BuildError
from builder.assets import by_content
from builder.pyodide import NOTICE, stock_pyodide
from builder.stdlib import cut_stdlib, imported_modules

_FOLDERS = ("router", "site/view", "site/figures", "site/examples", "fixtures")
_LEFT_OUT = (
    "router/__main__.py",
    "router/agent/",
    "router/cli/",
    "router/gateway/",
    "router/lexicon/generator/",
    "router/report",
)
# The agent page's figure decides as the hook does.
_KEPT = ("router/agent/__init__.py", "router/agent/prompts.py", "router/agent/suggestion.py")
_MANUAL = ("fixtures/", "router/samples/files/", "site/figures/", "site/view/playground/")
_CORE = "core"
# The core is whatever the demo's first strategy opens. For the rest, the first prefix that fits.
_PACKS = {
    "router/samples/files/": "authoring",
    "router/catalog/": "authoring",
    "router/lint": "authoring",
    "router/diagnosis": "authoring",
    "router/evaluat": "authoring",
    "router/render/": "authoring",
    "site/view/playground/": "authoring",
    "site/view/team.py": _CORE,
    "site/figures/": "figures",
    "fixtures/": "fixtures",
}


class Engine(NamedTuple):
    """The site's `pyodide/` and `python/` folders, and the address of the file that lists them."""

    files: dict[str, bytes]
    manifest: str


def bundled_files() -> list[Path]:
    """Every file that the worker can read."""
    found = (path for folder in _FOLDERS for path in sorted((ROOT / folder).rglob("*")))
    return [
        path
        for path in found
        if path.is_file()
        and "__pycache__" not in path.parts
        and path.suffix != ".css"
        and ((name := path.relative_to(ROOT).as_posix()) in _KEPT or not name.startswith(_LEFT_OUT))
    ]


@cache
def used_stdlib() -> Path:
    """The standard library, cut to what the bundled files import."""
    sources = (path for path in bundled_files() if path.suffix == ".py")
    return cut_stdlib(stock_pyodide(), imported_modules(sources))


def engine(team_catalog: bytes | None = None) -> Engine:
    """All that the worker may fetch. A team's site has no use for the manual's packs."""
    bundled = bundled_files()
    stock = stock_pyodide()
    lock = json.loads((stock / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    runtime = {path.name: path.read_bytes() for path in stock.glob("pyodide.*")}
    pyodide = by_content("pyodide", runtime | {"pyodide-lock.json": json.dumps(lock).encode()})
    stdlib = by_content("pyodide", {"python_stdlib.zip": used_stdlib().read_bytes()})

    contents = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in bundled}
    if team_catalog is not None:
        contents = {path: data for path, data in contents.items() if not path.startswith(_MANUAL)}
        contents["team.json"] = team_catalog
    files, deferred = pyodide.files | stdlib.files, {}
    for name, content, paths in _packs(contents):
        pack = by_content("python", {name: content})
        files |= pack.files
        deferred[pack.address] = paths
    core = next(address for address in deferred if address.endswith(f"/{_CORE}.json"))
    del deferred[core]

    listing = {"pyodide": pyodide.folder, "stdlib": stdlib.address, "core": core}
    sizes = {address: len(content) for address, content in files.items()}
    listed = _compact(listing | {"sizes": sizes, "deferred": deferred})
    manifest = by_content("python", {"manifest.json": listed})
    files["pyodide/NOTICE.txt"] = NOTICE.encode()
    files["python/NOTICE.txt"] = (ROOT / "router" / "lexicon" / "NOTICE").read_bytes()
    return Engine(files | manifest.files, manifest.address)


def _packs(contents: Mapping[str, bytes]) -> Iterator[tuple[str, bytes, list[str]]]:
    """Text goes into JSON packs by path; anything else is served as it is, in a `.bin` file."""
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    for path, content in contents.items():
        try:
            text = content.decode()
        except UnicodeDecodeError:
            yield f"{path.removesuffix('.bin').replace('/', '-')}.bin", content, [path]
        else:
            texts[_pack_of(path)][path] = text
    for name, pack in texts.items():
        yield f"{name}.json", _compact(pack), list(pack)


def _pack_of(path: str) -> str:
    if path in _first_needed():
        return _CORE
    for prefix, pack in _PACKS.items():
        if path.startswith(prefix):
            return pack
    is_catalog = path.endswith(".json") and not path.startswith("site/")
    return f"catalog-{PurePosixPath(path).stem}" if is_catalog else "strategies"


@cache
def _first_needed() -> frozenset[str]:
    command = [sys.executable, str(Path(__file__).with_name("first_needed.py"))]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"the demo cannot answer its examples:\n{done.stderr}")
    return frozenset(json.loads(done.stdout))


def _compact(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
