"""The winners of a club's seasons and cups."""

import datetime as dt

from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.clubs.services import clubs, players
from league.http.links import link
from league.night_seasons.services import nights
from league.play.events.services import events
from league.play.games.services import own_cards
from league.pub_leagues.services import seasons
from league.publishing.queries.honours import roll_of_honour
from league.publishing.static_site import site_files
from scoring.standings.season import SeasonRules
from tests.nights import BY, night, pairs_league, play_week, tournament, win
from tests.pages import Tab
from tests.seasons import FIRST_NIGHT, result, season_of

LONG_AGO = dt.date(2020, 3, 2)


def season_won_by(club, winner, *dates, name="Winter", published=True):
    played = [
        night(club, [winner, "Bob Low"], 1, drawn=0, format="own-cards", date=d) for d in dates
    ]
    for event in played:
        for entrant, points in zip(event.entrants.all(), (9, 3), strict=True):
            own_cards.enter_card(entrant, [points], by=BY)
    wanted = {"rules": SeasonRules(), "nights": [event.pk for event in played]}
    return nights.save_season(club, None, name=name, published=published, by=BY, **wanted)


def roll(club, today):
    club.refresh_from_db()
    return [(honour.title, *honour.winners) for honour in roll_of_honour(club, today)]


def test_a_season_of_nights_is_won_when_the_next_begins_or_it_has_lain_idle(club):
    january, february, march = (dt.date(2020, month, 6) for month in (1, 2, 3))
    season_won_by(club, "Ann", january, february)
    season_won_by(club, "Cat", january + dt.timedelta(3), march, name="Thursdays")
    assert roll(club, march) == []
    season_won_by(club, "Dan", march, name="Spring")
    assert roll(club, march) == [("Winter", "Ann")]
    assert len(roll(club, dt.date(2020, 6, 1))) == 3


def test_each_division_has_its_winner_once_the_season_is_closed(club):
    season = season_of(club, "AB", "CD")
    result("A", "B", 6, 3)
    result("D", "C", 6, 3)
    assert roll(club, FIRST_NIGHT) == []
    seasons.close_season(season, by=BY)
    assert roll(club, FIRST_NIGHT) == [("Section 1", "A"), ("Section 2", "D")]


def test_a_pairs_league_is_won_when_its_last_night_is_finished(club):
    week = play_week(pairs_league(club, "AB", weeks=1, games=1), 1, "AB")
    assert roll(club, week.date) == []
    events.finish_event(week, by=BY)
    assert roll(club, week.date) == [("Bar league", "A")]


def test_the_home_page_links_to_it_only_while_a_published_cup_has_a_winner(club, client):
    def is_linked():
        return "Roll of honour" in Tab(client, club.get_absolute_url()).text

    cup = tournament(club, "knockout", "AB")
    assert not is_linked()
    win(cup, "B")
    events.finish_event(cup, by=BY)
    assert is_linked()
    assert roll(club, cup.date) == [("Tuesday", "B")]
    events.update_event(cup, published=False, by=BY)
    assert not is_linked()


def test_the_page_the_api_and_the_saved_site_have_names_only_as_published(club, client):
    season_won_by(club, "Zelda Quist", LONG_AGO)
    season_won_by(club, "Hidden Winner", LONG_AGO, name="Secret", published=False)

    def everywhere():
        club.refresh_from_db()
        return [
            Tab(client, link("honours", club)).text,
            client.get(f"/api/v1/clubs/{club.slug}/roll-of-honour/").content.decode(),
            dict(site_files(club))["roll-of-honour/index.html"].decode(),
        ]

    assert all("Zelda Quist" in text and "Hidden" not in text for text in everywhere())
    players.rename_player(club.players.get(name="Zelda Quist"), "Zara Quist", by=BY)
    clubs.update_club(club, short_names=True, by=BY)
    assert all("Zara Q" in text and "Quist" not in text for text in everywhere())


def test_ten_years_of_seasons_cost_no_more_queries_than_one(club):
    def queries():
        roll(club, FIRST_NIGHT)
        night(club, drawn=0)  # which makes the club's pages out of date
        with CaptureQueriesContext(connection) as made:
            won = roll(club, FIRST_NIGHT)
        return len(won), len(made)

    season_won_by(club, "Ann", LONG_AGO)
    _, for_one = queries()
    for year in range(2011, 2020):
        season_won_by(club, "Ann", LONG_AGO.replace(year=year))
    assert queries() == (10, for_one)
