from itertools import combinations, product

import pytest

from scoring import Hand, IllegalHand, Layout, Outcome, preset, score_hand
from scoring.facts import PLAYED_OUT, SCORELESS
from scoring.menu import menu
from tests.scoring.five_tricks import FIVE_TRICK_PRESETS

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


@pytest.mark.parametrize("name", FIVE_TRICK_PRESETS)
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


def usual(option):
    return [further.label for further in option.options if not further.rare]


def test_only_the_callers_the_three_endings_and_the_caller_alone_are_usual():
    first = menu(preset("british"), NAMES[:4])
    bob = first.options[1]
    assert usual(first) == NAMES[:4]
    assert usual(bob) == ["Made it", "March", "Euchred", "Bob alone"]
    assert bob.options[3].label == "Bob alone"
    for alone in bob.options[3:]:
        assert usual(alone) == ["Made it", "March", "Euchred"]


def test_when_anyone_but_the_caller_is_alone_the_question_says_whose_result_is_wanted():
    bob = menu(preset("british"), NAMES[:4]).options[1]
    questions = {option.label: option.question for option in bob.options}
    assert questions["Bob alone"] == "Bob went alone. What happened?"
    assert questions["Ann alone"] == "Ann alone. How did the callers do?"


def test_a_renege_asks_who_was_alone_unless_nobody_can_be():
    rules = preset("north-american")
    assert tapped(rules, "Renege", "Ann", "Nobody was alone") == Hand(Outcome.RENEGE, offender=0)
    assert tapped(rules, "Renege", "Ann", "Bob was alone").alone == (1,)
    (renege,) = [option for option in menu(rules, NAMES[:3]).options if option.label == "Renege"]
    assert [option.hand.offender for option in renege.options] == [0, 1, 2]


def test_a_hand_that_is_not_played_is_a_rare_choice_and_a_penalty_is_not_offered():
    first = menu(preset("british"), NAMES[:4])
    assert [o.label for o in first.options if o.rare] == ["Renege", "Thrown in", "Misdeal"]
