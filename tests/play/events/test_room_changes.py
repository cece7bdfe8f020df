import pytest

from league.core.errors import Conflict, Invalid
from league.play.events.queries.entrants import entrants_by_name
from league.play.events.services import entrants
from league.play.games.services import hands
from league.play.rounds.queries.rounds import round_sheet
from league.play.rounds.services import draws, seats
from scoring.standings import Credits
from tests.nights import (
    BY,
    draw_next,
    march,
    meetings,
    night,
    open_game,
    settle,
    sheets,
    table,
    tournament,
    win,
)


def entrant(event, name):
    return next(entrant for entrant in entrants_by_name(event) if entrant.name == name)


def resting(event, number):
    return [entrant.name for entrant in round_sheet(event, number).sitting_out]


def play_round(event, number):
    for sheet in sheets(event, number):
        settle(sheet, (10, 4))


def test_two_latecomers_make_a_fourth_table_with_the_two_sitting_out(club):
    event = night(club, 14)
    before, out = sheets(event), resting(event, 1)
    hands.record_hand(before[0].game, march(0), number=1, key="k", by=BY)
    entrants.add_entrants(event, ["Yan", "Zoe"], by=BY)
    *kept, fourth = sheets(event)
    assert [(s.game.pk, s.names) for s in kept] == [(s.game.pk, s.names) for s in before]
    assert (fourth.game.table.number, set(fourth.names)) == (4, {*out, "Yan", "Zoe"})
    assert resting(event, 1) == []


def test_late_in_a_round_a_new_table_opens_only_if_the_organiser_says(club):
    event = night(club, 11)
    settle(sheets(event)[0], (10, 4))
    entrants.add_entrants(event, ["Zoe"], by=BY)
    assert len(sheets(event)) == 2
    seats.seat_waiting(event, by=BY)
    assert len(sheets(event)) == 3


def test_one_leaves_and_one_joins_after_round_three(club):
    event = night(club, 8, rounds=6, drawn=3)
    for number in (1, 2, 3):
        play_round(event, number)
    entrants.withdraw(entrant(event, "Ann"), by=BY)
    entrants.add_entrants(event, ["Zoe"], by=BY)
    play_round(event, draw_next(event))
    rows = table(event)
    assert [(rows[name]["played"], rows[name]["sat_out"]) for name in ("Ann", "Zoe")] == [
        (3, 0),
        (1, 0),
    ]


@pytest.mark.parametrize("format", ["swiss", "round-robin", "knockout"])
@pytest.mark.parametrize(("how", "opponents_won"), [("forfeit", 1), ("void", 0), ("substitute", 0)])
def test_a_pair_leaves_in_mid_round_and_the_next_round_opens(club, format, how, opponents_won):
    event = tournament(club, format)
    opponents = next(pair for pair in meetings(event, 1) if "A" in pair)[1]
    hands.record_hand(open_game(event, "A").game, march(0), number=1, key="k", by=BY)
    stand_in = "Z: Z1 & Z2" if how == "substitute" else ""
    entrants.withdraw(entrant(event, "A"), game=how, substitute=stand_in, by=BY)
    if stand_in:
        assert open_game(event, "Z").state.score == (2, 0)
        win(event, "Z")
    win(event, next(pair for pair in meetings(event, 1) if opponents not in pair)[0])
    assert table(event)[opponents]["won"] == opponents_won
    assert "A" not in "".join(meetings(event, draw_next(event)))


def test_a_substitutes_figures_follow_the_person(club):
    event = night(club, 5, drawn=2)
    play_round(event, 1)
    (stand_in,), (game,) = resting(event, 2), sheets(event, 2)
    leaver = next(name for name in game.names if name not in resting(event, 1))
    busy = next(name for name in game.names if name != leaver)
    with pytest.raises(Invalid, match="has a game in round 2"):
        entrants.withdraw(entrant(event, leaver), game="substitute", substitute=busy, by=BY)
    entrants.withdraw(entrant(event, leaver), game="substitute", substitute=stand_in, by=BY)
    play_round(event, 2)
    rows = table(event)
    assert (rows[leaver]["played"], rows[stand_in]["played"], rows[stand_in]["sat_out"]) == (
        1,
        2,
        0,
    )


def test_a_spare_plays_only_to_fill_a_table_and_is_never_ranked(club):
    event = night(club, 7, drawn=0)
    entrants.add_entrants(event, ["Spare"], ranked=False, by=BY)
    play_round(event, draw_next(event))
    assert "Spare" in [name for sheet in sheets(event) for name in sheet.names]
    assert "Spare" not in table(event)
    entrants.add_entrants(event, ["Zoe"], by=BY)
    draw_next(event)
    assert "Spare" not in [name for sheet in sheets(event, 2) for name in sheet.names]
    assert resting(event, 2) == []


def test_a_preview_is_unseen_and_is_released_as_it_was_arranged(club, client):
    event = night(club, 9, drawn=0)
    draws.request_round(event, 1, release=False, sit_out=[entrant(event, "Eve").pk], by=BY)
    assert resting(event, 1) == ["Eve"]
    assert client.get(f"/api/v1/events/{event.pk}/rounds/1/").status_code == 404
    north = sheets(event)[1].names[0]
    seats.swap(event, 1, entrant(event, "Eve"), entrant(event, north), by=BY)
    draw_next(event)
    assert (sheets(event)[1].names[0], resting(event, 1)) == ("Eve", [north])


def test_nobody_is_swapped_away_from_a_game_with_a_score(club):
    event = night(club, 8)
    first, second = sheets(event)
    settle(first, (10, 4))
    with pytest.raises(Conflict, match="Table 1 has a score"):
        seats.swap(event, 1, entrant(event, first.names[0]), entrant(event, second.names[0]), by=BY)


def test_a_player_who_cannot_move_keeps_one_table(club):
    event = night(club, 12, rounds=5, drawn=0)
    entrants.update_entrant(entrant(event, "Gus"), stays_at=2, by=BY)
    assert all("Gus" in sheets(event, draw_next(event))[1].names for _ in range(5))


def test_a_pair_that_cannot_move_keeps_one_table(club):
    event = tournament(club, "round-robin", "ABCDEF", drawn=0)
    entrants.update_entrant(entrant(event, "C"), stays_at=3, by=BY)
    assert all("C" in meetings(event, draw_next(event))[2] for _ in range(5))


def test_a_club_sets_what_a_forfeit_is_worth_and_whether_a_leaver_stays_in_the_table(club):
    event = night(club, credits=Credits(forfeit_points=6, absence="removed"))
    north, east, *_ = sheets(event)[0].names
    entrants.withdraw(entrant(event, north), game="forfeit", by=BY)
    assert (table(event)[east]["total"], north in table(event)) == (6, False)
