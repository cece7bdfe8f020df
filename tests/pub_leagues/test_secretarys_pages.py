"""Captains' links, walkovers, lost weeks and disputes, as the secretary's pages show them."""

import datetime as dt
from urllib.parse import unquote

import pytest
from django.urls import reverse

from league.http.links import link
from league.play.games.queries.match_sheet import State
from league.play.games.queries.matches import match_sheet
from league.play.rounds.queries.fixtures import week_dates, weeks
from league.pub_leagues.services import match_cards, matches, seasons
from tests.nights import BY
from tests.pages import Tab
from tests.restores import join, signed_in
from tests.seasons import FIRST_NIGHT, card, fixture, season_of


def first_matches(season):
    return [sheet.match for sheet in weeks(season, number=1)[0].matches]


def test_every_link_is_on_one_page_and_both_sides_are_told_that_they_change(
    club, organiser, client
):
    last = season_of(club)
    last.teams.update(phone="07700 900123")
    new = seasons.next_season(last, name="Next", starts_on=dt.date(2028, 9, 7), by=BY)
    listed = Tab(organiser, link("captains-links", new))
    assert "These links are new for Next" in listed.text
    for team, row in zip(new.teams.order_by("name"), listed.page.select(".links li"), strict=True):
        address = row.select_one("[data-copy]").find_previous_sibling().text
        assert address.endswith(reverse("captain", args=[team.key]))
        assert address in unquote(row.select_one("[href^=sms]")["href"])
    old = Tab(client, reverse("captain", args=[last.teams.first().key]))
    assert "Each season has a new link" in old.text


def test_a_walkover_is_given_beside_the_weeks_results_unless_the_match_has_changed(club, organiser):
    season = season_of(club)
    one, other = first_matches(season)
    week = Tab(organiser, link("week", season, 1))
    absent = {option.text: option["value"] for option in week.page.select("option")}
    assert f"walkover to {one.away}" in week.press("walkover", absent=absent[str(one.home)]).text
    assert match_sheet(one).winner == one.away

    matches.enter_score(other, (6, 3), seen=other.revision, by=BY)
    assert "The result stands at 6–3" in week.press("walkover", absent=absent[str(other.home)]).text
    assert match_sheet(other).state == State.PLAYED


def test_a_lost_week_is_taken_off_once_from_its_results_by_an_organiser(club, organiser):
    season = season_of(club)
    address = link("week", season, 1)
    refused = signed_in(join(club, "Sam")).post(address, {"form": "lost", "date": FIRST_NIGHT})
    assert refused.status_code == 403
    week, old_tab = Tab(organiser, address), Tab(organiser, address)
    asked = week.press("Make it a week off")
    assert "6 weeks of fixtures would move" in asked.text
    assert week_dates(season)[1] == FIRST_NIGHT
    asked.press("Go ahead")
    old_tab.press("Make it a week off")
    assert week_dates(season)[1] == FIRST_NIGHT + dt.timedelta(weeks=1)


def test_a_dispute_marks_the_game_that_differs_and_keeps_the_objection(club, organiser):
    season = season_of(club)
    match = fixture("A", "B")
    match_cards.send_card(match, card(6), side=0, by=BY)
    match_cards.dispute_match(match, "We won the sixth.", side=1, by=BY)
    match_cards.send_card(match, card(5), side=1, by=BY)

    cards = Tab(organiser, link("match", match.event, match.pk))
    assert [each.text for each in cards.page.select(".differs small")] == [
        "Game 6 differs. B’s card has 15–21.",
        "Game 6 differs. A’s card has 21–15.",
    ]
    assert [each.text for each in cards.page.select("form q")] == ["We won the sixth."]
    to_do = Tab(organiser, link("season", season)).text
    assert "The captains disagree in game 6. B: “We won the sixth.”" in to_do

    match_cards.send_card(match, card(5), side=0, by=BY)
    assert match_sheet(match).score == (5, 4)


@pytest.mark.parametrize(("start", "name"), [("2031-01-09", "2031"), ("2031-09-04", "2031–32")])
def test_a_season_is_named_for_when_it_is_played(organiser, club, start, name):
    Tab(organiser, link("new-season", club)).press("Set up", starts_on=start)
    assert club.seasons.get().name == name


def test_changing_the_pairs_asks_about_games_that_they_cannot_share(organiser, club):
    page = Tab(organiser, link("new-season", club)).press("Set up", starts_on="2031-01-09", pairs=2)
    assert "still 9 games" in page.text
    page.press("Set up", games=4)
    page = Tab(organiser, link("season-settings", club.seasons.get())).press("Save", pairs=3)
    assert "still 4 games" in page.text
    assert club.seasons.get().match_rules.pairs == 2
