"""A table's pad. Its link is its only credential, and opens nothing else."""

import time
from pathlib import Path

from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles import finders
from django.db.models import QuerySet
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.http import http_date
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from league.core.queries.prepared import prepared
from league.core.queries.revisions import table_stamp
from league.core.queries.visibility import not_deleted
from league.core.services.transactions import refresh
from league.http.live_pages import etag_of, not_modified, personal_page
from league.http.request import UpcardRequest
from league.http.throttles import LinkWrites, too_many
from league.models import Table
from league.play.events.forms.rules import QuestionForm
from league.play.games.forms.pad_queue import writes_in
from league.play.games.queries.pad import pad_state, tonights_table
from league.play.games.queries.referee import ruling, why_no_referee
from league.play.games.services import pads
from scoring import Layout
from scoring.cards import pack

# How long a phone with no signal may open its own copy: by tomorrow night it is the wrong pad.
_LASTING_CODE_OFFLINE_SECONDS = 16 * 60 * 60
_PLAIN_JSON = {"check_circular": False, "separators": (",", ":")}


@login_not_required
@never_cache
def pad(request: UpcardRequest, key: str) -> HttpResponse:
    """Show a table's scoring pad, or redirect a lasting code to tonight's table."""
    table = _table(key)
    if table is None:
        return render(request, "play/games/pad/revoked.html", status=404)
    if (tonights := tonights_table(table)) is None:
        etag = etag_of(table.event.club)
        return personal_page(request, "play/games/pad/between.html", etag, lambda: {"table": table})
    if tonights != table:
        return redirect("pad", tonights.key)
    context = {"table": table, "club": table.event.club, "state": pad_state(table)}
    response = render(request, "play/games/pad/pad.html", context)
    if table.event.club.lasting_codes:
        response["Upcard-Offline-Until"] = http_date(time.time() + _LASTING_CODE_OFFLINE_SECONDS)
    return response


@login_not_required
def manifest(request: UpcardRequest, key: str) -> HttpResponse:
    """Return the web app manifest, with which a phone puts this pad on its home screen."""
    if (table := _table(key)) is None:
        raise Http404
    club = table.event.club
    about = {
        "name": club.name if club.is_casual else f"{table.label}, {club}",
        "short_name": "Euchre" if club.is_casual else str(table),
        "start_url": reverse("pad", args=[key]),
        "scope": reverse("pad-worker").removesuffix("worker.js"),
        "display": "standalone",
        "theme_color": "#14533a",
        "background_color": "#faf7ef",
        "icons": [{"src": static("icon.png"), "sizes": "512x512", "type": "image/png"}],
    }
    return JsonResponse(about, content_type="application/manifest+json")


@login_not_required
@never_cache
def worker(request: UpcardRequest) -> HttpResponse:
    """Serve the pad's service worker, which controls only what is below its own address."""
    script = Path(str(finders.find("play/games/pad/worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@login_not_required
@csrf_exempt
@never_cache
def sync(request: UpcardRequest, key: str) -> HttpResponse:
    """Take the pad's queue, if it sends one, and answer with how things now stand."""
    pinned = request.GET.get("game", "")
    game_id = int(pinned) if pinned.isascii() and pinned.isdigit() and len(pinned) < 19 else None
    notices: list[str] = []
    table = _table(key) if request.method == "POST" else None
    if table is not None:
        if not LinkWrites().allows(key):
            return too_many(request)
        if (writes := writes_in(request.body)) is None:
            return JsonResponse({"detail": "The pad sent something unreadable."}, status=400)
        notices = pads.deliver(table, writes)
    stamp = table_stamp(key)
    etag = f'"{stamp}-{game_id}"'
    if stamp and request.method != "POST" and (same := not_modified(request, etag)):
        return same
    if stamp and table is not None:
        refresh(table.event)
    if stamp is None or (table := table or _table(key)) is None:
        return JsonResponse({"detail": "This link has been replaced."}, status=404)
    state = pad_state(table, game_id)
    if state["game"] and state["game"]["menuKey"] == request.GET.get("menu"):
        del state["game"]["menu"]  # the pad has these buttons, which are most of an answer
    answer = {"etag": etag, "notices": notices, "state": state}
    return JsonResponse(answer, headers={"ETag": etag}, json_dumps_params=_PLAIN_JSON)


@login_not_required
@never_cache
def settle(request: UpcardRequest, key: str) -> HttpResponse:
    """Show “Settle it”, the referee's ruling on a trick or a renege."""
    table = _table(key)
    if table is None:
        return render(request, "play/games/pad/revoked.html", status=404)
    game, rules = pad_state(table)["game"], table.event.rules
    layout = Layout(len(game["names"])) if game else Layout.FOUR_HANDED
    form = QuestionForm(request.GET or None)
    context = {"table": table, "form": form, "pack": pack(rules, layout), "seats": layout.value}
    context["why_not"] = why_no_referee(rules)
    if form.is_valid():
        with form.showing_errors():
            context["ruling"] = ruling(rules, layout, **form.cleaned_data)
    return render(request, "play/games/pad/settle.html", context)


def _table(key: str) -> Table | None:
    return next(iter(_tables(key)), None)


@prepared
def _tables(key: str) -> QuerySet[Table]:
    return Table.objects.select_related("event__club").filter(not_deleted("event__club__"), key=key)
