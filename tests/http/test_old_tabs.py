"""A form changes only what its user changed, and never undoes someone else's work."""

import datetime as dt

import pytest
from django.utils import timezone

from league.core.errors import Conflict
from league.core.queries.history import hand_facts
from league.core.services.actors import Actor
from league.http.links import link
from league.night_seasons.services import nights
from league.play.events.services import events
from league.play.games.queries.matches import match_sheet
from league.play.games.services import pads, results
from league.pub_leagues.services import match_cards, matches, seasons
from scoring.standings.season import SeasonRules
from tests.nights import BY, lone_march, night, settle, sheets, table
from tests.pages import Tab
from tests.seasons import card, fixture, league_table, season_of, six, state


def captain(client, season, team, match):
    return Tab(client, f"/team/{season.teams.get(name=team).key}/matches/{match.pk}/")


def line_up(side, team):
    return {f"place_{side}_{place}": name for place, name in enumerate(six(team))}


def scores(home_wins):
    games = enumerate(card(home_wins), 1)
    return {f"game_{n}_{side}": score[side] for n, score in games for side in (0, 1)}


def played_live(match):
    match_cards.set_line_up(match, [six("A"), six("B")], side=None, by=BY)
    for game in match_sheet(match).games:
        results.add_hands(game.game, [lone_march(0)] * 6, after=0, by=BY)
    return match_sheet(match).games[-1].game


def undo_on_pad(game):
    write = {"action": "undo", "key": "u", "game": game.pk, "number": 6}
    return pads.deliver(game.table, [write | {"hand": hand_facts(lone_march(0))}])


def test_a_night_added_in_another_tab_stays_in_its_season(club, organiser):
    first, wanted = night(club), {"rules": SeasonRules(), "published": True, "by": BY}
    season = nights.save_season(club, None, name="Winter", nights=[first.pk], **wanted)
    old = Tab(organiser, link("season", season))
    second = night(club, season=season)
    old.press("Save the season", name="Spring", nights=None)
    assert (club.seasons.get().name, list(season.events.all())) == ("Spring", [second])


def test_two_who_change_different_settings_keep_both_changes(club, organiser):
    event = night(club)
    one, other = (Tab(organiser, link("event-settings", event)) for _ in range(2))
    one.press("Save", name="Wednesday", published=None)
    other.press("Save", rounds=5)
    event.refresh_from_db()
    assert (event.name, event.published, event.planned_rounds) == ("Wednesday", False, 5)


def test_two_who_change_one_setting_see_both_values_and_keep_what_was_typed(club, organiser):
    event = night(club)
    one, other = (Tab(organiser, link("event-settings", event)) for _ in range(2))
    one.press("Save", name="Wednesday")
    refused = other.press("Save", name="Thursday", rounds=5)
    assert "changed this to “Wednesday”. To make it “Thursday”, save again." in refused.text
    assert club.events.values_list("name", "planned_rounds").get() == ("Wednesday", 3)
    refused.press("Save")
    assert club.events.values_list("name", "planned_rounds").get() == ("Thursday", 5)


def test_a_slip_on_an_old_page_does_not_make_it_pass_for_a_new_one(club, organiser):
    season_of(club)
    match = fixture("A", "B")
    old = Tab(organiser, link("match", match.event, match.pk))
    matches.reschedule(match, dt.date(2027, 12, 7), by=Actor.trusted("Colleague"))
    refused = old.press("Save the date", date="nonsense").press("Save the date", date="2027-12-14")
    assert "Colleague has changed it. A v B: moved to 7 December 2027." in refused.text
    refused.press("Save the date")
    assert fixture("A", "B").moved_to == dt.date(2027, 12, 14)


def test_a_program_that_says_what_it_saw_is_refused_when_that_has_changed(club, api):
    path = f"/api/v1/events/{night(club).pk}/"
    seen = {"Upcard-Seen": api.get(path)["Upcard-Seen"]}
    assert api.patch(path, {"name": "One"}, headers=seen).status_code == 200
    assert api.patch(path, {"name": "Other"}, headers=seen).status_code == 409
    assert api.patch(path, {"name": "Other"}).status_code == 200


