"""The command that finishes a hosted restore."""

from argparse import ArgumentParser
from typing import Any

from league.management.base import UpcardCommand
from league.management.database import prepare_database, preview_hosted_restore


class Command(UpcardCommand):
    help = "Finish a restore by hosting/database.sh, as starting the server also does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--dry-run", action="store_true", help="only say who would gain or lose access"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        lines: list[str] = []
        if not options["dry_run"]:
            prepare_database(say=lines.append)
        elif changes := preview_hosted_restore():
            lines = changes.lines or ["Nobody gains or loses access."]
        self.stdout.write("\n".join(lines) or "No restore is waiting to be finished.")
