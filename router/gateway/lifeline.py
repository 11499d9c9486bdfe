"""`python lifeline.py COMMAND...` becomes a server that cannot outlive the gateway.

Standard error is a socket whose other end only the gateway holds, so it closes however the
gateway ends, even by SIGKILL. A watcher then ends the server's whole process group.
"""

import os
import select
import signal
import sys
import time

_GRACE_SECONDS = 1
_TICK_SECONDS = 0.1


def _watch(server: int) -> None:
    os.closerange(0, 2)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # What a dead server started would hold its output open, and hide that it has died.
    while os.getppid() == server and not select.select([2], [], [], _GRACE_SECONDS)[0]:
        pass
    for number in (signal.SIGTERM, signal.SIGKILL):
        deadline = time.monotonic() + _GRACE_SECONDS
        while os.getppid() == server and time.monotonic() < deadline:
            time.sleep(_TICK_SECONDS)
        os.killpg(server, number)
        time.sleep(_TICK_SECONDS)


def _become(command: list[str]) -> None:
    # Python ignores this signal, which the server would inherit.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")


if __name__ == "__main__":
    leader = os.getpid()
    if os.fork():
        _become(sys.argv[1:])
    _watch(leader)
