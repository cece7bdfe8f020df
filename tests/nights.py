"""Club nights to test with."""

import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from league.clubs.services.players import players_called
from league.core.services.actors import Actor
from league.core.services.transactions import lock_club
from league.models import Event, Game
from league.night_seasons.services import pairs_leagues
from league.pairing.options import DrawOptions
from league.play.checkin.services import walk_ins
from league.play.events.services import events
from league.play.games.queries.games import game_sheets
from league.play.games.services import results
from league.play.rounds.queries.rounds import released_numbers, round_sheet
from league.play.rounds.services import draws
from league.play.standings.queries.standings import current_standings
from league.play.standings.queries.tables import plain_rows
from scoring import Hand, Outcome, preset
from scoring.standings.pairs_league import PairsLeagueRules

NAMES = [
    *("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon", "Kit", "Lou", "Max"),
    *("Ned", "Oli", "Pam", "Rae", "Sid"),
]
BY = Actor.trusted("Owner")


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


def tournament(club, format, pairs="ABCD", rounds=None, drawn=1, **options):
    """Pair A is A1 & A2, and they are seeded in the order given."""
    lines = [f"{title}: {title}1 & {title}2" for title in pairs]
    choices = DrawOptions(**{"seeded": True, **options})
    return night(club, lines, rounds, drawn=drawn, format=format, options=choices)


def pairs_league(club, pairs, weeks, games, **rules):
    """Pair A is A1 & A2, and their named substitute is A3."""
    return pairs_leagues.create_league(
        club,
        name="Bar league",
        starts_on=dt.date(2027, 9, 2),
        weeks=weeks,
        games=games,
        pairs=[f"{title}: {title}1 & {title}2 (sub: {title}3)" for title in pairs],
        rules=preset("north-american"),
        league=PairsLeagueRules(**rules),
        by=BY,
    )


def play_week(season, number, here):
    """Those `here` check in, and each game goes to the pair that is earlier in the alphabet."""
    event = season.events.order_by("date")[number - 1]
    for pair in here:
        walk_ins.walk_in(event, f"{pair}: {pair}1 & {pair}2" if len(pair) == 1 else pair, by=BY)
    for _ in range(event.planned_rounds):
        for sheet in sheets(event, draw_next(event)):
            settle(sheet, (10, 5) if sheet.sides[0] < sheet.sides[1] else (5, 10))
    return event


def meetings(event, number):
    """Who plays whom in a round, as "AB", by table."""
    sheet = round_sheet(Event.objects.get(pk=event.pk), number)
    return ["".join(sorted(side.name for side in match.sides)) for match in sheet.matches]


def open_game(event, pair):
    """The pair's latest game."""
    games = game_sheets(Event.objects.get(pk=event.pk), round__released=True)
    return [sheet for sheet in games if f"{pair}1" in sheet.names][-1]


def win(event, pairs, sheet=None):
    """Each of these pairs wins its latest game."""
    for pair in pairs:
        game = sheet or open_game(event, pair)
        settle(game, (10, 5) if game.names.index(f"{pair}1") % 2 == 0 else (5, 10))


def draw_next(event):
    number = len(released_numbers(event)) + 1
    draws.request_round(event, number, by=BY)
    return number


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


def add_players(club, names):
    with lock_club(club):
        return players_called(club, names)
