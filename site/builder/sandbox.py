"""What the sandbox downloads, and which of the manual's examples can run in it."""

import ast
import base64
import hashlib
import io
import json
import sys
import zipfile
from functools import cache
from pathlib import Path

from builder import ROOT, SITE
from builder.assets import by_content
from builder.packs import Engine, bundled_files, used_stdlib
from builder.pyodide import stock_pyodide
from builder.stdlib import whole_stdlib

_ALSO = ("site/runner.py", "site/tour/**/*.py", "site/tour/*.json", "router/agent/tool_search.py")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# These import in a browser, and fail when used.
_NEED_A_MACHINE = {"asyncio", "concurrent", "multiprocessing", "socket", "subprocess", "threading"}


def sandbox(engine: Engine) -> Engine:
    """The files that the sandbox needs besides the engine's Pyodide, and the list of them all."""
    # A visitor may import any module, so this library is not cut.
    stdlib = whole_stdlib(stock_pyodide(), used_stdlib()).read_bytes()
    own = by_content("pyodide", {"whole_stdlib.zip": stdlib}).files
    own |= by_content("python", {"project.zip": _project()}).files
    runtime = {at: data for at, data in engine.files.items() if at.endswith(_RUNTIME)}
    sizes = {address: len(content) for address, content in (runtime | own).items()}
    manifest = by_content("python", {"sandbox.json": json.dumps(sizes).encode()})
    return Engine(own | manifest.files, manifest.address)


def frame_script_hash() -> str:
    """What lets a page's security policy admit the script of the sandbox's frame."""
    script = (SITE / "static" / "sandbox-frame.js").read_text("utf-8")
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def can_run(code: str) -> bool:
    """Whether the sandbox has all that an example imports."""
    modules = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return all(map(_can_import, modules))


def _can_import(name: str) -> bool:
    top = name.partition(".")[0]
    if top != "router":
        return top in sys.stdlib_module_names - _NEED_A_MACHINE
    path = ROOT / name.replace(".", "/")
    sources = (path.with_suffix(".py"), path / "__init__.py")
    return all(source in _files() for source in sources if source.exists())


@cache
def _files() -> frozenset[Path]:
    return frozenset((*bundled_files(), *(path for also in _ALSO for path in ROOT.glob(also))))


def _project() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(_files()):
            entry = zipfile.ZipInfo(path.relative_to(ROOT).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
