import json

import pytest

from scoring import InvalidSettings, LeagueRules, Rules, preset
from scoring.rules import LevelGame
from scoring.standings import Credits


@pytest.mark.parametrize("settings", [preset("st-austell"), Credits(), LeagueRules()])
def test_settings_come_back_the_same_from_json(settings):
    assert type(settings)(**json.loads(json.dumps(settings.as_dict()))) == settings


def test_a_stored_choice_becomes_its_member_again():
    assert Rules(level_game="extra-hand").level_game is LevelGame.EXTRA_HAND


@pytest.mark.parametrize(
    ("name", "value", "wanted"),
    [
        ("made", 0, "a whole number from 1 to 20"),
        ("made", 21, "a whole number from 1 to 20"),
        ("made", 1.0, "a whole number"),
        ("made", True, "a whole number"),
        ("made", None, "a whole number"),
        ("benny", "yes", "true or false"),
        ("level_game", ["draw"], "one of draw, extra-hand, deciding-hand, first-there"),
    ],
)
def test_a_bad_value_is_refused_with_what_is_wanted(name, value, wanted):
    with pytest.raises(InvalidSettings, match=wanted) as refusal:
        Rules().updated({name: value})
    assert refusal.value.field == name


def test_an_unknown_setting_is_refused_by_name():
    with pytest.raises(InvalidSettings, match="no setting called “trumps”"):
        Rules().but(trumps=1)
