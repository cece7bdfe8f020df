"""Answers at the addresses that a night had before it was kept in a club."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import ResolverMatch, reverse
from django.utils.cache import add_never_cache_headers

from league.core.digests import guest_slug
from league.core.queries.revisions import published
from league.http.links import link
from league.models import Event


def follow_kept_night(request: HttpRequest) -> HttpResponse | None:
    """Lead to the kept night if the visitor may see it there, or else say that it has moved.

    Return None if the address never was such a night's.
    """
    route = request.resolver_match
    if route is None or (event := _night_at(route)) is None:
        return None
    is_public = published(Event, *event.address) is not None
    is_member = event.club.members.filter(user=request.user.pk or 0).exists()
    wants_public_page = request.path.startswith("/c/")
    # A redirected write would look as if it had been saved.
    if request.method == "GET" and (is_member or (is_public and wants_public_page)):
        response: HttpResponse = redirect(_new_address(request, route, event))
    else:
        page = {
            "console": link("console", event) if is_member else "",
            "public_page": event.get_absolute_url() if is_public else "",
        }
        response = render(request, "guest_nights/moved.html", page, status=404)
    add_never_cache_headers(response)
    return response


def _night_at(route: ResolverMatch) -> Event | None:
    """Return the stage that the address names, or else the night's first."""
    if route.url_name in ("open-night", "keep-night"):
        slug = guest_slug(route.kwargs["key"])
    elif not (slug := route.kwargs.get("club", "")):
        return None
    stages = list(Event.objects.filter(guest_slug=slug).select_related("club").order_by("pk"))
    named = [stage for stage in stages if stage.slug == route.kwargs.get("event")]
    return next(iter(named or stages), None)


def _new_address(request: HttpRequest, route: ResolverMatch, event: Event) -> str:
    if "event" in route.kwargs:
        moved = route.kwargs | {"club": event.club.slug, "event": event.slug}
        return reverse(route.view_name, kwargs=moved)
    return event.get_absolute_url() if request.path.startswith("/c/") else link("console", event)
