"""The commands of `build.py`. Only the standard library is imported until `.venv` is ready."""

import argparse
import subprocess
import sys
from pathlib import Path

from builder import ROOT, BuildError, environment

GROUPS = {
    "build": ("site",),
    "serve": ("site",),
    "test": ("site", "test"),
    "quick": ("site", "test"),
    "lint": ("site", "test", "lint"),
    "bench": ("site", "test", "bench"),
    "firefox": ("site", "test", "firefox"),
    "hosts": ("site", "test"),
}
# A file's tests share a browser page, so they stay on one worker. The slow files come early.
_ALL_CORES = ("-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder")
_PYTEST = {
    "test": _ALL_CORES,
    "quick": (*_ALL_CORES, "--ignore", "tests/browser", "--ignore", "tests/site"),
    # Its file is not named as a test, so that `test` needs neither Firefox nor Selenium.
    "firefox": ("tests/browser/in_firefox.py",),
    "hosts": ("tests/hosts",),
}
_ABOUT = """commands:
  build   render the site (the default)
  serve   build, then serve it on this computer only
  test    run every test, on all cores; more arguments go to pytest
  quick   the same without the site's tests, so with no browser
  lint    run ruff and mypy
  bench   run the benchmarks: bench [NAME...] [--data DIR]
  firefox run the fixtures through the demo in Firefox; needs it and geckodriver
  hosts   install the coding agents and test inside them, against a mock model; needs npm"""


def main(argv: list[str]) -> int:
    """Run a command inside `.venv` and return its exit code."""
    command, rest = (argv[0], argv[1:]) if argv and argv[0] in GROUPS else ("build", argv)
    options = _parse(rest) if command in ("build", "serve") else None
    try:
        python = environment.prepare(GROUPS[command])
        if not environment.is_active():
            return environment.hand_over([python, str(ROOT / "build.py"), *argv])
        if options:
            return _build(options, then_serve=command == "serve")
        if command in _PYTEST:
            return _module("pytest", *_PYTEST[command], *rest)
        return {"lint": _lint, "bench": _bench}[command](rest)
    except BuildError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="build.py [COMMAND]", epilog=_ABOUT, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("--out", type=Path, default=ROOT / "_site", metavar="DIR", help="default: _site")
    add("--catalog", action="append", metavar="PATH", help="build a site for this catalog; repeats")
    add("--strategy", help="with --catalog: the strategy to start with")
    add("--unscoped-only", action="store_true", help="with --catalog: leave scoped entries out")
    add("--repository", metavar="URL", help="the source to link to; default: the clone's origin")
    add("--port", type=int, help="for serve; default: 8000, or any free one")
    add("--pages", nargs="+", metavar="NAME", help="build only these pages")
    add("--update-examples", action="store_true", help="rewrite the output that pages show")
    options = parser.parse_args(arguments)
    if not options.catalog and (options.strategy or options.unscoped_only):
        parser.error("--strategy and --unscoped-only need --catalog")
    return options


def _build(options: argparse.Namespace, then_serve: bool) -> int:
    from builder.project import repository
    from builder.server import serve
    from builder.team import build_team_site
    from builder.website import build_site

    if options.catalog:
        build_team_site(options.catalog, options.out, options.strategy, options.unscoped_only)
    else:
        build_site(
            options.out, options.pages, options.update_examples, repository(options.repository)
        )
    print(f"Built {options.out}", flush=True)
    if then_serve:
        serve(options.out, options.port)
    return 0


def _lint(arguments: list[str]) -> int:
    paths = arguments or ["."]
    checks = [("ruff", "check", *paths), ("ruff", "format", "--check", *paths)]
    # The gateway's libraries need Python 3.11. All else must also suit 3.10.
    without_gateway = ("--exclude", "router/gateway/", "--follow-imports", "silent")
    checks.append(("mypy", "--python-version", "3.10", *without_gateway))
    if sys.version_info >= (3, 11):
        checks.append(("mypy",))
    return max(abs(_module(*check)) for check in checks)


def _bench(arguments: list[str]) -> int:
    # The runner starts in the root, so a relative folder is resolved first.
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--data", type=Path)
    known, rest = parser.parse_known_args(arguments)
    data = ["--data", str(known.data.resolve())] if known.data else []
    return _module("tests.benchmarks", *rest, *data)


def _module(*arguments: str) -> int:
    return subprocess.call([sys.executable, "-m", *arguments], cwd=ROOT)
