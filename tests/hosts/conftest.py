"""These tests need Linux on x86-64, npm, `unshare` and `ip`. ROUTER_HOSTS keeps the downloads."""

from pathlib import Path

import pytest

from tests.hosts.agents import AGENTS, PACKAGES

# Taken before any test moves the home folder, where npm has its settings and its cache.
_REAL_HOME = str(Path.home())


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives an agent by its name, in a home and a project of its own."""

    def start(name):
        with monkeypatch.context() as patch:
            patch.setenv("HOME", _REAL_HOME)
            AGENTS[name].install(PACKAGES)
        return AGENTS[name](PACKAGES, tmp_path / name)

    return start


@pytest.fixture(params=AGENTS)
def agent(request, start):
    """Each of the agents in turn."""
    return start(request.param)
