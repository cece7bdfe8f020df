"""One game, for the organiser: its paper card, its corrections and its disputes."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from league.core.services.actors import Actor
from league.corrections.queries import with_buttons
from league.http.access import member_of, runs_event, scorers_may
from league.http.actors import actor
from league.http.forms.base import Form, errors_as_messages, posted, sent
from league.http.links import go
from league.http.request import UpcardRequest
from league.models import Dispute, Event, StoredHand
from league.play.games.forms.scores import (
    CorrectionForm,
    EndingForm,
    HandsForm,
    PenaltyForm,
    RecordingForm,
    TotalsForm,
)
from league.play.games.queries.disputes import by_the_phone
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheets
from league.play.games.services import pads, recordings, results
from league.play.standings.queries.in_play import played_so_far
from scoring.variants import variant_of


def sheet_or_404(event: Event, game_id: int) -> GameSheet:
    sheets = game_sheets(event, pk=game_id, round__released=True)
    if not sheets:
        raise Http404
    return sheets[0]


@runs_event
@scorers_may
def game(request: UpcardRequest, event: Event, game_id: int) -> HttpResponse:
    """Show a game, and handle its forms for totals, hands, endings, penalties and recordings."""
    sheet = sheet_or_404(event, game_id)
    if request.GET.get("entry") in ("hands", "totals"):
        request.session["entry"] = request.GET["entry"]
    totals = TotalsForm(sent(request, "totals"), sheet=sheet)
    hands = HandsForm(sent(request, "hands"), sheet=sheet)
    ending = EndingForm(sent(request, "ending"), sheet=sheet)
    penalty = PenaltyForm(sent(request, "penalty"), sheet=sheet)
    recording = RecordingForm(sent(request, "recording"), request.FILES or None, sheet=sheet)
    for form in (totals, hands, ending, penalty, recording):
        if form.is_valid():
            with form.showing_errors():
                return _redirect_after_save(request, _save(request, sheet, form), sheet.finished)

    variant = variant_of(event.rules)
    takes_hands = not (sheet.finished or variant.both_sides_score)
    by_hand = hands.is_bound or (request.session.get("entry") == "hands" and takes_hands)
    context = {
        "event": event,
        "sheet": sheet,
        "totals": totals,
        "hands": hands if by_hand and not totals.is_bound else None,
        "ending": ending,
        "penalty": penalty,
        "recording": recording if variant.has_referee else None,
        "takes_hands": takes_hands,
        "lines": with_buttons(sheet.game.changes.all()),
        "disputes": [
            (dispute, by_the_phone(sheet, dispute))
            for dispute in sheet.game.disputes.filter(settled=None)
        ],
        "may_change": member_of(request).organises or not event.is_closed,
    }
    return render(request, "play/games/game.html", context)


@runs_event
@scorers_may
def next_game(request: UpcardRequest, event: Event) -> HttpResponse:
    """Open the first game that has no result."""
    unscored = (game for sheet in played_so_far(event).rounds for game in sheet.unscored)
    if first := next(unscored, None):
        return go("game", event, first.game.pk)
    messages.warning(request, "No table is waiting for a score. Draw a round first.")
    return go("console", event)


@runs_event
@scorers_may
def correct_hand(request: UpcardRequest, event: Event, game_id: int, number: int) -> HttpResponse:
    sheet = sheet_or_404(event, game_id)
    stored = StoredHand.objects.filter(game=sheet.game, number=number)
    standing = stored.live().first()
    if standing is None:
        messages.error(request, f"This game has no hand {number} now.")
        return go("game", event, game_id)
    form = CorrectionForm(posted(request), sheet=sheet, was=standing.hand, seen=standing.pk)
    if form.is_valid():
        was = get_object_or_404(stored, pk=form.cleaned_data["seen"]).hand
        form.resubmit_with(seen=standing.pk)
        with form.showing_errors():
            by = actor(request, up_to_date=True)
            after = results.correct_hand(
                sheet.game,
                number,
                form.chosen(),
                was=was,
                by=by,
                reason=form.cleaned_data["reason"],
            )
            reopened = " The game is open again." if sheet.finished and not after.finished else ""
            messages.success(request, f"Corrected. {after.standing}{reopened}")
            return go("game", event, game_id)
    page = {"title": f"{sheet.game}: correct hand {number}", "action": "Save the correction"}
    return render(request, "http/form.html", {"event": event, "form": form, **page})


@require_POST
@runs_event
def settle_dispute(request: UpcardRequest, event: Event, dispute_id: int) -> HttpResponse:
    dispute = get_object_or_404(Dispute, game__round__event=event, pk=dispute_id)
    with errors_as_messages(request):
        pads.settle_dispute(dispute, accept="accept" in request.POST, by=actor(request))
        messages.success(request, "The dispute is settled.")
    return go("game", event, dispute.game_id)


def _save(request: UpcardRequest, sheet: GameSheet, form: Form) -> GameSheet:
    game, data, by = sheet.game, form.cleaned_data, actor(request, up_to_date=True)
    match form:
        case TotalsForm():
            return results.enter_totals(game, by=by, **form.totals())
        case HandsForm():
            return results.add_hands(game, data["hands"], after=data["after"], by=by)
        case PenaltyForm():
            if not member_of(request).organises:
                raise PermissionDenied
            return results.penalise(game, by=by, **data)
        case RecordingForm():
            after, doubts = recordings.upload_recording(game, data.pop("file"), by=by, **data)
            for doubt in doubts:
                messages.warning(request, doubt)
            return after
    return _end(sheet, form, by)


def _end(sheet: GameSheet, form: Form, by: Actor) -> GameSheet:
    kind, _, side = form.cleaned_data["ending"].partition(" ")
    seen, reason = form.cleaned_data["seen"], form.cleaned_data["reason"]
    if kind == EndingForm.CLEAR:
        return results.clear_result(sheet.game, seen=seen, by=by, reason=reason)
    winner = int(side) if side else None
    return results.end_game(sheet.game, kind, winner=winner, seen=seen, by=by, reason=reason)


def _redirect_after_save(
    request: UpcardRequest, sheet: GameSheet, was_finished: bool
) -> HttpResponse:
    """Open the next table with no card, so that a stack of them goes in without the mouse."""
    event, game = sheet.event, sheet.game
    messages.success(request, f"{game}: saved. {sheet.standing}")
    if event.is_league and game.match_id:
        return go("match", event, game.match_id)
    if was_finished or not sheet.finished:
        return go("game", event, game.pk)
    waiting = [s.game for s in game_sheets(event, round=game.round_id) if not s.started]
    if event.kind.is_self_paced:  # its other matches are played on other days
        waiting = [other for other in waiting if other.match_id == game.match_id]
    waiting.sort(key=lambda other: other.table.number)
    later = [other for other in waiting if other.table.number >= game.table.number]
    if waiting:
        return go("game", event, (later or waiting)[0].pk)
    return go("console", event)
