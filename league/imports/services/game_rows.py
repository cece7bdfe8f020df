"""Turning a file's games into rows, many at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace

from league.core.services.actors import Actor
from league.imports.queries.file_standings import seated_names
from league.imports.services.adjustments import give
from league.models import (
    Change,
    Entrant,
    Event,
    Game,
    GameResult,
    Match,
    OwnCard,
    PlayOff,
    Round,
    Seat,
    SitOut,
    StoredHand,
    Table,
)
from league.readers.records import CardRecord, GameRecord, ResultsFile
from league.text.names import name_key

ROWS_IN_A_TRANSACTION = 750
_PARTS_OF_A_CARD = ("total", "sat_out", "against", "wins", "loners")


Key = tuple[str, str]  # a division, and a name's key


@dataclass(slots=True)
class GameWriter:
    """Stores a file's games in an event that has its entrants and rounds already."""

    event: Event
    change: Change
    entrants: dict[Key, Entrant]
    rounds: dict[int, Round]
    tables: dict[int, Table] = field(default_factory=dict)
    matches: dict[tuple[int, int], Match] = field(default_factory=dict)

    def write(self, records: Sequence[GameRecord]) -> None:
        numbers = {record.table or 0 for record in records} - self.tables.keys()
        added = Table.objects.bulk_create(Table(event=self.event, number=n) for n in numbers)
        self.tables |= {table.number: table for table in added}
        games = [self._game(record) for record in records]
        unsaved = {id(g.match): g.match for g in games if g.match and not g.match.pk}
        Match.objects.bulk_create(unsaved.values())
        Game.objects.bulk_create(games)
        played = list(zip(games, records, strict=True))
        Seat.objects.bulk_create(
            Seat(
                game=game,
                position=n,
                entrant=e,
                player=e.players[n // 2 % len(e.players)] if e.players else None,
                round=game.round,
                leg=game.leg,
            )
            for game, record in played
            for n, e in enumerate(self._seated(record))
        )
        StoredHand.objects.bulk_create(
            StoredHand(game=game, number=number, entered=self.change, **asdict(hand))
            for game, record in played
            for number, hand in enumerate(record.hands, 1)
        )
        GameResult.objects.bulk_create(
            GameResult.of(settlement, game, self.change)
            for game, record in played
            if (settlement := record.settlement)
        )

    def write_the_rest(self, file: ResultsFile, by: Actor) -> None:
        OwnCard.objects.bulk_create(
            OwnCard(
                entrant=self.entrants[card.division, name_key(card.name)],
                entered=self.change,
                rounds=card.rounds if card.total is None else [],
                **{part: getattr(card, part) for part in _PARTS_OF_A_CARD},
            )
            for card in file.cards
        )
        for card in file.cards:
            if card.fraction:
                keep_fraction(self.entrants[card.division, name_key(card.name)], card)
        PlayOff.objects.bulk_create(
            PlayOff(
                winner=self.entrants[each.division, name_key(each.above)],
                loser=self.entrants[each.division, name_key(each.below)],
                entered=self.change,
            )
            for each in file.tie_breaks
        )
        resting = {(s.round, s.division, name_key(s.name)) for s in file.sit_outs}
        SitOut.objects.bulk_create(
            SitOut(round=self.rounds[number], entrant=self.entrants[division, key])
            for number, division, key in sorted(resting)
        )
        for ruling in file.adjustments:
            give(self.entrants[ruling.division, name_key(ruling.name)], ruling, by)

    def _seated(self, record: GameRecord) -> list[Entrant]:
        return [self.entrants[record.division, name_key(name)] for name in seated_names(record)]

    def _game(self, record: GameRecord) -> Game:
        round_, table = self.rounds[record.round], self.tables[record.table or 0]
        game = Game(round=round_, table=table, leg=record.leg, start=list(record.start))
        game.first_dealer = record.first_dealer
        if self.event.options.best_of > 1 and self.event.has_fixed_sides:
            home, away, *_ = self._seated(record)
            match = Match(round=round_, home=home, away=away)
            game.match = self.matches.setdefault((round_.pk, table.pk), match)
        return game


def keep_fraction(entrant: Entrant, card: CardRecord) -> None:
    """Store a total's part of a point as carried over, because a card holds only whole points."""
    entrant.carried = {"total": str(card.fraction)} if card.fraction else None
    entrant.save(update_fields=["carried"])


def numbered(games: Sequence[GameRecord]) -> Iterator[GameRecord]:
    """Yield the games, each with a table of its own.

    Two divisions may have used one number, or the file none.
    """
    wanted = Counter((game.round, game.table, game.leg) for game in games)
    if all(table and count == 1 for (_, table, _), count in wanted.items()):
        yield from games
        return
    tables: defaultdict[int, dict[object, int]] = defaultdict(dict)
    for index, game in enumerate(games):
        own = tables[game.round]
        place = (game.division, game.table, game.sides) if game.table else index
        yield replace(game, table=own.setdefault(place, len(own) + 1))


def in_batches(games: Iterator[GameRecord]) -> Iterator[list[GameRecord]]:
    batch, rows = [], 0
    for game in games:
        batch.append(game)
        rows += 6 + len(game.hands)
        if rows >= ROWS_IN_A_TRANSACTION:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch
