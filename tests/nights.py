"""Club nights to test with."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from league.models import Event, Game
from league.queries.games import game_sheets
from league.queries.standings import current_standings
from league.queries.tables import plain_rows
from league.services import draws, events, results
from scoring import Hand, Outcome, preset

NAMES = [
    *("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon", "Kit", "Lou", "Max"),
    *("Ned", "Oli", "Pam", "Rae", "Sid"),
]
BY = "Owner"


def made(seat):
    return Hand(Outcome.MADE, seat)


def march(seat):
    return Hand(Outcome.MARCH, seat)


def lone_march(seat):
    return Hand(Outcome.MARCH, seat, alone=(seat,))


def night(club, players=4, rounds=3, rules="north-american", drawn=1, **more):
    event = events.create_event(
        club,
        name="Tuesday",
        names=NAMES[:players] if isinstance(players, int) else players,
        rules=preset(rules) if isinstance(rules, str) else rules,
        planned_rounds=rounds,
        seed=1,
        by=BY,
        **more,
    )
    for number in range(1, drawn + 1):
        draws.request_round(event, number, by=BY)
    return event


def sheets(event, number=1):
    return game_sheets(Event.objects.get(pk=event.pk), round__number=number)


def settle(sheet, score, **more):
    seen = Game.objects.get(pk=sheet.game.pk).revision
    return results.enter_totals(sheet.game, score, seen=seen, by=BY, **more)


def table(event):
    """The standings by name, best first."""
    rows = plain_rows(current_standings(Event.objects.get(pk=event.pk)))
    return {row["name"]: row for row in rows}


def at_once(*calls):
    """Make the calls together on their own threads, and return what each gave or raised."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
