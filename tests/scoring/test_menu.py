from itertools import combinations, product

import pytest

from scoring import PRESETS, Hand, IllegalHand, Layout, Outcome, preset, score_hand
from scoring.hand import PLAYED_OUT, SCORELESS
from scoring.menu import menu

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]


def tapped(rules, *labels):
    option = menu(rules, NAMES[:4])
    for label in labels:
        (option,) = [further for further in option.options if further.label == label]
    return option.hand


def allowed(rules, hand, layout):
    try:
        score_hand(rules, hand, layout)
    except IllegalHand:
        return False
    return True


@pytest.mark.parametrize("name", PRESETS)
def test_a_usual_hand_is_two_taps_and_a_lone_hand_three(name):
    assert tapped(preset(name), "Bob", "Euchred") == Hand(Outcome.EUCHRED, 1)
    assert tapped(preset(name), "Cat", "Cat alone", "March") == Hand(Outcome.MARCH, 2, (2,))


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("rules", [preset("british"), preset("canadian").but(ace_no_face="redeal")])
def test_the_menu_offers_the_hands_that_the_rules_allow_and_no_others(rules, layout):
    loners = [alone for count in range(3) for alone in combinations(layout.seats, count)]
    played = [Hand(*facts) for facts in product(PLAYED_OUT, layout.seats, loners)]
    possible = {h for h in [*played, *map(Hand, SCORELESS)] if allowed(rules, h, layout)}
    offered = set(menu(rules, NAMES[:layout]).hands())
    assert {hand for hand in offered if hand.outcome is not Outcome.RENEGE} == possible
    assert {hand.offender for hand in offered} == {None, *layout.seats}
