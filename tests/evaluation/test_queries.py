import json

import pytest

from router import CatalogError
from router.evaluation.queries import read_queries
from tests.cli.running import run
from tests.support import catalog_of


@pytest.mark.parametrize(
    "text",
    [
        'problem,relevant\n"grow, now",a;b\nhello,\n',
        'My tests\n\nProblem ; Relevant\ngrow, now;"a, b"\n;\nhello;\n',
        'query\texpected\ngrow, now\t["a", "b"]\nhello\t\n',
        '[{"problem": "grow, now", "relevant": ["a", "b"]},'
        ' {"problem": "hello", "relevant": null}]',
    ],
)
def test_every_spelling_of_a_query_file_reads_alike(text):
    read = [(query.problem, query.relevant) for query in read_queries(text, "q")]
    assert read == [("grow, now", ("a", "b")), ("hello", ())]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"problem": "a", "relevant": []}\n{"problem": "b"}', "line 2 has no 'relevant'"),
        ('{"problem": "a", "relevant": []}\n{oops', "line 2"),
        ("problem,relevant\ngrow, now,a", "line 2 has 3 cells under 2 headings"),
        ("a,b\n1,2", "no header"),
        ("id,problem\n1,a", "no 'relevant' column in the header on line 1"),
        ('```json\n{"problem": "a", "relevant": []}\n```', "text before the JSON on line 2"),
        ('// mine\n[\n{"problem": "a", "relevant": []}]', "text before the JSON on line 2"),
        (" \n", "no problems"),
        ("problem,relevant,limit,Limit\na,b,1,2", "line 2 gives 'Limit' twice"),
        ("problem,relevant,now\na,b,01/02/2025", "line 2: 'now': .* ambiguous"),
        ("problem,relevant\na,b\nTotal,1", "line 3 looks like a total"),
        ('[{"query": "a", "should_trigger": true}]', "does not say of which skill"),
        ('[{"query": "a", "should_trigger": null}]', "must be true or false"),
        ('{"problem": "a", "suggested": ["b"]}', "no line has a label yet"),
        ("problem,relevant\n", "no problems"),
    ],
)
def test_a_bad_query_file_names_the_line(text, message):
    with pytest.raises(CatalogError, match=message):
        read_queries(text, "q")


@pytest.mark.parametrize(
    ("heading", "cell", "options"),
    [
        ("limit", "3", {"limit": 3}),
        ("Budget", '"1,500"', {"budget": 1500}),
        ("Include notes", "FALSE", {"include_notes": False}),
        ("paths", "src/[id].py; my docs/a.md", {"paths": ["src/[id].py", "my docs/a.md"]}),
        ("kinds", '"skill, rule"', {"kinds": ["skill", "rule"]}),
        ("now", "31/03/2025", {"now": "2025-03-31"}),
        ("scope", "env=prod", {"scope": {"env": "prod"}}),
        ("scope", '"{""env"": ""prod""}"', {"scope": {"env": "prod"}}),
        ("project_id", "007", {"scope": {"user_id": "u", "project_id": "007"}}),
        ("scope.env", "prod", {"scope": {"user_id": "u", "env": "prod"}}),
        ("active_work", "billing", {"context": {"active_work": "billing"}}),
        ("limit", "", {}),
    ],
)
def test_a_column_gives_its_route_option(heading, cell, options):
    (query,) = read_queries(f"problem,relevant,{heading}\nlag,a,{cell}", "q")
    shared = {"scope": {"user_id": "u"}, "limit": 10}
    assert query.options_over(shared) == shared | options


def test_options_reach_the_router_and_near_misses_are_named(tmp_path):
    catalog = catalog_of(mine={"description": "Replica lag", "scope": {"project_id": "shop"}})
    (tmp_path / "c.json").write_text(json.dumps(catalog))
    rows = "problem,relevant,project_id,limit,path,author\nlag,mine,shop,1,a,b\nlag,,other,1,a,b"
    (tmp_path / "q.csv").write_text(rows)
    ran = run(
        "evaluate", "--catalog", tmp_path / "c.json", "--queries", tmp_path / "q.csv", "--json"
    )
    assert (ran.json["top_1"], ran.json["false_routes"]) == (1, 0)
    (warning,) = ran.json["warnings"]
    assert warning.endswith("'path' is not read. If it is the route option, call it 'paths'.")


def test_a_log_of_the_hook_is_read_as_far_as_it_is_labelled():
    line = {"problem": "a", "suggested": [], "reason": None, "time": "x", "conversation": "c"}
    text = "\n".join(map(json.dumps, [line, line | {"relevant": ["b"]}, line]))
    warnings = []
    (query,) = read_queries(text, "log", warn=warnings.append)
    assert (query.id, query.relevant) == ("2", ("b",))
    assert warnings == ["log: line 1 has no 'relevant' yet; left out 2 unlabelled lines in all."]


def test_a_label_without_a_problem_is_warned_of():
    warnings = []
    read_queries("problem,relevant,paths\n,a,x.py\n,a,", "q", warn=warnings.append)
    assert warnings == ["q: line 3 expects an entry, but its problem is empty."]


def test_a_label_that_its_own_options_rule_out_is_warned_of(tmp_path):
    catalog = catalog_of(mine={"description": "Replica lag", "scope": {"project_id": "shop"}})
    (tmp_path / "c.json").write_text(json.dumps(catalog))
    unknown = "".join(f"\nlag,gone-{number},shop" for number in range(19))
    rows = f"problem,relevant,project_id\nlag,mine,Shop\nlag,mine,shop.\nlag,mine,shop{unknown}"
    (tmp_path / "q.csv").write_text(rows)
    command = ("evaluate", "--catalog", tmp_path / "c.json", "--queries", tmp_path / "q.csv")
    shown = run(*command).err.splitlines()
    assert len(shown) == 20
    assert "line 2: 'mine' can never be found. It is outside the scope" in shown[-1]
    (tmp_path / "q.csv").write_text(f"{rows}\nlag,gone,shop")
    assert run(*command).err.endswith("and 1 more; --json lists all\n")
