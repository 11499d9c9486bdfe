"""What `report` makes of a real host's log."""

import json
import shlex

from tests.agent.support import PDF_PROMPT, SKILLS


def test_a_card_followed_a_card_ignored_and_a_skill_with_none(agent):
    for name, description in SKILLS.items():
        agent.add_skill(name, description)
    log = str(agent.home / "log.jsonl")
    agent.set_up("--log", log)
    agent.ask(PDF_PROMPT, agent.skill_call("pdf-forms"))
    agent.ask("use release-notes to write the release notes", resume=True)
    search = agent.mcp_call("find", problem="xqzvk")
    agent.ask("thanks, go ahead", search, agent.skill_call("query-tuning"), resume=True)

    report = json.loads(agent.router("report", log, "--json"))
    kinds = ("followed", "ignored", "unknown", "used_without_card")
    assert [[(one["slug"], one["count"]) for one in report[kind]] for kind in kinds] == [
        [("pdf-forms", 1)],
        [("release-notes", 1)],
        [],
        [("query-tuning", 1)],
    ]
    # Codex brings skills of its own.
    unused = {one["slug"] for one in report["never_used"]}.intersection(SKILLS)
    assert unused == {"release-notes", "rotate-certificates"}
    assert [one["problem"] for one in report["empty_searches"]] == ["xqzvk"]
    assert report["turn_count"] == 3
    # opencode puts quotes around a prompt from its command line.
    assert report["used_without_card"][0]["problem"].strip('"') == "thanks, go ahead"
    why_not = shlex.split(report["followed"][0]["why_not"])[1:]
    assert agent.router(*why_not).startswith("pdf-forms: selected")
