"""Opening the database: upgrading it safely, and putting a backup in its place."""

import errno
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from league import installation
from league.management.access_after_restore import keep_out_the_removed
from league.models import (
    ApiToken,
    CardPhoto,
    Club,
    Invitation,
    Letter,
    MailStop,
    Member,
    Upload,
    User,
)
from league.models.fields import new_seed
from league.queries.archives import TABLES
from league.services import backups, upgrades

SQLITE_HEADER = backups.SQLITE_HEADER
_BACKUP = "backup"


def prepare_database() -> None:
    try:
        installation.make_data_folder(settings.DATA_FOLDER)
        upgrades.request_upgrades(migrated=_upgrade(DEFAULT_DB_ALIAS, "This database"))
    except backups.DiskFull as full:
        raise CommandError(
            f"Your data is safe, but needs a backup before it is upgraded. {full}"
        ) from None
    except (OSError, DatabaseError) as error:
        raise CommandError(f"The database cannot be opened: {error}") from None


def restore_backup(path: Path, say: Callable[[str], object] = print) -> Path | None:
    """Returns where the database that it replaced has been kept, if there was one."""
    if warning := backups.disk_warning():
        raise CommandError(f"Nothing was restored. {warning}")
    with _opened(path) as scratch:
        # Revisions go back with it, so that no page which a browser holds may pass for current.
        Club.objects.using(_BACKUP).update(epoch=new_seed())
        for line in keep_out_the_removed(_BACKUP):
            say(line)
        if backups.are_taken():
            connections[_BACKUP].close()
            kept = _replace_file(scratch)
        else:
            prepare_database()
            kept = None
            _copy_rows()
    upgrades.request_upgrades(migrated=True)
    return kept


def _upgrade(alias: str, what: str) -> bool:
    """Whether it needed migrating."""
    executor = MigrationExecutor(connections[alias])
    applied, known = set(executor.loader.applied_migrations), set(executor.loader.graph.nodes)
    if any(app == "league" for app, _ in applied - known):
        raise CommandError(f"{what} is from a newer Upcard, and was left as it is. Upgrade first.")
    if known - applied:
        if applied and alias == DEFAULT_DB_ALIAS and backups.are_taken():
            backups.take("before-upgrade")
        call_command("migrate", database=alias, verbosity=0, interactive=False, skip_checks=True)
    return bool(known - applied)


@contextmanager
def _opened(path: Path) -> Iterator[Path]:
    """An up-to-date copy of the backup, as a second database. The file itself is only read."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "backup.sqlite3"
        wanted = {"ENGINE": "django.db.backends.sqlite3", "NAME": scratch, "OPTIONS": {}}
        connections.settings[_BACKUP] = {**connection.settings_dict, **wanted}
        try:
            try:
                backups.copy(path, scratch)
                with connections[_BACKUP].cursor() as cursor:
                    whole = cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",)
                ours = Club._meta.db_table in connections[_BACKUP].introspection.table_names()
            except (sqlite3.Error, DatabaseError):
                whole = ours = False
            if not (whole and ours):
                raise CommandError(f"{path} is damaged, or is not a backup of Upcard.")
            _upgrade(_BACKUP, str(path))
            yield scratch
        finally:
            connections[_BACKUP].close()
            del connections[_BACKUP], connections.settings[_BACKUP]


def _replace_file(scratch: Path) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    connection.close()
    installation.make_data_folder(settings.DATA_FOLDER)
    try:
        kept = backups.take("before-restore") if live.exists() else None
    except OSError as error:
        if error.errno == errno.ENOSPC or "full" in str(error):
            raise CommandError(f"Nothing was restored. {backups.DISK_IS_FULL}") from None
        # It is too damaged to be copied as a database, so it is moved aside as it is.
        kept = live.with_name(f"damaged-{new_seed()}-{live.name}")
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                part.replace(f"{kept}{suffix}")
    backups.copy(scratch, live)
    connection.close()
    return kept


def _copy_rows() -> None:
    """Into an empty PostgreSQL, with the same ids, sign-ins and links."""
    models: list[type[Model]] = [User, *TABLES, Member, Invitation, ApiToken, Upload]
    models += [CardPhoto, Letter, MailStop]
    with transaction.atomic(), connection.cursor() as cursor:
        if Club.objects.exists() or User.objects.exists():
            raise CommandError("This database is in use. Restore into an empty one.")
        for model in models:
            rows = model._default_manager.using(_BACKUP).order_by("pk").iterator()
            while lot := list(islice(rows, 1000)):
                model._default_manager.using(DEFAULT_DB_ALIAS).bulk_create(lot)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
