"""One league match. The secretary's page and the captains' share the card."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.models import Event
from league.queries.line_ups import line_up_flags
from league.queries.matches import MatchSheet, match_sheets
from league.queries.seasons import clashes, season_matches
from league.services import match_cards, matches
from league.web.access import actor, runs_event, scorers_may
from league.web.forms.base import refusals_as_messages, sent
from league.web.forms.matches import CardForm, DateForm, LineUpForm, RulingForm, card_lines
from league.web.links import outside_address


def match_or_404(event: Event, match_id: int) -> MatchSheet:
    for sheet in match_sheets(event, pk=match_id, round__released=True) if event.league else ():
        return sheet
    raise Http404


class CardPage:
    """The line-up, the scores and their confirmation, as the captain of `side` sees them."""

    def __init__(self, request: HttpRequest, sheet: MatchSheet, side: int | None, by: str) -> None:
        self.request, self.sheet, self.side, self.by = request, sheet, side, by
        self.line_up = LineUpForm(sent(request, "line-up"), sheet=sheet)
        self.card = CardForm(sent(request, "card"), sheet=sheet, side=side)

    def saved(self) -> bool:
        request, match = self.request, self.sheet.match
        writer: dict[str, Any] = {"side": self.side, "by": self.by}
        if self.line_up.is_valid():
            with self.line_up.showing_refusals():
                match_cards.set_line_up(match, self.line_up.names(), **writer)
                messages.success(request, "The line-up is saved.")
                return True
        if self.card.is_valid():
            with self.card.showing_refusals():
                match_cards.send_card(match, self.card.cleaned_data["scores"], **writer)
                messages.success(request, "The card is in.")
                return True
        for card in self.sheet.cards:
            if sent(request, f"confirm-{card.pk}"):
                with refusals_as_messages(request):
                    match_cards.confirm_card(match, card.pk, **writer)
                    messages.success(request, "The result is settled.")
                return True
        if request.POST.get("form", "").startswith("confirm-"):
            messages.error(request, "That card is no longer waiting. This is how things stand.")
            return True
        return False

    def context(self) -> dict[str, Any]:
        sheet = self.sheet
        cards = [
            {
                "card": card,
                "team": sheet.sides[card.side],
                "score": card.scores and sheet.card_score(card.scores),
                "lines": card_lines(sheet, card.scores),
            }
            for card in sheet.cards
        ]
        return {
            "sheet": sheet,
            "side": self.side,
            "cards": cards,
            "line_up": self.line_up,
            "card": self.card,
            "tables": sheet.match.tables.all(),
            "address": outside_address(self.request),
        }


@runs_event
@scorers_may
def match(request: HttpRequest, event: Event, match_id: int) -> HttpResponse:
    sheet, by = match_or_404(event, match_id), actor(request)
    assert event.season is not None
    page = CardPage(request, sheet, None, by)
    ruling = RulingForm(sent(request, "ruling"), sheet=sheet)
    moving = DateForm(sent(request, "date"), initial={"date": sheet.match.moved_to})
    if page.saved():
        return redirect(request.path)
    if ruling.is_valid():
        ruling.resubmit_with(seen=sheet.match.revision)
        with ruling.showing_refusals():
            _rule(sheet, ruling.cleaned_data, by)
            messages.success(request, "Saved.")
            return redirect(request.path)
    if moving.is_valid():
        with moving.showing_refusals():
            matches.reschedule(sheet.match, moving.cleaned_data["date"], by=by)
            for clash in clashes(event.season):
                messages.warning(request, str(clash))
            return redirect(request.path)
    if sent(request, "noted"):
        matches.note_line_up(sheet.match, by=by)
        return redirect(request.path)
    flags = line_up_flags(event.season, season_matches(event.season)) if sheet.games else []
    context = page.context() | {
        "event": event,
        "tab": "week",
        "ruling": ruling,
        "moving": moving,
        "flags": [flag.cause for flag in flags if flag.sheet.match == sheet.match],
        "changes": sheet.match.changes.exclude(kind="hand"),
    }
    return render(request, "seasons/match.html", context)


def _rule(sheet: MatchSheet, data: dict[str, Any], by: str) -> None:
    ruling, common = data["ruling"], {"seen": data["seen"], "reason": data["reason"], "by": by}
    if ruling == RulingForm.SCORE:
        matches.enter_score(sheet.match, data["games"].games, points=data["games"].points, **common)
    elif ruling == RulingForm.CLEAR:
        matches.reopen_match(sheet.match, **common)
    else:
        winner = None if ruling == RulingForm.NOBODY else int(ruling)
        matches.award_match(sheet.match, winner, **common)
