"""The installed hook on its defaults: wrong cards on typed prompts, tasks found, and its time.

The package's statistics of ordinary prompts come from those prompts, so each source of them is
also measured with statistics made without it.
"""

import json
import os
import re
import shutil
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, median

from router import Catalog
from router.lexicon.generator.background import build
from tests.agent.support import HOST_VARIABLES, context_of, sent_by
from tests.benchmarks.processes import installed, timed_process
from tests.benchmarks.timing import print_table

_CARD = re.compile(r"^- (.+?)(?: \(\w+\))?(?:: .*)?$", re.MULTILINE)
# The catalog, and the file of problems.
_TASKS = {
    **{n: (f"collections/{n}", f"prompts/{n}.jsonl") for n in ("skills", "runbooks")},
    **{
        n: (f"labelled/{n}/catalog.json", f"labelled/{n}/queries.jsonl")
        for n in ("dotnet", "marketing", "skillsbench")
    },
}
_TIMED_CALLS = 60


def run(data):
    if not (data and (data / "typed/skills.jsonl").exists()):
        print("Not run: it needs --data, with typed/skills.jsonl and the catalogs of its tasks.")
        return
    typed = _lines(data / "typed/skills.jsonl")
    with tempfile.TemporaryDirectory() as scratch:
        programs = installed(Path(scratch))
        projects = {
            name: _Project(Path(scratch, name), programs, data / catalog)
            for name, (catalog, _) in _TASKS.items()
        }
        found = [_task_rate(projects[name], _lines(data / _TASKS[name][1])) for name in _TASKS]
        print_table(["Tasks", *_TASKS, "Mean"], [["With a right card", *found, fmean(found)]])

        skills = projects["skills"]
        calls = [
            (skills.ask(p["problem"], ""), skills.empty_python()) for p in typed[:_TIMED_CALLS]
        ]
        hook, empty = (median(call.elapsed for call in side) for side in zip(*calls, strict=True))
        print_table(["Warm call, ms", "÷ empty Python"], [[hook, hook / empty]])

        rows = [["As shipped", *_rates(skills.converse(typed, "shipped"))]]
        background, turns = next(programs.parent.rglob("background.bin")), []
        for source in sorted(set(map(_source, typed))):
            background.write_bytes(build(p for p in typed if _source(p) != source))
            own = skills.converse([p for p in typed if _source(p) == source], "held out")
            rows.append([f"{source}, without it", *_rates(own)])
            turns += own
        rows.append(["Each source without it", *_rates(turns)])
    print_table(["Statistics", "Turns", "With a wrong card", "Needs met", "Cards wrong"], rows)


def _lines(file):
    return [json.loads(line) for line in file.read_text("utf-8").split("\n") if line]


def _source(prompt):
    return prompt["conversation"].partition("-")[0]


class _Project:
    """Skills are found where Claude Code keeps them; anything else is named with --catalog."""

    def __init__(self, folder, programs, source):
        self._folder, self._python = folder, programs / "python"
        is_skills = source.name == "skills"
        catalog = folder / (".claude/skills" if is_skills else source.name)
        (folder / ".git").mkdir(parents=True)
        (shutil.copytree if source.is_dir() else shutil.copy)(source, catalog)
        self._environment = {
            name: value
            for name, value in os.environ.items()
            if name not in HOST_VARIABLES and not name.startswith("PYTHON")
        } | dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(folder.parent / "home"))
        program = programs / "knowledge-router"
        self._run([program, "install", "claude", *([] if is_skills else ["--catalog", catalog])])
        written = (json.loads(file.read_bytes()) for file in folder.glob(".claude/settings*.json"))
        (hooks,) = (settings["hooks"] for settings in written if "hooks" in settings)
        self._hook = hooks["UserPromptSubmit"][0]["hooks"][0]["command"]
        entries = Catalog.from_dict(json.loads(self._run([program, "convert", catalog])[0].stdout))
        self._slug_of = {entry.invoke or entry.slug: entry.slug for entry in entries}

    def ask(self, prompt, conversation):
        """Through a shell, as a host does it."""
        sent = sent_by("claude", prompt, self._folder, conversation)
        finished = self._run(self._hook, input=sent, shell=True)
        # A hook that fails is as silent as one that rightly adds nothing.
        assert not finished.process.stderr, finished.process.stderr.decode()
        return finished

    def converse(self, prompts, label):
        """Each prompt with the slugs of its cards, and of all cards in its conversation so far."""
        conversations = defaultdict(list)
        for number, prompt in enumerate(prompts):
            conversations[prompt.get("conversation", number)].append(prompt)

        def turns(name):
            told, found = set(), []
            for prompt in conversations[name]:
                reply = self.ask(prompt["problem"], f"{self._folder.name} {label} {name}")[0].stdout
                cards = {self._slug_of[card] for card in _CARD.findall(context_of(reply))}
                told = told | cards
                found.append((prompt, cards, told))
            return found

        self.ask("so that the index is saved", "")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return [turn for found in pool.map(turns, conversations) for turn in found]

    def empty_python(self):
        return self._run([self._python, "-c", "pass"])

    def _run(self, command, **options):
        return timed_process(
            command, cwd=self._folder, env=self._environment, check=True, **options
        )


def _task_rate(project, prompts):
    turns = project.converse([prompt for prompt in prompts if prompt["relevant"]], "task")
    return fmean(not cards.isdisjoint(prompt["relevant"]) for prompt, cards, _ in turns)


def _rates(turns):
    wrong = [cards - {*prompt["relevant"], *prompt["allowed"]} for prompt, cards, _ in turns]
    needs = [not told.isdisjoint(p["relevant"]) for p, _, told in turns if p["relevant"]]
    yield len(turns)
    yield f"{sum(map(bool, wrong))} ({fmean(map(bool, wrong)):.1%})"
    yield f"{sum(needs)} of {len(needs)}"
    yield f"{sum(map(len, wrong))} of {sum(len(cards) for _, cards, _ in turns)}"
