import csv
import json

import pytest

from router.basics.errors import CatalogError
from router.catalog.readers.dates import iso_date
from tests.catalog.readers.loaded import codes, load, only_entry

CLEAN = """id,title,description,tags,asset_id,pinned,occurrence_count,updated
007,Café,"Slow, then
gone","a, b",db-7,true,1234,2025-03-31
disk,Disk,Full,,,false,2,2025-01-02
"""


def test_columns_are_the_catalogs_fields():
    first, second = load({"cards.csv": CLEAN})
    assert (first.slug, first.name, first.description) == ("007", "Café", "Slow, then\ngone")
    assert (first.tags, first.scope, first.pinned) == (("a", "b"), {"asset_id": "db-7"}, True)
    assert (first.occurrence_count, str(first.updated.date())) == (1234, "2025-03-31")
    assert (second.scope, second.pinned, second.path) == ({}, False, "cards.csv")


def separated_by(separator):
    return CLEAN.replace(",", separator).replace(separator + " ", ", ")


@pytest.mark.parametrize(
    "saved",
    [
        separated_by(";"),
        separated_by("|"),
        separated_by("\t").encode("utf-16"),
        "sep=;\n" + separated_by(";"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        "Our cards, by name\nTitle,Spring export\n,,,\n\n" + CLEAN,
        CLEAN.replace("id,title", " ID , Title").replace("asset_id", "Asset Id"),
        CLEAN.replace("\ndisk", "\n\n,,,,,,,\n" + CLEAN.split("\n")[0] + "\ndisk"),
        CLEAN + "Total,,,,,,1236,\nExported on Monday\n",
        CLEAN.replace("true", "YES").replace("1234", '"1,234"').replace(",2,", ",2.0,"),
        CLEAN.replace("2025-03-31", "31/03/2025").replace("2025-01-02", "02/01/2025"),
        CLEAN.replace("2025-03-31", "3/31/2025").replace("2025-01-02", "1/2/2025"),
    ],
)
def test_a_table_saved_another_way_gives_the_same_entries(saved):
    assert list(load({"cards.csv": saved})) == list(load({"cards.csv": CLEAN}))


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2025/3/4", "2025-03-04"),
        ("20250304", "2025-03-04"),
        ("2025年3月4日", "2025-03-04"),
        ("04.03.2025", "2025-03-04"),
        ("4-Mar-25", "2025-03-04"),
        ("March 4th, 2025 at 12:05 AM", "2025-03-04T00:05:00Z"),
        ("Tue, 04 Mar 2025 14:00:09 +0100", "2025-03-04T14:00:09+0100"),
    ],
)
def test_other_date_spellings(written, iso):
    assert iso_date(written) == iso


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("01/02/2024", "write 2024-02-01 or 2024-01-02"),
        ("45747", "day count"),
        ("31/02/2024", "no date"),
        ("01/02/03", "no date"),
    ],
)
def test_a_doubtful_date_is_never_guessed(written, cause):
    catalog = load({"a.csv": f"name,updated\na,{written}"})
    (notice,) = catalog.notices
    assert catalog.get("a").updated is None
    assert notice.message.startswith("line 2")
    assert cause in f"{notice.message} {notice.mend.lower()}"


def test_a_bad_row_is_reported_by_line_and_the_rest_load():
    catalog = load({"a.csv": 'name,description\na,"two\nlines"\nb,one, two\n,nameless\nc,ok'})
    assert [entry.slug for entry in catalog] == ["a", "c"]
    assert [notice.message[:6] for notice in catalog.notices] == ["line 4", "line 5"]


def test_an_open_quote_does_not_swallow_the_rows_below():
    with pytest.raises(CatalogError, match="line 2 has a quote that is not closed"):
        load({"a.csv": 'name,description\na,"open\nb,two\n'})


def test_an_unknown_column_is_kept_and_reported():
    catalog = load({"a.csv": "name,Descripton\na,Oops"})
    assert catalog.get("a").payload == {"Descripton": "Oops"}
    assert catalog.notices[0].mend == "Did you mean 'description'?"


def test_a_cell_can_be_long_or_hold_json():
    entry = only_entry("a.tsv", f'name\tbody\tscope\na\t{"x" * 200_000}\t{{"region": "eu"}}')
    assert (len(entry.body), entry.scope) == (200_000, {"region": "eu"})


def test_json_lines_survive_a_broken_line():
    catalog = load({"a.jsonl": '{"Name": "a", "user_id": 7}\n\n{oops\n[1]\n{"slug": "b"}'})
    assert [(entry.slug, entry.scope) for entry in catalog] == [("a", {"user_id": "7"}), ("b", {})]
    assert codes(catalog.notices) == ["broken-entry"] * 2
    assert "line 3" in catalog.notices[0].message


def test_json_lines_and_arrays_are_known_by_content():
    rows = [{"slug": "a"}, {"slug": "b"}]
    assert len(load({"a.json": "\n".join(map(json.dumps, rows))})) == 2
    assert len(load({"a.jsonl": json.dumps(rows, indent=1)})) == 2


def test_a_name_that_is_not_used_is_kept():
    entry = only_entry("a.csv", "slug,id,title\nreset,17,Reset it")
    assert (entry.slug, entry.name, entry.payload) == ("reset", "Reset it", {"id": "17"})


def test_a_long_cell_is_read_without_changing_the_processs_limit():
    limit = csv.field_size_limit()
    assert len(only_entry("a.csv", "name,body\na," + "x" * (limit + 1)).body) > limit
    assert csv.field_size_limit() == limit
