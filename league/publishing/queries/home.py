"""A club's front page: what is on, what is next, the current tables, and past winners."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

from django.db.models import F, Q
from django.urls import reverse

from league.core.queries import cache
from league.models import Club, Entrant, Event, Season
from league.night_seasons.queries.tables import table_of_nights
from league.pairing.formats import OWN_DATES
from league.play.events.queries.entrants import with_players
from league.play.rounds.queries.fixtures import divisions, week_dates
from league.play.standings.queries.outcomes import from_ranked_tables, outcomes_of
from league.play.standings.queries.standings import player_url, standings_of
from league.play.standings.queries.tables import StandingsTable, TableRow
from scoring.standings.season_settings import NO_DIVISION

ROWS_SHOWN = 5
NIGHTS_SHOWN = 30
# Long enough after its last week for a league's postponed matches and play-offs.
AFTERMATH = dt.timedelta(days=60)


class TablePreview(NamedTuple):
    """The top of a table, and the page that has the rest."""

    subject: Season | Event
    table: StandingsTable

    @property
    def leaders(self) -> list[str]:
        return [name for names in self.leaders_by_division.values() for name in names]

    @property
    def leaders_by_division(self) -> dict[str, list[str]]:
        rows = self.table["rows"] if self.table["begun"] else []
        leaders: dict[str, list[str]] = {}
        for row in rows:
            if row["rank"] == 1 and row["division"] != NO_DIVISION:
                leaders.setdefault(row["division"], []).append(row["name"])
        return leaders

    @property
    def is_won(self) -> bool:
        assert isinstance(self.subject, Event)
        return _has_winner(self.subject, self.leaders)

    @property
    def top(self) -> StandingsTable:
        """Return the first rows of an event's table, or of each of a season's divisions."""
        rows = self.table["rows"][:ROWS_SHOWN]
        if isinstance(self.subject, Season):
            divisions = groupby(self.table["rows"], itemgetter("division"))
            tops = (islice(own, ROWS_SHOWN) for name, own in divisions if name != NO_DIVISION)
            rows = [row for top in tops for row in top]
        return {**self.table, "rows": rows, "notes": []}


class PastNight(NamedTuple):
    subject: Event
    leaders: list[str]

    @property
    def is_won(self) -> bool:
        return _has_winner(self.subject, self.leaders)


class Coming(NamedTuple):
    """A night, or a league's week, that is still to come."""

    date: dt.date
    title: str
    url: str
    night: Event | None = None


@dataclass(frozen=True, slots=True)
class Home:
    now: list[TablePreview] = field(default_factory=list)
    coming: list[Coming] = field(default_factory=list)
    current: list[tuple[Season, list[TablePreview]]] = field(default_factory=list)
    past_seasons: list[tuple[Season, list[TablePreview]]] = field(default_factory=list)
    past_nights: list[PastNight] = field(default_factory=list)


def home(club: Club, today: dt.date) -> Home:
    page = Home()
    ahead = coming_events(club, today)
    page.coming.extend(Coming(e.date, e.name, e.get_absolute_url(), e) for e in ahead)
    nights = club.events.filter(published=True, match_rules__isnull=True).order_by("-date", "-pk")
    others = nights.exclude(pk__in=[event.pk for event in ahead]).exclude(format=OWN_DATES.key)
    recent = list(others.prefetch_related("later_stages", "joint_stages")[:NIGHTS_SHOWN])
    on_now = [e for e in recent if not e.finished and today - e.date < dt.timedelta(days=7)]
    page.now.extend(_previews(on_now))
    page.past_nights.extend(_past_nights([event for event in recent if event not in on_now]))
    begun = set()
    for season in club.seasons.filter(published=True):
        _add_season(page, season, today, superseded=season.kind in begun)
        if season.starts_on <= today:
            begun.add(season.kind)
    page.coming.sort(key=lambda coming: coming[:2])
    return page


def coming_events(club: Club, today: dt.date) -> list[Event]:
    """Return later days' events, and today's if they have a notice and have not begun."""
    noticed = Q(starts_at__isnull=False) | Q(sign_up_open=True)
    begun = Q(rounds__released=True) | Q(entrants__own_cards__isnull=False)
    events = club.events.filter(published=True, match_rules__isnull=True, finished=False)
    tonight = events.filter(noticed, date=today).exclude(begun)
    return [*tonight, *events.filter(date__gt=today)]


