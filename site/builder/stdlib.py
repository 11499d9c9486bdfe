"""Pyodide's standard library, cut to the modules in use and compiled, for a faster start."""

import ast
import hashlib
import importlib.util
import io
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from builder import CACHE, BuildError
from builder.pyodide import VERSION, write_whole

_HERE = Path(__file__).parent
_RUNNER, _CUTTER = _HERE / "in_pyodide.mjs", _HERE / "stdlib_cutter.py"


def imported_modules(sources: Iterable[Path]) -> list[str]:
    """Every standard module that the sources import, at the top or late."""
    names: set[str] = set()
    for source in sources:
        for node in ast.walk(ast.parse(source.read_bytes(), str(source))):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return sorted(name for name in names if name.partition(".")[0] in sys.stdlib_module_names)


def cut_stdlib(pyodide: Path, modules: list[str]) -> Path:
    """The cut library, or the stock one without Node.js: only Pyodide can write its bytecode."""
    recipe = json.dumps([VERSION, modules]).encode() + _CUTTER.read_bytes()
    cached = CACHE / f"stdlib-{hashlib.sha256(recipe).hexdigest()[:16]}.zip"
    if cached.exists():
        return cached
    failure = "Node.js is not installed"
    for node in _nodes():
        try:
            write_whole(cached, _run_cutter(node, pyodide, modules))
        except BuildError as error:
            failure = str(error)
        else:
            return cached
    print(f"Using Pyodide's whole standard library, which starts more slowly: {failure}")
    return pyodide / "python_stdlib.zip"


def whole_stdlib(pyodide: Path, cut: Path) -> Path:
    """Every module, with those of the cut library as its bytecode, which starts faster."""
    cached = CACHE / f"whole-{VERSION}-{cut.name}"
    if not cached.exists():
        packed = io.BytesIO()
        with ZipFile(pyodide / "python_stdlib.zip") as stock, ZipFile(cut) as compiled:
            ready = set(compiled.namelist())
            with ZipFile(packed, "w") as whole:
                for name in stock.namelist():
                    source, kept = (compiled, name + "c") if name + "c" in ready else (stock, name)
                    whole.writestr(ZipInfo(kept), source.read(kept), ZIP_DEFLATED)
        write_whole(cached, packed.getvalue())
    return cached


def _run_cutter(node: str, pyodide: Path, modules: list[str]) -> bytes:
    print("Cutting Pyodide's standard library", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "stdlib.zip")
        command = [node, str(_RUNNER), str(pyodide), str(_CUTTER), str(out), *modules]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise BuildError(f"Node.js failed: {done.stderr[-600:]}")
        return out.read_bytes()


def _nodes() -> list[str]:
    """Node.js on PATH, then the one that Playwright carries."""
    spec = importlib.util.find_spec("playwright")
    carried = [str(Path(spec.origin).parent / "driver")] if spec and spec.origin else []
    return [found for path in (None, *carried) if (found := shutil.which("node", path=path))]
