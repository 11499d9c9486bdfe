import math
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from router.model.explanation import format_number
from view.rounding import rounded_parts


def test_the_part_that_is_furthest_off_gives_way():
    assert rounded_parts([0.1114, 0.0, 0.2223, 0.3333]) == [0.112, 0.0, 0.222, 0.333]
    assert rounded_parts([108, 18, 0]) == [108, 18, 0]


@given(st.lists(st.floats(-50, 50) | st.integers(0, 9), max_size=8))
def test_shown_parts_add_up_to_the_shown_total_and_stay_near(parts):
    shown = rounded_parts(parts)
    assert sum(Decimal(format_number(p)) for p in shown) == Decimal(f"{math.fsum(parts):.3f}")
    assert all(abs(near - part) <= 0.001001 for near, part in zip(shown, parts, strict=True))
