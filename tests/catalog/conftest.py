import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes files into a scratch project, which is also the working folder."""
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)

    def write(files, links=()):
        for path in (*files, *links):
            (root / path).parent.mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            (root / path).write_bytes(text.encode())
        for path in links:
            (root / path).symlink_to(links[path])
        return root

    return write
