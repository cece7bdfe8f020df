"""Pages for a night's fees and prizes."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from league.http.access import runs_event
from league.http.actors import actor
from league.http.forms.base import posted
from league.http.links import go
from league.http.request import UpcardRequest
from league.models import Event
from league.money.forms import NamedPrizesForm, PrizesForm
from league.money.queries.prizes import prizes_of
from league.money.services import name_prizes, set_prizes


@runs_event
def prizes(request: UpcardRequest, event: Event) -> HttpResponse:
    form = PrizesForm(posted(request), event=event)
    if form.is_valid():
        with form.showing_errors():
            rules = None if "none" in request.POST else form.rules()
            by = actor(request, up_to_date=rules is not None)
            set_prizes(event, rules, paid=form.cleaned_data["paid"], labels=form.labels(), by=by)
            messages.success(request, "Saved." if rules else "The prizes are removed.")
            return go("prizes", event)
    context = {"event": event, "form": form, "prizes": prizes_of(event, private=True)}
    return render(request, "money/prizes.html", context | {"knockouts": event.knockouts.all()})


@runs_event
def named_prizes(request: UpcardRequest, event: Event) -> HttpResponse:
    form = NamedPrizesForm(posted(request), event=event)
    if form.is_valid():
        with form.showing_errors():
            name_prizes(event, form.prizes(), old_titles=form.old_titles(), by=actor(request))
            messages.success(request, "The prizes are saved.")
            return go("named-prizes" if "another" in request.POST else "prizes", event)
    return render(request, "money/named_prizes.html", {"event": event, "form": form})
