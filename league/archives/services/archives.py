"""Taking a club's archive, and restoring one as a new club."""

import datetime as dt
import json
import secrets
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import chain, count
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.utils import timezone

from league.archives.queries import FORMAT, MANIFEST, VERSION, file_of, packed
from league.archives.services import upgrades
from league.archives.services.archive_rows import NewIds, store_rows
from league.archives.services.archive_upgrades import Reader, up_to_date
from league.archives.services.backup_files import is_backup
from league.clubs.services.clubs import add_owner, today
from league.clubs.services.deletion import delete_club
from league.core.errors import Invalid
from league.core.queries.club_tables import TABLES
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.naming import free_slug
from league.core.services.transactions import lock_and_refresh, write_transaction
from league.limits import MAX_ARCHIVE_BYTES, MAX_UNPACKED_ARCHIVE_BYTES
from league.models import Club, User
from league.play.standings.services import store_outdated
from league.text.history_actions import Action
from league.text.names import MAX_NAME_LENGTH

# Until it is whole, a club expires as a casual game does, so a killed restore leaves nothing.
UNFINISHED_KEPT = dt.timedelta(minutes=30)
LONGEST_ROW = 1_000_000
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, ValidationError, IntegrityError, DataError),
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError),
)
A_BACKUP = (
    "This is a backup of a whole Upcard, not of one club. To go back to it, upload it under "
    "Account, Backups, or run “upcard restore” with its name."
)


def wrong_place_advice(data: bytes) -> str:
    """Say where a file belongs, if it is an archive or a backup."""
    if is_backup(data):
        return A_BACKUP
    with suppress(*_DAMAGE):
        if MANIFEST in ZipFile(BytesIO(data)).namelist():
            return "This is a club’s archive. Open it with “Restore one”, or “upcard restore”."
    return ""


def export_club(club: Club) -> bytes:
    """Return a club's archive. It holds up no scorer."""
    return packed(club)


def check_archive(data: bytes) -> None:
    """Refuse at once what is no archive, or is too new or too large."""
    _open_archive(data)


def restore_club(
    data: bytes,
    *,
    owner: User | None,
    by: Actor,
    watch: Callable[[int, float], None] = lambda club, share: None,
    attempt: str = "",
) -> Club:
    """Restore an archive as a new club, which nobody can see until all of it is in.

    `watch` is told the new club's id and the share that is done, starting with none. Giving the
    same `attempt` again first deletes whatever that one left unfinished.
    """
    read, ids = _open_archive(data), NewIds()
    working_slug = f"restoring-{attempt or secrets.token_hex(16)}"
    for unfinished in Club.objects.filter(slug=working_slug, expires_at__isnull=False):
        delete_club(unfinished)
    expiry = timezone.now() + UNFINISHED_KEPT
    out_of_sight = {"slug": working_slug, "audience": Club.Audience.MEMBERS, "expires_at": expiry}
    where = "club"
    try:
        for done, model in enumerate(TABLES):
            where = str(model._meta.verbose_name)
            store_rows(model, read(file_of(model)), ids, out_of_sight if model is Club else {})
            (pk,) = ids[Club].values()
            with write_transaction():
                Club.objects.filter(pk=pk).update(expires_at=timezone.now() + UNFINISHED_KEPT)
            watch(pk, done / len(TABLES))
        club, where = Club.objects.get(pk=pk), "results"
        today(club)
        store_outdated(club.pk)  # which also proves that every event can be ranked
        upgrades.bring_up_to_date(club)
        (stored,) = read(file_of(Club))
        with lock_and_refresh(club):
            club.audience = Club.Audience(stored.get("audience", Club.Audience.EVERYONE))
            club.name = _distinct_name(club, owner)
            club.slug = free_slug(stored["slug"], Club.objects.all(), "club")
            club.expires_at = None
            club.save(update_fields=["audience", "name", "slug", "expires_at"])
            if owner is not None:
                add_owner(club, owner)
            record(club, Action.RESTORED, by=by)
    except BaseException as error:
        for unfinished in Club.objects.filter(pk__in=ids.get(Club, {}).values()):
            delete_club(unfinished)
        if isinstance(error, _DAMAGE):
            raise Invalid(f"This archive is damaged, in its {where} records.", "file") from None
        raise
    return club


def _distinct_name(club: Club, owner: User | None) -> str:
    """Return a name that tells a restored club apart from its owner's other clubs."""
    others = Club.objects.filter(members__user=owner).exclude(pk=club.pk)
    taken = set(others.values_list("name", flat=True))
    stem = club.name[: MAX_NAME_LENGTH - 15]
    names = chain([club.name, f"{stem} (restored)"], (f"{stem} (restored {n})" for n in count(2)))
    return next(name for name in names if name not in taken)


def _open_archive(data: bytes) -> Reader:
    if is_backup(data):
        raise Invalid(A_BACKUP, "file")
    if len(data) > MAX_ARCHIVE_BYTES:
        raise Invalid(f"An archive may be at most {MAX_ARCHIVE_BYTES // 10**6} MB.", "file")
    try:
        archive = ZipFile(BytesIO(data))
        with archive.open(MANIFEST) as file:
            manifest = json.loads(file.read(LONGEST_ROW))
        version = manifest["version"]
        ours = manifest["format"] == FORMAT and type(version) is int and version > 0
    except _DAMAGE:
        ours = False
    if not ours:
        advice = "A spreadsheet goes under Files, to be imported."
        raise Invalid(f"This is not an Upcard archive of a club. {advice}", "file")
    if version > VERSION:
        raise Invalid("This archive was made by a newer Upcard. Upgrade this one first.", "file")
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_ARCHIVE_BYTES:
        raise Invalid("This archive unpacks to more than 1 GB.", "file")
    return up_to_date(partial(_rows, archive), version)


def _rows(archive: ZipFile, name: str) -> Iterator[dict[str, Any]]:
    with archive.open(name) as file:
        while line := file.readline(LONGEST_ROW):
            yield json.loads(line)
