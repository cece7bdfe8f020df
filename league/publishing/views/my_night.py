"""My night: one player's table, clock, score and place, on their own phone."""

import zlib
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse, HttpResponseRedirect

from league.core.queries import cache
from league.core.queries.revisions import published, stamp
from league.http.links import go, link
from league.http.live_pages import personal_page, tournament_page
from league.http.public_access import event_in_view, shows_tournament
from league.http.request import UpcardRequest
from league.models import Event
from league.publishing.queries.my_night import Room
from league.publishing.queries.tournaments import everyone_in


@shows_tournament
def pick(request: UpcardRequest, event: Event) -> HttpResponse:
    """Show the list from which a player picks their name."""

    def context() -> dict[str, Any]:
        return {"event": event, "title": "My night", "entrants": everyone_in(event)}

    return tournament_page(request, "publishing/pick.html", event, context)


@login_not_required
def mine(request: UpcardRequest, club: str, event: str, entrant_id: int) -> HttpResponse:
    """Show one player's night.

    Its ETag is made from what it shows, so a hand at another table seldom changes it.
    """
    room = _room(request, club, event)
    if entrant_id not in room.entrants:
        return go("pick-name", room.event)
    if onward := room.onward(entrant_id):
        later, *partners = onward
        if partners:  # they play apart now, so each must say who they are
            return go("pick-name", later.event)
        return HttpResponseRedirect(f"{link('my-night', later.event, later.pk)}#followed")
    status = room.card(entrant_id)
    generation, _, revision = stamp(room.event).rpartition("-")
    # Once it is over, a correction at any table may change who won what.
    version = revision if room.event.finished else f"{zlib.crc32(repr(status).encode()):x}"
    etag = f'"{generation}-{room.event.structure_revision}-{version}"'

    def context() -> dict[str, Any]:
        page = {"event": room.event, "title": "My night", "tab": "pick-name", "card": status}
        ending = {"winners": room.winners, "prizes": room.won_by(entrant_id)}
        return page | ending | {"still_to_finish": room.still_to_finish}

    return personal_page(request, "publishing/my_night.html", etag, context)


def _room(request: UpcardRequest, club: str, event: str) -> Room:
    def make(_: Room | None = None) -> Room:
        return Room(event_in_view(request, club, event))

    if (public := published(Event, club, event)) is None:
        return make()
    generation, _, revision = public.stamp.rpartition("-")
    return cache.ROOMS.get((club, event), generation, int(revision), make)
