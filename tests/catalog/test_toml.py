import pytest

from router.basics.errors import CatalogError
from router.catalog.toml import parse_toml

tomllib = pytest.importorskip("tomllib", reason="the oracle comes with Python 3.11")

VALID = [
    "",
    "# only a comment",
    "a = 1\nb = -2_000\nc = 0x1f\nd = 1.5e3\ne = true # why\nf = inf",
    r'a = "t\tq\"\\ \u00e9 \U0001F600 # no comment"' + "\nb = 'C:\\x'\nc = ''\nd = \"\"",
    'a = """\none \\\n   two ""quoted"""""\nb = \'\'\'\nraw \\n \'it\'\'\'\'',
    "a = [\n  1, # one\n  [2, 'b'],\n  {c.d = 3, e = []},\n]\nf = {}",
    '[a . "b.c"]\nd.e = 1\n[a]\n"" = 2\n[[f.g]]\nh = 1\n[f.g.i]\n[[f.g]]\nh = 2\n[f]\n1 = 1',
    "a.b = 1\n[a.c]\nd = 2",
]
BROKEN = [
    *("a", "a =", "a = 1 2", "a = yes", "a = 01", "a = 'b", r'a = "\q"', "a = [1 2]", "a = [1"),
    *(
        "[a",
        "[[a]",
        "[]",
        "a = 1\na = 2",
        "[a]\n[a]",
        "a = 1\n[a]",
        "a = 1\n[a.b]",
        "a = 1\na.b = 2",
    ),
    *("a = {}\n[a.b]", "a.b = 1\n[a]", "[a]\n[[a]]", "a = " + "[" * 5000),
]


@pytest.mark.parametrize("text", VALID)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_it_reads_what_tomllib_reads(text, newline):
    text = text.replace("\n", newline)
    assert parse_toml(text, "a.toml") == tomllib.loads(text)


@pytest.mark.parametrize("text", BROKEN, ids=lambda text: text[:20])
def test_it_refuses_what_tomllib_refuses(text):
    with pytest.raises((tomllib.TOMLDecodeError, RecursionError)):
        tomllib.loads(text)
    with pytest.raises(CatalogError, match=r"a\.toml: not valid TOML at line [12]"):
        parse_toml(text, "a.toml")


def test_dates_stay_text():
    assert parse_toml("a = 2026-01-02 03:04:05Z", "") == {"a": "2026-01-02 03:04:05Z"}