class _Top(NamedTuple):
    table: StandingsTable
    ranked_on: object = None  # all that its ranks depend on, which no player's name is


def season_preview(season: Season) -> TablePreview:
    """Return the top of a season of nights' table. It is cached, as it reads every night."""

    def make(earlier: _Top | None) -> _Top:
        if season.is_pairs_league:
            return _Top(_top_of(table_of_nights(season)))
        nights = list(season.events.values_list("pk", "results_revision", "name", "published"))
        ranked_on = season.ranking_rules, season.published, nights
        if earlier is None or earlier.ranked_on != ranked_on:
            return _Top(_top_of(table_of_nights(season)), ranked_on)
        club = season.club
        players = club.players.in_bulk([row["entrant"] for row in earlier.table["rows"]])
        names = {pk: (player.name, player_url(club, player)) for pk, player in players.items()}
        return _Top(_named(earlier.table, names), ranked_on)

    top = cache.SEASON_TOPS.get(season.pk, season.club.epoch, season.revision, make)
    return TablePreview(season, top.table)


def _division_previews(season: Season) -> list[TablePreview]:
    listed = divisions(season)
    tops = from_ranked_tables(listed, _top_of)
    shown = [row["entrant"] for top in tops for row in top["rows"]]
    teams = season.teams.filter(entries__in=shown).annotate(entrant=F("entries"))
    names = {team.entrant: (team.name, team.get_absolute_url()) for team in teams}
    return [
        TablePreview(event, _named(top, names)) for event, top in zip(listed, tops, strict=True)
    ]


def _top_of(table: StandingsTable) -> StandingsTable:
    rows = []
    for _, own in groupby(table["rows"], itemgetter("division")):
        rows += [row for line, row in enumerate(own) if line < ROWS_SHOWN or row["rank"] == 1]
    return {**table, "rows": rows, "notes": []}


def _named(table: StandingsTable, names: Mapping[int, tuple[str, str]]) -> StandingsTable:
    """Return the table with each row's present name and address, which are given by its id."""
    rows: list[TableRow] = []
    for row in table["rows"]:
        if row["entrant"] in names:
            name, url = names[row["entrant"]]
            rows.append({**row, "name": name, "url": url})
    return {**table, "rows": rows}


def _add_season(page: Home, season: Season, today: dt.date, *, superseded: bool) -> None:
    if not season.is_pub_league:
        previews = [season_preview(season)]
        over = superseded
    else:
        dates = week_dates(season)
        previews = _division_previews(season)
        over = max(dates.values()) + AFTERMATH < today if dates else superseded
        to_come = [(number, date) for number, date in dates.items() if date >= today]
        if to_come:
            number, date = to_come[0]
            url = reverse("public-week", args=[*season.address, number])
            page.coming.append(Coming(date, f"{season}, week {number}", url))
    (page.past_seasons if over else page.current).append((season, previews))


def _previews(events: list[Event]) -> list[TablePreview]:
    return [TablePreview(*pair) for pair in zip(events, standings_of(events), strict=True)]


def _past_nights(events: list[Event]) -> list[PastNight]:
    """Name each night's leaders from its outcome, as its table may be waiting to be made again."""
    firsts = [[p.entrant for p in places if p.rank == 1] for places, _ in outcomes_of(events)]
    entrants = with_players(Entrant.objects.filter(pk__in=list(chain(*firsts))))
    nights = []
    for event, ids in zip(events, firsts, strict=True):
        leaders = sorted((entrants[pk] for pk in ids if pk in entrants), key=attrgetter("sort_key"))
        nights.append(PastNight(event, [entrant.name for entrant in leaders]))
    return nights


def _has_winner(event: Event, leaders: list[str]) -> bool:
    """Return whether the event has a winner.

    It has none if a later stage took its best, or if its own bracket stopped short of a final.
    """
    if not event.finished or (event.is_bracket and len(leaders) > 1):
        return False
    if event.is_bracket or event.is_division:
        return True
    later = [*event.later_stages.all(), *event.joint_stages.all()]
    return not any(stage.intake and stage.intake.takes_the_top for stage in later)
