import random

import pytest
import yaml

from router.basics.errors import CatalogError
from router.catalog.readers.front_matter import split_front_matter


def read(block):
    doubts = []
    front, _ = split_front_matter(f"---\n{block}\n---\nBody", lambda why, _: doubts.append(why))
    return front, doubts


def assert_agrees(ours, theirs):
    """Equal, except that we keep `007`, `no` and dates as written where PyYAML retypes them."""
    if isinstance(theirs, dict):
        assert list(ours) == list(theirs)
        for key in theirs:
            assert_agrees(ours[key], theirs[key])
    elif isinstance(theirs, list):
        assert isinstance(ours, list)
        for our_item, their_item in zip(ours, theirs, strict=True):
            assert_agrees(our_item, their_item)
    elif isinstance(ours, str) and not isinstance(theirs, str):
        assert yaml.safe_load(ours) == theirs
    else:
        assert (type(ours), ours) == (type(theirs), theirs)


@pytest.mark.parametrize(
    "block",
    [
        "a: 'it''s'\nb: \"tab\\there \\u00e9 \\\"q\\\"\"  # comment\n'c d': ''",
        "a: [x, 'y, z', [1, 2], {k: v},]\nb: {}\nc: []",
        "a: [\n  one,  # first\n  two\n]\nb: 1",
        "a:\n  [\n    'one',\n    'two',\n  ]",
        "a:\n- one\n- k: v\n  l: w\n-\n  - deep\nb:\n  c:\n    d: true",
        "a: |\n  one\n\n    two # kept\n  # kept too\n# dropped\nb: >-\n  one\n  two\n\n  three",
        "a: |+\n  one\n\nb: >2\n    indented\n  plain\nc: |\nd: 1",
        "a: one\n  two\n\n  three\nb:\n  below\n  it",
        'a: "one\nb: two"\nc: "x \\\n  y"',
        "# comment\n\nurl: https://example.com/a#b\nlang: C# 12\ntime: 12:30\nnone:\nnil: ~",
        "version: 1.10\nid: 007\nanswer: no\nday: 2025-03-31\nn: -4\nf: 0.5",
        '{"name": "json", "tags": ["a"]}',
        "  a: indented\n  b: too",
    ],
)
def test_agrees_with_pyyaml(block):
    front, doubts = read(block)
    assert_agrees(front, yaml.safe_load(block + "\n"))
    assert not doubts


WORDS = (
    'use when C# a:b it\'s "so" **/*.{ts,js} - # [x] é 数据 true 12 1.50 \\n , : ? & | >'.split()
)


