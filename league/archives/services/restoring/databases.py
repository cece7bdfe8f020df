"""Upgrade a database, and work on another in the default one's place."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import load_backend

from league.archives.services import backup_files, backups
from league.archives.services.restoring import snapshot
from league.core.errors import Conflict
from league.core.queries import cache


class NewerDatabase(Conflict):
    """The database has migrations that this version does not know."""


def upgrade(what: str, *, back_up: bool = False) -> bool:
    """Migrate the database, and return whether it needed that."""
    if not connection.introspection.table_names():
        _create_tables()
    executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
    applied, known = set(executor.loader.applied_migrations), set(executor.loader.graph.nodes)
    if any(app == "league" for app, _ in applied - known):
        raise NewerDatabase(f"{what} is from a newer Upcard, and was left as it is. Upgrade first.")
    backup_files.make_indexes()
    if known - applied:
        if applied and back_up:
            backups.take(backups.BEFORE_UPGRADE)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return bool(known - applied)


def _create_tables() -> None:
    """Make a new database straight from the models. Replaying every migration takes seconds."""
    recorder = MigrationRecorder(connections[DEFAULT_DB_ALIAS])
    with connection.schema_editor() as editor:
        if recorder.has_table():  # another process was first
            return
        for model in apps.get_models():
            editor.create_model(model)
        editor.create_model(recorder.migration_qs.model)
        for app, name in MigrationLoader(None).disk_migrations:
            recorder.record_applied(app, name)


def read_snapshot(*, back_up: bool = False) -> snapshot.Snapshot:
    """Read what must outlive the database, whichever version of Upcard last used it."""
    try:
        upgrade("This database", back_up=back_up)
    except NewerDatabase:  # someone is going back a version
        try:
            return snapshot.take()
        except DatabaseError:
            return snapshot.Snapshot(facts=snapshot.recorded_facts())
    return snapshot.take()


def new_connection(**overrides: Any) -> BaseDatabaseWrapper:
    wanted = {**connection.settings_dict, **overrides}
    made: BaseDatabaseWrapper = load_backend(wanted["ENGINE"]).DatabaseWrapper(wanted)
    return made


@contextmanager
def using(other: BaseDatabaseWrapper) -> Iterator[None]:
    """Make another database the default in this thread alone, so that services work on it."""
    usual = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = other
    try:
        with cache.suspended():
            yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        other.close()
