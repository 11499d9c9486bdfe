"""Writing the site without touching anything that the build did not make."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from builder import BuildError

MARKER = ".knowledge-router-site.json"


def earlier_files(out: Path) -> list[str]:
    """What the last build wrote here. A folder with only other people's files is refused."""
    if out.exists() and not out.is_dir():
        raise BuildError(f"{out} is a file; give --out a new or empty folder")
    if not out.exists() or not any(out.iterdir()):
        return []
    try:
        return [str(name) for name in json.loads((out / MARKER).read_bytes())["files"]]
    except (OSError, ValueError, KeyError, TypeError):
        raise BuildError(
            f"{out} holds files that this build did not make, so it is left alone; "
            "give --out a new or empty folder"
        ) from None


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """Replace the last build's files with these. Files added since, such as CNAME, stay."""
    files = {".nojekyll": b"", **files}
    try:
        for name in set(earlier_files(out)) - files.keys():
            stale = out / name
            if out.resolve() in stale.resolve().parents:
                stale.unlink(missing_ok=True)
                with suppress(OSError):
                    for folder in Path(name).parents[:-1]:
                        (out / folder).rmdir()
        marker = json.dumps({"format_version": 1, "files": sorted(files)}).encode()
        for name, content in {MARKER: marker, **files}.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(content)
    except OSError as error:
        raise BuildError(f"cannot write {error.filename}: {error.strerror}") from None
