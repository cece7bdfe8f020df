"""Copies of an SQLite database, taken while it is in use, and thinned out as they age."""

import datetime as dt
import os
import re
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from league.models import Change

EVERY = dt.timedelta(minutes=15)
RECENT_KEPT, DAYS_KEPT, MARKED_KEPT = 12, 30, 5
ROUTINE = "routine"
SPARE_ROOM = 20 * 1024**2  # a backup must never take the room that tonight's scores need
DISK_IS_FULL = "This computer’s disk is almost full, so no backup can be taken. Free some space."
SQLITE_HEADER = b"SQLite format 3\0"


class DiskFull(OSError):
    """The database is sound, but there is no room to copy it."""


def are_taken() -> bool:
    """PostgreSQL has its own tools."""
    return connection.vendor == "sqlite"


def folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def listing() -> list[Path]:
    """The newest first."""
    return sorted(folder().glob("upcard-*.sqlite3"), reverse=True)


def described(path: Path) -> tuple[dt.datetime, str]:
    """When it was taken, and on what occasion."""
    if named := re.fullmatch(r"upcard-(\d{4}-\d\d-\d\d-\d{6})-(.+)", path.stem):
        return dt.datetime.strptime(f"{named[1]}Z", "%Y-%m-%d-%H%M%S%z"), named[2]
    return dt.datetime.fromtimestamp(path.stat().st_mtime, dt.UTC), path.stem


def disk_warning() -> str:
    """Empty while there is room for another backup."""
    live = Path(connection.settings_dict["NAME"]) if are_taken() else None
    if live is None or not live.exists():
        return ""
    free = shutil.disk_usage(live.parent).free
    return DISK_IS_FULL if free < live.stat().st_size + SPARE_ROOM else ""


def take(occasion: str = ROUTINE) -> Path:
    """A file gets its name only once it is whole."""
    if warning := disk_warning():
        raise DiskFull(warning)
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder() / f"upcard-{dt.datetime.now(dt.UTC):%Y-%m-%d-%H%M%S}-{occasion}.sqlite3"
    draft = folder() / f"draft-{os.getpid()}-{threading.get_ident()}"
    try:
        copy(Path(connection.settings_dict["NAME"]), draft)
        with closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA journal_mode=DELETE")  # so that it is always one file
        draft.replace(path)
    except sqlite3.Error as error:
        raise OSError(f"A backup could not be written: {error}") from error
    finally:
        draft.unlink(missing_ok=True)
    for old in set(listing()) - worth_keeping(listing()):
        old.unlink(missing_ok=True)
    return path


def take_if_due() -> None:
    """Every quarter of an hour, if anything has happened."""
    if not are_taken() or disk_warning():
        return
    last = max((path.stat().st_mtime for path in listing()[:1]), default=0)
    if time.time() - last > EVERY.total_seconds():
        latest = Change.objects.values_list("at", flat=True).first()
        # A change is stamped a moment before it is committed.
        if latest is not None and latest.timestamp() > last - 60:
            take()


def worth_keeping(newest_first: list[Path]) -> set[Path]:
    """The latest few, the last of each recent day that has one, and those before an upgrade."""
    routine = [path for path in newest_first if path.stem.endswith(ROUTINE)]
    marked = [path for path in newest_first if path not in routine]
    last_of_day = {path.name[: len("upcard-2027-01-01")]: path for path in reversed(routine)}
    daily = sorted(last_of_day.values(), reverse=True)
    return {*routine[:RECENT_KEPT], *daily[:DAYS_KEPT], *marked[:MARKED_KEPT]}


def copy(source: Path, target: Path) -> None:
    """One consistent snapshot, which holds up no writer."""
    if not source.is_file():
        raise sqlite3.OperationalError(f"there is no database at {source}")
    # By its path, as a `file:` address cannot name a Windows network drive.
    with (
        closing(sqlite3.connect(source, timeout=20)) as original,
        closing(sqlite3.connect(target, timeout=20)) as duplicate,
    ):
        original.backup(duplicate)
