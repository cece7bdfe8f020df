"""Check-in pages: the list for helpers, and the code for those who check themselves in."""

import re
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.core.errors import Conflict
from league.core.queries.typed_text import short_names
from league.core.queries.visibility import is_public
from league.core.services.transactions import lock_and_refresh
from league.http.access import runs_event, scorers_may
from league.http.actors import actor
from league.http.forms.base import errors_as_messages, posted, sent
from league.http.links import go, outside_address
from league.http.request import UpcardRequest
from league.http.throttles import LinkWrites, too_many
from league.models import Event, SignUp
from league.models.names import with_names
from league.play.checkin.forms import OwnSignUpForm, SignUpForm
from league.play.checkin.queries.messages import standing_of, with_own_link
from league.play.checkin.services import door, sign_ups
from league.text.names import name_key

State = SignUp.State


@require_POST
@runs_event
@scorers_may
def act(request: UpcardRequest, event: Event) -> HttpResponse:
    """Handle a button on the check-in list.

    A button sends its action, its line's key and any detail, like “paid s12 ahead”.
    """
    by = actor(request)
    action, _, rest = request.POST.get("act", "").partition(" ")
    key, _, detail = rest.partition(" ")
    with errors_as_messages(request), lock_and_refresh(event):
        if "walk_in" in request.POST:
            door.walk_in(event, request.POST["walk_in"], by=by)
        elif action == "here":
            door.check_in(_sign_up_for_key(event, key), as_name=detail, by=by)
        elif action == "away":
            door.check_out(_sign_up_for_key(event, key), by=by)
        elif action == "paid" and detail in ("", *SignUp.Paid.values):
            door.set_paid(_sign_up_for_key(event, key), detail, by=by)
    return go("entrants", event)


@runs_event
def sign_up(request: UpcardRequest, event: Event, sign_up_id: int) -> HttpResponse:
    """Let an organiser change, cancel or restore one sign-up."""
    row = get_object_or_404(event.sign_ups, pk=sign_up_id)
    form = OwnSignUpForm(sent(request, "change"), row=row, name=str(row))
    form.fields["name"].label = "Name"
    for button, service in (("cancel", sign_ups.cancel), ("restore", sign_ups.restore)):
        if sent(request, button):
            with errors_as_messages(request):
                service(row, by=actor(request))
            return redirect(request.path)
    if form.is_valid():
        with form.showing_errors():
            sign_ups.change(row, by=actor(request, up_to_date=True), **form.changes())
            return go("entrants", event)
    own_link = outside_address(request) + reverse("own-sign-up", args=[row.key])
    context = {"event": event, "row": row, "form": form}
    context["message"] = with_own_link(standing_of(row), own_link)
    return render(request, "play/checkin/sign_up.html", context)


@runs_event
@scorers_may
def code(request: UpcardRequest, event: Event) -> HttpResponse:
    """Show the printable code for self-check-in."""
    context = {"event": event}
    return render(request, "play/checkin/door_code.html", context)


@require_POST
@runs_event
def replace_code(request: UpcardRequest, event: Event) -> HttpResponse:
    with errors_as_messages(request):
        door.replace_door_link(event, by=actor(request))
    return go("door-code", event)


@login_not_required
@never_cache
def check_in(request: UpcardRequest, key: str) -> HttpResponse:
    """Let people check themselves in.

    The code at the door is the only credential, and shows only who is awaited.
    """
    event = get_object_or_404(Event.objects.select_related("club"), door_key=key)
    if request.method == "POST" and not LinkWrites().allows(key):
        return too_many(request)
    picked = request.POST.get("who")
    form = SignUpForm(None if picked else posted(request), event=event)
    del form.fields["contact"]
    if picked:
        with errors_as_messages(request):
            return _welcome(
                request, door.check_self_in(event, _sign_up_for_key(event, f"s{picked}"))
            )
        return redirect(request.path)
    if form.is_valid() and form.is_one_place():
        with form.showing_errors():
            return _welcome(request, door.check_self_in(event, form.line))
    context = {"event": event, "title": "Check in", "form": form, "awaited": _awaited(event)}
    return render(request, "play/checkin/public_check_in.html", context)


def _awaited(event: Event) -> list[tuple[int, str]]:
    """Return the id and public name of everyone who is expected.

    Each name appears once, and a sign-up is preferred to a regular who was only expected.
    """
    rows = event.sign_ups.filter(state__in=(State.EXPECTED, State.IN), entrant=None)
    listed: Any = list(rows.order_by("booked").values_list("pk", "name"))
    full = with_names([name for _, name in listed])
    shown = with_names([name for _, name in listed], public=True)
    if shorten := short_names(event.club_id):
        shown = list(map(shorten, shown))
    once = {
        name_key(key): (pk, name) for (pk, _), key, name in zip(listed, full, shown, strict=True)
    }
    return [once[key] for key in sorted(once)]


def _welcome(request: UpcardRequest, row: SignUp) -> HttpResponse:
    """Tell someone how their check-in went, and redirect them."""
    event, name = row.event, with_names(row.name, public=True)
    if row.entrant_id and is_public(event):
        return go("my-night", event, row.entrant_id)
    if row.state == State.WAITING:
        messages.warning(request, f"The night is full, so {name} is on the waiting list.")
    elif not row.vouched:
        messages.warning(request, f"{name} is checked in. The organiser will confirm the name.")
    else:
        later = "" if row.entrant_id else ", and will be paired with the next who comes alone"
        messages.success(request, f"{name} is checked in{later}.")
    return redirect(request.path)


def _sign_up_for_key(event: Event, key: str) -> SignUp:
    """Return the sign-up for a line's key: “s” and a sign-up's id, or “e” and an entrant's."""
    pk = int(key[1:]) if re.fullmatch("[se][0-9]{1,18}", key) else 0
    if key.startswith("e") and (entrant := event.entrants.filter(pk=pk).first()):
        return door.row_for(entrant)
    if key.startswith("s") and (row := event.sign_ups.filter(pk=pk).first()):
        return row
    raise Conflict("That name is no longer on the list.")
