"""Games, read from their rows and put through the rules."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from league.models import Entrant, Event, Game, GameResult, Seat, StoredHand
from scoring import GameState, Hand, Layout, play_game, settle_game
from scoring.game import forfeit_game
from scoring.paper import dashed
from scoring.standings import Result, game_results
from scoring.table import by_side
from scoring.wording import counted, describe_hand

Kind = GameResult.Kind
PLAYING_ORDER = ("round__number", "leg", "table__number")


class Seated(NamedTuple):
    entrant: int
    player: int | None
    name: str


class Line(NamedTuple):
    """A hand as a scorebook lists it. One that comes after the game's end has no score."""

    number: int
    text: str
    points: tuple[int, ...] = ()
    score: tuple[int, ...] = ()


@dataclass(frozen=True)
class GameSheet:
    """All that is known of one game."""

    event: Event
    game: Game
    seats: tuple[Seated, ...]
    sides: tuple[str, ...]
    hands: tuple[Hand, ...]
    result: GameResult | None

    @property
    def layout(self) -> Layout:
        return Layout(len(self.seats))

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def drawn(self) -> tuple[tuple[int, ...], ...]:
        """Each side's entrants."""
        return tuple(tuple(dict.fromkeys(s.entrant for s in side)) for side in by_side(self.seats))

    @property
    def void(self) -> bool:
        return self.result is not None and self.result.kind == Kind.VOID

    @property
    def started(self) -> bool:
        return bool(self.hands or self.result)

    @property
    def was_played(self) -> bool:
        """Whether its score came from cards, and so says something of its players."""
        return self.started and (
            self.result is None or self.result.kind in (Kind.TOTALS, Kind.TIME)
        )

    @property
    def hands_count(self) -> bool:
        """False when totals, a forfeit or a void stand in place of the hands."""
        return self.result is None or self.result.kind == Kind.TIME

    @cached_property
    def played(self) -> GameState:
        """The game according to its hands."""
        return play_game(
            self.event.rules,
            self.hands,
            layout=self.layout,
            first_dealer=self.game.first_dealer or 0,
            start=self.game.start,
            time_called=self.result is not None and self.result.kind == Kind.TIME,
        )

    @cached_property
    def state(self) -> GameState:
        """The game as it counts. A void game is over, and the standings pass it by."""
        rules, result = self.event.rules, self.result
        if result is None or self.hands_count:
            return self.played
        if result.kind == Kind.TOTALS:
            return settle_game(rules, result.score, loners=result.loners, layout=self.layout)
        points = self.event.credits.forfeit_points
        return forfeit_game(rules, winner=result.winner, points=points, layout=self.layout)

    @cached_property
    def results(self) -> tuple[Result[int], ...]:
        """What each entrant takes from it so far."""
        seated = [seat.entrant for seat in self.seats]
        return tuple(game_results(self.state, seated)) if self.started and not self.void else ()

    @cached_property
    def rated(self) -> tuple[int, list[int], list[int], float] | None:
        """Its id, two sides' players and the first's share of the win, if it was played out."""
        sides = [[seat.player for seat in side if seat.player] for side in by_side(self.seats)]
        named = len(sides) == 2 and sum(map(len, sides)) == len(self.seats)
        if not (named and self.was_played and self.finished):
            return None
        share = 0.5 if self.state.winner is None else 1.0 - self.state.winner
        return self.game.pk, sides[0], sides[1], share

    @property
    def finished(self) -> bool:
        return self.state.finished

    @property
    def score(self) -> str:
        return dashed(self.state.score)

    @property
    def on_a_card(self) -> list[int | None] | None:
        """Its score as a match card has it, with None for a side that forfeited."""
        if self.result is not None and self.result.kind in (Kind.FORFEIT, Kind.DOUBLE_FORFEIT):
            return [0 if side == self.result.winner else None for side in self.layout.sides]
        return list(self.state.score) if self.finished and not self.void else None

    @property
    def status(self) -> str:
        if self.result is not None and self.result.kind != Kind.TOTALS:
            return self.result.get_kind_display()
        if self.finished:
            return "Finished"
        return f"{counted(len(self.hands), 'hand')} played" if self.hands else "Not started"

    @property
    def standing(self) -> str:
        """What stands, for the end of a refusal."""
        if self.void:
            return "The game stands as void."
        return f"The {'final ' if self.finished else ''}score stands at {self.score}."

    @property
    def scoreboard(self) -> list[dict[str, Any]]:
        shown = self.started and not self.void
        return [
            {"name": name, "points": points if shown else None, "won": side == self.state.winner}
            for side, (name, points) in enumerate(zip(self.sides, self.state.score, strict=True))
        ]

    @property
    def lines(self) -> list[Line]:
        scored = [(hand.award.points, hand.score) for hand in self.played.hands]
        scored += [((), ())] * len(self.played.surplus)
        return [
            Line(index + 1, self.describe(hand), *scored[index])
            for index, hand in enumerate(self.hands)
        ]

    def describe(self, hand: Hand) -> str:
        return describe_hand(hand, self.names)


