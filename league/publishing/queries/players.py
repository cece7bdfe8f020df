"""A player's record across a club's published events."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from league.core.queries import cache
from league.models import Club, Event, Game, Player
from league.play.games.queries.games import GameSheet, sheets_of
from league.play.standings.queries.standings import standings_of
from league.play.standings.queries.tables import TableRow
from scoring.game import GameState
from scoring.standings.career import Career, Record, career
from scoring.standings.rating_values import RatedGame, Rating
from scoring.standings.ratings import fit, history

MOST_COMPANIONS = 12


class Placing(NamedTuple):
    event: Event
    row: TableRow
    out_of: int

    @property
    def place(self) -> str:
        return f"{ordinal(self.row['rank'])}{'=' if self.row['level'] else ''}"


class Listed(NamedTuple):
    """A row of the public list of players."""

    player: Player
    events: int
    games: int
    won: int
    rating: Rating | None


@dataclass(frozen=True, slots=True)
class ClubRecord:
    """Every rated game in order, and every player's placings, the latest first."""

    games: list[RatedGame[int]]
    rated: set[int]
    ratings: dict[int, Rating]
    placings: dict[int, list[Placing]]


@dataclass(frozen=True, slots=True)
class Profile:
    career: Career[int]
    rating: Rating | None
    ratings: list[Rating]
    placings: list[Placing]
    partners: list[tuple[Player, Record]]
    opponents: list[tuple[Player, Record]]


def club_record(club: Club) -> ClubRecord:
    return cache.RATINGS.get(club.pk, club.epoch, club.revision, lambda _: _club_record(club))


def roll(club: Club) -> list[Listed]:
    """List everyone with a published result, by name. A provisional rating is left out."""
    record = club_record(club)
    decided = (game for game in record.games if game.outcome in (0, 1))
    wins = Counter(pk for game in decided for pk in game.sides[game.outcome == 0])
    listed = []
    for player in club.players.all():
        rating, events = record.ratings.get(player.pk), len(record.placings.get(player.pk, ()))
        if rating or events:
            settled = rating if rating and not rating.provisional else None
            games = rating.games if rating else 0
            listed.append(Listed(player, events, games, wins[player.pk], settled))
    return listed


def is_published(player: Player) -> bool:
    """Return whether a player has a public page.

    Someone who has played only in private has none, not even an empty one.
    """
    return (
        player.entries.filter(event__published=True).exists()
        or player.seats.filter(game__round__event__published=True).exists()
    )


def profile(player: Player) -> Profile:
    record = club_record(player.club)
    seen = career(player.pk, [_part_in(s, player.pk) for s in _games_of(player, record.rated)])
    rating = record.ratings.get(player.pk)
    over_time = history(record.games, player.pk) if rating and not rating.provisional else []
    everyone = player.club.players.in_bulk()
    partners, opponents = (
        [(everyone[pk], met) for pk, met in companions.items() if pk in everyone][:MOST_COMPANIONS]
        for companions in (seen.partners, seen.opponents)
    )
    return Profile(
        career=seen,
        rating=rating,
        ratings=[rating for _, rating in over_time],
        placings=record.placings.get(player.pk, []),
        partners=partners,
        opponents=opponents,
    )


def _club_record(club: Club) -> ClubRecord:
    events = list(club.events.filter(published=True).order_by("date", "pk"))
    games, rated = [], set()
    placings: dict[int, list[Placing]] = {}
    for event, table in zip(events, standings_of(events), strict=True):
        games += [
            RatedGame((tuple(one), tuple(other)), won) for _, one, other, won in table["games"]
        ]
        rated |= {pk for pk, *_ in table["games"]}
        sizes = Counter(row["division"] for row in table["rows"])
        for row in table["rows"] if table["begun"] else ():
            for player in row["players"]:
                placing = Placing(event, row, sizes[row["division"]])
                placings.setdefault(player, []).insert(0, placing)
    return ClubRecord(games, rated, fit(games), placings)


def _games_of(player: Player, rated: Collection[int]) -> list[GameSheet]:
    """Return a player's published games.

    A league's games count here when they do for its averages: once their match stands.
    """
    events = player.club.events.filter(published=True).in_bulk()
    seats = [*player.seats.values_list("game"), *player.stints.values_list("seat__game")]
    own = Game.objects.filter(
        pk__in=[pk for (pk,) in seats], round__event__in=events, round__released=True
    )
    sheets = sheets_of(own, events)
    return [s for s in sheets if (s.game.pk in rated if s.event.is_league else s.was_played)]


def _part_in(sheet: GameSheet, player: int) -> tuple[GameState, list[int]]:
    """Return a player's part of a game, and who sat where.

    Of a seat that was shared, each has their own hands, and the last has the result.
    """
    seated = [seat.player or -1 - position for position, seat in enumerate(sheet.seats)]
    for position, earlier, _ in sheet.relieved if sheet.keeps_hands else ():
        if player == earlier.player or (sheet.hands_count and player == seated[position]):
            part = sheet.part_played(position, lambda seat: seat.player == player)
            stayed, seated[position] = seated[position] == player, player
            return replace(part, finished=part.finished and stayed), seated
    return sheet.state, seated
