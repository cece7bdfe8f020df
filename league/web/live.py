"""Pages that keep themselves up to date. A poll costs one query until a revision moves."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import render
from django.template.loader import render_to_string

from league.models import Club, Event, Season
from league.queries.revisions import stamp

Context = Callable[[], dict[str, Any]]


class SiteRequest(HttpRequest):
    """A visit made in order to save the page. It must stand alone, with no server to poll."""


def etag_of(subject: Club | Season | Event, *also: object) -> str:
    return '"' + "-".join([stamp(subject), *map(str, also)]) + '"'


def unchanged(request: HttpRequest, etag: str) -> bool:
    return etag in request.headers.get("If-None-Match", "")


def public_page(request: HttpRequest, template: str, etag: str, context: Context) -> HttpResponse:
    """A page that is the same for everyone, rendered once for each `etag`."""
    headers = {"ETag": etag, "Cache-Control": "private, no-cache"}
    if unchanged(request, etag):
        return HttpResponseNotModified(headers=headers)
    if isinstance(request, SiteRequest):
        return render(request, template, {"static_site": True, **context()})
    place = hashlib.sha256(f"{request.get_host()}{request.path}".encode()).hexdigest()
    key = f"page-{etag}-{place}"
    if (html := cache.get(key)) is None:
        html = render_to_string(template, {"etag": etag, "request": request, **context()})
        cache.set(key, html)
    return HttpResponse(html, headers=headers)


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
