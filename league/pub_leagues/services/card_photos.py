"""Photos of a match's signed card: one from each side."""

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh
from league.models import Match
from league.pub_leagues.services.matches import league_of
from league.readers.images import plain_jpeg
from league.readers.records import UnreadableFile
from league.text.history_actions import Action


def attach(match: Match, side: int, data: bytes, *, by: Actor) -> None:
    if side not in (0, 1):
        raise Invalid("A side is 0 for the home team, or 1 for the visitors.", "side")
    try:
        jpeg = plain_jpeg(data)  # slow, so outside the lock
    except UnreadableFile as unreadable:
        raise Invalid(str(unreadable), "photo") from None
    with lock_and_refresh(match):
        _check_open(match, by)
        if match.photos.filter(side=side, jpeg=jpeg).exists():
            return
        if match.photos.filter(side=side).exists():
            raise Conflict(
                "There is a photo from this side already. To replace it, remove it first."
            )
        match.photos.create(side=side, jpeg=jpeg)
        _record(match, Action.PHOTO, side, by)


def remove(match: Match, side: int, *, by: Actor, seen: int | None = None) -> None:
    """Remove a side's photo.

    `seen` is the id of the photo that is meant, so that a later one stays.
    """
    with lock_and_refresh(match):
        _check_open(match, by)
        photo = match.photos.filter(side=side)
        if seen is not None and photo.exclude(pk=seen).exists():
            raise Conflict("Another photo has been sent since, and stays.")
        if photo.delete()[0]:
            _record(match, Action.PHOTO_REMOVED, side, by)


def _check_open(match: Match, by: Actor) -> None:
    league_of(match)
    if match.event.is_closed and not by.organises:
        raise Conflict("The season is closed, so only the secretary can change this.")


def _record(match: Match, action: Action, side: int, by: Actor) -> None:
    sides = match.home, match.away
    record(match, action, by=by, shown=False, sides=sides, who=sides[side])
