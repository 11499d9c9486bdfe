import os
import stat
import subprocess
import sys

import pytest

from router import RouterError
from tests.report.logs import conversation, lines_of, prompt
from tests.support import ROOT


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_its_owner_can_read_it_even_after_an_editor_saved_it(tmp_path):
    path = tmp_path / "new/log.jsonl"
    conversation(path).use("a", "read")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    path.write_text(path.read_text().strip())
    path.chmod(0o644)
    conversation(path).use("b", "read")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert [line["slug"] for line in lines_of(path)] == ["a", "b"]


@pytest.mark.parametrize("place", ["main/log.jsonl", "main/my logs/[é] #1*.jsonl", "tree/a/log"])
def test_git_does_not_add_it(tmp_path, place):
    def git(folder, *words):
        command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *words]
        alone = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        return subprocess.check_output(command, cwd=tmp_path / folder, env=alone, text=True)

    git(".", "init", "-q", "main")
    git("main", "commit", "-q", "--allow-empty", "-m", "First")
    git("main", "worktree", "add", "-q", "../tree")
    for _ in range(2):
        conversation(tmp_path / place).use("a", "read")
    top = place.split("/")[0]
    (tmp_path / top / "other").write_text("")
    assert git(top, "add", "--all", "--dry-run") == "add 'other'\n"
    assert (tmp_path / "main/.git/info/exclude").read_text("utf-8").count("\n/") == 1


def test_without_prompts_none_of_the_persons_words_are_kept(tmp_path):
    log = conversation(tmp_path / "log", "/home/secret/transcript", prompts=False)
    prompt(log, "my secret")
    prompt(log, "my secret", "a", failed=True)
    log.search("my secret", [])
    assert "secret" not in (tmp_path / "log").read_text()
    assert [line.get("suggested") for line in lines_of(tmp_path / "log")] == [[], ["a"], None]


def test_writers_at_once_lose_nothing(tmp_path):
    script = (
        "import sys; from router.agent.log import Log; log = Log(sys.argv[1]); input()\n"
        "for number in range(300): log.search('é' * 20_000, [sys.argv[2], str(number)])"
    )
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", script, tmp_path / "log", name], cwd=ROOT, stdin=subprocess.PIPE
        )
        for name in "abc"
    ]
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    found = sorted(line["found"] for line in lines_of(tmp_path / "log"))
    assert found == sorted([name, str(number)] for name in "abc" for number in range(300))


def test_a_log_that_cannot_be_written_says_so(tmp_path):
    with pytest.raises(RouterError, match="cannot be written"):
        conversation(tmp_path).use("a", "read")
