"""The command line. Exit 0: routed or passed; 1: no match or failed; 2: could not run."""

import gc
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from router import __version__
from router.basics.errors import RouterError
from router.cli import output
from router.cli.output import BAD_INPUT
from router.cli.sources import with_catalog_flags

# Each command is a module here with `add_arguments` and `run`, imported only when chosen.
COMMANDS = {
    "route": "rank a catalog's entries for a problem",
    "why-not": "say why an entry was or was not picked, and what would change that",
    "evaluate": "measure routing on your own labelled problems",
    "report": "say from a log of real use which cards were followed, and what was missed",
    "evaluate-fixtures": "run a fixture, or a folder of them",
    "lint": "find what keeps entries from being loaded or found",
    "convert": "write any source as catalog JSON",
    "install": "put the router inside an agent, such as claude or codex",
    "uninstall": "take it out again",
    "status": "say what each agent sees, and whether the router runs in it",
    "hook": "answer one event of an agent; always exits 0",
    "mcp": "serve the catalog to an MCP client, over standard input and output",
}
_PROGRAM = "knowledge-router"
_ABOUT = "Say which skills, rules, tools and runbooks fit a problem, and exactly why."
_EXIT_CODES = "Exit codes: 0 routed or passed, 1 no match or failed, 2 bad input or could not run."
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def program() -> NoReturn:
    """The installed command."""
    sys.exit(main())


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code. Only a command's own verdict gives 1."""
    if argv is not None or sys.argv[1:2] == ["mcp"]:
        return _main(sys.argv[1:] if argv is None else list(argv))
    # A short command keeps nearly all that it makes, so looking for garbage is lost time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    code = _main(sys.argv[1:])
    gc.freeze()
    return code


def _main(words: list[str]) -> int:
    output.prepare_streams()
    if words[:1] == ["hook"]:
        # It reads its own flags, since a host discards the user's prompt on exit code 2.
        from router.cli import hook

        return hook.main(words[1:])
    try:
        try:
            return _run(_parse(words))
        finally:
            output.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except output.OutputError as error:
        output.warn(f"error: {error}")
    except Exception:
        import traceback

        # Left to Python, a fault of ours would exit with 1 and pass for "no match".
        output.warn(f"{traceback.format_exc()}error: the command could not finish")
    return BAD_INPUT


def _run(arguments: Namespace) -> int:
    try:
        code: int = arguments.run(arguments)
    except output.OutputError:
        raise
    except RouterError as error:
        output.warn(f"error: {error}")
        if arguments.json:
            name = type(error).__name__
            output.emit_json({"status": "error", "error": name, "message": str(error)})
        return BAD_INPUT
    return code


def _parse(argv: list[str]) -> Namespace:
    """Only the chosen command is imported, so the others have no flags here."""
    if not argv or argv[0] not in COMMANDS:
        parser = ArgumentParser(prog=_PROGRAM, description=_ABOUT, epilog=_EXIT_CODES)
        parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
        commands = parser.add_subparsers(metavar="COMMAND", required=True)
        for name, about in COMMANDS.items():
            commands.add_parser(name, help=about)
        parser.parse_args(argv)
        parser.error("put the command first")
    name = argv[0]
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    parser = ArgumentParser(f"{_PROGRAM} {name}", description=COMMANDS[name], allow_abbrev=False)
    module.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=module.run)
    words = with_catalog_flags(parser, argv[1:])
    # `parse_intermixed_args` alone takes the problem of `route -- -x` for a flag.
    arguments, left = parser.parse_known_args(words)
    return parser.parse_intermixed_args(words) if left else arguments
