"""A fresh, installed `route` beside an empty Python and a bm25s script with its own saved index."""

import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from router import Router
from tests.benchmarks.peers import save_bm25s
from tests.benchmarks.processes import installed, timed_process
from tests.benchmarks.timing import print_table
from tests.benchmarks.workload import grown, real_text
from tests.support import ROOT

SIZE = 10_000
ROUNDS = 15
SLOW_ROUNDS = 3
PROBLEM = "write a multi-stage Dockerfile for my FastAPI service and speed up the image build"
_BM25S_SCRIPT = """import sys, bm25s, Stemmer
engine = bm25s.BM25.load(sys.argv[1], load_corpus=True, mmap=True)
words = bm25s.tokenize(sys.argv[2], stemmer=Stemmer.Stemmer("english"), show_progress=False)
print(engine.retrieve(words, k=10, show_progress=False))"""


def run(data):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        programs = installed(scratch)
        rows = [
            [label, *_measured(programs, scratch, source, strategy)]
            for label, source, strategy in _sources(scratch, data)
        ]
    cached = ["Cached ms", "÷ empty Python", "By CPU time", "÷ bm25s"]
    print_table(["Fresh process", *cached, "One file edited ms", "First ms", "No cache ms"], rows)


def _sources(scratch, data):
    real = data / "collections" / "skills" if data else None
    real = real if real and real.is_dir() else ROOT / "router" / "samples" / "files" / "skills"
    skills = shutil.copytree(real, scratch / "skills")
    yield f"{len(list(skills.rglob('SKILL.md')))} skills, weighted", skills, "weighted"

    entries = grown(real_text(data)[0], SIZE)
    file = scratch / "catalog.json"
    file.write_text(json.dumps({"entries": entries}))
    for strategy in ("weighted", "tiered"):
        yield f"{SIZE:,} entries in one file, {strategy}", file, strategy

    for number, entry in enumerate(entries):
        folder = scratch / "many" / f"skill-{number}"
        folder.mkdir(parents=True)
        head = f"name: {folder.name}\ndescription: {json.dumps(entry['description'])}"
        (folder / "SKILL.md").write_text(f"---\n{head}\n---\n# {entry['display_name']}\n", "utf-8")
    yield f"{SIZE:,} skill folders, weighted", scratch / "many", "weighted"


def _measured(programs, scratch, source, strategy):
    cache, peer = scratch / "cache", scratch / "bm25s"
    save_bm25s(Router.load(source).catalog.to_dict()["entries"], peer)
    start = partial(_start, os.environ | {"HOME": str(scratch), "XDG_CACHE_HOME": str(cache)})
    route = [programs / "knowledge-router", "route", PROBLEM, "--catalog", source]
    route += ["--strategy", strategy, "--limit", "10"]
    edited = source if source.is_file() else min(source.rglob("SKILL.md"))

    slow = []
    for _ in range(SLOW_ROUNDS):
        shutil.rmtree(cache, ignore_errors=True)
        plain, first = start([*route, "--no-cache"]), start(route)
        edited.write_bytes(edited.read_bytes().replace(b"a ", b"an ", 1) + b"\n")
        time.sleep(0.1)  # the cache does not trust a file that may still be changing
        slow.append([start(route)[0], first[0], plain[0]])

    commands = (
        route,
        [programs / "python", "-c", "pass"],
        [sys.executable, "-c", _BM25S_SCRIPT, peer, PROBLEM],
    )
    turns = [list(map(start, commands)) for _ in range(ROUNDS)]
    (ours, our_cpu), (empty, empty_cpu), (bm25s, _) = map(_medians, zip(*turns, strict=True))
    return ours, ours / empty, our_cpu / empty_cpu, ours / bm25s, *_medians(slow)


def _start(environment, command):
    """The milliseconds that a process takes, by the clock and by the processor."""
    done, elapsed, cpu = timed_process(command, env=environment)
    # A route without a match exits with 1 too, but prints its reason.
    assert done.returncode == 0 or done.stdout, done.stderr.decode()
    return elapsed, cpu


def _medians(samples):
    return list(map(statistics.median, zip(*samples, strict=True)))
