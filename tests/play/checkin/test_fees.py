"""Fees and entries stay right when they are repeated, handed on or undone out of order."""

import pytest

from league.core.errors import Conflict
from league.corrections.services.merging import merge_players
from league.corrections.services.undo import undo
from league.play.checkin.queries.fees import Fee, fees_held
from league.play.checkin.services import door, sign_ups, walk_ins
from league.play.events.services import entrants, events
from scoring.standings.prizes import PrizeRules
from tests.nights import BY, night


@pytest.fixture
def event(club):
    fees = PrizeRules(fee=1000, door_fee=1200)
    return night(club, [], drawn=0, format="round-robin", sign_up_open=True, prizes=fees)


def held(event):
    fees = fees_held(event)
    return {str(row): fees.get(row.pk, Fee()) for row in event.sign_ups.all()}


def test_paying_twice_for_a_pair_leaves_alone_the_partner_who_paid_ahead(event):
    ann = walk_ins.walk_in(event, "Ann & Bob", by=BY)
    door.set_paid(event.sign_ups.last(), "ahead", alone=True, by=BY)
    for _ in range(2):
        door.set_paid(ann, "at-the-door", by=BY)
    assert held(event) == {"Ann": ("at-the-door", 600), "Bob": ("ahead", 500)}


@pytest.mark.parametrize("later", [[""], ["at-the-door"], ["", "at-the-door"]])
def test_a_fee_that_was_given_back_cannot_also_be_undone(event, later):
    ann = walk_ins.walk_in(event, "Ann", by=BY)
    door.set_paid(ann, "ahead", by=BY)
    taken = event.changes.get(action="paid")
    for tariff in later:
        door.set_paid(ann, tariff, by=BY)
    before = held(event)
    with pytest.raises(Conflict, match="given back since"):
        undo(taken, by=BY)
    assert held(event) == before

    for line in event.changes.filter(action="paid"):
        undo(line, by=BY)
    assert held(event) == {"Ann": Fee()}


def test_a_fee_that_is_handed_on_counts_though_the_stand_in_once_had_a_refund(event):
    ann, sam = (sign_ups.sign_up(event, name, by=BY) for name in ("Ann", "Sam"))
    for row, tariff in ((ann, "ahead"), (sam, "ahead"), (sam, "")):
        door.set_paid(row, tariff, by=BY)
    walk_ins.substitute(ann, "Sam", by=BY)
    assert held(event) == {"Ann": Fee(), "Sam": ("ahead", 500)}


@pytest.mark.parametrize("at_the_door", [True, False])
def test_a_stand_in_who_has_paid_does_not_take_a_second_fee(event, at_the_door):
    ann = walk_ins.walk_in(event, "Ann & Bob", by=BY)
    for row in (ann, sign_ups.sign_up(event, "Sam", by=BY)):
        door.set_paid(row, "ahead", by=BY)
    if at_the_door:
        walk_ins.substitute(ann, "Sam", by=BY)
    else:
        entrants.change_pair(ann.entrant, "Sam & Bob", by=BY)
    assert held(event) == dict.fromkeys(["Ann", "Bob", "Sam"], ("ahead", 500))


def test_a_pair_whose_fee_is_corrected_pays_the_odd_penny_once(event):
    events.update_event(event, prizes=PrizeRules(fee=1000, door_fee=1201), by=BY)
    ann = walk_ins.walk_in(event, "Ann & Bob", by=BY)
    for tariff in ("ahead", "at-the-door"):
        door.set_paid(ann, tariff, by=BY)
    assert [fee.amount for fee in held(event).values()] == [600, 601]


def test_a_check_in_is_not_undone_from_under_the_pair_that_it_led_to(event):
    sign_ups.sign_up(event, "Ann & Bob", by=BY)
    for row in event.sign_ups.all():
        door.check_in(row, alone=True, by=BY)
    with pytest.raises(Conflict, match="Ann has been entered with a partner since"):
        undo(event.changes.filter(action="checked-in").last(), by=BY)
    assert set(event.sign_ups.values_list("state", flat=True)) == {"here"}


def test_undoing_a_departure_does_not_enter_a_merged_player_twice(club, event):
    left, _ = entrants.add_entrants(event, ["Ann & Bob", "Cat & Robert"], by=BY)
    entrants.withdraw(left, by=BY)
    merge_players(*(club.players.get(name=name) for name in ("Robert", "Bob")), by=BY)
    with pytest.raises(Conflict, match="Bob would be entered twice"):
        undo(event.changes.get(action="left"), by=BY)
    assert event.entrants.filter(withdrawn=False).count() == 1
