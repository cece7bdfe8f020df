import datetime as dt

import pytest

from league.core.errors import Conflict, Invalid
from league.play.games.queries.match_sheet import State
from league.play.games.queries.matches import match_sheet
from league.play.games.services import hands, results
from league.play.rounds.queries.fixtures import divisions
from league.play.standings.queries.tables import plain_rows
from league.pub_leagues.queries.averages import averages
from league.pub_leagues.queries.todo import to_do
from league.pub_leagues.services import match_cards, matches, teams
from scoring import ImpossibleScore
from tests.nights import BY, at_once, lone_march, made
from tests.seasons import FIRST_NIGHT, card, fixture, league_table, result, season_of, six, state

NOTHING = (0, 0, 0, 0, 0)
WON_SIX_THREE, LOST_THREE_SIX = (1, 1, 6, 3, 2), (1, 0, 3, 6, 0)


def line_up(home, away, **names):
    teams = [names.get(team) or six(team) for team in (home, away)]
    match_cards.set_line_up(fixture(home, away), teams, side=0, by=BY)


def send(side, scores):
    match_cards.send_card(fixture("A", "B"), scores, side=side, by=BY)


def typed():
    result("A", "B", 6, 3)


def by_card():
    line_up("A", "B")
    send(0, card(6))
    match = fixture("A", "B")
    match_cards.confirm_card(match, match.cards.get().pk, side=1, by=BY)


def live():
    line_up("A", "B")
    for index, sheet in enumerate(match_sheet(fixture("A", "B")).games):
        winner = 0 if index < 6 else 1
        results.add_hands(sheet.game, [lone_march(winner)] * 5, after=0, by=BY)
        hands.record_hand(sheet.game, made(winner), number=6, key="last", by=BY)


@pytest.mark.parametrize("way", [typed, by_card, live])
def test_each_way_of_entering_a_result_gives_the_same_table(club, way):
    season = season_of(club)
    way()
    expected = {"A": WON_SIX_THREE, "B": LOST_THREE_SIX, "C": NOTHING, "D": NOTHING}
    assert league_table(season) == expected


def test_a_card_counts_only_once_the_other_captain_has_sent_the_same(club):
    season = season_of(club)
    send(0, card(6))
    assert (state("A", "B"), league_table(season)["A"]) == (State.UNCONFIRMED, NOTHING)
    send(1, card(6))
    assert (state("A", "B"), league_table(season)["A"]) == (State.PLAYED, WON_SIX_THREE)
    with pytest.raises(Conflict, match="settled"):
        send(1, card(4))


@pytest.mark.parametrize("confirmation", [True, False])
def test_cards_that_differ_are_a_dispute_uncounted_and_before_the_secretary(club, confirmation):
    season = season_of(club, confirmation=confirmation)
    send(0, card(6))
    assert league_table(season)["A"] == (NOTHING if confirmation else WON_SIX_THREE)
    send(1, card(3))
    assert league_table(season)["A"] == NOTHING
    (dispute,) = to_do(season, FIRST_NIGHT).disputes
    assert str(dispute.sheet.match) == "A v B"

    match_cards.confirm_card(fixture("A", "B"), dispute.sheet.cards[1].pk, side=None, by=BY)
    assert league_table(season)["A"] == LOST_THREE_SIX
    assert not to_do(season, FIRST_NIGHT).disputes


def test_a_captain_cannot_confirm_their_own_card_or_one_that_was_replaced(club):
    season_of(club)
    send(0, card(6))
    first = fixture("A", "B").cards.get().pk
    with pytest.raises(Conflict, match="other captain"):
        match_cards.confirm_card(fixture("A", "B"), first, side=0, by=BY)
    send(0, card(9))
    with pytest.raises(Conflict, match="replaced"):
        match_cards.confirm_card(fixture("A", "B"), first, side=1, by=BY)


def test_a_corrected_card_answers_an_objection(club):
    season_of(club)
    send(0, card(6))
    match_cards.dispute_match(fixture("A", "B"), "We won game 1", side=1, by=BY)
    assert state("A", "B") == State.DISPUTED
    send(0, card(5))
    assert state("A", "B") == State.UNCONFIRMED


def test_the_secretary_has_the_last_word(club):
    season = season_of(club)
    by_card()
    result("A", "B", 4, 5)
    assert league_table(season)["A"] == (1, 0, 4, 5, 0)
    assert not averages(divisions(season)[0])["rows"]
    match = fixture("A", "B")
    matches.reopen_match(match, seen=match.revision, by=BY)
    assert league_table(season)["A"] == WON_SIX_THREE


