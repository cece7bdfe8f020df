"""A league's season across its divisions: its weeks, its teams and their players."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce

from league.models import (
    Entrant,
    Event,
    Match,
    MatchResult,
    Player,
    Round,
    Season,
    Team,
    Venue,
)
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.rounds import RoundSheet, round_sheets
from league.readers.records import TeamRecord
from league.text.history_sentences import day


@dataclass(frozen=True, slots=True)
class Week:
    """One match night, with each division's part in it."""

    number: int
    date: dt.date
    divisions: list[RoundSheet] = field(default_factory=list)

    @property
    def matches(self) -> list[MatchSheet]:
        return [match for division in self.divisions for match in division.matches]


class Clash(NamedTuple):
    """A night on which a pub has more matches than it has room for."""

    venue: Venue
    date: dt.date
    matches: int

    @property
    def subject(self) -> Venue:
        return self.venue

    def __str__(self) -> str:
        return (
            f"{self.venue} has {self.matches} matches on {self.date.day} {self.date:%B %Y}, "
            f"and room for {self.venue.capacity}."
        )


class TeamClash(NamedTuple):
    """A night on which a team has more than one match."""

    team: str
    date: dt.date
    matches: int

    @property
    def subject(self) -> str:
        return self.team

    def __str__(self) -> str:
        return f"{self.team} have {self.matches} matches on {day(self.date)}."


def divisions(season: Season) -> list[Event]:
    """Return the season's divisions, from the top one down."""
    return _attach_season(season, list(season.divisions.order_by("pk")))


def cups(season: Season) -> list[Event]:
    return _attach_season(
        season, list(season.events.exclude(pk__in=season.divisions).order_by("pk"))
    )


def week_dates(season: Season, *, released: bool = True) -> dict[int, dt.date]:
    rounds = Round.objects.filter(event__in=season.divisions)
    dated = (
        rounds.filter(released=released).values_list("number", "date").order_by("number").distinct()
    )
    return {number: date for number, date in dated if date}


def latest_week(dates: dict[int, dt.date], today: dt.date) -> int | None:
    """Return the last match night that has come, or else the first that will."""
    return max((n for n, date in dates.items() if date <= today), default=min(dates, default=None))


def weeks(season: Season, **chosen: Any) -> list[Week]:
    return by_week(sheet for event in divisions(season) for sheet in round_sheets(event, **chosen))


def by_week(rounds: Iterable[RoundSheet]) -> list[Week]:
    found: dict[int, Week] = {}
    for sheet in rounds:
        number, date = sheet.round.number, sheet.round.date
        assert date is not None
        week = found.setdefault(number, Week(number, date))
        if sheet.matches or sheet.sitting_out:
            week.divisions.append(sheet)
    return [found[number] for number in sorted(found)]


def team_events(season: Season) -> list[Event]:
    """Return the divisions, and the cups that are between teams."""
    return [*divisions(season), *(cup for cup in cups(season) if cup.is_league)]


def season_matches(season: Season) -> list[MatchSheet]:
    """Return every released match between teams, cups included."""
    events = team_events(season)
    return [sheet for event in events for sheet in match_sheets(event, round__released=True)]


def team_matches(team: Team) -> list[MatchSheet]:
    """Return the team's released matches, cups included, by date."""
    own = Match.objects.filter(Q(home__team=team) | Q(away__team=team), round__released=True)
    events = _attach_season(team.season, list(team.season.events.filter(entrants__team=team)))
    sheets = [sheet for event in events for sheet in match_sheets(event, pk__in=own)]
    return sorted(sheets, key=lambda sheet: sheet.date or sheet.match.round.date or dt.date.max)


def division_entry(team: Team) -> Entrant:
    entrant = team.entries.select_related("event").get(event__in=team.season.divisions)
    _attach_season(team.season, [entrant.event])
    return entrant


def division_entries(season: Season) -> list[Entrant]:
    entries = Entrant.objects.filter(event__in=season.divisions)
    return list(entries.select_related("event", "team__venue").order_by("event", "team__name_key"))


def team_details(team: Team) -> TeamRecord:
    return TeamRecord(
        name=team.name,
        division=division_entry(team).event.name,
        venue=team.venue.name,
        capacity=team.venue.capacity,
        captain=team.captain,
        phone=team.phone,
        email=team.email,
        players=tuple(player.full_name for player in squad(team)),
    )


def squad(team: Team) -> list[Player]:
    """Return the players who are registered with the team now."""
    return list(Player.objects.filter(registrations__team=team, registrations__until=None))


def squads(season: Season) -> dict[int, list[Player]]:
    by_team = defaultdict(list)
    spells = season.registrations.filter(until=None).order_by("player__name_key")
    for spell in spells.select_related("player"):
        by_team[spell.team_id].append(spell.player)
    return by_team


def clashes(season: Season, proposed: Iterable[Match] = ()) -> list[Clash | TeamClash]:
    """Return the nights with more matches still to play than a pub can hold, or than one for a
    team.

    `proposed` matches are not stored yet, and are counted as though they were.
    """
    unplayed = MatchResult.objects.live().exclude(kind=MatchResult.Kind.SCORE).values("match")
    booked = (
        Match.objects.filter(round__event__season=season, home__withdrawn=False)
        .filter(away__withdrawn=False, round__event__match_rules__isnull=False)
        .exclude(Q(postponed=True, moved_to=None) | Q(pk__in=unplayed))
        .annotate(on=Coalesce("moved_to", "round__date"), at=Coalesce("venue", "home__team__venue"))
        .filter(on__isnull=False)
    )
    pubs: Counter[tuple[dt.date, int]] = Counter()
    teams = defaultdict(list)
    rows: list[Any] = list(
        booked.values_list("on", "at", "settled", "home__team__name", "away__team__name")
    )
    rows += [(m.round.date, m.pub.pk, False, m.home.name, m.away.name) for m in proposed if m.pub]
    for date, venue, settled, *names in rows:
        pubs[date, venue] += not settled
        for name in names:
            teams[date, name].append(settled)
    venues = season.club.venues.in_bulk()
    return [
        Clash(venues[venue], date, matches)
        for (date, venue), matches in sorted(pubs.items())
        if matches > venues[venue].capacity
    ] + [
        TeamClash(name, date, len(settled))
        for (date, name), settled in sorted(teams.items())
        if len(settled) > 1 and not all(settled)
    ]


def _attach_season(season: Season, events: list[Event]) -> list[Event]:
    for event in events:
        event.season, event.club = season, season.club
    return events
