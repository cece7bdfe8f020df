"""An event's standings: never stale, and computed once for each revision."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, groupby
from typing import NamedTuple

from league.core.queries import cache
from league.core.queries.revisions import stamp
from league.models import Adjustment, Club, Entrant, Event, Player, StoredStandings
from league.models.names import with_names
from league.models.paths import path_to
from league.play.rounds.queries.brackets import bracket_of
from league.play.standings.queries.in_play import (
    Played,
    is_cacheable,
    is_cached,
    played_so_far,
    read_afresh,
    structure_key,
)
from league.play.standings.queries.results import Record, differing, event_records
from league.play.standings.queries.tables import (
    StandingsTable,
    TableRow,
    mark_zones,
    people_behind,
    standings_table,
)
from league.text.mentions import escaped
from scoring import standings as engine
from scoring.league_rules import LeagueRules, Withdrawal
from scoring.standings.criteria import play_off
from scoring.wording import counted


def current_standings(event: Event) -> StandingsTable:
    """Return the stored standings or, if Celery is behind, compute them once for all who wait."""

    def make(earlier: _Cached | None) -> _Cached:
        # With the event's games in the cache, working it out is as quick as reading it.
        if not is_cached(event):
            stored = StoredStandings.objects.filter(event=event, stamp=stamp(event))
            if table := stored.values_list("table", flat=True).first():
                return _Cached(table, None)
        ledger = Ledger(event, played_so_far(event), earlier.ledger if earlier else None)
        return _Cached(ledger.table(), ledger if is_cacheable(event) else None)

    return cache.STANDINGS.get(event.pk, structure_key(event), event.revision, make).table


class _Cached(NamedTuple):
    table: StandingsTable
    ledger: "Ledger | None"


def standings_of(events: Sequence[Event]) -> list[StandingsTable]:
    """Return many events' standings, in one query while Celery is keeping up."""
    rows = StoredStandings.objects.filter(event__in=events).values_list("stamp", "table")
    stored = dict(rows)
    return [stored.get(stamp(event)) or current_standings(event) for event in events]


def compute_standings(event: Event, after: int | None = None) -> StandingsTable:
    """Compute the standings now, or as they stood `after` the round of that number."""
    return Ledger(event).table(after)


def standings_after(event: Event, number: int) -> StandingsTable:
    """Return the standings as they stood after a round, for showing."""

    def make(_: object) -> StandingsTable:
        return Ledger(event, played_so_far(event)).table(number)

    return cache.EARLIER_TABLES.get((event.pk, number), event.club.epoch, event.revision, make)


def half_tables(division: Event) -> list[tuple[str, StandingsTable]]:
    """Return each half's name and table, or [] unless the division's season is split."""
    if not (division.match_rules and division.match_rules.split_season):
        return []
    ledger = Ledger(division, played_so_far(division))
    return [(name, ledger.table(*span)) for name, span in ledger.halves().items()]


@dataclass(slots=True)
class _Listed:
    """What the table says of an entrant, whatever the scores."""

    name: str
    group: str
    players: list[int]
    url: str | None = None


