import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.readers.pasted import may_be_two, pasted_names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1. Ann\n2) Bob\n- Cat\n• Dan\n5.Eve", "Ann|Bob|Cat|Dan|Eve"),
        ("Ann, Bob, Cat and Dan", "Ann|Bob|Cat|Dan"),
        ("Ann, Bob, Cat,\nDan, Eve", "Ann|Bob|Cat|Dan|Eve"),
        ("1. Ann 2. Bob", "Ann|Bob"),
        ("Ann Smith, Bob Jones", "Ann Smith|Bob Jones"),
        ("Smith, Ann\nAl Day, Jr.", "Smith, Ann|Al Day, Jr."),
        ("3 Amigos\nA. Smith\nJohn Smith (2)", "3 Amigos|A. Smith|John Smith (2)"),
    ],
)
def test_a_paste_is_read_as_it_was_meant(text, names):
    assert pasted_names(text.splitlines()) == names.split("|")


def test_pairs_on_one_line_are_parted_and_partners_are_not():
    lines = ["1. Ann & Bob, Cat & Dan", "2. Eve, Fay"]
    assert pasted_names(lines, pairs=True) == ["Ann & Bob", "Cat & Dan", "Eve, Fay"]


def test_a_lone_comma_is_asked_about_unless_a_suffix_follows():
    assert [may_be_two(name) for name in ("Ann, Bob", "Al Day, Jr", "Ann")] == [True, False, False]


@given(
    st.lists(st.from_regex(r"[A-Z][b-h]{1,6}( [A-Z][b-h]{1,6})?", fullmatch=True), min_size=3),
    st.sampled_from(["", "- ", "{}. ", "{}) "]),
    st.sampled_from(["\n", ", ", "; "]),
)
def test_any_list_comes_back_as_its_names(names, mark, between):
    text = between.join(
        mark.format(n) * (between == "\n") + name for n, name in enumerate(names, 1)
    )
    assert pasted_names(text.splitlines()) == names
