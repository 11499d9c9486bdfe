"""The gateway as the host meets it.

The SDK takes about a second to import, and Codex starts its first turn without a server that is
so slow. So our own protocol answers the host, while the SDK loads and runs in the background.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any

from router.agent.protocol import OnProgress, ToolResult
from router.agent.servers import ServerConfig
from router.gateway.definitions import DEFINITIONS


class Gateway(ExitStack):
    """Tool lists are saved under `file`, if there is one. `options` are those of `Answers`."""

    definitions: Sequence[Mapping[str, Any]] = DEFINITIONS

    def __init__(
        self, servers: Sequence[ServerConfig], file: str | None, instructions: str, *options: Any
    ) -> None:
        super().__init__()
        names = ", ".join(server.name for server in servers)
        more = f"knowledge-router's find searches the tools of {names}, and its call runs them."
        self.instructions = f"{instructions} {more}".strip() if servers else instructions
        # Exits run backwards, so loading ends before what it started is stopped.
        started = self.enter_context(ExitStack())
        loader = self.enter_context(ThreadPoolExecutor(1))
        self._loading = loader.submit(_start, started, servers, file, options)

    def call(
        self, name: str, arguments: Mapping[str, Any], on_progress: OnProgress | None
    ) -> Future[ToolResult]:
        return self._loading.result()(name, arguments, on_progress)


def _start(
    stack: ExitStack, servers: Sequence[ServerConfig], file: str | None, options: Sequence[Any]
) -> Callable[..., Future[ToolResult]]:
    from anyio.from_thread import start_blocking_portal

    from router.gateway.answers import Answers
    from router.gateway.pool import open_pool

    portal = stack.enter_context(start_blocking_portal())
    pool = stack.enter_context(portal.wrap_async_context_manager(open_pool(servers, file)))
    answers = portal.call(Answers, pool, *options)
    return partial(portal.start_task_soon, answers.answer)
