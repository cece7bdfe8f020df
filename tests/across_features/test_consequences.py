"""What follows from a change is redone if unplayed, and put to the organiser if played."""

import datetime as dt
import re

import pytest

from league.clubs.services import clubs
from league.core.errors import Conflict
from league.core.queries.history import hand_facts
from league.http.links import link
from league.models import Table
from league.play.events.services import entrants, events
from league.play.games.queries.games import game_sheets
from league.play.games.queries.matches import match_sheet
from league.play.games.queries.pad import pad_state
from league.play.games.services import results
from league.play.rounds.queries.fixtures import weeks
from league.pub_leagues.queries.newspaper import newspaper_text
from league.pub_leagues.queries.todo import to_do
from league.pub_leagues.services import match_cards, matches, seasons, teams
from league.publishing.queries.players import profile
from league.stages.services.cups import start_cup
from league.stages.services.stages import start_knockout
from tests.nights import (
    BY,
    draw_next,
    lone_march,
    made,
    meetings,
    night,
    open_game,
    settle,
    sheets,
    table,
    tournament,
    win,
)
from tests.pages import Tab
from tests.seasons import (
    FIRST_NIGHT,
    card,
    fixture,
    league_table,
    result,
    season_of,
    six,
    state,
    team_record,
)


@pytest.fixture
def groups(club):
    """Four pairs, in which the earlier letter has always won. Two have gone through."""
    event = tournament(club, "round-robin", drawn=3)
    for sheet in game_sheets(event):
        win(event, min(sheet.names)[0], sheet)
    final = start_knockout(event, name="Final", through=2, double=False, best_of=1, by=BY)
    draw_next(final)
    return event, final


def c_beat_b(event):
    (sheet,) = (s for s in game_sheets(event) if {"B1", "C1"} <= set(s.names))
    win(event, "C", sheet)


def test_a_correction_puts_the_right_pair_in_an_unplayed_knockout(groups):
    event, final = groups
    c_beat_b(event)
    assert (meetings(final, 1), set(table(final))) == (["AC"], {"A", "C"})


def test_a_knockout_that_was_played_stays_and_is_put_to_the_organiser(groups, organiser, api):
    event, final = groups
    win(final, "B")
    c_beat_b(event)
    assert meetings(final, 1) == ["AB"]
    (warning,) = api.get(f"/api/v1/events/{final.pk}/standings/").json()["warnings"]
    console = Tab(organiser, link("console", event))
    assert "which now seed A and C" in warning
    assert warning in console.text
    assert warning not in console.press("Keep its seeds").text


def test_clearing_a_wrongly_seeded_knockout_seeds_it_rightly(groups):
    event, final = groups
    win(final, "B")
    c_beat_b(event)
    game = sheets(final)[0].game
    results.clear_result(game, seen=game.revision, by=BY)
    assert meetings(final, 1) == ["AC"]


def test_play_offs_follow_a_corrected_league_table(club):
    season = season_of(club)
    for home, away, *games in [("A", "D", 9, 0), ("B", "D", 6, 3), ("C", "D", 5, 4)]:
        result(home, away, *games)
    cup = start_cup(season, name="Play-offs", date=dt.date(2028, 1, 6), through=2, by=BY)
    draw_next(cup)
    result("C", "D", 7, 2)
    assert meetings(cup, 1) == ["AC"]


def test_the_tables_codes_serve_the_knockout_too(groups, client):
    event, final = groups
    sync = f"/t/{event.tables.get(number=1).key}/sync/"
    game = client.get(sync).json()["state"]["game"]
    write = {"action": "hand", "key": "k", "game": game["id"], "number": 1}
    client.post(sync, {"writes": [write | {"hand": hand_facts(made(0))}]}, "application/json")
    assert (game["title"], sheets(final)[0].score) == ("Final", "1–0")


def test_a_second_knockout_is_asked_about(groups, organiser, club):
    asked = Tab(organiser, link("new-knockout", groups[0])).press("Set up the knockout")
    assert "Final was made from these rounds." in asked.text
    assert club.events.count() == 2


def test_reversing_a_game_of_a_finished_bracket_reopens_it_and_names_no_winner(club, client):
    event = tournament(club, "knockout", "AB", best_of=3)
    win(event, "AA")
    events.finish_event(event, by=BY)
    win(event, "B", sheets(event)[0])
    event.refresh_from_db()
    assert not event.finished
    assert "Won by" not in client.get(club.get_absolute_url()).text


def test_a_lost_week_that_books_a_team_twice_says_so(club, organiser, api):
    season = season_of(club)
    moved = weeks(season, number=1)[0].matches[0].match
    matches.reschedule(moved, dt.date(2027, 10, 14), by=BY)
    asked = Tab(organiser, link("season-settings", season)).press("Save", weeks_off="23 September")
    clash = f"{moved.home} have 2 matches on 14 October 2027."
    assert clash in asked.text
    asked.press("Go ahead")
    assert clash in api.get(f"/api/v1/seasons/{season.pk}/to-do/").json()["clashes"]


def test_a_lost_week_takes_its_postponed_matches_and_gives_up_those_moved_onto_it(club):
    season, lost = season_of(club), dt.date(2027, 9, 23)
    early = weeks(season, number=1)[0].matches[0].match
    own = [sheet.match for sheet in weeks(season, number=4)[0].matches]
    for match in own:
        matches.reschedule(match, None, by=BY)
    matches.reschedule(early, lost, by=BY)
    seasons.update_season(season, weeks_off=[lost], by=BY)
    assert [match_sheet(match).date for match in own] == [dt.date(2027, 9, 30)] * 2
    assert match_sheet(early).state == "postponed"


