"""The command that prints a chart of rotating partners."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from league.limits import MAX_ENTRANTS
from league.management.base import UpcardCommand, add_format
from league.pairing import rotation
from league.pairing.fairness import fairness
from league.pairing.seating import Seating

MOST_SEATS = 45_000  # players times rounds: a full rotation of 200, and a little over


class Command(UpcardCommand):
    help = "Print a chart of rotating partners. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("players", type=int)
        parser.add_argument("--rounds", type=int, help="default: everyone partners everyone")
        parser.add_argument("--seed", type=int, default=1, help="another seed gives another chart")
        add_format(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        players, rounds = options["players"], options["rounds"]
        if not 4 <= players <= MAX_ENTRANTS:
            raise CommandError(f"A chart needs from 4 to {MAX_ENTRANTS:,} players.")
        rounds = rotation.full_rounds(players) if rounds is None else rounds
        if not 1 <= rounds <= (most := min(MOST_SEATS // players, 250)):
            raise CommandError(f"For {players} players, give --rounds from 1 to {most}.")
        chart = rotation.plan(range(1, players + 1), rounds, seed=options["seed"])
        sentence = fairness(chart).sentence
        if options["format"] == "json":
            listed = [{"tables": r.tables, "sitting_out": r.sitting_out} for r in chart]
            self.print_json({"rounds": listed, "fairness": sentence})
        elif options["format"] == "csv":
            headings = ["Round", "Table", "Player 1", "Player 2", "Player 3", "Player 4"]
            self.print_rows([headings, *_by_table(chart)], "csv")
        else:
            self.print_rows(_by_round(chart), "table")
            self.stdout.write(f"\n{sentence}")


def _by_table(chart: list[Seating]) -> list[list[object]]:
    rows: list[list[object]] = []
    for number, seating in enumerate(chart, 1):
        rows += [[number, n, *one, *other] for n, (one, other) in enumerate(seating.tables, 1)]
        rows += [[number, "Out", player, "", "", ""] for player in seating.sitting_out]
    return rows


def _by_round(chart: list[Seating]) -> list[list[object]]:
    tables = [f"Table {number}" for number in range(1, len(chart[0].tables) + 1)]
    headings: list[object] = ["Round", *tables, "Out" if chart[0].sitting_out else ""]
    return [headings] + [
        [
            number,
            *(" v ".join("&".join(map(str, side)) for side in table) for table in seating.tables),
            ", ".join(map(str, seating.sitting_out)),
        ]
        for number, seating in enumerate(chart, 1)
    ]
