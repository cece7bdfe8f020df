"""Open the database, upgrade it safely, and finish a restore that the hosted recipe began."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction

from league.archives.services import backups, upgrades
from league.archives.services.restoring.access import AccessChanges
from league.archives.services.restoring.apply import bring_forward
from league.archives.services.restoring.databases import (
    new_connection,
    read_snapshot,
    upgrade,
    using,
)
from league.clubs.queries import club_named
from league.models import Club
from league.server import installation

# `hosting/database.sh` leaves this table in a database that it has restored.
UNFINISHED_RESTORE = "upcard_unfinished_restore"
_RESTORE_LOCK = 7_420_001  # any number that nothing else locks


def prepare_database(say: Callable[[str], object] = print) -> None:
    """Upgrade the database, and finish any restore that the hosted recipe has begun."""
    with _opening():
        migrated = upgrade("This database", back_up=backups.are_taken())
        if changes := finish_hosted_restore():
            for line in ("The restore is finished.", *changes.lines):
                say(line)
        upgrades.request_upgrades(migrated=migrated or changes is not None)


def preview_hosted_restore() -> AccessChanges | None:
    """Say what finishing the restore would do, and leave it unfinished."""
    with _opening():
        upgrade("This database")
        with transaction.atomic():
            changes = finish_hosted_restore()
            transaction.set_rollback(True)
    return changes


def finish_hosted_restore() -> AccessChanges | None:
    """Apply what the replaced database knew. The mark goes in the same transaction."""
    if connection.vendor != "postgresql" or not _is_unfinished():
        return None
    with using(new_connection(NAME=f"{connection.settings_dict['NAME']}_replaced")):
        live = read_snapshot()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("select pg_advisory_xact_lock(%s)", [_RESTORE_LOCK])
        if not _is_unfinished():  # another process has just done it
            return None
        changes = bring_forward(live)
        cursor.execute(f"drop table {UNFINISHED_RESTORE}")
    return changes


def _is_unfinished() -> bool:
    return UNFINISHED_RESTORE in connection.introspection.table_names()


@contextmanager
def _opening() -> Iterator[None]:
    try:
        installation.make_data_folder(settings.DATA_FOLDER)
        yield
    except backups.DiskFull as full:
        raise CommandError(
            f"Your data is safe, but needs a backup before it is upgraded. {full}"
        ) from None
    except (OSError, DatabaseError) as error:
        raise CommandError(f"The database cannot be opened: {error}") from None


def known_club(name: str) -> Club:
    if club := club_named(name):
        return club
    raise CommandError(f"There is no club called {name}.")
