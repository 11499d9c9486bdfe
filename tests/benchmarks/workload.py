"""Labelled sets, and their descriptions grown to any size."""

import json
from random import Random
from typing import NamedTuple

from router.samples import SAMPLE_FOR_STRATEGY, sample_catalog


class LabelledSet(NamedTuple):
    name: str
    entries: list
    queries: list

    @property
    def is_english(self):
        return sum(query["problem"].isascii() for query in self.queries) > len(self.queries) / 2


def labelled_sets(data):
    """Each folder in or below `data` that has a catalog.json and a queries.jsonl."""
    sets = []
    files = sorted(data.rglob("queries.jsonl"), key=lambda file: file.parent.name) if data else ()
    for file in files:
        if not file.with_name("catalog.json").exists() or "multi-hop" in file.parts:
            continue
        catalog = json.loads(file.with_name("catalog.json").read_text(encoding="utf-8"))
        lines = file.read_text(encoding="utf-8").split("\n")
        queries = [json.loads(line) for line in lines if line.strip()]
        sets.append(
            LabelledSet(file.parent.name, catalog.get("entries") or catalog["annexes"], queries)
        )
    if data and not sets:
        raise SystemExit(f"{data} has no folder with a catalog.json and a queries.jsonl")
    return sets


def real_text(data):
    """Entries with descriptions, and distinct problems: from `data`, else from our samples."""
    sets = [found for found in labelled_sets(data) if found.is_english]
    entries = [entry for found in sets for entry in found.entries]
    problems = [query["problem"] for found in sets for query in found.queries]
    if not sets:
        names = sorted(set(SAMPLE_FOR_STRATEGY.values()))
        entries = [entry for name in names for entry in sample_catalog(name)["entries"]]
        problems = [" ".join(entry.get("description", "").split()[1:9]) for entry in entries]
    problems = sorted(set(filter(None, problems)))
    Random(1).shuffle(problems)
    return [entry for entry in entries if entry.get("description")], problems


def grown(entries, size):
    """`size` entries. Past the real ones, each splices two descriptions, so that none is a copy."""
    random = Random(size)
    entries = random.sample(entries, len(entries))
    made = []
    for number in range(size):
        entry = entries[number % len(entries)]
        words = entry["description"].split()
        if number >= len(entries):
            other = random.choice(entries)["description"].split()
            words = words[: (len(words) + 1) // 2] + other[len(other) // 2 :]
        kept = {key: entry[key] for key in ("tags", "open_first") if entry.get(key)}
        name = entry.get("display_name") or entry["slug"]
        made.append(
            {"slug": f"{name}-{number}", "display_name": name, "description": " ".join(words)}
            | kept
        )
    return made
