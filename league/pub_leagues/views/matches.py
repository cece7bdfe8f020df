"""One league match. The secretary's page and the captains' share the card."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from league.core.services.actors import Actor
from league.core.services.transactions import lock_and_refresh
from league.corrections.queries import with_buttons
from league.http.access import member_of, runs_event, scorers_may
from league.http.actors import actor
from league.http.forms.base import errors_as_messages, sent
from league.http.links import outside_address
from league.http.request import UpcardRequest
from league.models import Event
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheet, match_sheets
from league.pub_leagues.forms.match_cards import CardForm, card_lines
from league.pub_leagues.forms.matches import DateForm, LineUpForm, LotsForm, RulingForm
from league.pub_leagues.queries.line_ups import line_up_flags
from league.pub_leagues.queries.messages import match_moved
from league.pub_leagues.queries.released import released_matches
from league.pub_leagues.services import match_cards, matches
from league.readers.images import MAX_PHOTO_BYTES


def match_or_404(event: Event, match_id: int) -> MatchSheet:
    sheets = match_sheets(event, pk=match_id, round__released=True) if event.is_league else []
    if not sheets:
        raise Http404
    return sheets[0]


class CardPage:
    """The line-up, the scores and their confirmation, as the captain of `side` sees them."""

    def __init__(
        self, request: UpcardRequest, sheet: MatchSheet, side: int | None, by: Actor
    ) -> None:
        self.request, self.sheet, self.side, self.by = request, sheet, side, by
        self.sending = bool(sent(request, "card"))
        # They are two halves of one form, so that neither button throws the other half away.
        both = sent(request, "card") or sent(request, "line-up")
        named = both and any(name.startswith("place_") for name in both)
        self.line_up = LineUpForm(both if named else None, sheet=sheet)
        self.card = CardForm(both, sheet=sheet, side=side)
        self.unsent = not self.sending and self.card.was_typed_in
        drawn = (
            sheet.event.match_rules and sheet.event.match_rules.drawn_line_ups and not sheet.started
        )
        teams = ((0, 1) if side is None else (side,)) if drawn else ()
        self.lots = [LotsForm(sent(request, f"lots-{n}"), sheet=sheet, team=n) for n in teams]
        if not self.sending:  # its boxes keep what was typed, and are not yet at fault
            typed = {name: self.card[name].data for name in self.card.fields} if self.unsent else {}
            self.card = CardForm(None, sheet=sheet, side=side)
            self.card.initial = typed

    def saved(self) -> bool:
        """Save whichever form was sent, and return whether to redirect."""
        request, match = self.request, self.sheet.match
        # A captain's card is set beside the other's. The secretary's would replace it.
        writer: dict[str, Any] = {"side": self.side, "by": self.by}
        merged: dict[str, Any] = writer | {"by": actor(request, up_to_date=True)}
        halves = [form for form in (self.line_up, self.card) if form.is_bound]
        if halves and all([form.is_valid() for form in halves]):  # noqa: C419 (each shows its faults)
            with halves[-1].showing_errors(), lock_and_refresh(match):
                if self.line_up.is_bound and (self.line_up.has_changed() or not self.sending):
                    match_cards.set_line_up(match, self.line_up.names(), **merged)
                if self.sending:
                    sender = writer if self.side is None else merged
                    match_cards.send_card(match, self.card.cleaned_data["scores"], **sender)
            if not (halves[-1].errors or halves[-1].consequences):
                return self._say_saved()
        for lots in self.lots:
            if lots.is_valid():
                with lots.showing_errors():
                    match_cards.draw_line_up(match, team=lots.team, **lots.cleaned_data, **writer)
                    messages.success(request, "The pairs are drawn.")
                    return True
        for card in self.sheet.cards:
            if sent(request, f"confirm-{card.pk}"):
                with errors_as_messages(request):
                    match_cards.confirm_card(match, card.pk, **writer)
                    messages.success(request, "The result is settled.")
                return True
        if request.POST.get("form", "").startswith("confirm-"):
            messages.error(request, "That card is no longer waiting. This is how things stand.")
            return True
        return False

    def _say_saved(self) -> bool:
        """Say what was saved. Returns False if the page must stay, to keep unsent scores."""
        words = "The card is in." if self.sending else "The line-up is saved."
        if self.unsent:
            words += " The scores are not sent yet."
        messages.success(self.request, words)
        if self.unsent:
            typed, self.sheet = self.card.initial, match_sheet(self.sheet.match)
            self.line_up = LineUpForm(None, sheet=self.sheet)
            self.card = CardForm(None, sheet=self.sheet, side=self.side)
            self.card.initial = typed
        return not self.unsent

    def context(self) -> dict[str, Any]:
        sheet = self.sheet
        cards = [
            {
                "card": card,
                "team": sheet.sides[card.side],
                "score": card.scores and sheet.card_score(card.scores),
                "lines": card_lines(sheet, card),
                "contradicts": sheet.contradicts_pads(card.scores),
            }
            for card in sheet.cards
        ]
        photos = list(sheet.match.photos.defer("jpeg"))
        return {
            "photos": [(photo, sheet.sides[photo.side]) for photo in photos],
            "has_own_photo": any(photo.side == self.side for photo in photos),
            "largest_photo": MAX_PHOTO_BYTES,
            "sheet": sheet,
            "side": self.side,
            "cards": cards,
            "line_up": self.line_up,
            "lots": self.lots,
            "card": self.card,
            "unsent": self.unsent,
            "tables": sheet.match.tables.all(),
            "address": outside_address(self.request),
        }


@runs_event
@scorers_may
def match(request: UpcardRequest, event: Event, match_id: int) -> HttpResponse:
    sheet, by = match_or_404(event, match_id), actor(request)
    assert event.season is not None
    page = CardPage(request, sheet, None, by)
    ruling = RulingForm(sent(request, "ruling"), sheet=sheet)
    moving = DateForm(sent(request, "date"), initial={"date": sheet.match.moved_to})
    if page.saved():
        return redirect(request.path)
    if ruling.is_valid():
        ruling.resubmit_with(seen=sheet.match.revision)
        with ruling.showing_errors():
            _rule(sheet, ruling.cleaned_data, actor(request, up_to_date=True))
            messages.success(request, f"Saved. {match_sheet(sheet.match).standing}")
            return redirect(request.path)
    if moving.is_valid():
        with moving.showing_errors():
            matches.reschedule(sheet.match, moving.cleaned_data["date"], by=by)

            return redirect(request.path)
    if sent(request, "late") or sent(request, "in-time"):
        if not member_of(request).organises:
            raise PermissionDenied
        with errors_as_messages(request):
            matches.set_late(sheet.match, bool(sent(request, "late")), by=by)
        return redirect(request.path)
    if sent(request, "noted"):
        with errors_as_messages(request):
            matches.note_line_up(sheet.match, by=by)
        return redirect(request.path)
    flags = line_up_flags(event.season, released_matches(event.season)) if sheet.games else []
    context = page.context() | {
        "event": event,
        "ruling": ruling,
        "moving": moving,
        "moved": sheet.match.postponed and match_moved(sheet.match),
        "flags": [flag.cause for flag in flags if flag.sheet.match == sheet.match],
        "lines": with_buttons(sheet.match.changes.exclude(kind="hand")),
        "may_change": member_of(request).organises or not event.is_closed,
    }
    return render(request, "pub_leagues/match.html", context)


def _rule(sheet: MatchSheet, data: dict[str, Any], by: Actor) -> None:
    ruling, common = data["ruling"], {"seen": data["seen"], "reason": data["reason"], "by": by}
    if ruling == RulingForm.SCORE:
        matches.enter_score(sheet.match, data["games"].games, points=data["games"].points, **common)
    elif ruling == RulingForm.CLEAR:
        matches.reopen_match(sheet.match, **common)
    else:
        winner = None if ruling == RulingForm.NOBODY else int(ruling)
        matches.award_match(sheet.match, winner, **common)
