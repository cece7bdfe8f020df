"""Simulated events for fixed pairs: a weekly league, and a bid euchre tournament."""

import datetime as dt
from random import Random

from league.clubs.services import clubs
from league.management.demo.nights import BIRDS, BY
from league.models import Club
from league.money import services as prizes
from league.night_seasons.services import pairs_leagues
from league.pairing.formats.knockouts import KNOCKOUT
from league.play.checkin.services import door
from league.play.events.services import events
from league.play.games.queries.games import game_sheets
from league.play.games.services import results
from league.play.rounds.services import draws
from league.play.standings.queries.season_of_nights import nights_of
from scoring import play_game, preset
from scoring.menu import menu
from scoring.standings.pairs_league import PairsLeagueRules
from scoring.standings.prizes import PrizeRules

PAIRS = [f"{one} & {other}" for one, other in zip(BIRDS[:6], BIRDS[6:12], strict=True)]


def simulate_pairs_league(club: Club, random: Random) -> None:
    """Create a pairs league with two weeks played. Two pairs missed the second."""
    season = pairs_leagues.create_league(
        club,
        name="Simulated weekly pairs",
        starts_on=clubs.today(club) - dt.timedelta(days=12),
        weeks=3,
        games=2,
        pairs=PAIRS,
        rules=preset("north-american"),
        league=PairsLeagueRules(missed_losses=2, most_missed=1),
        seed=1,
        by=BY,
    )
    for night, here in zip(nights_of(season), (6, 4), strict=False):
        for row in night.sign_ups.all()[: 2 * here : 2]:
            door.check_in(row, by=BY)
        for number in (1, 2):
            draws.request_round(night, number, by=BY)
            for sheet in game_sheets(night, round__number=number):
                score = random.sample([10, random.randrange(3, 10)], 2)
                results.enter_totals(sheet.game, score, seen=None, by=BY)
        events.finish_event(night, by=BY)


def simulate_tournament(club: Club, random: Random) -> None:
    """Create a knockout, played to its final."""
    event = events.create_event(
        club,
        name="Simulated bid euchre knockout",
        date=clubs.today(club) - dt.timedelta(days=9),
        format=KNOCKOUT.key,
        names=PAIRS[:4],
        rules=preset("bid-euchre"),
        planned_rounds=None,
        prizes=PrizeRules(fee=600, places=2, euchre_fine=25),
        seed=1,
        by=BY,
    )
    for number in (1, 2):
        draws.request_round(event, number, by=BY)
        for sheet in game_sheets(event, round__number=number):
            likely = [
                h
                for h in menu(event.rules, sheet.names).hands()
                if h.bid in (4, 5) and h.tricks in (3, 4, 5, 6)
            ]
            played = play_game(event.rules, random.choices(likely, k=30)).hands
            results.add_hands(sheet.game, [scored.hand for scored in played], after=0, by=BY)
    paid = list(event.entrants.values_list("pk", flat=True))
    prizes.set_prizes(event, event.prizes, paid=paid, by=BY)
    events.finish_event(event, by=BY)
