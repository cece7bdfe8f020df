"""Simulated club nights."""

import datetime as dt
from random import Random

from league.clubs.services import clubs
from league.core.services.actors import Actor
from league.models import Club, Event, Payment
from league.money import services as prizes
from league.night_seasons.services import next_night, nights
from league.pairing.options import DrawOptions
from league.play.checkin.services import door, sign_ups
from league.play.events.services import events
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheets
from league.play.games.services import results
from league.play.rounds.services import draws
from scoring import Hand, Outcome, play_game, preset
from scoring.standings.prize_sets import PRESETS
from scoring.standings.prizes import PrizeRules
from scoring.standings.season import SeasonRule, SeasonRules

BY = Actor.trusted("Simulation")
BIRDS = (
    *("Avocet", "Bittern", "Chough", "Curlew", "Dipper", "Dunlin", "Fulmar", "Gannet", "Heron"),
    *("Kestrel", "Lapwing", "Linnet", "Merlin", "Osprey", "Plover", "Puffin", "Robin", "Wren"),
)
# How hands end at the East Van Euchre Club, by its published records, in tenths of a percent:
# (outcome, whether the maker is alone).
ENDINGS = {
    (Outcome.MADE, False): 533,
    (Outcome.MARCH, False): 114,
    (Outcome.EUCHRED, False): 125,
    (Outcome.MADE, True): 131,
    (Outcome.MARCH, True): 83,
    (Outcome.EUCHRED, True): 14,
}


def simulate_nights(club: Club, random: Random) -> None:
    """Create four finished nights, tonight's in its third round, and next week's notice."""
    rules = SeasonRules(rule=SeasonRule.AVERAGE, best=3, least_nights=4)
    played = []
    for weeks_ago in (4, 3, 2, 1, 0):
        date = clubs.today(club) - dt.timedelta(weeks=weeks_ago)
        event = events.create_event(
            club,
            name=f"Simulated night, {date.day} {date:%B}",
            date=date,
            names=random.sample(BIRDS, 13 + weeks_ago),
            rules=preset("progressive"),
            planned_rounds=6,
            seed=weeks_ago,
            options=DrawOptions(autopilot=not weeks_ago),
            starts_at=dt.time(19, 30),
            place="The Simulated Arms",
            by=BY,
        )
        for number in range(1, 7 if weeks_ago else 4):
            _play_round(event, number, random, to_the_end=bool(weeks_ago) or number < 3)
        paid = list(event.entrants.values_list("pk", flat=True))
        prizes.set_prizes(event, PrizeRules(fee=300), paid=paid, by=BY)
        prizes.name_prizes(event, [PRESETS["most_loners"].but(amount=500)], by=BY)
        played.append(event.pk)
        if weeks_ago:
            events.finish_event(event, by=BY)
    name = "Simulated season of nights"
    nights.save_season(club, None, name=name, rules=rules, nights=played, published=True, by=BY)
    event.refresh_from_db()
    _announce(next_night.repeat_night(event, by=BY))


def _announce(event: Event) -> None:
    """Create next week's night, which is full, with one on its waiting list."""
    assert event.prizes is not None
    notice = {
        "sign_up_open": True,
        "places": 8,
        "notes": "This night and its players are simulated.",
    }
    events.update_event(event, prizes=event.prizes.but(door_fee=400), by=BY, **notice)
    for name in (*BIRDS[:7], "Shearwater", "Turnstone"):
        sign_ups.sign_up(event, name, f"{name.lower()}@example.org", by=BY)
    door.set_paid(event.sign_ups.filter(booked=True)[0], Payment.Tariff.AHEAD, by=BY)


def simulated_hands(sheet: GameSheet, random: Random) -> list[Hand]:
    hands: list[Hand] = []
    while not play_game(sheet.event.rules, hands).finished:
        ((outcome, alone),) = random.choices(list(ENDINGS), list(ENDINGS.values()))
        maker = random.randrange(4)
        hands.append(Hand(outcome, maker, (maker,) if alone else ()))
    return hands


def _play_round(event: Event, number: int, random: Random, *, to_the_end: bool) -> None:
    draws.request_round(event, number, by=BY)
    for sheet in game_sheets(event, round__number=number):
        hands = simulated_hands(sheet, random)
        played = hands if to_the_end else hands[: random.randrange(3, 9)]
        results.add_hands(sheet.game, played, after=0, by=BY)
