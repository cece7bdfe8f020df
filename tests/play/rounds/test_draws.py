from collections import Counter

import pytest

from league.core.errors import Conflict, Invalid
from league.models import Event, Round
from league.play.events.services import entrants, events
from league.play.rounds.queries.rounds import round_sheets
from league.play.rounds.services import draws, rounds
from tests.nights import BY, at_once, night, settle, sheets


@pytest.mark.parametrize("players", [4, 5, 6, 7, 13, 18])
def test_nobody_partners_twice_and_sit_outs_are_shared(club, players):
    played = round_sheets(night(club, players, rounds=3, drawn=3))
    sides = [frozenset(side) for r in played for table in r.seating.tables for side in table]
    assert len(set(sides)) == len(sides) == 3 * 2 * (players // 4)
    out = Counter(entrant.name for r in played for entrant in r.sitting_out)
    counts = list(out.values()) + [0] * (players - len(out))
    assert max(counts) - min(counts) <= 1


@pytest.mark.django_db(transaction=True)
def test_two_organisers_who_draw_together_get_one_round(club):
    event = night(club, 8, drawn=0)
    copies = [Event.objects.get(pk=event.pk) for _ in range(2)]
    answers = at_once(*(lambda e=e: draws.request_round(e, 1, by=BY) for e in copies))
    assert sorted(answer.value for answer in answers) == ["already", "now"]
    assert (Round.objects.filter(released=True).count(), len(sheets(event))) == (1, 2)


def test_a_draw_that_needs_scores_names_the_table_without_one(club):
    event = night(club, 16, format="winners-move")
    for sheet in sheets(event)[:3]:
        settle(sheet, (10, 4))
    with pytest.raises(Conflict, match="table 4 of round 1"):
        draws.request_round(event, 2, by=BY)


def test_three_players_cannot_be_drawn_until_a_fourth_arrives(club):
    event = night(club, 3, drawn=0)
    with pytest.raises(Conflict, match=r"4|four"):
        draws.request_round(event, 1, by=BY)
    entrants.add_entrants(event, ["Dan"], by=BY)
    assert draws.request_round(event, 1, by=BY) is draws.Drawn.NOW


@pytest.mark.parametrize(("number", "cause"), [(3, "Round 2 must be"), (4, "last round is")])
def test_rounds_are_drawn_in_order_and_no_further_than_planned(club, number, cause):
    with pytest.raises(Conflict, match=cause):
        draws.request_round(night(club), number, by=BY)


def test_only_a_round_with_no_scores_can_be_taken_back(club):
    event = night(club, drawn=2)
    settle(sheets(event)[0], (10, 4))
    rounds.take_back(event, 2, by=BY)
    with pytest.raises(Conflict, match="Table 1 has a score"):
        rounds.take_back(event, 1, by=BY)
    assert [sheet.round.number for sheet in round_sheets(event)] == [1]


def test_a_name_listed_twice_is_refused_and_nothing_is_stored(club):
    with pytest.raises(Invalid, match="listed twice"):
        night(club, ["John Smith", "john  smith", "Ann", "Bob"])
    assert not club.events.exists()
    assert not club.players.exists()


def test_an_event_can_be_deleted_with_all_that_it_holds(club):
    event = night(club, 5)
    settle(sheets(event)[0], (10, 4))
    events.delete_event(event, by=BY)
    assert (club.events.count(), club.players.count()) == (0, 5)
