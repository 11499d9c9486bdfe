import pytest

from router.text.codes import pad_spaced_codes, standard_codes


def respelled(text):
    return standard_codes(pad_spaced_codes(text))


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("ORA01555", "ORA-01555"),
        ("ora-1555:", "ora-01555:"),
        ("ora1555", "ora-01555"),
        ("ORA 1555.", "ORA 01555."),
        ("(ora-60)", "(ora-00060)"),
        ("ORA–600", "ORA-00600"),
        ("pls-302", "pls-00302"),
        ("error TS2345", "error TS-2345"),
        ("报错ORA01555了", "报错ORA-01555了"),
    ],
)
def test_a_code_gets_its_standard_spelling(typed, standard):
    assert respelled(typed) == standard


@pytest.mark.parametrize(
    "text",
    [
        "the top 100 in 2024",
        "pls 20 more",
        "orders-ora-01, orders-ora-12, ora-01 and ora19",
        "ora 10:30",
        "Sonora 1555",
        "sha256 utf8 x509 CVE-2024-3400 INC-2041",
        "3f9ab12345 ab12345c",
    ],
)
def test_other_text_is_left_alone(text):
    assert respelled(text) == text
