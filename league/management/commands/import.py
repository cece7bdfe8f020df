from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.files.names import MAX_NAME_LENGTH
from league.files.results import read_games
from league.management.base import UpcardCommand, add_rules, prepare_database, reading
from league.services import clubs, imports
from league.services.writing import writing
from scoring import preset


class Command(UpcardCommand):
    help = "Store a file of results as an event, and print the path of its public page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--club", required=True, metavar="NAME", help="made if it is new")
        parser.add_argument("--name", help="the event’s name (default: the file’s)")
        add_rules(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules = preset(options["rules"] or "north-american", hands=options["hands"])
        with reading(options["file"]) as data:
            file = read_games(data, rules)
        prepare_database()
        name = options["name"] or options["file"].stem.replace("_", " ")[:MAX_NAME_LENGTH]
        with writing():
            club = clubs.club_called(options["club"])
            event = imports.import_results(club, file, name=name, rules=rules, by="Command line")
        for warning in file.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        self.stdout.write(f"Stored {len(file.games)} games for {club}. Their page is:")
        self.stdout.write(event.get_absolute_url())
