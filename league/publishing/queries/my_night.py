"""What one player wants to know: where to sit, and how they are doing."""

from collections import Counter
from functools import cached_property
from typing import Any, NamedTuple

from league.models import Entrant, Event
from league.money.queries.prizes import published_prizes
from league.play.events.queries.entrants import with_players
from league.play.games.queries.game_sheet import GameSheet
from league.play.rounds.queries.brackets import idle_entrants
from league.play.rounds.queries.clock import Clock, clock_of
from league.play.rounds.queries.qualifying import people_of
from league.play.rounds.queries.stages import stages_after, visible_stages
from league.play.standings.queries.final_order import FinalPlace, final_order
from league.play.standings.queries.in_play import played_so_far
from league.play.standings.queries.standings import current_standings
from league.publishing.queries.announcements import winners_of
from scoring.table import by_side


class Playing(NamedTuple):
    """An entrant's current game, with their own side first."""

    table: int
    partners: tuple[str, ...]
    opponents: tuple[str, ...]
    score: tuple[int, ...] | None
    outcome: str
    other_tables: tuple[int, ...] = ()


class Standing(NamedTuple):
    rank: int
    level: bool
    out_of: int
    figure: str
    figure_name: str


class PlayerStatus(NamedTuple):
    """All that changes on a player's page from hand to hand. Its ETag is made from this."""

    name: str
    round: str
    clock: Clock
    playing: Playing | None
    why_not: str
    standing: Standing | None


class Room:
    """An event at one revision, ready for everyone's phone to ask about its owner."""

    def __init__(self, event: Event) -> None:
        self.event, played = event, played_so_far(event)
        self.entrants, self._table = played.entrants, current_standings(event)
        self._clock, self._by_cards = clock_of(event, played), bool(played.cards)
        is_seated = played.rounds and self._clock.is_drawn and not played.cards
        self._latest = played.rounds[-1] if is_seated else None
        self._heading = self._latest.heading if self._latest else ""
        if not (self._clock.is_drawn or played.cards):
            self._heading = f"Round {self._clock.number} of {event.planned_rounds}"
        matches = [match for sheet in played.rounds for match in sheet.matches]
        self._idle = {e.entrant.pk: e.why for e in idle_entrants(event, self.entrants, matches)}
        games = self._latest.games if self._latest else []
        self._games: dict[int, dict[int, GameSheet]] = {}  # each entrant's latest, by table
        for sheet in games:
            for seat in sheet.seats:
                self._games.setdefault(seat.entrant, {})[sheet.game.table_id] = sheet
        if event.kind.is_self_paced:  # each has a next match, in whichever round
            self._heading, self._games = "Your next match", {}
            for sheet in (game for round_ in played.rounds for game in round_.missing):
                for seat in sheet.seats:
                    self._games.setdefault(seat.entrant, {sheet.game.table_id: sheet})
        self._rows = {row["entrant"]: row for row in self._table["rows"]}
        self._sizes = Counter(row["division"] for row in self._table["rows"])

    def card(self, entrant: int) -> PlayerStatus:
        """Return an entrant's table, clock, score and place."""
        games = list(self._games.get(entrant, {}).values())
        return PlayerStatus(
            self.entrants[entrant].name,
            self._heading,
            self._clock,
            _playing(entrant, *games) if games else None,
            "" if games else self._why_not(entrant),
            self._standing(entrant),
        )

    @cached_property
    def still_to_finish(self) -> list[Event]:
        """The stages that go on after this one has finished."""
        return [stage for stage in self._stages if not stage.finished]

    @cached_property
    def final_order(self) -> list[FinalPlace]:
        return final_order(self.event, self._stages) if self._stages else []

    def onward(self, entrant: int) -> list[Entrant]:
        """Return the entrant's entries in the next stage: one, or a split side's players."""
        if not self.event.finished and any(
            not sheet.finished for sheet in self._games.get(entrant, {}).values()
        ):
            return []
        own = people_of([self.entrants[entrant]])
        found = [
            later
            for later in self._gone_through
            if later.qualified_as_id == entrant or own & people_of([later])
        ]
        return [later for later in found if later.event_id == found[0].event_id]

    @property
    def winners(self) -> list[str]:
        if self.final_order:
            return [place.name for place in self.final_order if place.rank == 1]
        return [row["name"] for row in winners_of(self.event, self._table)]

    def won_by(self, entrant: int) -> list[dict[str, Any]]:
        """Return the prizes that an entrant has won."""
        return [prize for prize in self._prizes if self.entrants[entrant].name in prize["winners"]]

    @cached_property
    def _stages(self) -> list[Event]:
        return visible_stages(self.event) if self.event.finished else []

    @cached_property
    def _gone_through(self) -> list[Entrant]:
        if not (self.event.finished or self.event.is_bracket):
            return []
        entered = Entrant.objects.filter(event__in=stages_after(self.event), withdrawn=False)
        return list(with_players(entered.select_related("event__club")).values())

    @cached_property
    def _prizes(self) -> list[dict[str, Any]]:
        listed = published_prizes(self.event)
        return listed["prizes"] if listed else []

    def _why_not(self, entrant: int) -> str:
        if self.entrants[entrant].withdrawn:
            return "You have left the draw."
        if self._by_cards:
            return "The cards are being added up."
        if self.event.seats_itself:
            return "Choose your own seat, and keep your card."
        if not self._clock.is_drawn:
            return "Move as the rules say, and keep your card."
        if self._latest is None:
            return "You are checked in. Your table will appear here."
        if self.event.kind.is_self_paced:
            return "You have played all your matches."
        if entrant in self._idle:
            return f"{self._idle[entrant]}."
        if any(resting.pk == entrant for resting in self._latest.sitting_out):
            return "You have a bye." if self.event.has_fixed_sides else "You sit this round out."
        return "You have no game in this round."

    def _standing(self, entrant: int) -> Standing | None:
        if not (self._table["begun"] and (row := self._rows.get(entrant))):
            return None
        figure = row["cells"][-1], self._table["columns"][-1]["title"]
        own = people_of([self.entrants[entrant]])
        for place in self.final_order:
            if own & people_of([place.entrant]):
                return Standing(place.rank, place.level, len(self.final_order), *figure)
        return Standing(row["rank"], row["level"], self._sizes[row["division"]], *figure)


def _playing(entrant: int, sheet: GameSheet, *others: GameSheet) -> Playing:
    """Describe an entrant's game.

    A team has `others` going at the same time, so no one score is its own.
    """
    own = next(side for side, entrants in enumerate(sheet.drawn) if entrant in entrants)
    order = [own, *(side for side in sheet.layout.sides if side != own)]
    if others:
        tables = tuple(other.game.table.number for other in others)
        return Playing(sheet.game.table.number, (), (sheet.sides[order[1]],), None, "", tables)
    winner = sheet.state.winner
    if sheet.void:
        outcome = "Void"
    elif not sheet.finished:
        outcome = ""
    elif winner is None:
        outcome = "A draw"
    else:
        outcome = "You won" if winner == own else "You lost"
    return Playing(
        sheet.game.table.number,
        tuple(seat.name for seat in by_side(sheet.seats)[own] if seat.entrant != entrant),
        tuple(sheet.sides[side] for side in order[1:]),
        tuple(sheet.state.score[s] for s in order) if sheet.started and not sheet.void else None,
        outcome,
    )
