"""The command that scores a game in Euchre Game Notation."""

from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from league.management.base import UpcardCommand, add_format, reading
from league.readers.egn import Replay, replay
from scoring.paper import dashed
from scoring.table import by_side
from scoring.wording import describe_hand


class Command(UpcardCommand):
    help = "Score a game in Euchre Game Notation, card by card. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        add_format(parser, ("table", "json"))

    def handle(self, *args: Any, **options: Any) -> None:
        with reading(options["file"]) as data:
            game = replay(data)
        if options["format"] == "json":
            hands = [
                {"points": deal.points, "renege": deal.renege and asdict(deal.renege)}
                for deal in game.deals
            ]
            self.print_json({"score": game.score, "hands": hands, "warnings": game.warnings})
            return
        self._print_table(game)
        for warning in game.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)

    def _print_table(self, game: Replay) -> None:
        names = game.players
        rows = [
            [
                number,
                names[deal.dealer],
                deal.trumps.label if deal.trumps else "",
                describe_hand(deal.hand, names)
                + (f", in trick {deal.renege.trick}" if deal.renege else ""),
                dashed(deal.points),
            ]
            for number, deal in enumerate(game.deals, 1)
        ]
        self.print_rows([["Deal", "Dealer", "Trumps", "What happened", "Points"], *rows], "table")
        one, other = (" & ".join(side) for side in by_side(names))
        ending = "" if game.finished else " (unfinished)"
        self.stdout.write(f"\n{one} {game.score[0]}, {other} {game.score[1]}{ending}")
