"""Cards that players keep for themselves, at a club that does its own seating."""

from collections.abc import Sequence
from typing import Any

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor, refuse_if_stale
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh
from league.models import Change, Entrant, OwnCard
from league.play.games.services.after_scoring import after_result
from league.text.history_actions import Action
from league.text.history_sentences import card_text
from scoring import Rules
from scoring.paper import can_fall, score_range

Entry = int | str | None


def enter_card(
    entrant: Entrant,
    rounds: Sequence[Entry],
    *,
    by: Actor,
    loners: int = 0,
    replaces: int | None = None,
    reason: str = "",
) -> OwnCard:
    """Store a player's own card.

    `replaces` is the id of the card being corrected, which moves if it was another's.
    A reason lets an odd figure stand.
    """
    event = entrant.event
    with lock_and_refresh(event):
        if not event.seats_itself:
            raise Conflict("This event’s scores are entered by table, not by player.")
        _check(event.rules, event.planned_rounds, rounds, loners, excused=bool(reason.strip()))
        cards = OwnCard.objects.live().filter(entrant__event=event)
        if misnamed := cards.filter(pk=replaces or 0).exclude(entrant=entrant).first():
            replaces = move_card(misnamed, entrant, by=by).pk
        standing = cards.filter(entrant=entrant).first()
        # Rounds that were cut from the event stay on the card, in case they are put back.
        rounds = [*rounds, *(standing.rounds[len(rounds) :] if standing else ())]
        if standing and (standing.rounds, standing.loners) == (list(rounds), loners):
            return standing
        if standing and standing.pk != replaces:
            raise Conflict(
                f"{entrant} has a card in already: {card_text(standing.rounds)}.", card=standing.pk
            )
        card = OwnCard(entrant=entrant, rounds=list(rounds), loners=loners)
        if standing:
            card.against, card.wins = standing.against, standing.wins
        _store(card, standing, reason, by)
        after_result(event)
        return card


def move_card(card: OwnCard, to: Entrant, *, by: Actor) -> OwnCard:
    """Move a card that was typed in under the wrong name to another entrant."""
    with lock_and_refresh(to.event):
        if OwnCard.objects.live().filter(entrant=to).exists():
            raise Invalid(f"{to} has a card in already. Remove that one first.", "entrant")
        _check_is_current(card)
        refuse_if_stale(by, to.event.changes.filter(pk=card.entered_id))
        moved = OwnCard(entrant=to, rounds=card.rounds, loners=card.loners)
        moved.against, moved.wins = card.against, card.wins
        _store(moved, None, f"It was under {card.entrant}’s name.", by)
        OwnCard.objects.filter(pk=card.pk).supersede(moved.entered)
        after_result(to.event)
        return moved


def remove_card(card: OwnCard, *, by: Actor) -> None:
    who = card.entrant
    with lock_and_refresh(who.event):
        _check_is_current(card)
        change = record(
            who.event,
            Action.OWN_CARD_REMOVED,
            before=_facts(card),
            by=by,
            kind=Change.Kind.CORRECTION,
            about=who,
            who=who,
        )
        OwnCard.objects.filter(pk=card.pk).supersede(change)
        after_result(who.event)


def _store(card: OwnCard, standing: OwnCard | None, reason: str, by: Actor) -> OwnCard:
    who = card.entrant
    kind = Change.Kind.CORRECTION if standing else Change.Kind.RESULT
    card.entered = record(
        who.event,
        Action.OWN_CARD,
        by=by,
        reason=reason,
        kind=kind,
        about=who,
        who=who,
        before=standing and _facts(standing),
        after=_facts(card),
    )
    OwnCard.objects.filter(entrant=who).supersede(card.entered)
    card.save()
    return card


def _facts(card: OwnCard) -> dict[str, Any]:
    return {"rounds": card.rounds, "loners": card.loners}


def _check_is_current(card: OwnCard) -> None:
    if not OwnCard.objects.live().filter(pk=card.pk).exists():
        raise Conflict(f"{card.entrant}’s card has changed since you last saw it.")


def _check(rules: Rules, planned: int, rounds: Sequence[Entry], loners: int, excused: bool) -> None:
    points = [entry for entry in rounds if isinstance(entry, int)]
    if len(rounds) != planned:
        raise Invalid(f"This event has {planned} rounds, but the card has {len(rounds)}.", "rounds")
    if not points:
        raise Invalid("Enter the points for at least one round.", "rounds")
    if excused:
        return
    least, most = score_range(rules)
    for number, entry in enumerate(rounds, 1):
        if isinstance(entry, int) and (entry > most or (least is not None and entry < least)):
            bound = f"at most {most}" if entry > most else f"at least {least}"
            raise Invalid(
                f"Round {number}: a game {rules.game_length} gives {bound}, not {entry}. "
                "To let it stand, give a reason.",
                "rounds",
            )
    worth = min(rules.lone_march, rules.lone_defence)
    if not can_fall(rules) and loners > sum(scored // worth for scored in points):
        raise Invalid(f"These scores are too low to hold {loners} loners.", "loners")
