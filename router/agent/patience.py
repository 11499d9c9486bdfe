"""Work that may outlast a host's timeout, such as a first index, is finished in the background."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from router.basics.errors import RouterError
from router.store import cache_folder

Outcome = TypeVar("Outcome")
# When a process of its own starts on the same work, and when the prompt goes on without us.
HAND_OVER_SECONDS, GIVE_UP_SECONDS = 1.0, 10.0
_ABANDONED_SECONDS = 30 * 60
_BUSY = "the catalog is still being indexed, in the background"


def in_time(
    work: Callable[[], Outcome], name: str, twin: Callable[[], tuple[Sequence[str], bytes]]
) -> Outcome:
    """The work's outcome, unless it is slow. `twin` gives a command and input that do the same."""
    note = os.path.join(cache_folder(), f"indexing-{name}")
    age = _age_of_twin(note)
    outcomes: list[Outcome] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            outcomes.append(work())
        except BaseException as error:
            errors.append(error)

    worker = threading.Thread(target=attempt, daemon=True)
    worker.start()
    worker.join(HAND_OVER_SECONDS)
    if worker.is_alive() and age is None:
        with suppress(OSError):
            _detach(*twin(), note)
    worker.join(max(GIVE_UP_SECONDS - HAND_OVER_SECONDS - (age or 0), 0))
    if not outcomes:
        raise errors[0] if errors else RouterError(_BUSY)
    return outcomes[0]


def finish(name: str) -> None:
    """For the twin to call when it is done."""
    with suppress(OSError):
        os.remove(os.path.join(cache_folder(), f"indexing-{name}"))


def _age_of_twin(note: str) -> float | None:
    """For how long an earlier run's twin has been at work, if it still is."""
    with suppress(OSError, ValueError), open(note) as file:
        age = time.time() - os.fstat(file.fileno()).st_mtime
        if os.name == "posix":
            os.kill(int(file.read()), 0)
        return age if age < _ABANDONED_SECONDS else None
    return None


def _detach(command: Sequence[str], sent: bytes, note: str) -> None:
    """In a session of its own, since a host ends a hook's whole process group."""
    import subprocess
    import tempfile

    os.makedirs(os.path.dirname(note), mode=0o700, exist_ok=True)
    with open(note, "w") as file, tempfile.TemporaryFile() as source:
        source.write(sent)
        source.seek(0)
        nowhere = subprocess.DEVNULL
        twin = subprocess.Popen(
            command, stdin=source, stdout=nowhere, stderr=nowhere, start_new_session=True
        )
        file.write(str(twin.pid))
    threading.Thread(target=twin.wait, daemon=True).start()
