"""A new database is made straight from the models, and must be what the migrations would make."""

from contextlib import closing

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from league.archives.services.restoring.databases import new_connection
from tests.running import Installation


def layout(installation):
    """Its tables' columns and constraints, and the migrations that it records as applied."""
    path = installation.folder / "data" / "upcard.sqlite3"
    with closing(new_connection(NAME=path)) as database, database.cursor() as cursor:
        read = database.introspection
        tables = {
            table: (
                {
                    (c.name, c.type_code, c.null_ok)
                    for c in read.get_table_description(cursor, table)
                },
                sorted(map(str, read.get_constraints(cursor, table).values())),
            )
            for table in read.table_names()
        }
        cursor.execute(f"SELECT app, name FROM {MigrationRecorder.Migration._meta.db_table}")
        return tables, set(cursor.fetchall())


@pytest.mark.rehearsal
def test_a_new_database_has_the_tables_that_the_migrations_make(db, tmp_path_factory):
    if connection.vendor != "sqlite":
        pytest.skip("The new database is SQLite's.")
    new = Installation(tmp_path_factory.mktemp("new")).migrated()
    replayed = Installation(tmp_path_factory.mktemp("replayed"))
    (replayed.folder / "data").mkdir()
    replayed.run("migrate").check_returncode()

    assert layout(new) == layout(replayed)
