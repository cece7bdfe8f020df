"""The command that prints a new API token."""

from argparse import ArgumentParser
from typing import Any

from league.accounts.services import accounts
from league.clubs.services import clubs
from league.management.base import UpcardCommand
from league.management.database import prepare_database


class Command(UpcardCommand):
    help = "Print a new API token for a club."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", required=True, metavar="NAME", help="made if it is new")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        club = clubs.club_called(options["club"])
        token = accounts.issue_token(club, "Command line")
        self.stdout.write(f"A token for {club}. It is not shown again:")
        self.stdout.write(token)
