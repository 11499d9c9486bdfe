import pytest

from router import Router
from tests.support import assert_adds_up, slugs

FILLER = "".join(f"## Step {number}\n\nWrite down what you see.\n\n" for number in range(50))
FILES = {
    "database.md": f"""# Operating the database

How the cluster is run.

{FILLER}## Vacuum is slow

Raise the cost limit of autovacuum.

## After a restart

```
2021-05-04 11:02:11 UTC [8812] pg-03.db.example.org FATAL: the database system is starting up
```
""",
    "startup.md": "# Database system startup\n\nStarting the database system: fatal mistakes.\n",
    "disks.md": "# Disks\n\nSpace.\n\n## One\n\nGrow the volume.\n\n## Two\n\nGrow the volume.\n",
}


@pytest.fixture(scope="module")
def router(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runbooks")
    for name, text in FILES.items():
        (folder / name).write_text(f"---\nowner: ops\n---\n{text}")
    return Router.load(folder, strategy="weighted")


def line_of(text):
    return 4 + FILES["database.md"].splitlines().index(text)


def test_the_best_section_is_named_and_adds_to_its_file(router):
    result = router.route("autovacuum is slow")
    line = line_of("## Vacuum is slow")
    section = {"heading": "Vacuum is slow", "line": line, "end_line": line + 3}
    assert result.to_dict()["rows"][0]["section"] == section
    (node,) = (n for n in result.rows[0].explanation.children if n.detail["how"] == "section")
    assert node.value > 0
    assert_adds_up(result.to_dict())


def test_no_section_is_named_when_none_stands_out(router):
    row = router.route("grow a volume").rows[0]
    assert (row.slug, row.section) == ("disks", None)


@pytest.mark.parametrize(
    "problem",
    [
        "FATAL: the database system is starting up",
        "2026-01-09T03:15:00Z main-7.prod.internal [41] FATAL:  the database system is starting up",
        'psql says "FATAL: the database system is starting up", what now?',
        "Exit code 2\nconnecting to the primary\nFATAL: the database system is starting up\nbye",
    ],
)
def test_a_quoted_message_finds_its_place_first(router, problem):
    result = router.route(problem)
    assert slugs(result)[:2] == ["database", "startup"]
    assert result.rows[0].section.line == line_of("## After a restart")
    assert_adds_up(result.to_dict())


def test_the_same_words_in_another_order_are_no_quotation(router):
    assert slugs(router.route("starting up the system database is fatal"))[0] == "startup"
