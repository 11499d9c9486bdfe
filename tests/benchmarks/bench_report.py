"""How the time of `report` grows with the length of the log."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import ROOT


def _lines(count: int) -> Iterator[str]:
    chance = random.Random(0)
    for number in range(count):
        slug, problem = f"skill-{chance.randrange(300)}", f"prompt {number} " + "word " * 30
        turn = {"event": "prompt", "problem": problem, "suggested": [slug], "watched": True}
        use = {"event": "use", "slug": slug, "how": "invoked"}
        search = {"event": "search", "problem": problem, "found": []}
        time = datetime(2026, 1, 1) + timedelta(minutes=number)
        when = {"conversation": str(number // 20), "time": f"{time.isoformat()}Z"}
        yield json.dumps(chance.choices([turn, use, search], [14, 5, 1])[0] | when) + "\n"


def _cpu_time(*words: object) -> float:
    """Of the whole command, in milliseconds."""
    before = os.times()
    command = [sys.executable, "-m", "router", "report", *map(str, words)]
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    return 1000 * (sum(os.times()[2:4]) - sum(before[2:4]))


def run(data: Path | None) -> None:
    print("| Report | 10,000 lines (ms) | 100,000 lines (ms) | Ratio |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        logs = [Path(folder, str(count)) for count in (10_000, 100_000)]
        for log in logs:
            log.write_text("".join(_lines(int(log.name))))
        for form in ("text", "json", "html"):
            flags = ("--format", form, "--catalog", ROOT / "router/samples/files/skills")
            small, large = (min(_cpu_time(log, *flags) for _ in range(2)) for log in logs)
            print(f"| {form} | {small:.0f} | {large:.0f} | {large / small:.1f} |")
