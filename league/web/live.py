"""Pages that keep themselves up to date. A poll costs one query until a revision moves."""

import datetime as dt
import gzip
import threading
from collections.abc import Callable
from copy import copy
from typing import Any
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import render
from django.template.loader import render_to_string

from league.models import Club, Event, Season
from league.queries.revisions import Published, stamp

Context = Callable[[], dict[str, Any]]
_NOTHING = ("", 0, b"")
# A page is rendered by one thread while the others that want it wait.
_rendering = [threading.Lock() for _ in range(64)]


class SiteRequest(HttpRequest):
    """A visit made in order to save the page. It must stand alone, with no server to poll."""


def etag_of(subject: Club | Season | Event, *also: object) -> str:
    club = subject if isinstance(subject, Club) else subject.club
    return _etag(Published(stamp(subject), club.time_zone), *also)


def unchanged(request: HttpRequest, etag: str) -> bool:
    return etag in request.META.get("HTTP_IF_NONE_MATCH", "")


def ready_made(request: HttpRequest, published: Published | None) -> HttpResponse | None:
    """The answer for a public page, if that needs no more work."""
    if published is None or isinstance(request, SiteRequest):
        return None
    return _kept(request, _etag(published))


def public_page(
    request: HttpRequest, template: str, subject: Club | Season | Event, context: Context
) -> HttpResponse:
    """A page that is the same for everyone, rendered once for each revision of `subject`."""
    if isinstance(request, SiteRequest):
        return render(request, template, {"static_site": True, **context()})
    etag, key = etag_of(subject), _key(request)
    if unchanged(request, etag):
        return HttpResponseNotModified()
    with _rendering[hash(key) % len(_rendering)]:
        # While this thread waited, another may have rendered this revision or a later one.
        made_for, revision, packed = cache.get(key, _NOTHING)
        latest = copy(subject)
        latest.revision = max(revision, subject.revision)
        if made_for == etag_of(latest):
            return _sent(request, made_for, packed)
        html = render_to_string(template, {"etag": etag, "request": request, **context()})
        packed = gzip.compress(html.encode(), compresslevel=4)
        cache.set(key, (etag, subject.revision, packed))
    return _sent(request, etag, packed)


def organisers_page(
    request: HttpRequest, template: str, etag: str, context: Context
) -> HttpResponse:
    """Never kept by the browser, which would then miss a message; only the page's polls get 304."""
    if unchanged(request, etag):
        return HttpResponseNotModified()
    # A poll must not use up a message that is meant for the next page.
    polled = {"messages": ()} if "If-None-Match" in request.headers else {}
    response = render(request, template, {"etag": etag, **context(), **polled})
    response["Cache-Control"] = "no-store"
    return response


def _etag(published: Published, *also: object) -> str:
    """With the club's date, on which “next” and “this week” depend."""
    today = dt.datetime.now(ZoneInfo(published.time_zone)).date()
    return '"' + "-".join(map(str, [published.stamp, today, *also])) + '"'


def _key(request: HttpRequest) -> str:
    return f"page-{hash((request.META.get('HTTP_HOST'), request.path))}"


def _kept(request: HttpRequest, etag: str) -> HttpResponse | None:
    if unchanged(request, etag):
        return HttpResponseNotModified(headers={"ETag": f"W/{etag}"})
    made_for, _, packed = cache.get(_key(request), _NOTHING)
    return _sent(request, etag, packed) if made_for == etag else None


def _sent(request: HttpRequest, etag: str, packed: bytes) -> HttpResponse:
    headers = {"ETag": f"W/{etag}", "Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(packed, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(packed), headers=headers)