def test_a_new_pub_or_a_cup_date_that_overbooks_is_asked_about(club, organiser):
    season = season_of(club)
    one, other = (sheet.match.home.team for sheet in weeks(season, number=1)[0].matches)
    asked = Tab(organiser, link("team", season, one.slug)).press("Save", venue=other.name)
    assert f"{other} has 2 matches on 2 September 2027" in asked.text
    cup = start_cup(season, name="Cup", date=dt.date(2027, 12, 2), by=BY)
    draw_next(cup)
    asked = Tab(organiser, link("seating", cup, 1)).press("Save the date", date="2027-09-09")
    assert "A have 2 matches on 9 September 2027." in asked.text


@pytest.mark.parametrize(
    "change",
    [
        lambda s: teams.withdraw_team(s.teams.get(name="A"), by=BY),
        lambda s: seasons.update_season(s, match_time=dt.time(19), by=BY),
        lambda s: clubs.update_club(s.club, time_zone="America/Detroit", by=BY),
        lambda s: teams.update_venue(s.teams.get(name="A").venue, name="Inn", capacity=1, by=BY),
        lambda s: teams.update_team(
            s.teams.get(name="A"), team_record("A", "Section 1", venue="Inn"), by=BY
        ),
    ],
)
def test_a_calendar_is_told_of_whatever_changes_a_match(club, client, change):
    season, uid = season_of(club), fixture("A", "B").calendar_id

    def sequence():
        entries = client.get(link("calendar", season, "b")).text.split("BEGIN:VEVENT")
        return next(int(re.search(r"SEQUENCE:(\d+)", e)[1]) for e in entries if str(uid) in e)

    before = sequence()
    change(season)
    assert sequence() > before


@pytest.mark.parametrize(("rule", "games"), [("remove", 0), ("award", 3 + 9)])
def test_after_a_withdrawal_the_results_add_up_to_the_table(club, client, rule, games):
    season = season_of(club, withdrawal=rule)
    result("A", "B", 6, 3)
    teams.withdraw_team(season.teams.get(name="A"), by=BY)
    rows = client.get(link("download-season", season, "results", "json")).json()["results"]
    won = [row[f"{at}_games"] or 0 for row in rows for at in ("home", "away") if row[at] == "B"]
    assert sum(won) == league_table(season)["B"][2] == games


def test_a_rearranged_match_reaches_the_paper_in_the_week_that_it_was_played(club):
    season = season_of(club)
    match = weeks(season, number=1)[0].matches[0].match
    matches.reschedule(match, dt.date(2027, 9, 21), by=BY)
    matches.enter_score(match, (7, 2), seen=None, by=BY)
    line = f"{match.home} 7, {match.away} 2"
    assert [n for n in range(2, 7) if line in newspaper_text(season, n)] == [4]


def test_reopening_a_confirmed_card_clears_it(club, organiser):
    season, match = season_of(club), fixture("A", "B")
    for side in (0, 1):
        match_cards.send_card(match, card(6), side=side, by=BY)
    Tab(organiser, link("match", match.event, match.pk)).press("Save the result", ruling="clear")
    assert (league_table(season)["A"][0], state("A", "B")) == (0, "due")


def test_a_card_that_contradicts_the_live_score_is_a_dispute(club):
    season, match = season_of(club), fixture("A", "B")
    match_cards.set_line_up(match, [six("A"), six("B")], side=None, by=BY)
    for game in match_sheet(match).games:
        results.add_hands(game.game, [lone_march(0)] * 6, after=0, by=BY)
    match_cards.send_card(match, card(4), side=1, by=BY)
    (chase,) = to_do(season, FIRST_NIGHT).disputes
    assert chase.cause.startswith("A card differs from the live score in games 1, 2,")


def test_a_substitute_has_the_score_and_the_leaver_keeps_their_calls_and_loners(club):
    event = night(club)
    (sheet,) = sheets(event)
    leaver = event.entrants.get(pk=sheet.seats[0].entrant)
    results.add_hands(sheet.game, [lone_march(0), made(0)], after=0, by=BY)
    entrants.withdraw(leaver, game="substitute", substitute="Zoe", by=BY)
    results.add_hands(sheet.game, [made(0)], after=2, by=BY)
    rows = table(event)
    figures = {n: (rows[n]["total"], rows[n]["calls"], rows[n]["loners_made"]) for n in rows}
    assert (figures[leaver.name], figures["Zoe"]) == ((0, 2, 1), (6, 1, 0))
    assert [line.text.split()[0] for line in sheets(event)[0].lines] == [leaver.name] * 2 + ["Zoe"]
    calls = [profile(club.players.get(name=name)).career.calls for name in (leaver.name, "Zoe")]
    assert calls == [2, 1]


def test_a_pad_opened_in_a_new_round_shows_it_and_points_to_the_unfinished_game(club):
    event = night(club)
    old = sheets(event)[0].game
    results.add_hands(old, [made(0)], after=0, by=BY)
    draw_next(event)
    pad = pad_state(Table.objects.get())
    assert (pad["game"]["title"], pad["games"][0]["begun"]) == ("Round 2", True)


def test_a_void_game_of_pairs_who_are_no_longer_in_the_tie_cannot_count_again(club):
    event = tournament(club, "knockout")
    win(event, "AB")
    draw_next(event)
    final = open_game(event, "A")
    results.end_game(final.game, "void", seen=None, by=BY)
    win(event, "D")
    assert meetings(event, 2) == ["BD"]
    with pytest.raises(Conflict, match="must stay void"):
        settle(final, (10, 3))
