"""Storing a results file as a finished event, all or nothing."""

from collections import defaultdict

from league.files.names import name_key
from league.files.records import GameRecord, ResultsFile
from league.limits import MAX_ENTRANTS
from league.models import (
    Change,
    Club,
    Entrant,
    Event,
    Format,
    Game,
    GameResult,
    Round,
    SitOut,
    StoredHand,
)
from league.services import events, rounds
from league.services.naming import clean_name
from league.services.players import players_called
from league.services.refusals import Invalid
from league.services.writing import editing, record_change
from scoring import Rules
from scoring.standings import Credits


def import_results(club: Club, file: ResultsFile, *, name: str, rules: Rules, by: str) -> Event:
    if not file.games:
        raise Invalid("The file holds no games.", "file")
    by_round: defaultdict[int, list[GameRecord]] = defaultdict(list)
    for game in file.games:
        by_round[game.round].append(game)
    numbers = sorted(by_round.keys() | {record.round for record in file.sit_outs})
    pairs = all(len(game.sides) == 2 and len(game.sides[0]) == 1 for game in file.games)
    with editing(club):
        event = events.create_event(
            club,
            name=name,
            rules=rules,
            format=Format.ROUND_ROBIN if pairs else Format.ROTATION,
            planned_rounds=len(numbers),
            rank_by=events.PLAYERS_RANK_BY,
            credits=Credits(),
            finished=True,
            by=by,
        )
        entrants = _enter(event, file)
        change = record_change(event, "Imported from a file", by=by, kind=Change.Kind.RESULT)
        for warning in file.warnings:
            record_change(event, f"The file was doubtful. {warning}", by=by)
        for number, in_file in enumerate(numbers, 1):
            round_ = Round.objects.create(event=event, number=number, released=True)
            _store_round(round_, by_round[in_file], entrants, change)
            SitOut.objects.bulk_create(
                SitOut(round=round_, entrant=entrants[record.division, name_key(record.name)])
                for record in file.sit_outs
                if record.round == in_file
            )
    return event


def _enter(event: Event, file: ResultsFile) -> dict[tuple[str, str], Entrant]:
    listed = [(g.division, name) for g in file.games for side in g.sides for name in side]
    listed += [(record.division, record.name) for record in file.sit_outs]
    names = {(division, name_key(name)): name for division, name in listed}
    if len(names) > MAX_ENTRANTS:
        raise Invalid(f"An event holds at most {MAX_ENTRANTS:,} entrants.", "file")
    entrants = {key: Entrant(event=event, group=key[0] and clean_name(key[0])) for key in names}
    if event.has_fixed_sides:
        for key, entrant in entrants.items():
            entrant.title = clean_name(names[key], "file")
    else:
        players = players_called(event.club, list(names.values()), "file")
        if len(set(players)) < len(players):
            raise Invalid("A player can be in only one division of an event.", "file")
        for entrant, player in zip(entrants.values(), players, strict=True):
            entrant.player = player
    Entrant.objects.bulk_create(entrants.values())
    return entrants


def _store_round(
    round_: Round,
    records: list[GameRecord],
    entrants: dict[tuple[str, str], Entrant],
    change: Change,
) -> None:
    tables = {
        number: tuple(
            tuple(entrants[record.division, name_key(name)].pk for name in side)
            for side in record.sides
        )
        for number, record in enumerate(records, 1)
    }
    games = rounds.seat_tables(round_, tables, {e.pk: e for e in entrants.values()})
    played: list[tuple[Game, GameRecord]] = list(zip(games, records, strict=True))
    StoredHand.objects.bulk_create(
        StoredHand(
            game=game,
            number=number,
            entered=change,
            **{fact: getattr(hand, fact) for fact in StoredHand.FACTS},
        )
        for game, record in played
        for number, hand in enumerate(record.hands, 1)
    )
    GameResult.objects.bulk_create(
        GameResult(
            game=game,
            kind=GameResult.Kind.TOTALS,
            score=list(record.totals),
            loners=list(record.loners),
            entered=change,
        )
        for game, record in played
        if record.totals is not None
    )
