"""Public pages say what is on, who won and what decided it."""

import datetime as dt

import pytest
from django.test import Client

from league.models import Event
from league.play.events.services import events
from league.pub_leagues.services import seasons
from tests.nights import BY, draw_next, night, tournament, win
from tests.pages import Tab
from tests.seasons import league_table, result, season_of

pytestmark = pytest.mark.django_db


def page(subject, path=""):
    return Tab(Client(), subject.get_absolute_url() + path).page


def words(found):
    return [" ".join(each.get_text(" ").split()) for each in found]


def preview(subject):
    return page(subject).find(property="og:description")["content"]


def test_a_link_previews_as_the_notice_before_the_night(club):
    event = night(club, drawn=0, date=dt.date(2099, 1, 6))
    Event.objects.update(starts_at=dt.time(19, 30), place='The "Crown"')
    assert preview(event) == 'Tuesday 6 January 2099, 7:30 p.m., The "Crown".'


def test_a_leader_is_the_winner_only_once_the_night_is_finished(club):
    event = tournament(club, "round-robin", "AB")
    win(event, "B")
    assert preview(event).endswith("1. B, 1. 2. A, 0.")
    assert not page(event).select(".banner.won")
    events.finish_event(event, by=BY)
    assert preview(event).endswith("Won by B.")
    for subject in (event, club):
        assert words(page(subject).select(".banner.won strong")) == ["B"]
    assert page(event).pre.text == "Tuesday\n1. B, 1\n2. A, 0"


def test_a_swiss_table_shows_the_opponents_strength(club):
    event = tournament(club, "swiss", rounds=2)
    win(event, "AB")
    draw_next(event)
    win(event, "AC")
    shown = page(event)
    headings, first, *_, last = [words(row.select("th, td")) for row in shown.select("tr")]
    strength = headings.index("Opp. %")
    # The winner and the last each met B and C, who won one game in two.
    assert (first[1], last[1]) == ("A A1 & A2", "D D1 & D2")
    assert (first[strength], last[strength]) == ("50", "50")
    assert headings[-1] == "W"


def test_a_tie_break_is_told_on_request_and_not_in_the_table(club):
    season = season_of(club, "ABCD")
    result("A", "B", 8, 1)
    result("C", "D", 5, 4)
    shown = page(season)
    assert "ahead" not in shown.table.text
    assert words(shown.select("details.ties li")) == [
        "A: ahead on games won",
        "D: ahead on games won",
    ]


def zones(season):
    rows = page(season).select("tr.promotion, tr.relegation")
    return {row.a.text: row["class"][0] for row in rows}


def test_the_marked_places_are_those_that_move_next_season(club, organiser):
    season = season_of(club, "AB", "CD", "EF", promoted=1)
    assert zones(season) == {}
    for home, away in ("AB", "CD", "EF"):
        result(home, away, 7, 2)
    assert zones(season) == {
        "B": "relegation",
        "C": "promotion",
        "D": "relegation",
        "E": "promotion",
    }
    form = Tab(organiser, f"/run/{club.slug}/seasons/{season.slug}/next/")
    assert form.value("moving") == "1"
    new = seasons.next_season(season, name="Next", starts_on=dt.date(2028, 9, 7), moving=1, by=BY)
    assert [set(league_table(new, n)) for n in range(3)] == [set("AC"), set("BE"), set("DF")]


def test_teams_that_are_level_across_a_line_are_not_marked(club):
    season = season_of(club, "ABCD", "EFGH", promoted=1)
    result("E", "F", 6, 3)
    result("G", "H", 6, 3)
    assert zones(season) == {}


def test_a_teams_page_leads_with_its_next_match_and_picks_out_its_row(club):
    season = season_of(club, "AB", starts_on=dt.date(2099, 1, 8))
    shown = page(season, "teams/a/")
    assert "Thursday 8 January" in shown.select_one(".banner").text
    assert words(shown.select("tr.own a")) == ["A"]


def test_a_weeks_text_for_the_newspaper_can_be_copied(club):
    season = season_of(club, "AB")
    result("A", "B", 7, 2)
    result("B", "A", 7, 2)
    text = Client().get(f"{season.get_absolute_url()}weeks/1/newspaper.txt").content.decode()
    assert page(season, "weeks/1/").select_one("pre:has(+ [data-copy])").text == text
