"""Calendar feeds of a night, and of a club."""

from django.http import HttpRequest, HttpResponse

from league.models import Club, Event
from league.services.clubs import today
from league.web.calendars import as_response, nights_calendar
from league.web.links import outside_address
from league.web.live import SiteRequest
from league.web.showing import shows_club, shows_event


@shows_event
def night_calendar(request: HttpRequest, event: Event) -> HttpResponse:
    return as_response(nights_calendar(event.name, [event], _address(request)))


@shows_club
def club_calendar(request: HttpRequest, club: Club) -> HttpResponse:
    coming = club.events.filter(published=True, league__isnull=True, date__gte=today(club))
    return as_response(nights_calendar(club.name, coming.order_by("date", "pk"), _address(request)))


def _address(request: HttpRequest) -> str:
    return "" if isinstance(request, SiteRequest) else outside_address(request)
