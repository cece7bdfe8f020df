"""Making two players one, with all their results."""

from django.db.models import Q

from league.models import (
    Adjustment,
    Entrant,
    Event,
    OwnCard,
    Player,
    PlayOff,
    SitOut,
)
from league.services.refusals import Conflict, Invalid
from league.services.rounds import discard_drafts
from league.services.writing import editing, record_change


def merge_players(twin: Player, into: Player, *, by: str) -> None:
    """`twin` goes, and `into` has played whatever either had."""
    if twin == into:
        raise Invalid("Choose two different players.", "into")
    club = into.club
    with editing(club):
        entries = Entrant.objects.filter(Q(player=twin) | Q(partner=twin))
        events = list(Event.objects.filter(pk__in=entries.values("event")))
        for event in events:
            discard_drafts(event)
        _refuse_if_they_met(twin, into)
        for entry in entries.filter(partner=None):
            if kept := into.entries.filter(event=entry.event_id, partner=None).first():
                _merge_entries(entry, kept)
        Entrant.objects.filter(player=twin).update(player=into)
        Entrant.objects.filter(partner=twin).update(partner=into)
        twin.seats.update(player=into)
        registered = into.registrations.filter(until=None).values("season")
        twin.registrations.filter(until=None, season__in=registered).delete()
        twin.registrations.update(player=into)
        record_change(club, f"{twin.full_name} was merged into {into.full_name}", by=by)
        Player.objects.filter(pk=twin.pk).delete()


def _refuse_if_they_met(twin: Player, into: Player) -> None:
    """A league's round is a week of many matches, so there it is a match that counts."""
    own = into.seats.all()
    shared = Q(round__in=own.exclude(round=None).values("round"))
    shared |= Q(match__in=own.exclude(match=None).values("match"))
    both = f"{twin.full_name} and {into.full_name}"
    if seat := twin.seats.filter(shared).first():
        round_ = seat.game.round
        raise Conflict(f"{both} both played in {str(round_).lower()} of {round_.event}.")
    pairs = Entrant.objects.exclude(partner=None).filter(withdrawn=False)
    theirs = pairs.filter(Q(player=into) | Q(partner=into)).values("event")
    if pair := pairs.filter(Q(player=twin) | Q(partner=twin), event__in=theirs).first():
        raise Conflict(f"{both} are both entered in {pair.event}.")
    cards = OwnCard.objects.live().filter(entrant__player=into).values("entrant__event")
    if (
        card := OwnCard.objects.live()
        .filter(entrant__player=twin, entrant__event__in=cards)
        .first()
    ):
        raise Conflict(f"{both} each have a card in {card.entrant.event}.")


def _merge_entries(entry: Entrant, kept: Entrant) -> None:
    """Nobody both plays a round and sits it out."""
    entry.seats.update(entrant=kept)
    entry.sit_outs.filter(round__in=kept.sit_outs.values("round")).delete()
    for model in (SitOut, OwnCard, Adjustment):
        model.objects.filter(entrant=entry).update(entrant=kept)
    kept.sit_outs.filter(round__in=kept.seats.values("game__round")).delete()
    PlayOff.objects.filter(winner=entry).update(winner=kept)
    PlayOff.objects.filter(loser=entry).update(loser=kept)
    kept.withdrawn, kept.paid = kept.withdrawn and entry.withdrawn, kept.paid or entry.paid
    kept.save(update_fields=["withdrawn", "paid"])
    entry.delete()
