import time
from contextlib import suppress
from random import Random

import pytest
from django.db.models import F

from league.clubs.services import players
from league.core.errors import SERVICE_ERRORS
from league.core.queries.cache import RevisionCache
from league.core.queries.prepared import prepared
from league.core.services.transactions import dry_run
from league.models import Event, Round
from league.play.events.queries.entrants import entrants_by_name
from league.play.events.services import entrants, events
from league.play.games.queries.games import game_sheets
from league.play.games.services import results
from league.play.standings.queries.in_play import played_so_far, read_afresh
from league.play.standings.queries.standings import compute_standings, current_standings
from tests.nights import BY, at_once, draw_next, lone_march, night, settle, sheets, tournament


def told(played):
    return [
        (
            r.round.number,
            [(g.game.pk, g.sides, g.score) for g in r.games],
            [m.ids for m in r.matches],
        )
        for r in played.rounds
    ]


@pytest.mark.rehearsal
@pytest.mark.parametrize("format", ["rotation", "swiss", "double-knockout"])
def test_what_is_kept_between_hands_is_always_what_a_fresh_reading_gives(club, format):
    random = Random(format)
    event = (
        night(club, 9, rounds=9)
        if format == "rotation"
        else tournament(club, format, "ABCDEF", best_of=3)
    )
    steps = [
        lambda game: results.add_hands(game.game, [lone_march(0)], after=len(game.hands), by=BY),
        lambda game: settle(game, random.sample([10, 4], 2)),
        lambda game: results.clear_result(game.game, seen=game.game.revision, by=BY),
        lambda game: draw_next(event),
        lambda game: players.rename_player(club.players.first(), f"N{random.random()}", by=BY),
        lambda game: events.update_event(event, rules=event.rules.but(lone_march=5), by=BY),
        lambda game: entrants.withdraw(random.choice(entrants_by_name(event)), by=BY),
    ]
    for step in random.choices(steps, [10, 20, 3, 10, 1, 1, 1], k=45):
        games = game_sheets(event, round__released=True)
        waiting = [game for game in games if not game.finished]
        with suppress(*SERVICE_ERRORS):
            step(random.choice(waiting if waiting and random.random() < 0.8 else games))
        event = Event.objects.get(pk=event.pk)
        assert told(played_so_far(event)) == told(read_afresh(event))
        assert current_standings(event)["rows"] == compute_standings(event)["rows"]


def fresh(event):
    return Event.objects.select_related("club").get(pk=event.pk)


@pytest.mark.parametrize(
    ("format", "drawn"), [("rotation", 1), ("rotation", 3), ("round-robin", 3)]
)
def test_after_a_hand_only_its_game_is_read_again(club, format, drawn, django_assert_num_queries):
    of_pairs = format == "round-robin"
    event = tournament(club, format, drawn=drawn) if of_pairs else night(club, 16, drawn=drawn)
    current_standings(fresh(event))
    sheet = sheets(event, drawn)[0]
    results.add_hands(sheet.game, [lone_march(0)], after=0, by=BY)
    event = fresh(event)
    with django_assert_num_queries(5):  # the history, and the game, its seats, hands and result
        rows = current_standings(event)["rows"]
    assert {row["entrant"] for row in rows if row["figures"]["total"] == 4} == set(sheet.drawn[0])
    with django_assert_num_queries(0):
        assert current_standings(event)["rows"] is rows


def test_what_a_write_saw_is_not_kept_when_it_rolls_back(club):
    event = night(club)
    with dry_run(event):
        settle(sheets(event)[0], (10, 4))
        assert current_standings(fresh(event))["rows"][0]["figures"]["total"] == 10
    settle(sheets(event)[0], (11, 4))
    assert current_standings(fresh(event))["rows"][0]["figures"]["total"] == 11


def test_a_thing_is_made_once_for_all_who_ask_together():
    made, kept = [], RevisionCache(2)

    def make(earlier):
        made.append(earlier)
        time.sleep(0.05)
        return len(made)

    assert at_once(*[lambda: kept.get("a", "era", 5, make)] * 4) == [1] * 4
    assert kept.get("a", "era", 4, make) == 1, "A later revision serves an earlier reader."
    assert [kept.get("a", "era", 6, make), kept.get("a", "next", 1, make)] == [2, 3]
    assert made == [None, 1, None]
    kept.get("b", "era", 1, make), kept.get("c", "era", 1, make)
    assert kept.peek("a", "next") is None


def test_a_prepared_query_gives_what_the_orm_does(club):
    def whole(slug, number):
        rounds = Round.objects.filter(event__slug=slug, number=number, released=True)
        return rounds.select_related("event")

    def columns(pk):
        return Event.objects.filter(pk=pk).values_list("name", "date", "rules", "finished")

    def last_digits(pk):  # its SQL has a per cent sign of its own
        return Event.objects.filter(pk=pk).values_list("name", F("date__year") % 100)

    event = night(club, drawn=2)
    (second,) = prepared(whole)(event.slug, 2)
    assert (second.number, second.event.rules, second.event.date) == (2, event.rules, event.date)
    assert prepared(whole)("' or ''='", 1) == prepared(whole)(event.slug, 3) == []
    assert prepared(last_digits)(event.pk) == [("Tuesday", event.date.year % 100)]
    assert prepared(columns)(event.pk) == [("Tuesday", event.date, event.rules, False)]


def test_a_change_to_the_event_plays_no_game_through_the_rules_again_unless_it_is_to_them(club):
    event = night(club)
    results.add_hands(sheets(event)[0].game, [lone_march(0)], after=0, by=BY)

    def state():
        return played_so_far(fresh(event)).rounds[0].games[0].state

    before = state()
    events.update_event(event, name="Wednesday", by=BY)
    assert state() is before
    events.update_event(event, rules=event.rules.but(lone_march=5), by=BY)
    assert state().score == (5, 0)
