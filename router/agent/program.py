"""How to start this copy of the package from any folder, whatever the host's PATH."""

import os
import sys
import sysconfig

import router

NAME = "knowledge-router"
_START = "import sys; sys.path[0] = sys.argv.pop(1); from router.cli import program; program()"


def this_program() -> list[str]:
    home = os.path.dirname(os.path.dirname(os.path.abspath(router.__file__)))
    is_in_environment = home == sysconfig.get_path("purelib")
    started = (
        os.path.join(sysconfig.get_path("scripts"), NAME) if is_in_environment else sys.argv[0]
    )
    for script in (started, f"{started}.exe"):
        if os.path.basename(script).removesuffix(".exe") == NAME and os.path.isfile(script):
            return [os.path.abspath(script).replace(os.sep, "/")]
    # `python -m router` would run a router.py of the project's own.
    return [sys.executable.replace(os.sep, "/"), "-c", _START, home]
