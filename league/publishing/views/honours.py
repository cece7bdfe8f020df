"""A club's roll of honour."""

from typing import Any

from django.http import HttpResponse

from league.clubs.services.clubs import today
from league.http.live_pages import public_page
from league.http.public_access import shows_club
from league.http.request import UpcardRequest
from league.models import Club
from league.publishing.queries.honours import roll_of_honour


@shows_club
def honours(request: UpcardRequest, club: Club) -> HttpResponse:
    def context() -> dict[str, Any]:
        won = roll_of_honour(club, today(club))
        return {"club": club, "title": "Roll of honour", "honours": won}

    return public_page(request, "publishing/honours.html", club, context)
