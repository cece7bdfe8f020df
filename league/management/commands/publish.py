"""The command that saves a club as a static site."""

from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from league.management.base import UpcardCommand, known_club
from league.management.database import prepare_database
from league.publishing.static_site import site_files

LIST_OF_FILES = ".upcard-site"


class Command(UpcardCommand):
    help = "Write a club’s public pages to a folder, as a site for any web host."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--club", required=True, metavar="NAME")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        folder, files = options["folder"], dict(site_files(known_club(options["club"])))
        try:
            _replace_site(folder, files)
        except OSError as error:
            raise CommandError(f"{folder} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Wrote {len(files)} files. The front page is:")
        self.stdout.write(str(folder / "index.html"))


def _replace_site(folder: Path, files: dict[str, bytes]) -> None:
    """Replace the saved site, removing pages that are no longer public and nobody else's files."""
    listing = folder / LIST_OF_FILES
    if not listing.exists() and folder.exists() and any(folder.iterdir()):
        raise CommandError(f"{folder} holds other files. Choose a new or an empty folder.")
    for old in listing.read_text().splitlines() if listing.exists() else ():
        if (folder / old).resolve().is_relative_to(folder.resolve()):
            (folder / old).unlink(missing_ok=True)
            # A folder is named after its player, so it must not outlast the page.
            for parent in Path(old).parents[:-1]:
                with suppress(OSError):
                    (folder / parent).rmdir()
    folder.mkdir(parents=True, exist_ok=True)
    listing.write_text("\n".join(files))
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
