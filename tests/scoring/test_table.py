import pytest

from scoring.table import by_side, clockwise


@pytest.mark.parametrize(
    ("seated", "sides"),
    [("ABC", ["A", "B", "C"]), ("ABCD", ["AC", "BD"]), ("ABCDEF", ["ACE", "BDF"])],
)
def test_sides_sit_alternately_round_the_table(seated, sides):
    assert by_side(seated) == tuple(map(tuple, sides))
    assert clockwise(sides) == tuple(seated)
