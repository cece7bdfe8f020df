"""A round's games, and what is still missing from it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import Exists

from league.models import Entrant, Event, OwnCard, Round
from league.pairing.seating import Seating
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheets
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.brackets import Idle, idle_entrants, in_a_sentence, round_name
from scoring.wording import listed

TABLES_TO_NAME = 8


@dataclass(frozen=True)
class RoundSheet:
    """A round with its games, its matches and those who sit it out."""

    round: Round
    games: list[GameSheet]
    matches: list[MatchSheet]
    sitting_out: list[Entrant]
    entrants: Mapping[int, Entrant] = field(default_factory=dict)  # all of its event's
    by_cards: bool = False  # whether players' own cards are being handed in, in place of games
    # What others have worked out from it, which lasts for as long as none of its games changes.
    derived: dict[str, Any] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def by_table(self) -> Mapping[int, list[GameSheet]]:
        """Return its games by the table's id."""
        games = defaultdict(list)
        for sheet in self.games:
            games[sheet.game.table_id].append(sheet)
        return games

    @property
    def name(self) -> str:
        """Return what every page calls it: "Round 2", "Week 5" or, in a bracket, "Semi-final"."""
        if not self.round.event.is_bracket:
            return str(self.round)
        seeds = sum(entrant.seeding is not None for entrant in self.entrants.values())
        return round_name((match.stage(seeds) for match in self.matches), self.round.number)

    @property
    def name_in_a_sentence(self) -> str:
        return in_a_sentence(self.name)

    @property
    def heading(self) -> str:
        """Return its name, with how many rounds there are unless it is a bracket's."""
        event = self.round.event
        return self.name if event.is_bracket else f"{self.name} of {event.planned_rounds}"

    @property
    def idle(self) -> list[Idle]:
        """Return those with no tie in a bracket's latest round.

        It reads all the bracket's matches.
        """
        event = self.round.event
        if not event.is_bracket:
            return []
        matches = match_sheets(event, self.entrants, round__released=True)
        return idle_entrants(event, self.entrants, matches)

    @property
    def missing(self) -> list[GameSheet]:
        """Return the games whose results are awaited. None is, once own cards are coming in."""
        return [] if self.by_cards else self.unscored

    @property
    def unscored(self) -> list[GameSheet]:
        over = {sheet.match.pk for sheet in self.matches if sheet.finished}
        open_ = [s for s in self.games if not s.finished and s.game.match_id not in over]
        return [] if self.round.event.is_league else open_

    @property
    def undecided(self) -> list[MatchSheet]:
        """Return a cup's matches that its next round is waiting for."""
        matches = self.matches if self.round.event.is_league else []
        may_draw = not self.round.event.is_bracket
        open_ = (m for m in matches if not (m.finished if may_draw else m.decided))
        return [m for m in open_ if not any(side.withdrawn for side in m.sides)]

    @property
    def missing_tables(self) -> str:
        """Return the tables with no result, in words: "tables 2 and 4", or "30 tables"."""
        numbers = sorted({sheet.game.table.number for sheet in self.missing})
        if len(numbers) > TABLES_TO_NAME:
            return f"{len(numbers)} tables"
        return f"table{'s' if len(numbers) > 1 else ''} {listed(numbers)}" if numbers else ""

    @property
    def started(self) -> bool:
        return any(sheet.started for sheet in self.games) or any(m.started for m in self.matches)

    @property
    def seating(self) -> Seating:
        """Return the round as the draws know it: a fixed pair is one entrant, so a side of one."""
        tables = tuple(sheet.drawn for sheet in self.games if sheet.game.leg == 1)
        if self.round.event.is_league:  # teams bring their own games
            tables = tuple(tuple((team,) for team in sheet.ids) for sheet in self.matches)
        return Seating(tables, tuple(entrant.pk for entrant in self.sitting_out))


def round_sheets(
    event: Event, entrants: Mapping[int, Entrant] | None = None, **chosen: object
) -> list[RoundSheet]:
    """Return the event's rounds that match `chosen`, in order."""
    entrants = entrants_by_id(event) if entrants is None else entrants
    rounds = event.rounds.filter(**chosen)
    games = game_sheets(event, entrants, round__in=rounds)
    cards = OwnCard.objects.live().filter(entrant__event=event.pk)
    marked = rounds.annotate(by_cards=Exists(cards)) if event.may_have_cards else rounds
    return with_games(event, entrants, list(marked.prefetch_related("sit_outs")), games)


def with_games(
    event: Event, entrants: Mapping[int, Entrant], rounds: list[Round], games: list[GameSheet]
) -> list[RoundSheet]:
    """Build sheets from rounds and games that have been read already.

    Rows that were added between one query and the next are left for the next reading.
    """
    sheets = {}
    for round_ in rounds:
        resting = [s.entrant_id for s in round_.sit_outs.all() if s.entrant_id in entrants]
        sitting_out, by_cards = [entrants[pk] for pk in resting], getattr(round_, "by_cards", False)
        sheets[round_.pk] = RoundSheet(round_, [], [], sitting_out, entrants, by_cards)
    for game in games:
        if game.game.round_id in sheets:
            sheets[game.game.round_id].games.append(game)
    if event.has_fixed_sides:
        for match in match_sheets(event, entrants, games, round__in=list(sheets)):
            sheets[match.match.round_id].matches.append(match)
    return list(sheets.values())


def round_sheet(event: Event, number: int) -> RoundSheet | None:
    return next(iter(round_sheets(event, number=number)), None)


def released_numbers(event: Event) -> list[int]:
    return list(event.rounds.filter(released=True).values_list("number", flat=True))


def what_is_missing(rounds: list[RoundSheet]) -> str:
    """Describe what has no result: "table 4 of round 1 and tables 2 and 3 of round 2"."""
    tables = [f"{r.missing_tables} of {r.name_in_a_sentence}" for r in rounds if r.missing]
    matches = [str(sheet.match) for r in rounds for sheet in r.undecided]
    return listed([*tables, *(matches if len(matches) < 5 else [f"{len(matches)} matches"])])
