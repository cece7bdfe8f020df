"""Taking a club's archive, and restoring one as a new club."""

import json
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.db.models import Model

from league.limits import MAX_ARCHIVE_BYTES, MAX_UNPACKED_ARCHIVE_BYTES
from league.models import Club, Entrant, Event, Member, User
from league.queries.archives import FORMAT, MANIFEST, TABLES, VERSION, columns_of, file_of, packed
from league.queries.standings import compute_standings
from league.services.clubs import today
from league.services.events import forget_rulings
from league.services.naming import free_slug
from league.services.refusals import Invalid
from league.services.writing import editing, record_change, writing

ROWS_IN_A_TRANSACTION = 1000
LONGEST_ROW = 1_000_000
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, ValidationError, IntegrityError, DataError),
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError),
)
NewIds = dict[type[Model], dict[int, int]]


def export_club(club: Club) -> bytes:
    """Scorers are held up only if they changed something during the first attempt."""
    revision = Club.objects.filter(pk=club.pk).values_list("revision", flat=True)
    before, archive = revision.get(), packed(club)
    if revision.get() == before:
        return archive
    with editing(club):
        return packed(club)


def restore_club(data: bytes, *, owner: User | None, by: str) -> Club:
    """Always as a new club, which nobody can see until all of it is in."""
    archive, ids = _opened(data), NewIds()
    where = "club"
    try:
        for model in TABLES:
            where = str(model._meta.verbose_name)
            _restore_table(archive, model, ids)
        (pk,) = ids[Club].values()
        club, where = Club.objects.get(pk=pk), "results"
        today(club)
        for event in club.events.all():
            compute_standings(event)
        (stored,) = _rows(archive, Club)
        with editing(club):
            club.audience = Club.Audience(stored.get("audience", Club.Audience.EVERYONE))
            club.save(update_fields=["audience"])
            if owner is not None:
                Member.objects.create(club=club, user=owner, role=Member.Role.OWNER)
            record_change(club, "The club was restored from an archive", by=by)
    except BaseException as fault:
        for unfinished in Club.objects.filter(pk__in=ids.get(Club, {}).values()):
            delete_club(unfinished)
        if isinstance(fault, _DAMAGE):
            raise Invalid(f"This archive is damaged, in its {where} records.", "file") from None
        raise
    return club


def delete_club(club: Club) -> None:
    with writing():
        forget_rulings(Entrant.objects.filter(event__club=club))
        club.delete()


def _opened(data: bytes) -> ZipFile:
    if len(data) > MAX_ARCHIVE_BYTES:
        raise Invalid(f"An archive may be at most {MAX_ARCHIVE_BYTES // 10**6} MB.", "file")
    try:
        archive = ZipFile(BytesIO(data))
        with archive.open(MANIFEST) as file:
            manifest = json.loads(file.read(LONGEST_ROW))
        ours, newer = manifest["format"] == FORMAT, manifest["version"] > VERSION
    except _DAMAGE:
        ours = newer = False
    if not ours:
        raise Invalid("This is not an Upcard archive of a club.", "file")
    if newer:
        raise Invalid("This archive was made by a newer Upcard. Upgrade this one first.", "file")
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_ARCHIVE_BYTES:
        raise Invalid("This archive unpacks to more than 1 GB.", "file")
    return archive


def _rows(archive: ZipFile, model: type[Model]) -> Iterator[dict[str, Any]]:
    with archive.open(file_of(model)) as file:
        while line := file.readline(LONGEST_ROW):
            yield json.loads(line)


def _restore_table(archive: ZipFile, model: type[Model], ids: NewIds) -> None:
    rows, own = _rows(archive, model), ids.setdefault(model, {})
    # An event may refer to an earlier one, which must have its new id by then.
    size = 1 if model in (Club, Event) else ROWS_IN_A_TRANSACTION
    while lot := list(islice(rows, size)):
        with writing():
            stored = model._default_manager.bulk_create([_built(model, row, ids) for row in lot])
        own |= {row["id"]: instance.pk for row, instance in zip(lot, stored, strict=True)}


def _built(model: type[Model], row: dict[str, Any], ids: NewIds) -> Any:
    """Every reference must be to a row of this archive. A missing column takes its default."""
    values = {}
    for column, field in columns_of(model).items():
        if column == "id" or column not in row:
            continue
        value = row[column]
        if value is not None and isinstance(field.related_model, type):
            value = ids[field.related_model][value]
        elif value is not None:
            value = field.to_python(value)
            if value not in field.empty_values:
                field.validate(value, None)
                field.run_validators(value)
        values[column] = value
    if model is Club:
        slug = free_slug(values["slug"], Club.objects.all(), "club")
        values |= {"slug": slug, "audience": Club.Audience.MEMBERS}
    return model(**values)
