"""The command that scores a game in Euchre Game Notation."""

from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from league.management.base import UpcardCommand, add_format, reading
from league.readers.egn import Replay, ReplayedDeal, UnfinishedDeal, replay
from scoring.paper import dashed
from scoring.table import by_side
from scoring.wording import describe_hand


def _deal_json(deal: ReplayedDeal | UnfinishedDeal) -> dict[str, object]:
    if isinstance(deal, UnfinishedDeal):
        return {"points": (0, 0), "renege": None}
    return {"points": deal.points, "renege": deal.renege and asdict(deal.renege)}


def _deal_cells(deal: ReplayedDeal | UnfinishedDeal, names: tuple[str, ...]) -> list[str]:
    """Return a deal's trumps, description and points, for its row of the table."""
    if isinstance(deal, UnfinishedDeal):
        return ["", "Not finished", dashed((0, 0))]
    description = describe_hand(deal.hand, names)
    if deal.renege:
        description += f", in trick {deal.renege.trick}"
    return [deal.trumps.label if deal.trumps else "", description, dashed(deal.points)]


class Command(UpcardCommand):
    help = "Score a game in Euchre Game Notation, card by card. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        add_format(parser, ("table", "json"))

    def handle(self, *args: Any, **options: Any) -> None:
        with reading(options["file"]) as data:
            game = replay(data, allow_unplayed=True)
        if options["format"] == "json":
            hands = [_deal_json(deal) for deal in game.all_deals]
            self.print_json({"score": game.score, "hands": hands, "warnings": game.warnings})
            return
        self._print_table(game)
        for warning in game.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)

    def _print_table(self, game: Replay) -> None:
        names = game.players
        rows = [
            [number, names[deal.dealer], *_deal_cells(deal, names)]
            for number, deal in enumerate(game.all_deals, 1)
        ]
        self.print_rows([["Deal", "Dealer", "Trumps", "What happened", "Points"], *rows], "table")
        one, other = (" & ".join(side) for side in by_side(names))
        ending = "" if game.finished else " (unfinished)"
        self.stdout.write(f"\n{one} {game.score[0]}, {other} {game.score[1]}{ending}")
