"""Run in a new Python: prints the project's files that the demo's first strategy uses, as JSON."""

import json
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    sys.path[:1] = str(ROOT), str(ROOT / "site")
    opened: list[object] = []
    sys.addaudithook(lambda event, given: opened.append(given[0]) if event == "open" else None)
    import view.worker  # noqa: F401
    from view import demo
    from view.examples import examples_of

    for example in examples_of("tiered"):
        demo.render(example.state)
    modules = [getattr(module, "__file__", None) for module in sys.modules.values()]
    paths = {Path(file).resolve() for file in (*opened, *modules) if isinstance(file, str)}
    print(json.dumps([path.relative_to(ROOT).as_posix() for path in paths if ROOT in path.parents]))


if __name__ == "__main__":
    main()
