"""Pages that start a night with no account, open it by its private link, and keep it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from league.core.services.actors import Actor
from league.core.services.history import mention_of
from league.guest_nights import services as nights
from league.guest_nights.forms import KeepForm, NightForm
from league.http.forms.base import posted
from league.http.guests import keeping_key
from league.http.links import go, outside_address
from league.http.request import UpcardRequest
from league.http.throttles import GuestNights, address_of, too_many
from league.models import Club, User
from league.play.events.views.events import draw_first_round


@login_not_required
@never_cache
def start(request: UpcardRequest) -> HttpResponse:
    """Start a night, draw its first round unless that is to wait, and go to its console."""
    if not settings.GUEST_NIGHTS:
        raise Http404
    form = NightForm(posted(request), time_zone=request.GET.get("time_zone", ""))
    if form.is_valid_telling(request):
        if not GuestNights().allows(address_of(request)):
            return too_many(request)
        with form.showing_errors():
            event = nights.start_night(**form.night_details())
            if "later" not in request.POST and event.entrants.exists():
                draw_first_round(request, event, by=nights.BY)
            return redirect("open-night", event.club.guest_key)
    page = {"form": form, "title": "Run a night", "days": nights.KEPT.days}
    return render(request, "guest_nights/start.html", page)


@login_not_required
@never_cache
def open_night(request: UpcardRequest, key: str) -> HttpResponse:
    """Leave a night's key on this device, and go to its console."""
    stages = get_object_or_404(Club, guest_key=key).events.order_by("finished", "pk")
    if (event := stages.first()) is None:
        return redirect("night")
    return keeping_key(request, go("console", event), key)


@login_not_required
@never_cache
def keep(request: UpcardRequest, key: str) -> HttpResponse:
    """Show a night's private link, and let someone who is signed in keep it in a club."""
    night, user, form = get_object_or_404(Club, guest_key=key), request.user, None
    if isinstance(user, User):
        form = KeepForm(posted(request), user=user)
        if form.is_valid():
            with form.showing_errors():
                if name := form.cleaned_data.get("name"):
                    event = nights.keep_in_new_club(night, name, owner=user)
                else:
                    by = Actor.trusted(user.name, mention_of(user))
                    event = nights.keep_in_club(night, form.cleaned_data["club"], by=by)
                messages.success(request, f"{event} is kept in {event.club}.")
                return go("console", event)
    context = {
        "title": "Keep this night",
        "night": night,
        "link": outside_address(request) + reverse("open-night", args=[key]),
        "form": form,
        "can_sign_up": settings.OPEN_SIGN_UP,
    }
    return render(request, "guest_nights/keep.html", context)