def test_sending_the_card_keeps_the_line_up_that_was_typed_with_it(club, client):
    season, match = season_of(club), fixture("A", "B")
    captain(client, season, "A", match).press("Send the card", **line_up(0, "A"), **scores(6))
    sheet = match_sheet(match)
    assert (sheet.games[0].sides[0], sheet.scores_from(0)) == ("A1 & A2", card(6))


def test_saving_the_line_up_keeps_the_scores_that_were_typed_with_it(club, client):
    season, match = season_of(club), fixture("A", "B")
    page = captain(client, season, "A", match).press(
        "Save the line", **line_up(0, "A"), **scores(6)
    )
    assert "The scores are not sent yet." in page.text
    assert match_sheet(match).cards == []
    page.press("Send the card")
    assert match_sheet(match).scores_from(0) == card(6)


def test_a_refused_card_stores_neither_half_and_keeps_both(club, client):
    season, match = season_of(club), fixture("A", "B")
    typed = line_up(0, "A") | scores(6) | {"game_1_0": 3}
    page = captain(client, season, "A", match).press("Send the card", **typed)
    assert (match_sheet(match).games, page.value("place_0_0"), page.value("game_1_0")) == (
        [],
        "A1",
        "3",
    )


def test_rules_saved_under_a_name_in_use_ask_first(club, organiser):
    Tab(organiser, link("edit-rules", club)).press("Save the rules", euchre=3)
    asked = Tab(organiser, link("edit-rules", club)).press("Save the rules", euchre=4)
    assert "“Our rules” is saved already" in asked.text
    assert club.house_rules.get().rules.euchre == 3
    asked.press("Go ahead")
    assert club.house_rules.get().rules.euchre == 4


@pytest.mark.parametrize("confirmation", [True, False])
def test_the_same_card_sent_again_leaves_its_dispute(club, confirmation):
    season_of(club, confirmation=confirmation)
    match_cards.send_card(fixture("A", "B"), card(6), side=0, by=BY)
    match_cards.dispute_match(fixture("A", "B"), "We won the last", side=1, by=BY)
    match_cards.send_card(fixture("A", "B"), card(6), side=0, by=BY)
    assert state("A", "B") == "disputed"


def test_a_pad_left_open_cannot_change_last_season(club):
    season = season_of(club)
    last = played_live(fixture("A", "B"))
    seasons.next_season(season, name="Next", starts_on=dt.date(2028, 9, 7), moving=0, by=BY)
    assert "Winter has finished." in undo_on_pad(last)[0]
    assert league_table(season)["A"] == (1, 1, 9, 0, 2)


@pytest.mark.parametrize(("hours", "played"), [(1, 0), (25, 1)])
def test_a_match_scored_live_closes_to_its_pads_after_a_day(club, hours, played):
    season = season_of(club)
    last = played_live(fixture("A", "B"))
    club.changes.update(at=timezone.now() - dt.timedelta(hours=hours))
    undo_on_pad(last)
    assert league_table(season)["A"][0] == played


def test_a_captain_cannot_change_whom_the_other_captain_named(club, client):
    season, match = season_of(club), fixture("A", "B")
    captain(client, season, "B", match).press("Save the line-up", **line_up(1, "B"))
    refused = captain(client, season, "A", match).press("Save the line-up", place_1_0="Ringer")
    assert "Only B’s captain, or the secretary" in refused.text
    assert match_sheet(match).games[0].sides[1] == "B1 & B2"


def test_a_finished_night_takes_an_organisers_correction_and_not_a_scorers(club):
    event = night(club, rounds=1)
    (sheet,) = sheets(event)
    settle(sheet, (10, 4))
    events.finish_event(event, by=BY)
    seen, scorer = sheets(event)[0].game.revision, Actor("Scorer", organises=False)
    with pytest.raises(Conflict, match="only an organiser"):
        results.enter_totals(sheet.game, (4, 10), seen=seen, by=scorer)
    settle(sheet, (4, 10))
    assert table(event)[sheet.names[1]]["total"] == 10
