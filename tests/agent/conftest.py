import pytest

from tests.agent.support import HOST_VARIABLES


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, scratch_home):
    """A user with nothing installed, and no sign of whichever agent is running the tests."""
    folder = tmp_path / "Ada's home"
    folder.mkdir()
    for name in HOST_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty repository, which is the working folder."""
    folder = tmp_path / "my project"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder
