import json

import pytest

from figures.agent_conversation import CONTROLS
from router.text.tokens import estimate_tokens
from tests.agent.support import HOST_VARIABLES, context_of, run_with_input
from tests.browser.support import HOSTILE, assert_stayed_text, attributes, settle
from tests.support import ROOT

FOLDER = ROOT / "router/samples/files"


@pytest.fixture(scope="module")
def page(regular):
    return regular.open("agent.html")


def replay(page, prompts):
    figure = page.locator("[data-figure=agent_conversation]")
    figure.get_by_label("Your prompts").fill("\n".join(prompts))
    settle(page)
    return figure


def test_each_turn_shows_what_the_real_hook_adds(page, tmp_path, monkeypatch):
    for name in HOST_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    prompts = [*CONTROLS[0].default.splitlines(), "tidy up src/billing/invoice.py"]
    added = []
    for prompt in prompts:
        sent = json.dumps({"prompt": prompt, "session_id": "one"}).encode()
        text = context_of(run_with_input(sent, "hook", "--catalog", FOLDER).out)
        added.append(text.replace(FOLDER.as_posix(), "/project"))
    figure = replay(page, prompts)
    turns = figure.locator(".turns > li").all()
    assert ["".join(turn.locator("pre").all_text_contents()) for turn in turns] == added
    assert [bool(text) for text in added] == [True, False, False, False, True, True]
    assert "already suggested" in turns[2].inner_text()
    listing, cards = map(int, figure.locator(".costs p b").all_inner_texts())
    assert cards == sum(map(estimate_tokens, added))
    assert attributes(figure, "[data-saved]", "data-saved") == [str(listing - cards)]


def test_a_prompt_stays_text(page):
    replay(page, [HOSTILE])
    assert_stayed_text(page)
