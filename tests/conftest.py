import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# These install the coding agents, so they run only when named, as `build.py hosts` does.
collect_ignore = ["hosts"]


@pytest.fixture(scope="session", autouse=True)
def scratch_user(tmp_path_factory):
    """No test reads or writes the real home or cache. Tools that tests run still find their own."""
    home = Path.home()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or home / ".cache")
    kept = {"PYENV_ROOT": home / ".pyenv"}
    if sys.platform == "linux":
        kept |= {
            "PLAYWRIGHT_BROWSERS_PATH": cache / "ms-playwright",
            "PIP_CACHE_DIR": cache / "pip",
        }
    for settings_file in (home / ".pip/pip.conf", home / ".config/pip/pip.conf"):
        if settings_file.exists():
            kept["PIP_CONFIG_FILE"] = settings_file
    with pytest.MonkeyPatch.context() as patch:
        for name, path in kept.items():
            patch.setenv(name, os.environ.get(name, str(path)))
        _move_home(patch, tmp_path_factory.mktemp("home"))
        yield


@pytest.fixture(autouse=True)
def scratch_home(scratch_user, tmp_path_factory):
    """An empty home folder for each test, with the cache in its `.cache`."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        _move_home(patch, home)
        yield home


def _move_home(patch, home):
    patch.setenv("HOME", str(home))
    patch.setenv("USERPROFILE", str(home))
    patch.setenv("XDG_CACHE_HOME", str(home / ".cache"))


@pytest.fixture(scope="session")
def outside_data():
    """The folder of third-party data named by ROUTER_DATA; tests that need it skip without it."""
    folder = os.environ.get("ROUTER_DATA")
    if not folder:
        pytest.skip("set ROUTER_DATA to a folder of third-party test data")
    return Path(folder)


def pytest_collection_modifyitems(items):
    """Browser tests go last: Playwright keeps an event loop running, so no other could start."""
    items.sort(key=lambda item: item.path.parent.name == "browser")
