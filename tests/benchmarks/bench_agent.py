"""The installed hook on its defaults: how often it speaks, how rightly, and how soon."""

import json
import os
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.agent.support import HOST_VARIABLES, context_of, paths_in, sent_by
from tests.benchmarks.processes import installed, timed_process
from tests.benchmarks.timing import print_table

_RATES = (
    *("Catalog", "Tasks with a right card", "Turns with a card", "Uncovered tasks with a card"),
    *("Cards, when it speaks", "Characters"),
)
_TIMES = ("Catalog", "Warm call", "ms", "÷ empty Python", "By CPU time")


def run(data):
    prompts = next(data.rglob("prompts/skills.jsonl"), None) if data else None
    if not prompts:
        print("Needs --data, with prompts/NAME.jsonl beside collections/NAME.")
        return
    rates, times = [], []
    with tempfile.TemporaryDirectory() as scratch:
        programs = installed(Path(scratch))
        for file in sorted(prompts.parent.glob("*.jsonl"), reverse=True):
            project = _Project(Path(scratch), programs, file.parents[1] / "collections" / file.stem)
            cases = list(map(json.loads, file.read_text("utf-8").splitlines()))
            calls = [(project.ask(case), project.empty_python()) for case in cases]
            texts = [context_of(hook.process.stdout) for hook, _ in calls]
            label = f"{len(project.slug_at)} {file.stem}"
            rates.append((label, *_rates(cases, texts, project.slug_at)))
            for kind, speaks in (("that adds cards", True), ("that adds nothing", False)):
                chosen = [c for c, text in zip(calls, texts, strict=True) if bool(text) is speaks]
                times += [(label, kind, *_times(chosen))] if chosen else []
    print_table(_RATES, rates)
    print_table(_TIMES, times)


class _Project:
    """Skills are found where Claude Code keeps them; anything else is named with --catalog."""

    def __init__(self, scratch, programs, collection):
        self._folder, self._python = scratch / collection.name, programs / "python"
        is_skills = collection.name == "skills"
        catalog = self._folder / (".claude/skills" if is_skills else "docs")
        shutil.copytree(collection, catalog)
        self._environment = {
            name: value
            for name, value in os.environ.items()
            if name not in HOST_VARIABLES and not name.startswith("PYTHON")
        } | dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(scratch / "home"))
        program = programs / "knowledge-router"
        self._run([program, "install", "claude", *([] if is_skills else ["--catalog", catalog])])
        settings = json.loads((self._folder / ".claude/settings.json").read_bytes())
        self._hook = settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"]
        entries = json.loads(self._run([program, "convert", catalog]).process.stdout)["entries"]
        self.slug_at = {entry["path"]: entry["slug"] for entry in entries}

    def ask(self, case):
        """Through a shell, as a host does it, and in a conversation of its own."""
        sent = sent_by("claude", case["problem"], self._folder, self._folder.name + case["id"])
        finished = self._run(self._hook, input=sent, shell=True)
        # A hook that fails is as silent as one that rightly adds nothing.
        assert not finished.process.stderr, finished.process.stderr.decode()
        return finished

    def empty_python(self):
        return self._run([self._python, "-c", "pass"])

    def _run(self, command, **options):
        return timed_process(
            command, cwd=self._folder, env=self._environment, check=True, **options
        )


def _rates(cases, texts, slug_at):
    outcomes = defaultdict(list)
    for case, text in zip(cases, texts, strict=True):
        slugs = {slug_at[path] for path in paths_in(text)}
        outcomes[case["group"]].append(bool(slugs & set(case["relevant"] or slugs)))
    for found in (outcomes[group] for group in ("task", "turn", "uncovered")):
        yield f"{sum(found) / len(found):.1%} of {len(found)}" if found else ""
    spoken = list(filter(None, texts))
    yield sum(len(paths_in(text)) for text in spoken) / len(spoken)
    yield round(median(map(len, spoken)))


def _times(calls):
    hook, empty = (median(f.elapsed for f in side) for side in zip(*calls, strict=True))
    hook_cpu, empty_cpu = (median(f.cpu for f in side) for side in zip(*calls, strict=True))
    return hook, hook / empty, hook_cpu / empty_cpu
