"""One game with all its facts, put through the rules."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from league.models import Event, Game, GameResult
from scoring import GameState, Hand, Layout
from scoring.game import SeatFigures, needs_deciding_hand, seat_figures
from scoring.paper import dashed
from scoring.settlement import game_state, with_recorded_figures
from scoring.standings import Result, Verdict, game_results
from scoring.table import by_side
from scoring.wording import counted, describe_hand

Kind = GameResult.Kind
_WORKED_OUT = ("played", "state", "results", "rated", "rendered")


class Seated(NamedTuple):
    entrant: int
    player: int | None
    name: str
    title: str = ""  # the entrant's


class Relieved(NamedTuple):
    """The player who had the seat at `position` until a substitute took it, after `until` hands."""

    position: int
    seated: Seated
    until: int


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
    relieved: tuple[Relieved, ...] = ()

    @property
    def layout(self) -> Layout:
        return Layout(len(self.seats))

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def drawn(self) -> tuple[tuple[int, ...], ...]:
        """Return each side's entrants."""
        return tuple(tuple(dict.fromkeys(s.entrant for s in side)) for side in by_side(self.seats))

    @property
    def void(self) -> bool:
        return self.result is not None and self.result.kind == Kind.VOID

    @property
    def started(self) -> bool:
        return bool(self.hands or self.result)

    @property
    def was_played(self) -> bool:
        """Return whether its score came from cards, and so says something of its players."""
        return self.started and (
            self.result is None or self.result.kind in (Kind.TOTALS, Kind.TIME)
        )

    @property
    def hands_count(self) -> bool:
        """Return whether the hands decide the score, with no totals, forfeit or void in their
        place.
        """
        return self.result is None or self.result.kind == Kind.TIME

    @property
    def keeps_hands(self) -> bool:
        """Return whether its hands' calls, loners and fines count. Totals change only the score."""
        if self.hands_count:
            return True
        return self.was_played and bool(self.hands) and not self.event.keeps_legacy_rules

    @cached_property
    def played(self) -> GameState:
        """Return the game according to its hands."""
        return self._state(self.result if self.hands_count else None)

    @cached_property
    def state(self) -> GameState:
        """Return the game as it counts. A void game is over, and the standings pass it by."""
        if self.hands_count:
            return self._played_by_those_seated()
        settled = self._state(self.result)
        if self.keeps_hands:
            return with_recorded_figures(settled, self._played_by_those_seated())
        return settled

    def _played_by_those_seated(self) -> GameState:
        """Return the game by its hands, without the figures of anyone who gave up their seat."""
        if not self.relieved:
            return self.played
        own = [self._figures_of(seat.entrant, n) for n, seat in enumerate(self.seats)]
        return replace(self.played, figures=tuple(own))

    def _state(self, result: GameResult | None) -> GameState:
        return game_state(
            self.event.rules,
            result.settlement if result else None,
            self.hands,
            layout=self.layout,
            first_dealer=self.game.first_dealer or 0,
            start=self.game.start,
            forfeit_points=self.event.credits.forfeit_points,
        )

    @cached_property
    def results(self) -> tuple[Result[int], ...]:
        """Return what each entrant takes from it so far."""
        seated = [seat.entrant for seat in self.seats]
        return tuple(game_results(self.state, seated)) if self.started and not self.void else ()

    @property
    def loners_by_seat(self) -> list[int]:
        """Return the loners made at each seat. A fixed side's are all at its first."""
        made = {result.entrant: result.loners_made for result in self.results}
        return [made.pop(seat.entrant, 0) for seat in self.seats]

    @property
    def handed_over(self) -> list[Result[int]]:
        """Return the calls and loners of those who left in mid-game.

        The score went with their seats.
        """
        left = {(r.seated.entrant, r.position) for r in self.relieved if self.keeps_hands}
        return [
            Result(entrant=who, verdict=Verdict.PLAYING, **asdict(self._figures_of(who, position)))
            for who, position in sorted(left)
            if who != self.seats[position].entrant
        ]

    def seats_at(self, number: int) -> tuple[Seated, ...]:
        """Return who played the hand of that number."""
        earlier = {r.position: r.seated for r in reversed(self.relieved) if number <= r.until}
        return tuple(earlier.get(position, seat) for position, seat in enumerate(self.seats))

    def part_played(self, position: int, by: Callable[[Seated], bool]) -> GameState:
        """Return the game, with only the hands for which that seat was held `by` someone."""
        scored = enumerate(self.played.hands, 1)
        hands = tuple(hand for number, hand in scored if by(self.seats_at(number)[position]))
        figures = seat_figures(self.event.rules, hands, self.layout)
        return replace(self.played, hands=hands, figures=figures)

    def _figures_of(self, entrant: int, position: int) -> SeatFigures:
        return self.part_played(position, lambda seat: seat.entrant == entrant).figures[position]

    @cached_property
    def rated(self) -> tuple[int, list[int], list[int], float] | None:
        """Return what ratings need, or None unless the game was played out.

        That is its id, the two sides' players, and the first side's share of the win.
        """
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
        """Return its score as a match card has it: see `Settlement.on_a_card`."""
        if self.result is not None and self.result.kind in (Kind.FORFEIT, Kind.DOUBLE_FORFEIT):
            return [0 if side == self.result.winner else None for side in self.layout.sides]
        decider = [self.state.winner] if self.deciding_hand_winner else []
        return [*self.state.score, *decider] if self.finished and not self.void else None

    @property
    def deciding_hand_winner(self) -> str:
        """Return the name of the side that won a level game on its deciding hand, or ""."""
        state = self.state
        is_level = self.was_played and needs_deciding_hand(self.event.rules, state.score)
        return self.sides[state.winner] if is_level and state.winner is not None else ""

    @property
    def status(self) -> str:
        if self.deciding_hand_winner:
            return "Won on the deciding hand"
        if self.result is not None and self.result.kind != Kind.TOTALS:
            return self.result.get_kind_display()
        if self.finished:
            return "Finished"
        return f"{counted(len(self.hands), 'hand')} played" if self.hands else "Not started"

    @property
    def standing(self) -> str:
        """Return a sentence that gives the current score, for the end of an error message."""
        if self.void:
            return "The game stands as void."
        stands = f"The {'final ' if self.finished else ''}score stands at {self.score}."
        winner = self.deciding_hand_winner
        return f"{stands} {winner} won the deciding hand." if winner else stands

    @property
    def scoreboard(self) -> list[dict[str, Any]]:
        shown = self.started and not self.void
        return [
            {"name": name, "points": points if shown else None, "won": side == self.state.winner}
            for side, (name, points) in enumerate(zip(self.sides, self.state.score, strict=True))
        ]

    @property
    def lines(self) -> list[Line]:
        lines = []
        for number, scored in enumerate(self.played.hands, 1):
            note = " (deciding hand)" if scored.is_deciding else ""
            text = self.describe(scored.hand, number) + note
            lines.append(Line(number, text, scored.award.points, scored.score))
        for number, hand in enumerate(self.played.surplus, len(lines) + 1):
            lines.append(Line(number, self.describe(hand, number)))
        return lines

    def describe(self, hand: Hand, number: int | None = None) -> str:
        seats = self.seats_at(number) if number else self.seats
        return describe_hand(hand, [seat.name for seat in seats])


def keep_working(earlier: Sequence[GameSheet], fresh: Sequence[GameSheet]) -> None:
    """Give one event's fresh sheets what was worked out for earlier ones with the same facts.

    So a change to the event itself does not play every game through the rules again.
    """
    if not (earlier and fresh) or _scored_by(earlier[0].event) != _scored_by(fresh[0].event):
        return
    by_id = {sheet.game.pk: sheet for sheet in earlier}
    for sheet in fresh:
        if (old := by_id.get(sheet.game.pk)) and _facts_of(old) == _facts_of(sheet):
            done = vars(old)
            vars(sheet).update({name: done[name] for name in _WORKED_OUT if name in done})


def _scored_by(event: Event) -> tuple[object, ...]:
    return event.rules, event.credits, event.keeps_legacy_rules, event.address


def _facts_of(sheet: GameSheet) -> tuple[object, ...]:
    game, result = sheet.game, sheet.result and sheet.result.settlement
    where = game.table.number, game.leg, game.first_dealer, game.start
    return sheet.hands, result, sheet.seats, sheet.sides, sheet.relieved, where