class Ledger:
    """All that counts in an event, read once, so that it can be ranked after any round."""

    def __init__(
        self, event: Event, played: Played | None = None, earlier: "Ledger | None" = None
    ) -> None:
        """Read the event, reusing from an `earlier` ledger what a few hands cannot have changed."""
        read = played_so_far if cache.keeps_finished_events() else read_afresh
        self.event, self.played = event, played or read(event)
        self.entrants = self.played.entrants
        self.records = event_records(event, self.played)
        matches = [match for sheet in self.played.rounds for match in sheet.matches]
        self.bracket = bracket_of(event, self.entrants, matches) if event.is_bracket else None
        self.order = (self._progress(),) if event.is_bracket else engine.criteria(event.rank_by)
        self.adjustments = self.played.adjustments
        self.play_off = play_off(self.played.play_offs)
        self._tallies: dict[int, engine.Tally[int]] = {}
        self._shown: dict[int, TableRow] = {}
        self._listed: dict[int, _Listed]
        if earlier and earlier.entrants is self.entrants:
            changed = differing(earlier.records, self.records)
            self._tallies = {pk: own for pk, own in earlier._tallies.items() if pk not in changed}
            self._shown = {pk: row for pk, row in earlier._shown.items() if pk not in changed}
            self._listed = earlier._listed
        else:
            ranked = sorted(
                filter(self._is_ranked, self.entrants.values()), key=lambda e: e.sort_key
            )
            self._listed = {
                e.pk: _Listed(e.name, e.group, [player.pk for player in e.players]) for e in ranked
            }

    def rows(self, after: int | None = None, since: int = 0) -> dict[str, list[engine.Row[int]]]:
        """Return each group's ranked rows.

        With `since`, that many rounds are left off the start.
        """
        tallies = self._tallies if after is None and not since else {}
        return self._ranked(tallies, self._between(since, after), self.rulings(since, after))

    def ranks_after(self, number: int) -> dict[int, int]:
        """Return each entrant's rank after that round.

        A night's rulings have no round, so all count, and move nobody.
        """
        rulings = self.rulings(0, number if self.event.is_league else None)
        groups = self._ranked({}, self._between(0, number), rulings)
        return {row.tally.entrant: row.rank for rows in groups.values() for row in rows}

    def _ranked(
        self,
        tallies: dict[int, engine.Tally[int]],
        records: list[Record],
        rulings: list[tuple[int, int, str]],
    ) -> dict[str, list[engine.Row[int]]]:
        """Rank each group, first adding to `tallies` whoever is not yet there."""
        wanted = {pk for pk in self._listed if pk not in tallies}
        added_up = engine.tally(
            wanted,
            [result for record in records for result in record.results_of(wanted)],
            sit_outs=[entrant for record in records for entrant in record.sit_outs],
            absences=[entrant for record in records for entrant in record.absences],
            adjustments=[engine.Adjustment(who, points, points) for who, points, _ in rulings],
            credits=self.event.credits,
            match_rules=self.event.match_rules,
            games_a_round=self._games_a_round,
        )
        for own in added_up:
            if carried := self.entrants[own.entrant].carried:
                own.carry({name: Fraction(figure) for name, figure in carried.items()})
        tallies |= {own.entrant: own for own in added_up}
        order = (*self.order, self.play_off) if self.played.play_offs else self.order
        return {
            group: engine.rank([tallies[pk] for pk in members], order)
            for group, members in groupby(self._listed, lambda pk: self._listed[pk].group)
        }

    def table(self, after: int | None = None, since: int = 0) -> StandingsTable:
        event, whole = self.event, after is None and not since
        notes = [] if event.match_rules or event.is_bracket else [event.credits.sit_out_rule]
        if event.credits.bye_wins and self._games_a_round > 1:
            notes.append("A bye is a win for each of the team’s pairs.")
        notes += [
            _explain(self.entrants[who], points, why)
            for who, points, why in self.rulings(since, after)
        ]
        notes += [
            f"{e.name} played in place of {e.stands_in_for}, who has the points in the season."
            for e in self.entrants.values()
            if e.stands_in_for_id
        ]
        table = standings_table(
            self.rows(after, since),
            lambda pk: self._listed[pk].name,
            self.order,
            teams=bool(event.match_rules),
            notes=notes,
            columns=("played", "lost", "wins") if event.is_bracket else (),
            # A division's rows are given notes below, so they are never shared.
            unchanged=self._shown if whole and not event.is_division else {},
        )
        table["noun"] = event.entrant_noun
        if whole:
            self._shown = {row["entrant"]: row for row in table["rows"]}
        for row in table["rows"]:
            if row["url"]:
                continue
            listed = self._listed[row["entrant"]]
            if listed.url is None:
                listed.url = self._page_of(self.entrants[row["entrant"]])
            row["url"], row["players"] = listed.url, listed.players
            entrant = self.entrants[row["entrant"]]
            row["people"] = people_behind(entrant.title, entrant.players)
            if entrant.stands_in_for_id:
                row["stands_in_for"] = entrant.stands_in_for_id
        table["games"] = list(chain(*(record.rated for record in self.records.values())))
        if event.is_division and event.match_rules:
            self._annotate_division(table, event.match_rules, final=after is None)
            if whole:
                mark_zones(table, *self._places_that_move(event.match_rules))
        return table

    def halves(self) -> dict[str, tuple[int | None, int]]:
        """Return the `after` and `since` of each half, where a division's season is split."""
        weeks = [sheet.round for sheet in self.played.rounds]
        if not (
            self.event.is_division
            and self.event.match_rules
            and self.event.match_rules.split_season
        ):
            return {}
        first = [week.number for week in weeks if week.half == 1]
        # Where teams meet only once, the weeks are halved.
        middle = max(first, default=0) if len(first) < len(weeks) else (len(weeks) + 1) // 2
        return {"First half": (middle, 0), "Second half": (None, middle)} if weeks else {}

    def _between(self, since: int, after: int | None) -> list[Record]:
        return [r for n, r in self.records.items() if since < n and (after is None or n <= after)]

    def rulings(self, since: int = 0, after: int | None = None) -> list[tuple[int, int, str]]:
        """Return the organiser's and then the league's standard rulings: who, points and why."""
        earlier = self._made_by(since) if since else []
        given = [a for a in self._made_by(after) if a not in earlier]
        standard = [each for record in self._between(since, after) for each in record.deductions]
        return [
            *((a.entrant_id, a.points, a.entered.reason) for a in given),
            *((who, -points, escaped(why)) for who, points, why in standard),
        ]

    def _progress(self) -> engine.Criterion:
        places = self.bracket.places if self.bracket else {}
        label, explanation = "the round reached", "Those who go out later rank higher."
        return engine.Criterion(
            "progress", label, explanation, lambda t, *_: places.get(t.entrant, 0)
        )

    def _is_ranked(self, entrant: Entrant) -> bool:
        league = self.event.match_rules
        if self.event.is_bracket:
            return entrant.seeding is not None
        if league:
            return not (entrant.withdrawn and league.withdrawal is Withdrawal.REMOVE)
        removing = (engine.Absence.REMOVED, engine.Absence.ERASED)
        removed = entrant.withdrawn and self.event.credits.absence in removing
        return entrant.ranked and not removed

    def _made_by(self, after: int | None) -> list[Adjustment]:
        """Return the adjustments that had been made by the end of round `after`.

        A ruling counts from the week in which it was made. A night's rounds have no dates.
        """
        if after is None or after >= max(self.records, default=0):
            return self.adjustments
        following = self.event.rounds.filter(number=after + 1).first() if self.adjustments else None
        if following is None or following.date is None:
            return []
        return [a for a in self.adjustments if a.entered.at.date() < following.date]

    @property
    def _games_a_round(self) -> int:
        """How many games a round off stands for. Earlier versions always counted one."""
        return 1 if self.event.keeps_legacy_rules else self.event.tables_an_entrant

    def _page_of(self, entrant: Entrant) -> str:
        if entrant.team and self.event.season:
            entrant.team.season = self.event.season
            return entrant.team.get_absolute_url()
        if entrant.player:
            return player_url(self.event.club, entrant.player)
        return ""

    def _places_that_move(self, league: LeagueRules) -> tuple[int, int]:
        """Return how many are promoted, and how many relegated."""
        others = Event.objects.filter(season=self.event.season_id, format=self.event.format)
        ladder, own = list(others.values_list("pk", flat=True)), self.event.pk
        up = league.promoted if min(ladder) < own else 0
        down = league.promoted if max(ladder) > own else 0
        return up, down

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
    return path_to("public-player", club.slug, player.slug)


def _explain(entrant: Entrant, points: int, reason: str) -> str:
    how = f"{counted(abs(points), 'point')} {'deducted' if points < 0 else 'awarded'}"
    return f"{entrant.name}: {how}. {with_names(reason, public=True)}"
