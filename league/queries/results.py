"""What an event's rows amount to, round by round, in the terms of the ranking engine."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from league.models import Entrant, Event, OwnCard
from league.queries.games import GameSheet
from league.queries.matches import match_sheets
from league.queries.rounds import round_sheets
from scoring.match import Fixture, LeagueRules, season_results
from scoring.standings import Result, card_result, game_results


@dataclass(slots=True)
class Record:
    """One round. `still_to_play` holds the teams whose match in it has no result.

    `games` are those that were played to their end and count.
    """

    results: list[Result[int]] = field(default_factory=list)
    sit_outs: list[int] = field(default_factory=list)
    absences: list[int] = field(default_factory=list)
    still_to_play: list[int] = field(default_factory=list)
    games: list[GameSheet] = field(default_factory=list)


Records = defaultdict[int, Record]


def event_records(event: Event, entrants: Mapping[int, Entrant]) -> Mapping[int, Record]:
    """By the round's number."""
    records: Records = defaultdict(Record)
    if event.seats_itself:
        _add_own_cards(records, event)
    elif event.league:
        _add_fixtures(records, event, event.league, entrants)
    else:
        _add_rounds(records, event, entrants)
    return dict(sorted(records.items()))


def _add_rounds(records: Records, event: Event, entrants: Mapping[int, Entrant]) -> None:
    for sheet in round_sheets(event, entrants, released=True):
        record = records[sheet.round.number]
        record.results += [result for match in sheet.matches for result in match.results]
        record.sit_outs += [entrant.pk for entrant in sheet.sitting_out]
        record.games += [game for game in sheet.games if game.was_played and game.finished]
        attended = set(record.sit_outs)
        for game in sheet.games:
            seated = [seat.entrant for seat in game.seats]
            attended.update(seated)
            if game.started and not game.void and game.game.match_id is None:
                record.results += game_results(game.state, seated)
        # In a knockout, those who are not playing are out, or waiting: nobody is absent.
        record.absences += [e for e in entrants if e not in attended and not event.is_bracket]


def _add_fixtures(
    records: Records, event: Event, league: LeagueRules, entrants: Mapping[int, Entrant]
) -> None:
    withdrawn = {pk for pk, entrant in entrants.items() if entrant.withdrawn and event.is_division}
    for sheet in match_sheets(event, entrants, round__released=True):
        match = sheet.match
        record = records[match.round.number]
        fixture = Fixture(match.home_id, match.away_id, match.round.half, sheet.results)
        record.results += season_results(league, [fixture], withdrawn)
        record.games += [game for game in sheet.games if game.was_played and sheet.games_count]
        record.still_to_play += [match.home_id, match.away_id] if sheet.outstanding else []


def _add_own_cards(records: Records, event: Event) -> None:
    for card in OwnCard.objects.live().filter(entrant__event=event):
        # A card counts its loners for the whole night, so its first round carries them.
        loners = card.loners
        for number, entry in enumerate(card.rounds, 1):
            if entry is None:
                records[number].absences.append(card.entrant_id)
            elif entry == OwnCard.SAT_OUT:
                records[number].sit_outs.append(card.entrant_id)
            else:
                records[number].results.append(card_result(card.entrant_id, entry, loners=loners))
                loners = 0
