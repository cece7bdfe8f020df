"""A seating chart for anyone, with no event and no account."""

from functools import lru_cache

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import render

from league.http.request import UpcardRequest
from league.pairing import rotation
from league.pairing.fairness import fairness
from league.pairing.seating import Seating
from league.publishing.forms import ChartForm


@login_not_required
def chart(request: UpcardRequest) -> HttpResponse:
    form = ChartForm(request.GET or None, initial={"players": 16, "rounds": 8})
    context: dict[str, object] = {"form": form, "title": "A euchre rotation chart"}
    if form.is_valid():
        rounds = _chart(**form.cleaned_data)
        context |= {"rounds": rounds, "fairness": fairness(rounds).sentence}
    return render(request, "publishing/chart.html", context)


@lru_cache(maxsize=32)
def _chart(players: int, rounds: int) -> list[Seating]:
    return rotation.plan(range(1, players + 1), rounds, seed=1)