def random_value(rng, depth):
    shape = rng.random()
    if depth and shape < 0.2:
        return [random_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    if depth and shape < 0.4:
        return {f"key {n}": random_value(rng, depth - 1) for n in range(rng.randrange(4))}
    if shape < 0.5:
        return rng.choice([True, False, None, 3, -2.5])
    gaps = rng.choice([" ", "     \n", ["\n\n", " ", " ", "\n  ", "\t"]])
    return "".join(rng.choice(WORDS) + rng.choice(gaps) for _ in range(rng.randrange(14)))[
        : rng.choice([-1, None])
    ]


def test_agrees_with_pyyaml_on_generated_blocks():
    rng = random.Random(4)

    class Dumper(yaml.SafeDumper):
        def represent_str(self, text):
            style = None if text.startswith("key") else rng.choice([None, None, *"'\"|>"])
            return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    Dumper.add_representer(str, Dumper.represent_str)
    for _ in range(600):
        data = {f"key{n}": random_value(rng, 3) for n in range(4)}
        block = yaml.dump(
            data,
            Dumper=Dumper,
            default_flow_style=rng.choice([False, None]),
            width=rng.choice([20, 80]),
            indent=rng.choice([2, 4]),
            allow_unicode=rng.random() < 0.5,
        )
        assert read(block.removesuffix("\n").removesuffix("\n...")) == (data, []), block


def test_real_files_agree_with_pyyaml_or_keep_their_lines(outside_data):
    accepted = rejected = 0
    for path in (outside_data / "collections").rglob("*.md*"):
        text = path.read_text("utf-8-sig")
        if text.startswith("---\n"):
            block = text[4:].split("\n---")[0]
            front, _ = split_front_matter(text, lambda *doubt: pytest.fail(str(doubt)))
            try:
                assert_agrees(front, yaml.safe_load(block + "\n"))
                accepted += 1
            except yaml.YAMLError:
                for key, value in (line.split(": ", 1) for line in block.split("\n")):
                    assert_agrees(front[key], value if key == "globs" else yaml.safe_load(value))
                rejected += 1
    assert accepted > 250
    assert rejected > 50


@pytest.mark.parametrize(
    ("block", "meant"),
    [
        ("a: **/*.ts, *.tsx", "**/*.ts, *.tsx"),
        ("a: [**/*.{js,ts}, app/[id]/*, !dist/**]", ["**/*.{js,ts}", "app/[id]/*", "!dist/**"]),
        ("a:\n  - *.md\n  - {src,lib}/**", ["*.md", "{src,lib}/**"]),
        ("a: Deploys. Use when: shipping", "Deploys. Use when: shipping"),
        ("a: Deploys it.\n  Use when: shipping", "Deploys it. Use when: shipping"),
        ("a: Deploys it\nto production", "Deploys it to production"),
        ("a: 'It's fine'", "It's fine"),
        ('a: "Fast" builds', '"Fast" builds'),
        ("a: [file] [line]", "[file] [line]"),
        ("a: `code` and @names", "`code` and @names"),
        ('a: "src\\new\\*.cs"', "src\\new\\*.cs"),
        ("a:true", True),
        ("a：部署", "部署"),
        ("a:\n\t- tabbed", ["tabbed"]),
    ],
)
def test_reads_invalid_yaml_as_its_author_meant(block, meant):
    assert read(f"{block}\nz: 1") == ({"a": meant, "z": 1}, [])


@pytest.mark.parametrize(
    ("block", "front", "doubt"),
    [
        ("a: &x one", {"a": "one"}, "anchor or tag '&x'"),
        ("a: &x one\nb: *x", {"a": "one", "b": "*x"}, "alias '*x'"),
        ("a: !!str one", {"a": "one"}, "anchor or tag '!!str'"),
        ("a: 1\na: 2", {"a": 2}, "given twice"),
        ("a: one\nstray words", {"a": "one"}, "'stray words' is not read"),
        ("a: Fix bug #12 first", {"a": "Fix bug"}, "starts a comment"),
    ],
)
def test_warns_of_what_it_does_not_read(block, front, doubt):
    found, doubts = read(block)
    assert found == front
    assert doubt in doubts[-1]


@pytest.mark.parametrize(
    ("text", "front"),
    [
        ("\n\n--- \na: 1\n---  \nBody", {"a": 1}),
        ("# Title\n\n---\na: 1\n---\nBody", {"a": 1}),
        ("<!--\nlicence\n-->\n---\na: 1\n...\nBody", {"a": 1}),
        ('+++\na = 1\n[scope]\nb = ["x"]\n+++\nBody', {"a": 1, "scope": {"b": ["x"]}}),
        ("---\n---\nBody", {}),
        ("---\nJust prose\n---\nBody", {}),
        ("# Title\n\n---\n\nNote: prose\n\n---\nBody", {}),
    ],
)
def test_finds_the_block(text, front):
    found, body = split_front_matter(text, pytest.fail)
    assert found == front
    assert body.endswith("Body")
    assert ("prose" in body) == ("prose" in text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("---\nname: x\n\nBody", "never closed"),
        ("---\na: " + "[" * 100 + "\n---\n", "nested over 64"),
        ("---\na:\n  " + "- " * 100 + "\n---\n", "nested over 64"),
    ],
)
def test_refuses_broken_blocks(text, cause):
    with pytest.raises(CatalogError, match=cause):
        split_front_matter(text, pytest.fail)
