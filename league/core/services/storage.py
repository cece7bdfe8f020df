"""Whether writes can be stored, and what to tell someone when one could not be."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from django.db import (
    DatabaseError,
    InterfaceError,
    InternalError,
    OperationalError,
    ProgrammingError,
    connection,
    transaction,
)

DISK_FULL = "The disk is full. Free some space, and try again."
# SQLite says only "disk I/O error" for a quota, and for a full disk under its index of the log.
DISK_FAILING = "The disk is full, or cannot be written to. Free some space, and try again."
READ_ONLY = "The database is read-only. Allow Upcard to write to it, and try again."

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_PROBE_BYTES = 64 * 1024


def explain(error: BaseException) -> str | None:
    """Name the cause if the disk or the database failed. Any other error gives None."""
    causes = [cause for cause in _chain(error) if _is_from_storage(cause)]
    for cause in causes:
        words = str(cause)
        if isinstance(cause, OSError) and cause.errno in _NO_ROOM:
            return DISK_FULL
        if "disk is full" in words or "No space left" in words:
            return DISK_FULL
        if "disk I/O error" in words or "No usable temporary directory" in words:
            return DISK_FAILING
        if "readonly database" in words or "read-only transaction" in words:
            return READ_ONLY
    if not causes:
        return None
    if isinstance(cause := causes[-1], OSError):
        return f"{cause.filename or 'A file'} cannot be used: {cause.strerror or cause}."
    first_line = str(cause).partition("\n")[0]
    return f"The database failed: {first_line}."


def write_failure() -> str | None:
    """Try a small write that changes no data. Return why it failed, or None if it was stored."""
    try:
        if connection.vendor == "sqlite":
            _probe_sqlite(Path(connection.settings_dict["NAME"]))
        else:
            _probe_postgresql()
    except (OSError, DatabaseError, sqlite3.Error) as error:
        return explain(error) or str(error)
    return None


def _probe_sqlite(path: Path) -> None:
    # A small commit may fit in the log's own spare room, so the disk is tried as well.
    with tempfile.TemporaryFile(dir=path.parent) as file:
        file.write(os.urandom(_PROBE_BYTES))
    # A connection of its own, so that it never waits for the write lock.
    with closing(sqlite3.connect(path, timeout=0)) as database:
        try:
            database.execute("PRAGMA user_version = 0")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise


def _probe_postgresql() -> None:
    """Create a table as a test: it needs new disk space, which a row in an old one may not."""
    # ProgrammingError is a role that may not make temporary tables, but can still store scores.
    with suppress(ProgrammingError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("create temporary table write_probe as select 1 as probe")
        transaction.set_rollback(True)


def _is_from_storage(error: BaseException) -> bool:
    failures = OSError, OperationalError, InterfaceError, InternalError, sqlite3.OperationalError
    # The exact class is a damaged file. Its other subclasses are faults in a query.
    return isinstance(error, failures) or type(error) is DatabaseError


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Yield the error and its causes: clearing up after a failed write often fails too."""
    while error is not None:
        yield error
        error = error.__context__