def game_sheets(
    event: Event, entrants: Mapping[int, Entrant] | None = None, **chosen: Any
) -> list[GameSheet]:
    """The event's games that match `chosen`, in playing order."""
    return sheets_of(Game.objects.filter(round__event=event, **chosen), {event.pk: event}, entrants)


def game_sheet(game: Game) -> GameSheet:
    (sheet,) = game_sheets(game.event, pk=game.pk)
    return sheet


def sheets_of(
    games: QuerySet[Game],
    events: Mapping[int, Event],
    entrants: Mapping[int, Entrant] | None = None,
) -> list[GameSheet]:
    """These games, of any of these events, in a fixed number of queries."""
    listed = list(games.select_related("round", "table").order_by(*PLAYING_ORDER))
    # A list of ids is far quicker to build into a query than a subquery is, until it is long.
    wanted = [game.pk for game in listed] if len(listed) < 100 else games
    seats = defaultdict(list)
    for game_id, entrant, player, name in Seat.objects.filter(game__in=wanted).values_list(
        "game", "entrant", "player", "player__name"
    ):
        seats[game_id].append(Seated(entrant, player, name or ""))
    hands = defaultdict(list)
    stored = StoredHand.objects.live().filter(game__in=wanted).order_by("number")
    for game_id, *facts in stored.values_list("game", *StoredHand.FACTS):
        hands[game_id].append(Hand(*facts))
    results = {r.game_id: r for r in GameResult.objects.live().filter(game__in=wanted)}
    unnamed = {seat.entrant for own in seats.values() for seat in own if not seat.player}
    if entrants is None or not unnamed <= entrants.keys():
        entrants = Entrant.objects.select_related("player", "partner", "team").in_bulk(unnamed)

    sheets = []
    # A round that is taken back between two of these queries leaves games without seats.
    for game in (game for game in listed if seats[game.pk]):
        game.round.event = event = events[game.round.event_id]
        named, sides = _named(seats[game.pk], entrants)
        facts = tuple(hands[game.pk]), results.get(game.pk)
        sheets.append(GameSheet(event, game, named, sides, *facts))
    return sheets


def _named(
    seats: list[Seated], entrants: Mapping[int, Entrant]
) -> tuple[tuple[Seated, ...], tuple[str, ...]]:
    """Name each seat and each side, falling back on the entrant where no player was given."""
    sides = tuple(
        " & ".join(seat.name for seat in side)
        if all(seat.player for seat in side)
        else entrants[side[0].entrant].name
        for side in by_side(seats)
    )
    named = tuple(
        seat
        if seat.player
        else seat._replace(name=f"{entrants[seat.entrant].name} ({position // len(sides) + 1})")
        for position, seat in enumerate(seats)
    )
    return named, sides
