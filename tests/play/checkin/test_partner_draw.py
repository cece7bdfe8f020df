"""People who enter singly, and are paired by lot when round 1 is drawn."""

import pytest

from league.core.errors import Conflict, Invalid
from league.models import Event
from league.pairing.formats import KINDS
from league.pairing.options import DrawOptions
from league.play.checkin.queries.fees import fees_paid
from league.play.checkin.services import door, sign_ups, walk_ins
from league.play.events.services import entrants, events
from league.play.rounds.services import draws
from scoring.standings.prizes import PrizeRules
from tests.nights import BY, NAMES, night, sheets
from tests.real_events.doors import Running, ok, recipe

DRAWN = DrawOptions(partners="drawn")


def blind_draw(club, players=8, format="swiss", drawn=1, **more):
    return night(club, players, format=format, options=DRAWN, drawn=drawn, **more)


def sides(event):
    return {frozenset(p.name for p in entrant.players) for entrant in event.entrants.all()}


@pytest.mark.parametrize("format", [key for key, kind in KINDS.items() if kind.side_options])
def test_every_format_for_pairs_seats_each_person_once(club, format):
    event = blind_draw(club, format=format)
    seated = [name for sheet in sheets(event) for name in sheet.names]
    assert sorted(name for side in sides(event) for name in side) == NAMES[:8]
    # A stepladder starts with one tie.
    assert len(seated) == len(set(seated)) == (4 if format == "stepladder" else 8)


def test_the_lot_follows_the_seed_and_not_the_order_of_the_list(club):
    event = blind_draw(club)
    assert sides(event) == sides(blind_draw(club))
    assert sides(event) != {frozenset(NAMES[n : n + 2]) for n in range(0, 8, 2)}


def test_a_preview_is_what_is_released_until_someone_else_comes(club):
    event = blind_draw(club, drawn=0)
    draws.request_round(event, 1, release=False, by=BY)
    previewed = [sheet.game.pk for sheet in sheets(event)]
    draws.request_round(event, 1, release=False, by=BY)
    assert [sheet.game.pk for sheet in sheets(event)] == previewed
    entrants.add_entrants(event, NAMES[8:12], by=BY)
    draws.request_round(event, 1, release=False, afresh=True, by=BY)
    shown = sides(event)
    draws.request_round(event, 1, by=BY)
    assert (sides(event), len(sheets(event))) == (shown, 3)


def test_taking_back_round_one_parts_the_pairs_and_each_keeps_their_fee(club):
    event = blind_draw(club, 4, "knockout", drawn=0, prizes=PrizeRules(fee=1000), sign_up_open=True)
    door.set_paid(event.sign_ups.first(), "ahead", by=BY)
    booked = sign_ups.sign_up(event, "Eve & Fay", by=BY)
    draws.request_round(event, 1, by=BY)
    with pytest.raises(Conflict, match="Take back its first round"):
        entrants.add_entrants(event, ["Eve"], by=BY)
    draws.take_back_round(event, 1, by=BY)
    assert (sides(event), fees_paid(event)) == (set(), {0: 500})

    door.check_in(booked, by=BY)
    entrants.add_entrants(event, ["Fay"], by=BY)
    draws.request_round(event, 1, by=BY)
    assert set().union(*sides(event)) == set(NAMES[:6])
    assert fees_paid(event) == {event.entrants.get(members__name="Ann").pk: 500}


def test_the_odd_one_out_is_named_and_plays_with_the_next_to_come(api, organiser, club):
    form = recipe(organiser, club, "Blind draw")
    console = form.press("seat them now", players="\n".join(NAMES[:5]), format="round-robin")
    assert "Still without a partner: Eve." in console.text
    day = Running(api, organiser, Event.objects.get())
    refused = api.post(f"{day.path}rounds/", {"number": 1})
    assert (refused.status_code, sides(day.event)) == (409, set())
    assert "Eve arrived last" in refused.content.decode()
    console.press("Draw round 1").press("Go ahead")
    assert len(sides(day.event)) == 2
    ok(api.post(f"{day.path}door/", {"name": "Fay"}))
    assert frozenset(["Eve", "Fay"]) in sides(day.event)


def test_undoing_the_draw_undoes_the_pairs(api, organiser, club):
    day = Running(api, organiser, blind_draw(club, drawn=0))
    day.page("console").press("Draw round 1")
    day.page("history").press("Undo")
    assert (sides(day.event), day.event.rounds.count()) == (set(), 0)
    assert "8 here" in day.page("entrants").text


def test_two_whom_the_door_keeps_together_are_not_drawn(club):
    event = blind_draw(club, drawn=0)
    walk_ins.set_partner(event.sign_ups.first(), "Hal", by=BY)
    draws.request_round(event, 1, by=BY)
    draws.take_back_round(event, 1, by=BY)
    assert sides(event) == {frozenset(["Ann", "Hal"])}


def test_what_cannot_be_drawn_is_refused_with_the_reason(club):
    with pytest.raises(Invalid, match="partners cannot be drawn"):
        blind_draw(club, format="teams")
    event = blind_draw(club, 3, drawn=0)
    with pytest.raises(Conflict, match="at least 4 players"):
        draws.request_round(event, 1, by=BY)
    with pytest.raises(Invalid, match="once anyone has been entered"):
        events.update_event(event, options=DrawOptions(), by=BY)
    with pytest.raises(Invalid, match="listed twice"):
        entrants.add_entrants(event, ["Zoe", "zoe"], by=BY)
