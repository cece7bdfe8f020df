"""Messages that could not be mailed, for an organiser to pass on."""

from django.http import HttpResponse
from django.shortcuts import render

from league.http.access import runs_club
from league.http.links import go
from league.http.request import UpcardRequest
from league.models import Club
from league.notifications import services as notifications


@runs_club
def listing(request: UpcardRequest, club: Club) -> HttpResponse:
    if request.method == "POST":
        for message in club.unsent_messages.all():
            if str(message.pk) == request.POST.get("message"):
                notifications.mark_passed_on(message)
        return go("unsent-messages", club)
    context = {"club": club, "title": "People to tell", "unsent": club.unsent_messages.all()}
    return render(request, "notifications/unsent.html", context)
