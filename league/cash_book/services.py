"""Services that write in the cash book. They record money, and never take any."""

import datetime as dt
from collections.abc import Collection

from django.utils import timezone

from league.cash_book.queries.periods import FIRST_YEAR, local_day, midnight
from league.clubs.services.clubs import today
from league.core.errors import Conflict, Invalid
from league.core.queries.history import with_mentions
from league.core.services.actors import Actor, warn
from league.core.services.history import record
from league.core.services.payments import record_payment
from league.core.services.transactions import lock_and_refresh
from league.limits import MAX_NOTE_LENGTH
from league.models import Charge, Club, Payment, Player
from league.text.history_actions import Action
from league.text.history_sentences import day
from league.text.names import tidy
from scoring.wording import counted, money

Kind = Payment.Kind
# A night's fees, fines and prizes are recorded at the night, so that its pot knows of them.
BOOK_KINDS = (Kind.RAFFLE, Kind.INCOME, Kind.EXPENSE, Kind.DUES)
MAX_AMOUNT = 100_000_000


def add_entry(
    club: Club,
    kind: str,
    amount: int,
    *,
    by: Actor,
    note: str = "",
    player: int | None = None,
    date: dt.date | None = None,
) -> Payment:
    """Record money that came in or went out, today or on an earlier `date`.

    `player` is the id of whoever paid or was paid. Dues need one, and lower what they owe.
    """
    if kind not in BOOK_KINDS:
        raise Invalid("A night’s fees, fines and prizes are recorded at that night.", "kind")
    if kind == Kind.DUES and player is None:
        raise Invalid("Say who paid these dues.", "player")
    note = _clean_note(note, required=kind in (Kind.INCOME, Kind.EXPENSE))
    with lock_and_refresh(club):
        _check_amount(club, amount)
        person = None if player is None else _players(club, [player], "player")[0]
        at, shown = _moment(club, date), money(amount, club.currency)
        if kind == Kind.DUES:
            record(
                club, Action.DUES_PAID, by=by, shown=False, about=person, who=person, amount=shown
            )
        else:
            action = Action.MONEY_OUT if kind in Payment.OUTGOING else Action.MONEY_IN
            purpose = with_mentions(club.pk, note or Kind(kind).label)
            record(club, action, by=by, shown=False, amount=shown, purpose=purpose)
        return record_payment(kind, amount, by=by, club=club, player=person, note=note, at=at)


def charge(
    club: Club,
    players: Collection[int],
    amount: int,
    note: str,
    *,
    by: Actor,
    season: int | None = None,
    date: dt.date | None = None,
) -> list[Charge]:
    """Ask each of these players, by id, for the same sum: dues, a season's fee or a debt."""
    if not players:
        raise Invalid("Choose at least one member.", "players")
    note = _clean_note(note, required=True)
    with lock_and_refresh(club):
        _check_amount(club, amount)
        people, at = _players(club, players, "players"), _moment(club, date)
        if season is not None and not club.seasons.filter(pk=season).exists():
            raise Invalid("That is not one of this club’s seasons.", "season")
        alike = club.charges.filter(player__in=people, note__iexact=note, season=season)
        repeats = [
            f"{each.player.full_name} was charged for “{note}” on {day(local_day(club, each.at))}."
            for each in alike.select_related("player")
        ]
        warn(by, repeats, "Charge them again?")
        record(
            club,
            Action.CHARGED,
            by=by,
            shown=False,
            who=people[0] if len(people) == 1 else f"Each of {counted(len(people), 'member')}",
            amount=money(amount, club.currency),
            purpose=with_mentions(club.pk, note),
        )
        return Charge.objects.bulk_create(
            Charge(club=club, player=person, season_id=season, amount=amount, note=note, at=at)
            for person in people
        )


def cancel_charge(charge: Charge, *, by: Actor) -> None:
    """Let one member off a charge. Anything that they paid stays to their credit."""
    club = charge.club
    with lock_and_refresh(club):
        current = club.charges.filter(pk=charge.pk).first()
        if current is None:
            raise Conflict("That charge has been cancelled already.")
        record(
            club,
            Action.CHARGE_CANCELLED,
            by=by,
            shown=False,
            who=current.player,
            amount=money(current.amount, club.currency),
            purpose=with_mentions(club.pk, current.note),
        )
        current.delete()


def _check_amount(club: Club, amount: int) -> None:
    if not 0 < amount <= MAX_AMOUNT:
        least, most = money(1, club.currency), money(MAX_AMOUNT, club.currency)
        raise Invalid(f"Give an amount from {least} to {most}.", "amount")


def _clean_note(note: str, *, required: bool) -> str:
    note = tidy(note)
    if len(note) > MAX_NOTE_LENGTH:
        raise Invalid(f"Keep this within {MAX_NOTE_LENGTH} characters.", "note")
    if required and not note:
        raise Invalid("Say what it is for.", "note")
    return note


def _players(club: Club, ids: Collection[int], field: str) -> list[Player]:
    found = club.players.in_bulk(set(ids))
    if len(found) < len(set(ids)):
        raise Invalid("That is not one of this club’s players.", field)
    return sorted(found.values(), key=lambda player: player.name_key)


def _moment(club: Club, date: dt.date | None) -> dt.datetime:
    """Return now, or noon of an earlier day, which a change of time zone seldom moves off it."""
    if date is None or date == today(club):
        return timezone.now()
    if date > today(club):
        raise Invalid(f"{day(date)} has not come yet.", "date")
    if date.year < FIRST_YEAR:
        raise Invalid(f"Give a date in {FIRST_YEAR} or later.", "date")
    return midnight(club, date).replace(hour=12)
