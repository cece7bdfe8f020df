"""A renege that both gives and takes points, and a rules sheet that names only what can be set."""

import pytest

from scoring import Hand, IllegalHand, Layout, Outcome, Rules, hand_from_points, score_hand
from scoring.errors import InvalidSettings
from scoring.paper import renege_from_points
from scoring.presets import PRESETS
from scoring.rules_sheet import rules_sheet
from scoring.variants import heeded

RULES = Rules(renege=3, renege_cost=1)


def test_the_others_gain_and_the_offenders_lose():
    renege = Hand(Outcome.RENEGE, offender=1)
    assert score_hand(RULES, renege).points == (3, -1)
    assert score_hand(RULES, renege, Layout.THREE_HANDED).points == (3, -1, 3)


def test_a_card_must_say_who_reneged():
    with pytest.raises(IllegalHand, match="Say who reneged"):
        hand_from_points(RULES, (3, -1))
    assert renege_from_points(RULES, (3, -1), 3) == Hand(Outcome.RENEGE, offender=3)
    with pytest.raises(IllegalHand, match="makes it −1 to 3"):
        renege_from_points(RULES, (3, -1), 0)


def test_the_points_cannot_be_taken_both_instead_and_as_well():
    with pytest.raises(InvalidSettings, match="not both"):
        RULES.but(renege_deducts=True)


@pytest.mark.parametrize("name", PRESETS)
def test_a_setting_that_has_no_field_changes_nothing_on_the_rules_sheet(name):
    rules = PRESETS[name].rules
    for setting in Rules.describe():
        if setting.name not in heeded(rules) and setting.kind is int:
            changed = rules.but(**{setting.name: 7})
            assert rules_sheet(changed) == rules_sheet(rules), setting.name
