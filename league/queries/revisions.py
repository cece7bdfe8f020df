"""The stamps that caches and ETags are keyed on.

A poll needs nothing else, and building a query through the ORM would be most of its cost. So the
two that polls make are written in SQL.
"""

from typing import NamedTuple

from django.db import connection

from league import __version__
from league.models import Club, Event, Season

_PUBLISHED_CLUB = """
    select id, revision, epoch, time_zone from league_club
    where slug = %s and audience <> 'members'"""
_PUBLISHED = """
    select it.id, it.revision, club.epoch, club.time_zone
    from league_{} it join league_club club on club.id = it.club_id
    where club.slug = %s and it.slug = %s and it.published and club.audience <> 'members'"""
_TABLE = """
    select club.epoch, event.outline, count(game.id), max(game.id), sum(game.revision),
        sum(onward.outline)
    from league_table spot
    join league_event event on event.id = spot.event_id
    join league_club club on club.id = event.club_id
    left join league_event onward on onward.qualifier_id = event.id
    left join league_table same on same.event_id = onward.id and same.number = spot.number
    left join league_game game on game.table_id in (spot.id, same.id)
    where spot.key = %s group by club.epoch, event.outline"""


class Published(NamedTuple):
    stamp: str
    time_zone: str


def stamp(subject: Club | Season | Event) -> str:
    """Changes with anything that could change what is shown of `subject`."""
    club = subject if isinstance(subject, Club) else subject.club
    return _stamp(type(subject), subject.pk, subject.revision, club.epoch)


def published(model: type[Club | Season | Event], *slugs: str) -> Published | None:
    """The stamp of whatever is at this address, provided that anyone may see it."""
    with connection.cursor() as cursor:
        query = _PUBLISHED_CLUB if model is Club else _PUBLISHED.format(model._meta.model_name)
        cursor.execute(query, slugs)
        row = cursor.fetchone()
    return Published(_stamp(model, *row[:3]), row[3]) if row else None


def table_stamp(key: str) -> str | None:
    """Changes with what one table's pad shows, and not with a hand at another table."""
    with connection.cursor() as cursor:
        cursor.execute(_TABLE, [key])
        row = cursor.fetchone()
    return "-".join(map(str, [__version__, *row])) if row else None


def _stamp(model: type, pk: int, revision: int, epoch: int) -> str:
    return f"{__version__}-{epoch:x}-{model.__name__.lower()}{pk}-{revision}"
