"""Cards that players keep for themselves, at a club that does its own seating."""

from collections.abc import Sequence

from league.models import Change, Entrant, OwnCard
from league.services.refusals import Conflict, Invalid
from league.services.writing import editing, record_change
from scoring import Layout, Rules
from scoring.hand import hand_values

Entry = int | str | None


def enter_card(
    entrant: Entrant,
    rounds: Sequence[Entry],
    *,
    by: str,
    loners: int = 0,
    replaces: int | None = None,
    reason: str = "",
) -> OwnCard:
    """`replaces` is the id of the card being corrected. A reason lets an odd figure stand."""
    event = entrant.event
    with editing(event):
        if not event.seats_itself:
            raise Conflict("This event’s scores are entered by table, not by player.")
        _check(event.rules, event.planned_rounds, rounds, loners, excused=bool(reason.strip()))
        standing = OwnCard.objects.live().filter(entrant=entrant).first()
        if standing and (standing.rounds, standing.loners) == (list(rounds), loners):
            return standing
        if standing and standing.pk != replaces:
            raise Conflict(
                f"{entrant} has a card in already: {card_text(standing.rounds)}.", card=standing.pk
            )
        summary = f"{entrant}’s card: {card_text(rounds)}"
        summary += f" (it was {card_text(standing.rounds)})" if standing else ""
        kind = Change.Kind.CORRECTION if standing else Change.Kind.RESULT
        change = record_change(event, summary, by=by, reason=reason, kind=kind)
        OwnCard.objects.filter(entrant=entrant).supersede(change)
        return OwnCard.objects.create(
            entrant=entrant, rounds=list(rounds), loners=loners, entered=change
        )


def card_text(rounds: Sequence[Entry]) -> str:
    return ", ".join("missed" if entry is None else str(entry) for entry in rounds)


def _check(rules: Rules, planned: int, rounds: Sequence[Entry], loners: int, excused: bool) -> None:
    points = [entry for entry in rounds if isinstance(entry, int)]
    if len(rounds) != planned:
        raise Invalid(f"This event has {planned} rounds, but the card has {len(rounds)}.", "rounds")
    if not points:
        raise Invalid("Enter the points for at least one round.", "rounds")
    if excused:
        return
    best_hand = max(hand_values(rules, Layout.FOUR_HANDED))
    most = rules.target - 1 + best_hand if rules.target else (rules.hands or 0) * best_hand
    for number, entry in enumerate(rounds, 1):
        if isinstance(entry, int) and entry > most:
            raise Invalid(
                f"Round {number}: a game {rules.game_length} gives at most {most}, not {entry}. "
                "To let it stand, give a reason.",
                "rounds",
            )
    if loners > sum(scored // min(rules.lone_march, rules.lone_defence) for scored in points):
        raise Invalid(f"These scores are too low to hold {loners} loners.", "loners")
