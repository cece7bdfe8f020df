"""What the organiser's console shows. Each part is worked out only if the page asks for it."""

from functools import cached_property
from typing import Any, NamedTuple

from league.models import Entrant, Event, SignUp
from league.play.checkin.queries import door
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.own_cards import Stack, is_scored_by_cards, stack_of
from league.play.rounds.queries.brackets import bracket_view, seeds_of
from league.play.rounds.queries.clock import Clock, clock_of, has_break_after, times_undrawn_rounds
from league.play.rounds.queries.printed_routes import route_advice
from league.play.rounds.queries.qualifying import holders_of
from league.play.rounds.queries.rounds import what_is_missing
from league.play.rounds.queries.routes import waiting
from league.play.standings.queries.in_play import Played
from league.play.standings.queries.standings import current_standings
from league.play.standings.queries.tables import TableRow
from league.play.standings.queries.warnings import score_warnings

LEADERS = 5
# Beyond these, tables are folded away, and a bracket is left to the public page.
TABLES_AT_A_GLANCE = 16
SIDES_IN_A_SMALL_BRACKET = 32


class Tables(NamedTuple):
    """A round's games. In a large room, all but the first that are playing are folded away."""

    in_view: list[GameSheet]
    also_playing: list[GameSheet]
    finished: list[GameSheet]


class Console:
    """An event as it stands, with round `number` shown, or else the latest."""

    def __init__(self, event: Event, played: Played, number: int | None = None) -> None:
        self.event, self.played, self.rounds = event, played, played.rounds
        self.shown = self.rounds[(number or len(self.rounds)) - 1] if self.rounds else None
        self.is_latest = number is None or number == len(self.rounds)
        self.by_cards = is_scored_by_cards(event, played)

    # What is waited for

    @cached_property
    def missing(self) -> str:
        """The tables and matches that have no result, in words."""
        return "" if self.by_cards else what_is_missing(self.rounds)

    @cached_property
    def first_missing(self) -> GameSheet | None:
        return next((game for sheet in self.rounds for game in sheet.missing), None)

    @cached_property
    def first_undecided(self) -> MatchSheet | None:
        return next((match for sheet in self.rounds for match in sheet.undecided), None)

    @cached_property
    def stack(self) -> Stack:
        return stack_of(self.event, self.played)

    @property
    def has_begun(self) -> bool:
        return bool(self.rounds or self.played.cards or self.clock.number)

    @property
    def is_waiting(self) -> bool:
        """Whether play has begun, and some table's score or someone's card is not in."""
        return self.has_begun and bool(self.stack.out if self.by_cards else self.missing)

    # The room

    @cached_property
    def present(self) -> int:
        return sum(not entrant.withdrawn for entrant in self.played.entrants.values())

    @cached_property
    def head_count(self) -> str:
        return door.head_count(self.event)

    @cached_property
    def still_to_come(self) -> int:
        return self.event.sign_ups.filter(state=SignUp.State.IN).count()

    @cached_property
    def unvouched(self) -> list[SignUp]:
        return door.unvouched(self.event)

    @cached_property
    def unpartnered(self) -> list[SignUp]:
        return door.unpartnered(self.event)

    @cached_property
    def route_advice(self) -> str:
        return route_advice(self.event, self.played)

    # What can come next

    @property
    def due(self) -> int | None:
        """The number of the next round to draw, if there is one."""
        number = len(self.rounds) + 1
        is_drawable = self.event.kind.draw is not None and not self.played.cards
        return number if is_drawable and number <= self.event.planned_rounds else None

    @property
    def may_draw_ahead(self) -> bool:
        """Whether the next round can be drawn while scores are awaited."""
        return self.due is not None and not self.event.kind.needs_results

    @property
    def may_go_on(self) -> bool:
        """Whether to offer a next stage. A bracket's losers need not wait for its end."""
        event = self.event
        if not self.has_begun or event.kind.of_a_season:
            return False
        if event.is_bracket:
            return not what_is_missing(self.rounds[:1])
        return (event.has_fixed_sides or self.due is None) and not self.is_waiting

    @cached_property
    def following(self) -> Event | None:
        return self.event.club.events.filter(previous=self.event).first()

    # The clock

    @cached_property
    def clock(self) -> Clock:
        return clock_of(self.event, self.played)

    @property
    def is_in_play(self) -> bool:
        """Whether the room is playing a round that a clock could time."""
        if self.event.finished or self.played.cards or not self.clock.number:
            return False
        return not self.clock.is_drawn or bool(self.rounds[-1].unscored)

    @property
    def may_break(self) -> bool:
        is_over = self.event.finished or bool(self.played.cards)
        return not is_over and has_break_after(self.event, self.clock.number)

    @property
    def next_to_time(self) -> int | None:
        """The number of the next round, if it is only to be timed, and not drawn."""
        event, number = self.event, self.clock.number + 1
        if not (event.options.minutes and self.by_cards and times_undrawn_rounds(event)):
            return None
        is_over = event.finished or self.played.cards or number > event.planned_rounds
        awaits_first_clock = self.is_in_play and self.clock.ends_at is None
        return None if is_over or awaits_first_clock else number

    # The tables

    @property
    def shows_tables(self) -> bool:
        """Whether the seating still says anything. It does not once the room has moved on."""
        if self.shown is None:
            return False
        return self.shown.started or (self.clock.is_drawn and not self.played.cards)

    @cached_property
    def tables(self) -> Tables:
        games = self.shown.games if self.shown else []
        if len(games) <= TABLES_AT_A_GLANCE:
            return Tables(games, [], [])
        playing = [game for game in games if not game.finished]
        finished = [game for game in games if game.finished]
        return Tables(playing[:TABLES_AT_A_GLANCE], playing[TABLES_AT_A_GLANCE:], finished)

    @property
    def latecomers(self) -> list[Entrant]:
        return waiting(self.rounds[-1]) if self.rounds else []

    # The standings

    @cached_property
    def warnings(self) -> list[str]:
        return [] if self.event.source else score_warnings(self.event, self.played)

    @cached_property
    def leaders(self) -> list[TableRow]:
        """The first few of the standings, or the leader of each group."""
        table = current_standings(self.event)
        if not table["begun"]:
            return []
        if any(row["division"] for row in table["rows"]):
            return [row for row in table["rows"] if row["rank"] == 1][: 2 * LEADERS]
        return table["rows"][:LEADERS]

    @cached_property
    def seeds(self) -> list[Any]:
        """Who has gone through, or is seeded, best first, until round 1 is drawn."""
        if self.rounds or not (self.event.is_bracket or self.event.is_stage):
            return []
        return seeds_of(self.event) if self.event.is_bracket else holders_of(self.event)

    @cached_property
    def bracket(self) -> Any:
        return bracket_view(self.event) if self.event.is_bracket else None

    @property
    def bracket_is_small(self) -> bool:
        return len(self.played.entrants) <= SIDES_IN_A_SMALL_BRACKET
