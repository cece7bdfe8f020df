"""A table's pad. Its link is its only credential, and opens nothing else."""

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from league.models import Table
from league.queries.pad import pad_state
from league.queries.prepared import prepared
from league.queries.referee import ruling
from league.queries.revisions import table_stamp
from league.services import pads
from league.services.writing import refresh
from league.web.forms.queue import writes_in
from league.web.forms.rules import QuestionForm
from league.web.live import not_modified
from league.web.throttles import LinkWrites, too_many
from scoring import Layout
from scoring.cards import pack

_PLAIN_JSON = {"check_circular": False, "separators": (",", ":")}


@login_not_required
@never_cache
def pad(request: HttpRequest, key: str) -> HttpResponse:
    table = _table(key)
    if table is None:
        return render(request, "pad/revoked.html", status=404)
    return render(request, "pad/pad.html", {"table": table, "state": pad_state(table)})


@login_not_required
@csrf_exempt
@never_cache
def sync(request: HttpRequest, key: str) -> HttpResponse:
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
    etag = f'"{(stamp := table_stamp(key))}-{game_id}"'
    if stamp and request.method != "POST" and (same := not_modified(request, etag)):
        return same
    if stamp and table is not None:
        refresh(table.event)
    if stamp is None or (table := table or _table(key)) is None:
        return JsonResponse({"detail": "This link has been replaced."}, status=404)
    answer = {"etag": etag, "notices": notices, "state": pad_state(table, game_id)}
    return JsonResponse(answer, headers={"ETag": etag}, json_dumps_params=_PLAIN_JSON)


@login_not_required
@never_cache
def settle(request: HttpRequest, key: str) -> HttpResponse:
    """“Settle it”: the referee's ruling on a trick or a renege."""
    table = _table(key)
    if table is None:
        return render(request, "pad/revoked.html", status=404)
    game, rules = pad_state(table)["game"], table.event.rules
    layout = Layout(len(game["names"])) if game else Layout.FOUR_HANDED
    form = QuestionForm(request.GET or None)
    context = {"table": table, "form": form, "pack": pack(rules, layout), "seats": layout.value}
    if form.is_valid():
        with form.showing_refusals():
            context["ruling"] = ruling(rules, layout, **form.cleaned_data)
    return render(request, "pad/settle.html", context)


def _table(key: str) -> Table | None:
    return next(iter(_tables(key)), None)


@prepared
def _tables(key: str) -> QuerySet[Table]:
    return Table.objects.select_related("event__club").filter(key=key)
