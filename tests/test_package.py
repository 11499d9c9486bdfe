"""What the package imports, and that it works once installed away from the checkout."""

import ast
import graphlib
import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.support import ROOT

MODULES = sorted(path for path in ROOT.glob("router/**/*.py") if "generator" not in path.parts)
# A module may import only from its own layer and those before it.
LAYERS = (
    "basics",
    "text",
    "catalog samples",
    "index model",
    "lexicon stages",
    "strategies",
    "api.result render",
    "store api.core",
    "evaluation",
    "diagnosis",
    "api",
    "lint tree depth",
    "__init__ agent gateway report cli __main__",
)
LAYER_OF = {name: number for number, names in enumerate(LAYERS) for name in names.split()}


def layer_of(parts):
    """Of a module or a name in it, given from below `router`."""
    return LAYER_OF.get(".".join(parts[:2]), LAYER_OF.get(parts[0], 0))


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_it_imports_only_the_standard_library():
    core = [path for path in MODULES if "gateway" not in path.relative_to(ROOT).parts]
    imported = {name for path in core for name in imports_of(path)}
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {"router"}
    assert not [name for name in imported if "generator" in name]


def test_only_the_servers_flag_imports_the_gateway():
    importers = {
        path.relative_to(ROOT / "router").as_posix()
        for path in MODULES
        if any(name.startswith("router.gateway") for name in imports_of(path))
    }
    assert {p for p in importers if not p.startswith("gateway/")} == {
        "cli/mcp.py",
        "cli/convert.py",
    }


def test_imports_point_one_way():
    for path in MODULES:
        parts = path.relative_to(ROOT).with_suffix("").parts[1:]
        assert parts[0] in LAYER_OF, path
        names = [name for name in imports_of(path) if name.startswith("router.")]
        assert not [n for n in names if layer_of(n.split(".")[1:]) > layer_of(parts)], path


def test_no_modules_import_each_other_even_late():
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in MODULES
    }
    # Importing anything runs the package's own file, which only names the others.
    del paths["router"]
    needs = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports_of(path)}
        for module, path in paths.items()
    }
    assert "router.api.result" in needs["router.api.core"]
    graphlib.TopologicalSorter(needs).prepare()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the files that a wheel is built from."""
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(
        ROOT / "router", folder / "router", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in ("pyproject.toml", "README.md", "LICENSE", "build.py"):
        shutil.copy(ROOT / name, folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Copy"]):
        subprocess.run(["git", *command], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_it_answers_once_installed(source, tmp_path, way):
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")

    def run(program, *arguments):
        options = {"cwd": tmp_path, "encoding": "utf-8", "input": "", "stderr": subprocess.PIPE}
        return subprocess.check_output([scripts / program, *arguments], **options)

    target = f"git+{source.as_uri()}"
    if way == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "-q", source)
        target = next(tmp_path.glob("*.whl"))
        packed = zipfile.ZipFile(target).namelist()
        assert all(name.startswith(("router/", "knowledge_router-")) for name in packed)
        assert not [name for name in packed if "generator" in name]
    run(sys.executable, "-m", "pip", "--python", scripts.parent, "install", "-q", target)
    for extra in ([], ["--strategy", "weighted"]):
        answer = run("knowledge-router", "route", "rate limit backoff", *extra)
        assert "1. provider-rate-limit-patterns" in answer
    # Without the extra, only the gateway is missing.
    assert run("knowledge-router", "mcp") == ""
    (tmp_path / "servers.json").write_text('{"mcpServers": {}}')
    for command in ("mcp", "convert"):
        with pytest.raises(subprocess.CalledProcessError) as refusal:
            run("knowledge-router", command, "--servers", "servers.json")
        assert 'pip install ".[gateway]"' in refusal.value.stderr
