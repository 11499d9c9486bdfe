"""What reaches the model once the router is installed."""

import re

import pytest

from router.agent.hook import INSTRUCTIONS
from tests.agent.support import PDF_PROMPT, SKILLS
from tests.hosts.agents import write

CARD = "- pdf-forms (skill): Fill in and flatten PDF forms.\n  path: "
RELEASE = "use release-notes to write the release notes"
ERROR = "FATAL: could not extend the journal: No space left on device"


def add_skills(agent):
    for name, description in SKILLS.items():
        agent.add_skill(name, description)


def cards_in(text):
    return re.findall(r"^- (\S+) \(\w+\): .*\n  path: ", text, re.MULTILINE)


def test_silence_a_card_resuming_find_and_uninstall(agent):
    add_skills(agent)
    agent.set_up()
    quiet = agent.ask("thanks, go ahead").text
    assert (cards_in(quiet), quiet.count(INSTRUCTIONS)) == ([], 1)
    assert CARD in agent.ask(PDF_PROMPT, resume=True).text
    search = agent.mcp_call("find", problem="renew the TLS certificates", limit=1)
    read = agent.mcp_call("read", slug="rotate-certificates")
    before, found, whole = agent.ask(PDF_PROMPT, search, read, resume=True).texts
    assert (cards_in(before), before.count(INSTRUCTIONS)) == (["pdf-forms"], 1)
    assert "- rotate-certificates (skill)" in found
    assert "Steps of rotate-certificates." in whole
    agent.router("uninstall", agent.name)
    after = agent.ask(PDF_PROMPT, search).text
    assert (cards_in(after), INSTRUCTIONS in after) == ([], False)
    assert "- rotate-certificates (skill)" not in after


@pytest.mark.parametrize("flags", [[], ["--user"]])
def test_started_in_a_sub_folder_it_runs_if_status_says_so(agent, flags):
    add_skills(agent)
    for name, description in SKILLS.items():
        agent.add_skill(name, description, folder=agent.project / "src/ui" / agent.skills)
    agent.set_up(*flags)
    sent = agent.ask(PDF_PROMPT, agent.mcp_call("find", problem=RELEASE), cwd="src/ui").text
    runs = agent.name != "gemini" or bool(flags)
    assert (CARD in sent, "- release-notes (skill)" in sent) == (runs, runs)
    assert ("and would run" in agent.router("status", "--host", agent.name, cwd="src/ui")) == runs


def test_what_the_model_invoked_gets_no_card(agent):
    add_skills(agent)
    agent.set_up()
    assert "Steps of pdf-forms." in agent.ask("hello", agent.skill_call("pdf-forms")).text
    text = agent.ask(f"{PDF_PROMPT}, then {RELEASE}", resume=True).text
    assert cards_in(text) == ["release-notes"]


@pytest.mark.parametrize("name", ["claude", "gemini", "copilot", "opencode"])
def test_a_failed_command_brings_its_runbook(start, name):
    agent = start(name)
    add_skills(agent)
    write(agent.project / "runbooks/disk-full.md", f"# No space left on device\n\n{ERROR}\n")
    write(agent.project / "error.txt", ERROR)
    agent.set_up("--discover", "--catalog", "runbooks")
    calls = (agent.shell_call(f"cat error.txt{more}") for more in ("", " gone.txt"))
    assert list(map(cards_in, agent.ask("hello", *calls).texts)) == [[], [], ["disk-full"]]


def test_after_compaction_safeguards_and_cards_come_again(agent):
    add_skills(agent)
    write(agent.project / "rules/no-secrets.md", "---\npinned: true\n---\nNever print a key.\n")
    agent.set_up("--discover", "--catalog", "rules")
    assert cards_in(agent.ask(PDF_PROMPT).text) == ["pdf-forms", "no-secrets"]
    assert cards_in(agent.compact().text).count("pdf-forms") == 0
    text = agent.ask(PDF_PROMPT, resume=True).text
    assert sorted(cards_in(text)) == ["no-secrets", "pdf-forms"]
    assert text.count(INSTRUCTIONS) == 1


def test_a_subagent_gets_the_safeguards_too(start):
    agent = start("claude")
    write(agent.project / "rules/no-secrets.md", "---\npinned: true\n---\nNever print a key.\n")
    agent.set_up("--catalog", "rules")
    task = {"description": "Look", "prompt": "Look around.", "run_in_background": False}
    texts = agent.ask("hello, parent", ("Agent", task)).texts
    assert [cards_in(text) for text in texts if "hello, parent" not in text] == [["no-secrets"]]


def test_claude_code_and_copilot_share_a_project_and_each_sees_its_own(start):
    claude, copilot = start("claude"), start("copilot")
    copilot.project = claude.project
    copilot.configure()
    for agent in (claude, copilot):
        agent.add_skill("pdf-forms", SKILLS["pdf-forms"])
        agent.set_up()
    for agent in (claude, copilot):
        first, found = agent.ask(PDF_PROMPT, agent.mcp_call("find", problem=PDF_PROMPT)).texts
        card = f"{CARD}{agent.project / agent.skills}"
        assert (first.count(card), found.count(card)) == (1, 2)
