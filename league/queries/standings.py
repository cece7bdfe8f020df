"""An event's standings: never stale, and computed once for each revision."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from django.core.cache import cache
from django.db import transaction
from django.urls import reverse

from league.files.names import name_key
from league.models import Adjustment, Club, Entrant, Event, Player, PlayOff, StoredStandings
from league.queries.brackets import bracket_of
from league.queries.entrants import entrants_by_id
from league.queries.games import GameSheet
from league.queries.matches import match_sheets
from league.queries.results import event_records
from league.queries.revisions import stamp
from league.queries.tables import StandingsTable, standings_table
from scoring import standings as engine
from scoring.match import LeagueRules, Withdrawal
from scoring.standings.criteria import play_off
from scoring.table import by_side
from scoring.wording import counted

_computing: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)


def current_standings(event: Event) -> StandingsTable:
    """The stored standings or, if Celery is behind, the same computed once for all who wait."""
    key = f"standings-{stamp(event)}"
    table: StandingsTable | None = cache.get(key)
    if table is None:
        with _computing[event.pk]:
            stored = StoredStandings.objects.filter(event=event, stamp=stamp(event))
            table = (
                cache.get(key)
                or stored.values_list("table", flat=True).first()
                or compute_standings(event)
            )
            # A transaction may yet roll back, and its revision would then be used again.
            transaction.on_commit(lambda: cache.set(key, table))
    return table


def standings_of(events: Sequence[Event]) -> list[StandingsTable]:
    """Many events' standings, in one query while Celery is keeping up."""
    rows = StoredStandings.objects.filter(event__in=events).values_list("stamp", "table")
    stored = dict(rows)
    return [stored.get(stamp(event)) or current_standings(event) for event in events]


def compute_standings(event: Event, after: int | None = None) -> StandingsTable:
    """The standings now, or as they stood `after` the round of that number."""
    return Ledger(event).table(after)


class Ledger:
    """All that counts in an event, read once, so that it can be ranked after any round."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.entrants = entrants_by_id(event)
        self.records = event_records(event, self.entrants)
        self.order = (self._progress(),) if event.is_bracket else engine.criteria(event.rank_by)
        self.adjustments = list(
            Adjustment.objects.live().filter(entrant__event=event).select_related("entered")
        )
        play_offs = PlayOff.objects.live().filter(winner__event=event).order_by("pk")
        self.play_off = play_off(list(play_offs.values_list("winner", "loser")))

    def rows(self, after: int | None = None) -> dict[str, list[engine.Row[int]]]:
        """Each group's ranked rows."""
        entrants = self.entrants
        records = [r for number, r in self.records.items() if after is None or number <= after]
        ranked = sorted(
            filter(self._is_ranked, entrants.values()), key=lambda e: (e.group, name_key(e.name))
        )
        tallies = engine.tally(
            [entrant.pk for entrant in ranked],
            [result for record in records for result in record.results],
            sit_outs=[entrant for record in records for entrant in record.sit_outs],
            absences=[entrant for record in records for entrant in record.absences],
            adjustments=[
                engine.Adjustment(a.entrant_id, a.points, a.points) for a in self._made_by(after)
            ],
            credits=self.event.credits,
            league=self.event.league,
        )
        return {
            group: engine.rank(list(members), (*self.order, self.play_off))
            for group, members in groupby(tallies, lambda own: entrants[own.entrant].group)
        }

    def table(self, after: int | None = None) -> StandingsTable:
        event = self.event
        notes = [] if event.league or event.is_bracket else [event.credits.sit_out_rule]
        notes += [_explain(a, self.entrants[a.entrant_id]) for a in self._made_by(after)]
        table = standings_table(
            self.rows(after),
            lambda pk: self.entrants[pk].name,
            self.order,
            teams=bool(event.league),
            notes=notes,
            columns=("played", "lost", "wins") if event.is_bracket else (),
        )
        table["noun"] = event.entrant_noun
        for row in table["rows"]:
            entrant = self.entrants[row["entrant"]]
            row["url"], row["players"] = self._page_of(entrant), [p.pk for p in entrant.players]
        table["games"] = [
            outcome for r in self.records.values() for g in r.games if (outcome := _outcome(g))
        ]
        if event.is_division and event.league:
            self._annotate_division(table, event.league, final=after is None)
        return table

    def _progress(self) -> engine.Criterion:
        matches = match_sheets(self.event, self.entrants, round__released=True)
        bracket = bracket_of(self.event, self.entrants, matches)
        places = bracket.places if bracket else {}
        label, explanation = "the round reached", "Those who go out later rank higher."
        return engine.Criterion(
            "progress", label, explanation, lambda t, *_: places.get(t.entrant, 0)
        )

    def _is_ranked(self, entrant: Entrant) -> bool:
        league = self.event.league
        if self.event.is_bracket:
            return entrant.seeding is not None
        if league:
            return not (entrant.withdrawn and league.withdrawal is Withdrawal.REMOVE)
        removed = entrant.withdrawn and self.event.credits.absence is engine.Absence.REMOVED
        return entrant.ranked and not removed

    def _made_by(self, after: int | None) -> list[Adjustment]:
        """A ruling counts from the week in which it was made. A night's rounds have no dates."""
        if after is None or after >= max(self.records, default=0):
            return self.adjustments
        following = self.event.rounds.filter(number=after + 1).first() if self.adjustments else None
        if following is None or following.date is None:
            return []
        return [a for a in self.adjustments if a.entered.at.date() < following.date]

    def _page_of(self, entrant: Entrant) -> str:
        if entrant.team and self.event.season:
            entrant.team.season = self.event.season
            return entrant.team.get_absolute_url()
        if entrant.player and not entrant.partner:
            return player_url(self.event.club, entrant.player)
        return ""

    def _annotate_division(self, table: StandingsTable, league: LeagueRules, final: bool) -> None:
        rule = league.withdrawal.label
        table["notes"] += [f"{e} withdrew. {rule}." for e in self.entrants.values() if e.withdrawn]
        level = [row for row in table["rows"] if row["level"] and table["begun"]]
        playing = {team for record in self.records.values() for team in record.still_to_play}
        if final and not playing:
            for row in level:
                row["note"] = "play-off needed"
        elif level:
            table["notes"].append("Teams marked = are level: play-off needed if they finish so.")


def player_url(club: Club, player: Player) -> str:
    return reverse("public-player", args=[club.slug, player.slug])


def _outcome(game: GameSheet) -> tuple[list[int], list[int], float] | None:
    sides = [[seat.player for seat in side if seat.player] for side in by_side(game.seats)]
    if len(sides) != 2 or sum(map(len, sides)) < len(game.seats):
        return None
    return sides[0], sides[1], 0.5 if game.state.winner is None else 1.0 - game.state.winner


def _explain(adjustment: Adjustment, entrant: Entrant) -> str:
    points = counted(abs(adjustment.points), "point")
    how = "deducted" if adjustment.points < 0 else "awarded"
    return f"{entrant.name}: {points} {how}. {adjustment.entered.reason}"
