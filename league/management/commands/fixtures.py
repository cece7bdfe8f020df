"""The command that draws a season from a file of teams."""

import datetime as dt
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from league.limits import MAX_TEAMS, MAX_TEAMS_IN_A_DIVISION
from league.management.answers import add_answers, read_as_answered
from league.management.base import UpcardCommand, add_format, reading
from league.pairing.fixtures import draw_fixtures, match_nights
from league.readers.kinds import FileKind

COLUMNS = ("date", "division", "home", "away", "venue")


def date(typed: str) -> dt.date:
    try:
        return dt.date.fromisoformat(typed.strip())
    except ValueError:
        raise ArgumentTypeError(f"“{typed}” is not a date, like 2027-09-02") from None


def dates(typed: str) -> list[dt.date]:
    return [date(each) for each in typed.split(",") if each.strip()]


class Command(UpcardCommand):
    help = "Draw a weekly home-and-away season from a file of teams. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("teams", type=Path)
        parser.add_argument("--start", type=date, required=True, help="the first match night")
        parser.add_argument("--skip", type=dates, action="extend", default=[], metavar="DATE,...")
        parser.add_argument("--seed", type=int, default=1, help="another seed gives another list")
        add_answers(parser)
        add_format(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        with reading(options["teams"]) as data:
            contents = read_as_answered(data, options, among=[FileKind.TEAMS])
        self.print_warnings(contents.warnings)
        teams = contents.teams
        divisions: dict[str, list[int]] = {}
        for index, team in enumerate(teams):
            divisions.setdefault(team.division, []).append(index)
        _check_sizes(options["teams"], divisions)
        pubs = {team.venue: index for index, team in enumerate(teams)}
        drawn = draw_fixtures(
            list(divisions.values()),
            {index: pubs[team.venue] for index, team in enumerate(teams)},
            {pubs[team.venue]: team.capacity for team in teams},
            seed=options["seed"],
        )
        nights = match_nights(options["start"], drawn.weeks, options["skip"])
        rows = [
            (str(nights[f.week - 1]), home.division, home.name, teams[f.away].name, home.venue)
            for f in drawn.fixtures
            for home in [teams[f.home]]
        ]
        warnings = [
            f"{pub.venue} has {clash.matches} matches in week {clash.week}, "
            f"{nights[clash.week - 1]}, and room for {pub.capacity}."
            for clash in drawn.clashes
            for pub in [teams[clash.venue]]
        ]
        if options["format"] == "json":
            fixtures = [dict(zip(COLUMNS, row, strict=True)) for row in rows]
            self.print_json({"fixtures": fixtures, "warnings": warnings})
        else:
            self.print_rows([[name.capitalize() for name in COLUMNS], *rows], options["format"])
        if warnings:
            raise CommandError("\n".join(["No list without a clash was found.", *warnings]))


def _check_sizes(path: Path, divisions: dict[str, list[int]]) -> None:
    if sum(map(len, divisions.values())) > MAX_TEAMS:
        raise CommandError(f"{path}: A season holds at most {MAX_TEAMS} teams.")
    for name, members in divisions.items():
        if not 2 <= len(members) <= MAX_TEAMS_IN_A_DIVISION:
            raise CommandError(
                f"{path}: A division needs from 2 to {MAX_TEAMS_IN_A_DIVISION} teams, "
                f"and {name or 'this one'} has {len(members)}."
            )
