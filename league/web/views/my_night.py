"""My night: one player's table, clock, score and place, on their own phone."""

import zlib
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from league.models import Event
from league.queries import memory
from league.queries.brackets import knockouts_after
from league.queries.entrants import entrants_by_name
from league.queries.my_night import Room
from league.queries.revisions import published, stamp
from league.web.links import go
from league.web.live import personal_page, public_page
from league.web.showing import event_in_view, shows_event


@shows_event
def pick(request: HttpRequest, event: Event) -> HttpResponse:
    def context() -> dict[str, Any]:
        return {"event": event, "title": "My night", "entrants": entrants_by_name(event)}

    return public_page(request, "public/pick.html", event, context)


@login_not_required
def mine(request: HttpRequest, club: str, event: str, entrant_id: int) -> HttpResponse:
    """Its ETag is of what it shows, so a hand at another table is seldom news to it."""
    room = _room(request, club, event)
    if entrant_id not in room.entrants:
        return go("pick-name", room.event)
    card, (era, _, _) = room.card(entrant_id), stamp(room.event).rpartition("-")
    etag = f'"{era}-{room.event.outline}-{zlib.crc32(repr(card).encode()):x}"'

    def context() -> dict[str, Any]:
        page = {"event": room.event, "title": "My night", "tab": "pick-name", "card": card}
        return page | {"knockouts": room.event.finished and knockouts_after(room.event)}

    return personal_page(request, "public/my_night.html", etag, context)


def _room(request: HttpRequest, club: str, event: str) -> Room:
    def make(_: Room | None = None) -> Room:
        return Room(event_in_view(request, club, event))

    if (public := published(Event, club, event)) is None:
        return make()
    era, _, revision = public.stamp.rpartition("-")
    return memory.ROOMS.get((club, event), era, int(revision), make)
