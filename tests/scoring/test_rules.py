import pytest

from scoring import InvalidSettings, Rules


def test_a_game_needs_some_way_to_end():
    with pytest.raises(InvalidSettings, match="points to win or a number of hands"):
        Rules(target=None)


def test_a_cap_cannot_be_below_the_target():
    with pytest.raises(InvalidSettings, match="nobody could reach 10"):
        Rules(cap=9)


@pytest.mark.parametrize(
    ("target", "hands", "words"),
    [(21, None, "to 21"), (None, 1, "of 1 hand"), (10, 8, "to 10, or 8 hands at most")],
)
def test_the_length_of_a_game_is_put_into_words(target, hands, words):
    assert Rules(target=target, hands=hands).game_length == words


def test_a_cap_is_checked_against_the_club_s_own_target():
    assert Rules(target=5, cap=5).cap == Rules(target=None, hands=4, cap=5).cap
    with pytest.raises(InvalidSettings, match="a cap of 13, nobody could reach 21"):
        Rules(target=21, cap=13)
