"""What was charged at the tables: fines, and stakes for the side pot."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Min

from league.models import StoredHand
from league.play.games.queries.game_sheet import GameSheet
from league.play.standings.queries.standings import Ledger
from scoring import Outcome
from scoring.standings.fines import fined
from scoring.standings.prizes import PrizeRules
from scoring.wording import counted


@dataclass(frozen=True, slots=True)
class Charges:
    """Fines and stakes in hundredths, by entrant. `doubts` say what the hands cannot tell."""

    fines: Counter[int] = field(default_factory=Counter)
    stakes: Counter[int] = field(default_factory=Counter)
    doubts: list[str] = field(default_factory=list)


def charges_of(ledger: Ledger, rules: PrizeRules) -> Charges:
    """Return the fines and stakes from the recorded hands and from marks entered by hand."""
    charges = Charges()
    if not rules.charges:
        return charges
    for record in ledger.records.values():
        for result in record.results:
            charges.stakes[result.entrant] += rules.loner_stake * result.loners_tried
    games = [sheet for sheet in _games(ledger) if sheet.was_played]
    for sheet in games:
        if sheet.keeps_hands:
            _add_fines(charges, sheet, rules)
    for pk, entrant in ledger.entrants.items():
        if marks := entrant.marks:
            all_pay = rules.partners_pay and ledger.event.kind.entrant != "player"
            payers = ledger.event.options.tables.seats_a_side if all_pay else 1
            shared = rules.euchre_fine * marks.euchres + rules.renege_fine * marks.reneges
            charges.fines[pk] += payers * shared + rules.misdeal_fine * marks.misdeals
            charges.stakes[pk] += rules.loner_stake * marks.loners
    if unknown := sum(not _tells_who_called(sheet) for sheet in games):
        charges.doubts.append(f"The hands of {counted(unknown, 'game')} do not say who called.")
    return charges


def lone_makers(ledger: Ledger) -> list[int]:
    """Return the entrant who made each successful loner, the latest first.

    A corrected hand keeps its position.
    """
    hands = StoredHand.objects.filter(game__round__event=ledger.event)
    entered = {
        (game, number): first
        for game, number, first in hands.values_list("game", "number").annotate(Min("pk"))
    }
    made = [
        (
            sheet.game.round.number,
            entered.get((sheet.game.pk, number), 0),
            sheet.seats_at(number)[seat].entrant,
        )
        for sheet in _games(ledger)
        if sheet.keeps_hands
        for number, scored in enumerate(sheet.played.hands, 1)
        if (seat := scored.award.loner) is not None and _loner_stands(sheet, number, seat)
    ]
    return [entrant for *_, entrant in sorted(made, reverse=True)]


def _loner_stands(sheet: GameSheet, number: int, seat: int) -> bool:
    """Return False if corrected totals say that the hand's player made no loner."""
    gave_up_seat = sheet.seats_at(number)[seat] != sheet.seats[seat]
    return gave_up_seat or sheet.state.figures[seat].loners_made > 0


def _games(ledger: Ledger) -> list[GameSheet]:
    return [sheet for round_ in ledger.played.rounds for sheet in round_.games]


def _tells_who_called(sheet: GameSheet) -> bool:
    is_whole = sheet.hands_count or (sheet.keeps_hands and sheet.played.finished)
    return is_whole and all(hand.outcome is not Outcome.POINTS for hand in sheet.hands)


def _add_fines(charges: Charges, sheet: GameSheet, rules: PrizeRules) -> None:
    partners_pay = rules.partners_pay and not sheet.event.kind.is_singles
    for number, scored in enumerate(sheet.played.hands, 1):
        for seat, mark in fined(scored, sheet.layout, partners_pay=partners_pay):
            if mark != "misdeals" or sheet.game.first_dealer is not None:
                charges.fines[sheet.seats_at(number)[seat].entrant] += rules.fines[mark]
            elif rules.misdeal_fine:
                charges.doubts.append(f"{sheet.game}, hand {number}: a misdeal, by nobody known.")
