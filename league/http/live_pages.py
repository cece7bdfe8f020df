"""ETags and caching for pages that poll. A poll costs one query until a revision changes."""

import datetime as dt
import gzip
from collections.abc import Callable
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response

from league.core.queries import cache
from league.core.queries.revisions import Published, stamp, tournament_stamp
from league.http.request import UpcardRequest
from league.models import Club, Event, Season
from league.server.lan import access

Context = Callable[[], dict[str, Any]]


class SiteRequest(UpcardRequest):
    """A visit made in order to save the page. It must stand alone, with no server to poll."""


class RenderedPage(NamedTuple):
    """An answer that is the same for everyone, with its content compressed."""

    status: int
    headers: dict[str, str]
    packed: bytes


def state_of(subject: Club | Season | Event) -> Published:
    club = subject if isinstance(subject, Club) else subject.club
    return Published(stamp(subject), club.time_zone)


def tournament_state(event: Event) -> Published:
    return Published(tournament_stamp(event), event.club.time_zone)


def etag_of(subject: Club | Season | Event, *also: object) -> str:
    return _etag(state_of(subject), *also)


def not_modified(request: UpcardRequest, etag: str) -> HttpResponse | None:
    """Return a 304 response if the visitor has this version already, and otherwise None."""
    if answer := get_conditional_response(request, etag):
        answer["ETag"] = f"W/{etag}"
    return answer


def unchanged(request: UpcardRequest, etag: str) -> bool:
    return not_modified(request, etag) is not None


def cached_response(
    request: UpcardRequest, state: Published, make: Callable[[], RenderedPage]
) -> HttpResponse:
    """Return the response that everyone shares, cached until the revision or the date changes."""
    if answer := not_modified(request, etag := _etag(state)):
        return answer
    subject, _, revision = state.stamp.rpartition("-")
    key = (request.META.get("HTTP_HOST"), request.path)
    generation = (subject, _today(state), access.chosen)

    def tagged(_: RenderedPage | None) -> RenderedPage:
        page = make()
        own = {"ETag": f"W/{etag}", "Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
        return page._replace(headers=own | page.headers)

    status, headers, packed = cache.PAGES.get(key, generation, int(revision), tagged)
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(packed, status=status, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(packed), status=status, headers=headers)


def page_of(response: HttpResponse) -> RenderedPage:
    packed = gzip.compress(response.content, compresslevel=2)
    return RenderedPage(response.status_code, dict(response.headers), packed)


def public_page(
    request: UpcardRequest,
    template: str,
    subject: Club | Season | Event,
    context: Context,
    state: Published | None = None,
) -> HttpResponse:
    """Render a page that is the same for everyone, giving it the ETag to poll with."""
    if isinstance(request, SiteRequest):
        return render(request, template, {"static_site": True, **context()})
    etag = _etag(state or state_of(subject))
    html = render_to_string(template, {"etag": etag, "request": request, **context()})
    return HttpResponse(html, headers={"ETag": f"W/{etag}"})


def tournament_page(
    request: UpcardRequest, template: str, event: Event, context: Context
) -> HttpResponse:
    """Render the page of a view that `shows_tournament`."""
    return public_page(request, template, event, context, tournament_state(event))


def personal_page(
    request: UpcardRequest, template: str, etag: str, context: Context
) -> HttpResponse:
    """Render a page for one visitor, or answer its poll with 304.

    The browser must not cache it, or it would miss a message.
    """
    if answer := not_modified(request, etag):
        return answer
    # A poll must not use up a message that is meant for the next page.
    polled = {"messages": (), "polled": True} if "If-None-Match" in request.headers else {}
    response = render(request, template, {"etag": etag, **context(), **polled})
    response["Cache-Control"] = "no-store"
    response["ETag"] = f"W/{etag}"
    return response


def _today(state: Published) -> dt.date:
    return dt.datetime.now(ZoneInfo(state.time_zone)).date()


def _etag(state: Published, *also: object) -> str:
    """Build an ETag from the revision, the club's date and the address in QR codes.

    The date is there because pages say “next” and “this week”.
    """
    parts = [state.stamp, _today(state), *also, *filter(None, [access.chosen])]
    return '"' + "-".join(map(str, parts)) + '"'