def test_a_settled_match_closes_its_pads(club):
    season_of(club)
    line_up("A", "B")
    typed()
    with pytest.raises(Conflict, match="settled"):
        hands.record_hand(fixture("A", "B").games.first(), made(0), number=1, key="k", by=BY)


def test_results_that_cannot_be_are_refused_with_their_reason(club):
    season = season_of(club)
    with pytest.raises(ImpossibleScore, match="11 games, but a match has 9"):
        result("A", "B", 6, 5)
    with pytest.raises(Invalid, match=r"Game 9: .*21"):
        send(0, [*card(6)[:8], [20, 18]])
    with pytest.raises(Invalid, match="listed twice"):
        line_up("A", "B", B=["A1", *six("B")[1:]])
    assert (state("A", "B"), league_table(season)["A"]) == (State.DUE, NOTHING)


@pytest.mark.django_db(transaction=True)
def test_of_two_different_results_sent_together_one_stands(club):
    season_of(club)
    enter = [
        lambda games=games: matches.enter_score(fixture("A", "B"), games, seen=0, by=BY)
        for games in [(6, 3), (3, 6)]
    ]
    assert sum(isinstance(answer, Conflict) for answer in at_once(*enter)) == 1
    assert fixture("A", "B").results.count() == 1


def test_a_postponed_match_adds_nothing_and_is_chased_until_it_is_played(club):
    season = season_of(club)
    matches.reschedule(fixture("A", "B"), None, by=BY)
    assert league_table(season)["A"] == NOTHING
    (overdue,) = to_do(season, FIRST_NIGHT).overdue
    assert "new date for A v B" in overdue.reminders[0].text

    monday = dt.date(2027, 12, 6)
    matches.reschedule(fixture("A", "B"), monday, by=BY)
    assert not to_do(season, monday).overdue
    assert to_do(season, monday + dt.timedelta(days=1)).overdue
    with pytest.raises(Invalid, match="A already play that night"):
        matches.reschedule(fixture("A", "C"), monday, by=BY)


def test_walkovers_and_forfeits(club):
    season = season_of(club, walkover_games=5)
    matches.award_match(fixture("C", "D"), 1, seen=None, by=BY)
    matches.award_match(fixture("D", "C"), None, seen=None, by=BY)
    line_up("A", "B")
    send(None, [[None, 21], *card(7)[1:]])
    assert league_table(season) == {
        "A": WON_SIX_THREE,
        "D": (2, 1, 5, 0, 2),
        "B": LOST_THREE_SIX,
        "C": (2, 0, 0, 5, 0),
    }
    played = {row["name"]: row["played"] for row in plain_rows(averages(divisions(season)[0]))}
    assert (played["A1"], played["A3"]) == (2, 3)


def test_the_visitors_move_so_that_every_pair_meets_every_other(club):
    season = season_of(club)
    by_card()
    games = match_sheet(fixture("A", "B")).games
    assert len({game.sides for game in games}) == 9
    assert {game.sides[0] for game in games if game.game.table.number == 2} == {"A3 & A4"}
    pairs = {row["name"]: row for row in plain_rows(averages(divisions(season)[0], pairs=True))}
    assert (pairs["A1 & A2"]["won"], pairs["A1 & A2"]["points_for"]) == (2, 21 + 21 + 15)


def flags(season):
    return [flag.cause for flag in to_do(season, FIRST_NIGHT).flags]


def test_too_few_registered_players_are_flagged_until_noted(club):
    season = season_of(club)
    line_up("A", "B", A=[*six("A")[:4], "X", "Y"])
    assert flags(season) == []
    line_up("A", "B", A=[*six("A")[:3], "X", "Y", "Z"])
    assert flags(season) == ["A fielded 3 registered players, and needs 4."]
    matches.note_line_up(fixture("A", "B"), by=BY)
    assert flags(season) == []


def test_playing_for_two_teams_in_a_week_is_flagged(club):
    season = season_of(club)
    first, second = fixture("A", "B").round.matches.all()
    line_up(first.home.name, first.away.name)
    ringer, team = f"{first.home}1", second.home.name
    line_up(team, second.away.name, **{team: [ringer, *six(team)[1:]]})
    assert flags(season) == [f"{ringer} played for {team}, and for {first.home} the same week."]


def test_a_transfer_counts_from_its_date(club):
    season = season_of(club, least_registered=6)
    night = fixture("A", "B").round.date
    player, team = club.players.get(name="C1"), season.teams.get(name="A")
    line_up("A", "B", A=["C1", *six("A")[1:]])
    teams.transfer(player, team, on=night, by=BY)
    assert flags(season) == []
    matches.reschedule(fixture("A", "B"), night - dt.timedelta(days=1), by=BY)
    assert flags(season) == ["A fielded 5 registered players, and needs 6."]
