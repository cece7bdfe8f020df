import pytest

from scoring import InvalidSettings, LeagueRules


@pytest.mark.parametrize(
    ("changes", "field"),
    [({"games": 5, "walkover_games": 6}, "walkover_games"), ({"pairs": 1}, "least_registered")],
)
def test_settings_that_contradict_each_other_are_refused(changes, field):
    with pytest.raises(InvalidSettings) as refusal:
        LeagueRules(**changes)
    assert refusal.value.field == field


def test_a_league_may_ask_for_every_player_to_be_registered():
    assert LeagueRules(least_registered=6).players == 6


def test_a_walkover_may_award_every_game_of_a_longer_match():
    assert LeagueRules(games=12, walkover_games=12).walkover_games == 12
