from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.limits import MAX_ARCHIVE_BYTES
from league.management.base import UpcardCommand, reading
from league.management.database import SQLITE_HEADER, prepare_database, restore_backup
from league.models import User
from league.services.archives import restore_club


class Command(UpcardCommand):
    help = "Add the club in an archive to this installation, or replace all of it with a backup."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with reading(options["file"], most=MAX_ARCHIVE_BYTES) as data:
            if data.startswith(SQLITE_HEADER):
                kept = restore_backup(options["file"], self.stdout.write)
                self.stdout.write(
                    "The backup is restored." + (f" What it replaced is {kept}" if kept else "")
                )
                return
            prepare_database()
            club = restore_club(data, owner=User.objects.order_by("pk").first(), by="Command line")
        self.stdout.write(f"{club} is restored. Its page is:\n{club.get_absolute_url()}")
