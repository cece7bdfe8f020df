"""Years of club nights, made quickly: `python -m benchmarks.hosting.history FOLDER`.

One night is played for real, a hand at a time. The rest are copies of its rows, with other dates
and other players in its seats. It works on SQLite only.
"""

import datetime as dt
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

from django.db import connection, models, transaction

from benchmarks.hosting import scratch
from league.clubs.services import clubs
from league.clubs.services.players import players_called
from league.core.queries.club_tables import TABLES
from league.core.services import job_runner
from league.core.services.transactions import lock_club
from league.management.demo.nights import simulated_hands
from league.models import Club, Event, Player, User
from league.money import services as prizes
from league.night_seasons.services import nights
from league.play.events.services import events
from league.play.games.queries.games import game_sheets
from league.play.games.services import hands
from league.play.rounds.services import draws
from league.text import mentions
from scoring import preset
from scoring.standings.prizes import PrizeRules
from scoring.standings.season import SeasonRules

REGULARS, PLAYERS, ROUNDS, NIGHTS_A_YEAR = 120, 40, 8, 52
_MENTIONED = {table._meta.model_name: table for table in TABLES} | {mentions.FULL_NAME: Player}


def add_years(club: Club, years: int) -> None:
    """Add a night a week up to last week, in a season a year. Regular 0 never misses one."""
    random = Random(1)
    with lock_club(club):
        regulars = players_called(club, [f"Regular {number}" for number in range(REGULARS)])
    first_date = clubs.today(club) - dt.timedelta(weeks=years * NIGHTS_A_YEAR)
    last_ids = {table: _last_id(table) for table in TABLES}
    first = play_night(club, [player.name for player in regulars[:PLAYERS]], first_date)
    original = _Rows(last_ids)
    ids = [player.pk for player in regulars]
    with transaction.atomic():
        for week in range(1, years * NIGHTS_A_YEAR):
            here = random.sample([ids[0], *random.sample(ids[1:], PLAYERS - 1)], PLAYERS)
            original.copy(week, dict(zip(ids, here, strict=False)))
    played = list(club.events.filter(pk__gte=first.pk).order_by("pk").values_list("pk", flat=True))
    for year in range(years):
        own = played[year * NIGHTS_A_YEAR : (year + 1) * NIGHTS_A_YEAR]
        wanted = {"rules": SeasonRules(), "nights": own, "published": True, "by": scratch.BY}
        nights.save_season(club, None, name=f"Year {year + 1}", **wanted)
    job_runner.run_due_jobs()


def play_night(club: Club, names: list[str], date: dt.date) -> Event:
    """Play a night to its end, a hand at a time."""
    random, by = Random(1), scratch.BY
    event = events.create_event(
        club,
        name="Club night",
        names=names,
        date=date,
        rules=preset("progressive"),
        planned_rounds=ROUNDS,
        seed=1,
        by=by,
    )
    paid = list(event.entrants.values_list("pk", flat=True))
    prizes.set_prizes(event, PrizeRules(fee=300), paid=paid, by=by)
    for number in range(1, ROUNDS + 1):
        draws.request_round(event, number, by=by)
        for sheet in game_sheets(event, round__number=number):
            for count, hand in enumerate(simulated_hands(sheet, random), 1):
                hands.record_hand(sheet.game, hand, number=count, key=str(count), by=by)
    events.finish_event(event, by=by)
    return event


def _last_id(table: type[models.Model]) -> int:
    return table._default_manager.aggregate(last=models.Max("pk", default=0))["last"]


class _Rows:
    """The rows that were added after `last_ids`, as the database holds them."""

    def __init__(self, last_ids: dict) -> None:
        self.last_ids = last_ids
        self.strides = {table: _last_id(table) - last for table, last in last_ids.items()}
        self.columns = {}
        for table in (table for table, stride in self.strides.items() if stride):
            # With the plus, SQLite's driver leaves dates as text.
            names = ", ".join(f'+"{field.column}"' for field in table._meta.concrete_fields)
            query = f"select {names} from {table._meta.db_table} where id > ?"
            rows = connection.connection.execute(query, [last_ids[table]])
            self.columns[table] = list(zip(*rows, strict=True))

    def copy(self, week: int, players: dict[int, int]) -> None:
        """Insert the copy for so many weeks later, in which `players` stand in for the first."""
        for table, columns in self.columns.items():
            fields, copied = table._meta.concrete_fields, []
            for field, values in zip(fields, columns, strict=False):
                change = self._change(field, week, players)
                changed = {value: change(value) if value else value for value in set(values)}
                copied.append([changed[value] for value in values])
            names = ", ".join(f'"{field.column}"' for field in fields)
            places = ", ".join("?" for _ in fields)
            insert = f"insert into {table._meta.db_table} ({names}) values ({places})"
            connection.connection.executemany(insert, zip(*copied, strict=True))

    def _change(self, field: models.Field, week: int, players: dict[int, int]) -> Callable:
        """Return the function that turns a value of this column into the copy's."""

        def moved(table: type[models.Model] | None, pk: int) -> int:
            if table is Player:
                return players[pk]
            is_copied = table in self.last_ids and pk > self.last_ids[table]
            return pk + week * self.strides[table] if is_copied else pk

        def mentioned(kind: str, pk: int) -> str:
            return mentions.mention(kind, moved(_MENTIONED.get(kind), pk))

        def later(stored: str) -> str:
            return f"{dt.date.fromisoformat(stored[:10]) + dt.timedelta(weeks=week)}{stored[10:]}"

        if field.primary_key or field.is_relation:
            return lambda pk: moved(field.related_model or field.model, pk)
        if isinstance(field, models.DateField):
            return later
        if isinstance(field, models.SlugField):
            return lambda slug: f"{slug}-week-{week}"
        if isinstance(field, models.UUIDField) or field.unique or field.name == "door_key":
            return lambda key: f"{key[:-8]}{week:08x}"
        return lambda value: mentions.replaced(value, mentioned)


def main() -> None:
    owner = User.objects.create(email="owner@example.org", name="Owner", is_host=True)
    add_years(clubs.create_club("Ten years", owner=owner), 10)
    scratch.save_database(Path(sys.argv[1]) / "upcard.sqlite3")


if __name__ == "__main__":
    main()
