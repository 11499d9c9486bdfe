"""The installed hook on its defaults: how often it speaks, how rightly, and how soon."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import venv
from collections import defaultdict
from pathlib import Path

from tests.agent.support import HOST_VARIABLES, context_of, paths_in, sent_by
from tests.benchmarks.timing import print_table, timed
from tests.support import ROOT

_HEADING = (
    *("Catalog", "Tasks with a right card", "Turns with a card", "Uncovered tasks with a card"),
    *("Characters, when it speaks", "Warm call, ms", "python -c pass, ms", "Ratio"),
)


def run(data):
    prompts = next(data.rglob("prompts/skills.jsonl"), None) if data else None
    if not prompts:
        print("Needs --data, with prompts/NAME.jsonl beside collections/NAME.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        scripts = _install(Path(scratch))
        rows = [
            _measure(file, prompts.parents[1] / "collections" / file.stem, scripts, Path(scratch))
            for file in sorted(prompts.parent.glob("*.jsonl"), reverse=True)
        ]
    print_table(_HEADING, rows)


def _install(scratch):
    source = scratch / "source"
    shutil.copytree(ROOT / "router", source / "router")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    venv.create(scratch / "env", with_pip=True)
    scripts = scratch / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [scripts / "python", "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "-q", source], check=True, stderr=sys.stdout)
    return scripts


def _measure(file, collection, scripts, scratch):
    """Skills are found where Claude Code keeps them; anything else is named with --catalog."""
    project, home = scratch / file.stem, scratch / "home"
    is_skills = file.stem == "skills"
    folder = shutil.copytree(collection, project / (".claude/skills" if is_skills else "docs"))
    kept = {k: v for k, v in os.environ.items() if k not in HOST_VARIABLES and "PYTHON" not in k}
    moved = dict.fromkeys(("HOME", "USERPROFILE", "XDG_CACHE_HOME"), str(home))

    def call(command, sent=b""):
        options = {"input": sent, "cwd": project, "env": kept | moved, "capture_output": True}
        return subprocess.run(command, shell=isinstance(command, str), check=True, **options).stdout

    program, flags = scripts / "knowledge-router", [] if is_skills else ["--catalog", folder]
    call([program, "install", "claude", *flags])
    settings = json.loads((project / ".claude/settings.json").read_bytes())
    command = settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"]
    entries = json.loads(call([program, "convert", folder]))["entries"]
    slug_at = {entry["path"]: entry["slug"] for entry in entries}

    outcomes, sizes, hook_times, bare_times = defaultdict(list), [], [], []
    for case in map(json.loads, file.read_text("utf-8").splitlines()):
        sent = sent_by("claude", case["problem"], project, case["id"])
        output, took = timed(lambda sent=sent: call(command, sent))
        hook_times.append(took)
        bare_times.append(timed(lambda: call([scripts / "python", "-c", "pass"]))[1])
        text = context_of(output)
        sizes += [len(text)] * bool(text)
        slugs = {slug_at[path] for path in paths_in(text)}
        outcomes[case["group"]].append(bool(slugs & set(case["relevant"] or slugs)))
    hook, bare = statistics.median(hook_times), statistics.median(bare_times)
    shares = (outcomes[group] for group in ("task", "turn", "uncovered"))
    return (
        f"{len(entries)} {file.stem}",
        *(f"{sum(share) / len(share):.1%} of {len(share)}" if share else "" for share in shares),
        *(round(statistics.median(sizes)), hook, bare, hook / bare),
    )
