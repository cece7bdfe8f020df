from contextlib import suppress
from random import Random

import pytest

from league.models import Event
from league.queries.entrants import entrants_by_name
from league.queries.games import game_sheets
from league.queries.in_play import played_so_far, read_afresh
from league.queries.standings import compute_standings, current_standings
from league.services import entrants, events, players, results
from league.services.refusals import REFUSALS
from tests.nights import BY, draw_next, lone_march, night, settle, tournament


def told(played):
    return [
        (
            r.round.number,
            [(g.game.pk, g.sides, g.score) for g in r.games],
            [m.ids for m in r.matches],
        )
        for r in played.rounds
    ]


@pytest.mark.django_db(transaction=True)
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
        with suppress(*REFUSALS):
            step(random.choice(waiting if waiting and random.random() < 0.8 else games))
        event = Event.objects.get(pk=event.pk)
        assert told(played_so_far(event)) == told(read_afresh(event))
        assert current_standings(event)["rows"] == compute_standings(event)["rows"]
