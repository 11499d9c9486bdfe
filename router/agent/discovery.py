"""What the commands that run inside an agent need to know of its project and its settings."""

from collections.abc import Callable, Sequence

from router.basics.errors import CatalogError
from router.catalog.hosts import HOSTS
from router.catalog.hosts.discovery import NothingInstalled
from router.catalog.hosts.switches import HostSettings
from router.catalog.hosts.workplace import Workplace, project_folders, working_folder
from router.catalog.trees import Disk

__all__ = ["NothingInstalled", "project_folders", "tool_permissions", "working_folder"]


def tool_permissions(folder: str, hosts: Sequence[str] = ()) -> Callable[[str, str], str]:
    """Gives "deny", "ask" or "" for a server's tool: the strictest that any of the hosts says."""
    workplace = Workplace.of(folder, hosts)
    asked = [
        HostSettings(host, workplace.places(host.settings), Disk())
        for host in map(HOSTS.__getitem__, workplace.hosts)
    ]
    for fault in (fault for settings in asked for fault in settings.faults.values()):
        raise CatalogError(fault)

    def permission(server: str, tool: str) -> str:
        spellings = {"server": _spellings(server), "name": _spellings(tool)}
        verdicts = (settings.verdict("tool", spellings) for settings in asked)
        return max((verdict.effect for verdict in verdicts if verdict), default="")

    return permission


def _spellings(name: str) -> list[str]:
    """Hosts put `_` for what a model's API does not allow in a tool's name."""
    return [name, "".join(c if (c.isascii() and c.isalnum()) or c == "-" else "_" for c in name)]
