"""What an event's rows amount to, in the terms of the ranking engine."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from league.models import Entrant, Event, OwnCard, SitOut
from league.queries.games import game_sheets
from scoring.standings import Result, card_result, game_results


@dataclass(slots=True)
class Record:
    """`sit_outs` and `absences` list an entrant once for each such round."""

    results: list[Result[int]] = field(default_factory=list)
    sit_outs: list[int] = field(default_factory=list)
    absences: list[int] = field(default_factory=list)


def event_record(event: Event, entrants: Mapping[int, Entrant]) -> Record:
    return _from_own_cards(event) if event.seats_itself else _from_games(event, entrants)


def _from_games(event: Event, entrants: Mapping[int, Entrant]) -> Record:
    sit_outs = SitOut.objects.filter(round__event=event, round__released=True)
    record = Record(sit_outs=list(sit_outs.values_list("entrant", flat=True)))
    rounds, attended = set(), Counter(record.sit_outs)
    for sheet in game_sheets(event, entrants, round__released=True):
        seated = [seat.entrant for seat in sheet.seats]
        rounds.add(sheet.game.round_id)
        attended.update(set(seated))
        if sheet.started and not sheet.void:
            record.results += game_results(sheet.state, seated)
    record.absences = [e for e in entrants for _ in range(len(rounds) - attended[e])]
    return record


def _from_own_cards(event: Event) -> Record:
    record = Record()
    for card in OwnCard.objects.live().filter(entrant__event=event):
        # A card counts its loners for the whole night, so its first round carries them.
        loners = card.loners
        for entry in card.rounds:
            if entry is None:
                record.absences.append(card.entrant_id)
            elif entry == OwnCard.SAT_OUT:
                record.sit_outs.append(card.entrant_id)
            else:
                record.results.append(card_result(card.entrant_id, entry, loners=loners))
                loners = 0
    return record
