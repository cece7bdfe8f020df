"""A simulated 50-team season, in mid-winter."""

import datetime as dt
from itertools import product
from random import Random

from league.clubs.services import clubs
from league.core.services.transactions import write_transaction
from league.management.demo.nights import BIRDS, BY
from league.models import Club, Season
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.fixtures import squads, weeks
from league.play.rounds.services import draws, rounds
from league.play.standings import services as standings
from league.pub_leagues.services import fixtures, match_cards, matches, seasons
from league.readers.records import TeamRecord
from league.stages.services.cups import start_cup
from scoring import LEAGUES

WEEKS_PLAYED = 9
WEEKS_WITH_CARDS = 2
PUBS = [
    f"{colour} {thing}"
    for colour, thing in product(
        ("Red", "White", "Golden", "Blue", "Old"),
        ("Lion", "Hart", "Anchor", "Plough", "Ship", "Bell", "Swan", "Oak"),
    )
]
SURNAMES = (
    *("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Holly", "Larch", "Lime", "Maple", "Oak"),
    *("Pine", "Rowan", "Spruce", "Teak", "Walnut", "Willow", "Yew"),
)


def simulate_season(club: Club, random: Random) -> None:
    today, st_austell = clubs.today(club), LEAGUES["st-austell"]
    last_thursday = today - dt.timedelta(days=(today.weekday() - 4) % 7 + 1)
    season = seasons.create_season(
        club,
        name="Simulated winter league",
        starts_on=last_thursday - dt.timedelta(weeks=WEEKS_PLAYED - 1),
        rules=st_austell.rules,
        match_rules=st_austell.match_rules,
        rank_by=st_austell.rank_by,
        entered=_teams(random),
        seed=1,
        by=BY,
    )
    fixtures.request_fixtures(season)
    fixtures.release_fixtures(season, by=BY)
    played = weeks(season, number__lte=WEEKS_PLAYED)
    due = [sheet for week in played for sheet in week.matches]
    postponed, missing, unconfirmed, disputed = accidents = due[-12::3]
    names = {team: [p.name for p in players] for team, players in squads(season).items()}
    with write_transaction():
        for sheet in due:
            if sheet is postponed or sheet is missing:
                continue
            if sheet.match.round.number <= WEEKS_PLAYED - WEEKS_WITH_CARDS:
                won = sum(random.random() < 0.5 for _ in range(9))
                matches.enter_score(sheet.match, (won, 9 - won), seen=None, by=BY)
            else:
                side = 0 if any(sheet is accident for accident in accidents) else None
                _send_card(sheet, names, side, random)
    matches.reschedule(postponed.match, None, by=BY)
    match_cards.dispute_match(disputed.match, "We won the last game", side=1, by=BY)
    standings.adjust(unconfirmed.match.home, -2, reason="A card came in a month late.", by=BY)
    _play_cup(season, last_thursday - dt.timedelta(days=9), random)


def _play_cup(season: Season, date: dt.date, random: Random) -> None:
    """Play the cup's first round, and draw its second."""
    teams = list(season.teams.order_by("pk")[:8])
    cup = start_cup(season, name="Simulated cup", date=date, teams=teams, by=BY)
    draws.request_round(cup, 1, by=BY)
    for sheet in match_sheets(cup):
        won = random.randrange(2, 8)
        matches.enter_score(sheet.match, (won, 9 - won), seen=None, by=BY)
    draws.request_round(cup, 2, by=BY)
    rounds.set_date(cup, 2, date + dt.timedelta(weeks=4), by=BY)


def _teams(random: Random) -> list[TeamRecord]:
    pubs = random.sample(PUBS, len(PUBS))
    teams = [(f"{pub} {letter}", pub) for pub in pubs[:10] for letter in "AB"]
    teams += [(pub, pub) for pub in pubs[10:]]
    random.shuffle(teams)
    people = [f"{first} {last}" for first, last in product(BIRDS, SURNAMES)]
    random.shuffle(people)
    return [
        TeamRecord(
            name=name,
            division=f"Section {index // 10 + 1}",
            venue=pub,
            captain=people[6 * index],
            phone=f"07700 900{index:03}",  # a range that is kept for fiction
            players=tuple(people[6 * index : 6 * index + 6]),
        )
        for index, (name, pub) in enumerate(teams)
    ]


def _send_card(
    sheet: MatchSheet, names: dict[int, list[str]], side: int | None, random: Random
) -> None:
    line_up = [names[entrant.team_id or 0] for entrant in sheet.sides]
    match_cards.set_line_up(sheet.match, line_up, side=side, by=BY)
    scores = [random.sample([21, random.randrange(8, 21)], 2) for _ in range(9)]
    match_cards.send_card(sheet.match, scores, side=side, by=BY)
