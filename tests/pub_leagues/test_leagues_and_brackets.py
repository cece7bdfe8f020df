"""A league or a bracket says only what is so, on its pages and in the API."""

import datetime as dt
from collections import Counter

import icalendar
import pytest
from django.urls import reverse

from league.clubs.services.clubs import today
from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.http.links import link
from league.models import Event, Match
from league.play.games.queries.match_sheet import State
from league.play.games.queries.matches import match_sheet, match_sheets
from league.play.games.services import hands
from league.play.rounds.queries.fixtures import season_matches, week_dates
from league.play.rounds.services import rounds
from league.pub_leagues.queries.newspaper import newspaper_text
from league.pub_leagues.queries.todo import to_do
from league.pub_leagues.services import match_cards, matches, seasons, teams
from league.publishing.calendars import team_calendar
from league.stages.services.cups import start_cup
from scoring.standings import criteria, play_off, rank, tally
from tests.nights import (
    BY,
    draw_next,
    lone_march,
    made,
    open_game,
    pairs_league,
    play_week,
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

WEEK = dt.timedelta(weeks=1)


def under_way(club, *divisions, **league):
    """A season whose first night was twenty weeks ago."""
    return season_of(club, *divisions, starts_on=today(club) - 20 * WEEK, **league)


def score_a_hand(match, number=1):
    match_cards.set_line_up(match, [six(match.home.name), six(match.away.name)], side=None, by=BY)
    game = match_sheet(match).games[0].game
    hands.record_hand(game, made(0), number=number, key=f"hand {number}", by=BY)


def calendar_entry(match):
    feed = icalendar.Calendar.from_ical(team_calendar(match.home.team))
    return next(e for e in feed.walk("VEVENT") if str(match.calendar_id) in e["uid"])


def week_page(organiser, match):
    return Tab(organiser, link("week", match.event.season, match.round.number))


def type_in(page, match, score):
    return page.press("Save the results", **{f"score_{match.pk}": score})


def captains_page(client, match, side=0):
    team = (match.home, match.away)[side].team
    return Tab(client, reverse("captains-match", args=[team.key, match.pk]))


# Postponed matches


def test_a_match_postponed_in_mid_play_is_postponed_until_it_is_taken_up_again(
    club, organiser, api
):
    season, match = season_of(club), fixture("A", "B")
    score_a_hand(match)
    type_in(week_page(organiser, match), match, "P")
    assert api.get(f"/api/v1/matches/{match.pk}/").json()["state"] == "postponed"
    assert week_page(organiser, match).value(f"score_{match.pk}") == "P"
    assert calendar_entry(match)["status"] == "CANCELLED"
    assert [chase.sheet.match for chase in to_do(season, today(club)).overdue] == [match]

    matches.reschedule(match, FIRST_NIGHT + dt.timedelta(days=1), by=BY)
    assert (state("A", "B"), calendar_entry(match)["status"]) == (State.DUE, "CONFIRMED")
    score_a_hand(match, 2)
    assert state("A", "B") == State.PLAYING


@pytest.mark.parametrize("way", ["typed", "card", "walkover"])
def test_a_result_for_a_postponed_match_claims_no_date(club, organiser, client, api, way):
    under_way(club)
    match = fixture("A", "B")
    matches.reschedule(match, None, by=BY)
    if way == "typed":
        assert "Add the date" in type_in(week_page(organiser, match), match, "6-3").text
    elif way == "card":
        match_cards.send_card(match, card(6), side=None, by=BY)
    else:
        matches.award_match(match, 0, seen=None, by=BY)
    assert api.get(f"/api/v1/matches/{match.pk}/").json()["date"] is None
    assert "Played on" not in Tab(client, link("public-match", match.event, match.pk)).text

    played = today(club) - dt.timedelta(days=3)
    page = Tab(organiser, link("match", match.event, match.pk))
    assert "Played on" in page.press("Save the date", date=played.isoformat()).text


def test_a_postponed_match_that_is_scored_live_was_played_today(club):
    under_way(club, "AB", pairs=1, games=1, least_registered=2)
    match = fixture("A", "B")
    matches.reschedule(match, None, by=BY)
    match_cards.set_line_up(match, [six("A")[:2], six("B")[:2]], side=None, by=BY)
    game = match_sheet(match).games[0].game
    for number in range(1, 7):
        hands.record_hand(game, lone_march(0), number=number, key=f"hand {number}", by=BY)
    assert match_sheet(match).date == today(club)


def test_a_result_with_no_date_goes_to_the_paper_in_the_week_that_it_came_in(club):
    season = season_of(club, starts_on=today(club) - 3 * WEEK)
    match = Match.objects.filter(round__number=1).first()
    matches.reschedule(match, None, by=BY)
    result(match.home.name, match.away.name, 7, 2)
    assert [n for n in range(1, 7) if "Rearranged" in newspaper_text(season, n)] == [4]


def test_an_old_tab_cannot_postpone_a_match_that_has_been_scored_since(club, organiser):
    season_of(club)
    carded, live = Match.objects.filter(round__number=1)
    old = week_page(organiser, carded)
    match_cards.send_card(carded, card(6), side=0, by=Actor.trusted("A captain"))
    score_a_hand(live)
    for match in (carded, live):
        assert "Since you last saw this" in type_in(old, match, "P").text
    assert not Match.objects.filter(postponed=True).exists()


def test_a_match_whose_card_is_in_cannot_be_postponed(club, api):
    season_of(club)
    match = fixture("A", "B")
    match_cards.send_card(match, card(6), side=0, by=Actor.trusted("A captain"))
    answer = api.put(f"/api/v1/matches/{match.pk}/date/", {"date": None})
    assert answer.status_code == 409
    assert "has sent a card" in str(answer.json())


# Withdrawals and late teams


def d_plays_and_withdraws(season, weeks):
    for sheet in season_matches(season):
        if sheet.match.round.number <= weeks:
            result(sheet.match.home.name, sheet.match.away.name, 5, 4)
    teams.withdraw_team(season.teams.get(name="D"), by=BY)


def played_by_the_end(season):
    for sheet in season_matches(season):
        if sheet.outstanding:
            matches.enter_score(sheet.match, (5, 4), seen=None, by=BY)
    return {name: row[0] for name, row in league_table(season).items()}


@pytest.mark.parametrize("weeks", [3, 6])
def test_a_late_team_also_takes_the_struck_out_matches_as_postponed(club, weeks):
    season = season_of(club)
    d_plays_and_withdraws(season, weeks)
    teams.add_teams(season, [team_record("E", "Section 1")], by=BY)
    own = [s for s in season_matches(season) if "E" in map(str, s.sides)]
    assert Counter(sheet.state for sheet in own) == Counter(postponed=weeks, due=6 - weeks)
    with pytest.raises(Conflict, match="no free week"):
        teams.add_teams(season, [team_record("F", "Section 1")], by=BY)
    assert played_by_the_end(season) == dict.fromkeys("ABCE", 6)


@pytest.mark.parametrize("rule", ["keep-first-half", "award"])
def test_a_late_team_does_not_replay_results_that_stand(club, rule):
    season = season_of(club, withdrawal=rule)
    d_plays_and_withdraws(season, 4)
    teams.add_teams(season, [team_record("E", "Section 1")], by=BY)
    standing = 3 if rule == "keep-first-half" else 4
    expected = dict.fromkeys("ABC", 6) | {"D": standing, "E": 6 - standing}
    assert played_by_the_end(season) == expected


def test_a_team_that_takes_its_place_back_plays_nobody_a_third_time(club):
    season = season_of(club)
    d_plays_and_withdraws(season, 3)
    (late,) = teams.add_teams(season, [team_record("E", "Section 1")], by=BY)
    teams.withdraw_team(late, by=BY)
    teams.reinstate_team(season.teams.get(name="D"), by=BY)
    assert played_by_the_end(season) == dict.fromkeys("ABCD", 6)


def test_no_card_or_new_date_is_offered_for_a_withdrawn_teams_match(club, organiser, client, api):
    season, match = season_of(club), fixture("A", "D")
    teams.withdraw_team(season.teams.get(name="D"), by=BY)
    assert not captains_page(client, match).page.select("[name^=game_], [name^=place_]")
    secretarys = Tab(organiser, link("match", match.event, match.pk))
    assert not secretarys.page.select("[name^=game_], [name=date]")
    assert "A v D" not in Tab(organiser, link("match-cards", season, match.round.number)).text
    assert api.put(f"/api/v1/matches/{match.pk}/date/", {"date": None}).status_code == 409


# Weeks off


def test_a_week_off_is_summed_up_before_any_week_moves(club, organiser):
    season = season_of(club)
    before = week_dates(season)
    page = Tab(organiser, link("season-settings", season))
    asked = page.press("Save", weeks_off="9 September 2027")
    assert "5 weeks of fixtures would move, starting with week 2" in asked.text
    assert "The last night would be 14 October 2027, not 7 October 2027." in asked.text
    assert week_dates(season) == before
    asked.press("Go ahead")
    assert week_dates(season)[2] == before[3]


def test_a_program_too_must_agree_to_move_weeks_to_dates_gone_by(club, api):
    season = under_way(club)
    before, address = week_dates(season), f"/api/v1/seasons/{season.pk}/"
    change = {"weeks_off": [before[2].isoformat()]}
    asked = api.patch(address, change)
    assert asked.status_code == 409
    assert sum("has gone by" in line for line in asked.json()["consequences"]) == 5
    assert week_dates(season) == before
    api.patch(address, change, headers={"Upcard-Agreed": asked.json()["agreed"]})
    assert week_dates(season)[2] == before[3]


# Scores


def test_half_games_are_refused_where_no_game_is_shared(club, organiser, api):
    season, match = season_of(club), fixture("A", "B")
    address = f"/api/v1/matches/{match.pk}/result/"
    assert "has half games" in type_in(week_page(organiser, match), match, "4.5-4.5").text
    assert api.put(address, {"games": [4.5, 4.5]}).status_code == 400
    seasons.update_season(season, match_rules=season.match_rules.but(halved_games=True), by=BY)
    assert api.put(address, {"games": [4.5, 4.5]}).status_code == 200


@pytest.mark.parametrize(
    ("played", "ranks"),
    [
        (["AB", "CD"], {"A": 1, "C": 1, "B": 3, "D": 3}),
        (["AB", "CD", "CA"], {"C": 1, "A": 2, "B": 3, "D": 3}),
        (["AB", "CD", "CA", "DB"], {"C": 1, "A": 2, "D": 2, "B": 4}),
    ],
)
def test_play_offs_leave_level_those_who_lost_at_the_same_stage(played, ranks):
    rows = rank(tally("ABCD", []), [*criteria(["points"]), play_off(list(map(tuple, played)))])
    assert {row.tally.entrant: row.rank for row in rows} == ranks


# Cups

CUP_NIGHT = dt.date(2027, 11, 2)


@pytest.fixture
def cup(club):
    """Four teams, with the semi-finals drawn."""
    event = start_cup(season_of(club), name="Cup", date=CUP_NIGHT, by=BY)
    draw_next(event)
    return event


def test_a_cup_tie_that_ends_level_is_on_the_to_do_list(cup, organiser, api):
    tie = match_sheets(cup)[0].match
    scores = [*card(4)[:8], [None, None]]
    for side in (0, 1):
        match_cards.send_card(tie, scores, side=side, by=BY)
    assert "It finished level at 4–4" in Tab(organiser, link("season", cup.season)).text
    listed = api.get(f"/api/v1/seasons/{cup.season_id}/to-do/").json()
    assert [item["match"] for item in listed["disputes"]] == [tie.pk]


@pytest.mark.parametrize("previewed", [False, True])
def test_a_cup_draw_that_would_overbook_a_pub_is_asked_about(club, organiser, previewed):
    season = season_of(club, "A", release=False)
    teams.add_teams(season, [team_record(name, "Section 1", venue="A") for name in "BCD"], by=BY)
    event = start_cup(season, name="Cup", date=CUP_NIGHT, by=BY)
    console = Tab(organiser, link("console", event))
    asked = console.press("Preview it").press("Release") if previewed else console.press("Draw")
    assert "A has 2 matches on 2 November 2027, and room for 1." in asked.text
    assert not event.rounds.filter(released=True).exists()
    asked.press("Go ahead")
    assert event.rounds.get().released


def test_a_cups_rounds_and_ties_cannot_be_dated_out_of_order(cup, api):
    for sheet in match_sheets(cup):
        matches.enter_score(sheet.match, (5, 4), seen=None, by=BY)
    draw_next(cup)
    final, earlier = match_sheets(cup)[-1].match, CUP_NIGHT - dt.timedelta(days=1)
    for address in (f"events/{cup.pk}/rounds/2/date/", f"matches/{final.pk}/date/"):
        assert api.put(f"/api/v1/{address}", {"date": earlier.isoformat()}).status_code == 400
    rounds.set_date(cup, 2, CUP_NIGHT + WEEK, by=BY)
    with pytest.raises(Invalid, match="must be in order"):
        rounds.set_date(cup, 1, CUP_NIGHT + 2 * WEEK, by=BY)
    assert [each.date for each in cup.rounds.all()] == [CUP_NIGHT, CUP_NIGHT + WEEK]


def test_a_cup_round_has_its_brackets_name(cup, organiser, client):
    tie = match_sheets(cup)[0].match
    assert "Cup, semi-final" in Tab(organiser, link("cup-round", cup, 1)).text
    assert "Cup, semi-final" in Tab(client, link("public-match", cup, tie.pk)).text
    assert "Cup, semi-final" in captains_page(client, tie).text


# Knockouts


def headings(event, organiser, client):
    """What each page calls the round in play."""
    number = event.rounds.filter(released=True).count()
    pages = {
        Tab(organiser, link("console", event)): ".titled h2",
        Tab(organiser, link("seating", event, number)): "h1",
        Tab(client, link("public-event", event)): "#seating h2",
        Tab(client, link("screen", event)): ".round",
        Tab(client, link("my-night", event, event.entrants.first().pk)): ".seat .hint",
    }
    names = {page.page.select_one(where).get_text().strip() for page, where in pages.items()}
    return names | {client.get(f"/api/v1/events/{event.pk}/rounds/{number}/").json()["name"]}


def test_a_brackets_round_has_one_name_on_every_page(club, organiser, client):
    event = tournament(club, "knockout")
    semi_final = open_game(event, "A")
    win(event, "A")
    assert headings(event, organiser, client) == {"Semi-final"}
    assert Event.objects.get(pk=event.pk).planned_rounds == 2
    win(event, "B")
    Tab(organiser, link("console", event)).press("Draw the final")

    win(event, "D", semi_final)
    assert headings(event, organiser, client) == {"Final"}
    assert "table 1 of the final" in Tab(organiser, link("console", event)).text
    assert Event.objects.get(pk=event.pk).planned_rounds == 2


def test_the_finals_of_a_double_elimination_are_named_as_the_bracket_names_them(
    club, organiser, client
):
    event = tournament(club, "double-knockout", "AB")
    win(event, "A")
    draw_next(event)
    assert headings(event, organiser, client) == {"Final"}
    win(event, "B")
    assert headings(event, organiser, client) == {"First final"}
    draw_next(event)
    assert headings(event, organiser, client) == {"Deciding final"}


def test_a_pair_with_no_tie_in_this_round_is_told_why(club, client):
    event = tournament(club, "knockout", "ABCDEF")

    def told(pair):
        row = Tab(client, link("seats", event)).page.select_one(f'[data-name="{pair}1"] strong')
        own = Tab(client, link("my-night", event, event.entrants.get(title=pair).pk))
        assert row.get_text() in own.text
        return row.get_text()

    assert told("A") == "Through to the semi-final"
    assert "Bye A and B" in Tab(client, link("screen", event)).text
    win(event, "CD")
    draw_next(event)
    assert told("F") == "Out in the first round"


# Seasons of nights


def test_a_season_of_nights_cannot_take_a_night_from_another_season(club, api):
    league = pairs_league(club, "AB", weeks=1, games=1)
    night = play_week(league, 1, "AB")
    answer = api.post("/api/v1/night-seasons/", {"name": "Winter", "nights": [night.pk]})
    assert answer.status_code == 409
    assert "is part of Bar league already" in str(answer.json())
    assert list(club.seasons.all()) == [league]
    assert list(league.events.all()) == [night]
