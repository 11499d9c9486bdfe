import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from router.agent.installing.json_edits import assigned, removed, without_comments

TEXTS = st.text(st.sampled_from('a"\\/*{}[],: é\n'), max_size=6)
VALUES = st.recursive(
    st.none() | st.integers() | TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=5,
)
OTHERS = st.dictionaries(TEXTS, VALUES, max_size=2)


@given(
    around=OTHERS,
    hooks=st.none() | OTHERS,
    present=st.none() | st.lists(VALUES, max_size=2),
    indent=st.sampled_from([None, 0, 2, 4, "\t"]),
    newline=st.sampled_from(["\n", "\r\n"]),
    ending=st.sampled_from(["", "\n"]),
)
def test_removing_undoes_adding_exactly(around, hooks, present, indent, newline, ending):
    hooks = hooks if present is None else {"event": present} | (hooks or {})
    data = around if hooks is None else {"hooks": hooks} | around
    text = (json.dumps(data, indent=indent) + ending).replace("\n", newline)
    path = ("hooks", "event", len(present or ()))
    added = assigned(text, path, {"new": [1]})
    events = {"event": [*(present or ()), {"new": [1]}]}
    assert json.loads(added) == data | {"hooks": (hooks or {}) | events}
    assert removed(added, path) == text


@pytest.mark.parametrize(
    "text",
    [
        '{\n  "url": "http://a/*b" // mine\n}\n',
        '// top\n{"a": 1 /* , } */}',
        '{"a": 1 // mine\n}',
        "{\n  // nothing yet\n}",
        '{"hooks": { /* none */ }}',
    ],
)
def test_comments_stay(text):
    added = assigned(text, ("hooks", "event", 0), 1)
    assert json.loads(without_comments(added))["hooks"] == {"event": [1]}
    assert removed(added, ("hooks", "event", 0)) == text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('{\n  "x": 1,\n  "b": 2\n}', '{\n  "b": 2\n}'),
        ('{"a": 0, "x": 1, "b": 2}', '{"a": 0, "b": 2}'),
        ('{"a": 0, // mine\n "x": 1}', '{"a": 0 // mine\n }'),
        ('// mine\n{\n  "x": 1\n}', "// mine\n{\n}"),
        ('{\n  "x": 1\n}\n', ""),
    ],
)
def test_a_member_is_removed_wherever_it_has_been_moved(text, left):
    assert removed(text, ("x",)) == left
