"""The tokens that a list of skills adds to each request of a real host, with and without --slim."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from router.catalog.hosts import HOSTS
from tests.hosts.agents import AGENTS, PACKAGES, strings_in, write

SIZES = (120, 500)
TOKENIZER = "gpt-tokenizer@4.1.2"
COUNT = (
    "const {encode} = require('gpt-tokenizer/encoding/o200k_base');"
    "console.log(encode(require('fs').readFileSync(0, 'utf8'), {allowedSpecial: 'all'}).length)"
)


def tokens_sent(agent):
    text = "\n".join(strings_in(agent.ask("hello").requests[0]))
    return int(subprocess.check_output(["node", "-e", COUNT], input=text.encode(), cwd=PACKAGES))


def add_skills(agent, files, count):
    """Renamed copies make up the number."""
    for number in range(count):
        file = files[number % len(files)]
        name = file.parent.name + f"-{number // len(files)}" * (number >= len(files))
        text = re.sub(r"(?m)^name:.*", f"name: {name}", file.read_text("utf-8"), count=1)
        write(agent.project / agent.skills / name / "SKILL.md", text)


def measure(name, files, count):
    with tempfile.TemporaryDirectory() as folder:
        agent = AGENTS[name](PACKAGES, Path(folder).resolve())
        bare = tokens_sent(agent)
        add_skills(agent, files, count)
        listed = tokens_sent(agent) - bare
        status = json.loads(agent.router("status", "--host", name, "--json"))["hosts"][0]
        agent.set_up(*["--slim"] * bool(HOSTS[name].slim))
        return listed, status["list"]["tokens"], tokens_sent(agent) - bare


def run(data):
    files = sorted(data.glob("**/collections/skills/**/SKILL.md")) if data else []
    if not files or os.uname().sysname != "Linux":
        return print("Skipped: it needs Linux, and --data with collections/skills.")
    subprocess.run(["npm", "install", "--silent", "--prefix", PACKAGES, TOKENIZER], check=True)
    print("| Host | Skills | Its own list | As `status` estimates | With the router, slimmed |")
    print("|---|--:|--:|--:|--:|")
    for name, agent in AGENTS.items():
        agent.install(PACKAGES)
        for count in SIZES:
            cells = " | ".join(f"{tokens:,}" for tokens in measure(name, files, count))
            print(f"| {HOSTS[name].title} | {count} | {cells} |", flush=True)
    return None
