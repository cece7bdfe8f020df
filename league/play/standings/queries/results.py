"""What an event's rows amount to, round by round, in the terms of the ranking engine."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import cast

from league.models import Event, OwnCard
from league.play.games.queries.game_sheet import GameSheet
from league.play.rounds.queries.rounds import RoundSheet
from league.play.standings.queries.in_play import Played
from scoring.standings import Absence, Result
from scoring.standings.results import card_results, total_result


@dataclass(slots=True)
class Record:
    """One round's results.

    `still_to_play` holds the teams whose match in it has no result.

    `games` are those that count toward players' own figures.
    """

    results: list[Result[int]] = field(default_factory=list)
    sit_outs: list[int] = field(default_factory=list)
    absences: list[int] = field(default_factory=list)
    still_to_play: list[int] = field(default_factory=list)
    deductions: list[tuple[int, int, str]] = field(default_factory=list)  # who, how many, and why
    games: list[GameSheet] = field(default_factory=list)
    rated: list[tuple[int, list[int], list[int], float]] = field(default_factory=list)
    on_cards: set[int] = field(default_factory=set)  # who played in it, by their own cards
    by_entrant: dict[int, list[Result[int]]] = field(default_factory=dict)

    def results_of(self, entrants: Iterable[int]) -> list[Result[int]]:
        if not self.by_entrant:
            by_entrant = defaultdict(list)
            for result in self.results:
                by_entrant[result.entrant].append(result)
            self.by_entrant = by_entrant
        return [result for entrant in entrants for result in self.by_entrant.get(entrant, ())]


Records = defaultdict[int, Record]


def event_records(event: Event, played: Played) -> Mapping[int, Record]:
    """Return each round's record, by the round's number."""
    records: Records = defaultdict(Record)
    records |= {sheet.round.number: _record_of(sheet) for sheet in played.rounds}
    if played.cards:
        _add_own_cards(records, event, played)
    return dict(sorted(records.items()))


def differing(one: Mapping[int, Record], other: Mapping[int, Record]) -> set[int]:
    """Return the entrants whose figures may differ between two readings of one event's rounds."""
    entrants = set()
    for old, new in zip(one.values(), other.values(), strict=True):
        if old is not new:
            were, are = ({id(result): result for result in r.results} for r in (old, new))
            entrants |= {(were.get(at) or are[at]).entrant for at in were.keys() ^ are.keys()}
            entrants |= {*old.sit_outs, *old.absences, *new.sit_outs, *new.absences}
            entrants |= {who for who, *_ in (*old.deductions, *new.deductions)}
    return entrants


def _record_of(sheet: RoundSheet) -> Record:
    if "record" not in sheet.derived:
        record = Record()
        if sheet.round.event.is_league:
            _add_week(record, sheet)
        else:
            _add_round(record, sheet)
        record.rated = [game.rated for game in record.games if game.rated]
        sheet.derived["record"] = record
    return cast(Record, sheet.derived["record"])


def _add_round(record: Record, sheet: RoundSheet) -> None:
    record.results += [result for match in sheet.matches for result in match.results]
    record.results += [r for game in sheet.games if not game.game.match_id for r in game.results]
    record.results += [r for game in sheet.games if game.relieved for r in game.handed_over]
    record.games += sheet.games
    event = sheet.round.event
    if event.credits.absence is Absence.ERASED and not event.is_bracket:
        gone = {pk for pk, entrant in sheet.entrants.items() if entrant.withdrawn}
        record.results = [r for r in record.results if gone.isdisjoint(r.opponents)]
    # The win for a bye, or the loss for an absence, comes with its round and not before it.
    if not sheet.started and event.credits.bye_wins:
        return
    record.sit_outs += [entrant.pk for entrant in sheet.sitting_out]
    # In a knockout, those who are not playing are out, or waiting: nobody is absent.
    if event.credits.absence is Absence.LOSS and sheet.started and not event.is_bracket:
        attended = {*record.sit_outs, *(seat.entrant for g in sheet.games for seat in g.seats)}
        record.absences += [entrant for entrant in sheet.entrants if entrant not in attended]


def _add_week(record: Record, week: RoundSheet) -> None:
    for sheet in week.matches:
        record.results += sheet.counted
        record.games += sheet.counted_games
        record.deductions += [
            (who, points, f"{sheet.match}: {why}.") for who, points, why in sheet.deductions
        ]
        if sheet.outstanding:
            record.still_to_play += sheet.ids


def _add_own_cards(records: Records, event: Event, played: Played) -> None:
    """Count each card, in place of anything else that the rounds say of its owner."""
    owners = {card.entrant_id for card in played.cards}
    records |= {number: _without(owners, record) for number, record in records.items()}
    for card in played.cards:
        if card.total is None:
            _add_rounds(records, card, event.planned_rounds)
        else:
            has_left = played.entrants[card.entrant_id].withdrawn
            _add_total(records, card, event.planned_rounds, has_left)


def _without(entrants: set[int], record: Record) -> Record:
    """Return a copy without these entrants. The record itself is cached, so must not change."""
    return Record(
        results=[result for result in record.results if result.entrant not in entrants],
        sit_outs=[who for who in record.sit_outs if who not in entrants],
        absences=[who for who in record.absences if who not in entrants],
        games=record.games,
        rated=record.rated,
    )


def _add_rounds(records: Records, card: OwnCard, planned: int) -> None:
    who, rounds = card.entrant_id, card.rounds[:planned]
    results = card_results(who, rounds, card.against, wins=card.wins, loners=card.loners)
    for number, entry in enumerate(rounds, 1):
        if entry is None:
            records[number].absences.append(who)
        elif entry == OwnCard.SAT_OUT:
            records[number].sit_outs.append(who)
        else:
            records[number].results.append(results[number])
            records[number].on_cards.add(who)


def _add_total(records: Records, card: OwnCard, planned: int, has_left: bool) -> None:
    """Count a total in the last round. Whoever left is taken to have missed the end."""
    who, rounds = card.entrant_id, max(planned - card.sat_out, 1)
    records[planned].results.append(
        total_result(who, card.points, rounds=rounds, loners=card.loners)
    )
    for number in range(1, planned if has_left else planned + 1):
        records[number].on_cards.add(who)
    records[planned].sit_outs += [who] * card.sat_out
