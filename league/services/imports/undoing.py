"""Noting what an import makes, and taking it away again. Call these under the lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import F, Max, Q, QuerySet

from league.history.actions import Action
from league.models import (
    Adjustment,
    Change,
    Club,
    Entrant,
    Event,
    Match,
    MatchResult,
    Pair,
    PlayOff,
    Registration,
    Round,
    Season,
    SignUp,
    SitOut,
    Team,
)
from league.pairing.formats import DIVISION
from league.queries.seasons import divisions
from league.services import places
from league.services.actors import confirm_loss
from league.services.events import forget_rulings
from league.services.history import mention_of, record
from league.services.progress import after_result
from league.services.refusals import Conflict
from league.services.weeks import number_weeks, rounds_of
from league.services.writing import touch
from scoring.wording import counted

Made = dict[str, Any]
_NOUNS = {
    "seasons": "season",
    "teams": "team",
    "matches": "fixture",
    "players": "player",
    "sign_ups": "sign-up",
}


def _rows(club: Club) -> dict[str, QuerySet[Any]]:
    return {
        "matches": Match.objects.filter(round__event__club=club),
        "weeks": Round.objects.filter(event__club=club),
        "teams": Team.objects.filter(season__club=club),
        "events": club.events.all(),
        "seasons": club.seasons.all(),
        "venues": club.venues.all(),
        "players": club.players.all(),
        "sign_ups": SignUp.objects.filter(event__club=club),
        "registrations": Registration.objects.filter(season__club=club),
    }


@contextmanager
def noting(club: Club, made: Made) -> Iterator[None]:
    """Note the ids that each table gains. The lock keeps the club's other writers out.

    They are the first and the last of one range, and then those of any others.
    """
    before = {name: _last(rows) for name, rows in _rows(club).items()}
    yield
    for name, rows in _rows(club).items():
        ends, first, last = made.get(name, []), before[name] + 1, _last(rows)
        if ends and ends[-1] + 1 == first:
            made[name] = [*ends[:-1], last]
        elif first <= last or not ends:
            made[name] = [*ends, first, last]


def _among(ends: Sequence[int]) -> Q:
    ranges = zip(ends[::2], ends[1::2], strict=True)
    return Q(*(("pk__range", each) for each in ranges), _connector=Q.OR)


def take_away(
    club: Club, made: Made, summary: str, by: str, name: str = ""
) -> tuple[list[str], list[str]]:
    """Returns what went, and what stays because it is in use. Refuses if a result would be lost."""
    own = {kind: rows.filter(_among(made.get(kind, (0, 0)))) for kind, rows in _rows(club).items()}
    _refuse_later_work(own, made)
    seasons = list(club.seasons.filter(changes=made.get("change", 0)))
    counts = _counts(own)
    moved = own["matches"].filter(changes__action=Action.MATCH_MOVED).distinct()
    confirm_loss(by, [f"The new date of {match}." for match in moved])
    change = record(club, summary, by=by, name=name)
    results = MatchResult.objects.live().filter(entered=made.get("change"))
    cleared = Match.objects.filter(pk__in=results.values("match"))
    counts["result"] = cleared.update(settled=False, revision=F("revision") + 1)
    results.supersede(change)
    teams_stay = _teams_are_in_use(own, made)
    if not (teams_stay and made.get("took_free_weeks")):
        if made.get("took_free_weeks"):
            _free_weeks_again(own["matches"], own["teams"])
        own["matches"].delete()
    if not teams_stay:
        _remove_entries(own)
    own["venues"].filter(teams=None).exclude(pk__in=_venues_played_at(club)).delete()
    partners = Entrant.objects.exclude(partner=None).values("partner")
    unused = own["players"].filter(entries=None, seats=None, stints=None, registrations=None)
    for column in ("player", "partner", "substitute"):
        unused = unused.exclude(pk__in=Pair.objects.exclude(**{column: None}).values(column))
    unused.exclude(pk__in=partners).delete()
    _take_off_lists(own["sign_ups"].filter(entrant=None, paid="", arrived_at=None))
    for season in club.seasons.filter(pk__in=[season.pk for season in seasons]):
        _close_up_weeks(season)
    left = _counts(own)
    went = {noun: count - left.get(noun, 0) for noun, count in counts.items()}
    return (
        [f"Removed: {counted(count, noun)}." for noun, count in went.items() if count],
        [f"Kept, as later work needs them: {counted(n, noun)}." for noun, n in left.items() if n],
    )


def _take_off_lists(rows: QuerySet[SignUp]) -> None:
    events = list(Event.objects.filter(pk__in=rows.values("event")))
    rows.delete()
    for event in events:
        places.move_up(event)
        touch(event)


def _counts(own: dict[str, QuerySet[Any]]) -> dict[str, int]:
    counts = {noun: own[kind].count() for kind, noun in _NOUNS.items()}
    return counts | {"event": own["events"].filter(league__isnull=True).count()}


def _refuse_later_work(own: dict[str, QuerySet[Any]], made: Made) -> None:
    later = MatchResult.objects.live().exclude(entered=made.get("change")).values("match")
    in_use = own["matches"].filter(Q(pk__in=later) | Q(games__isnull=False))
    theirs = Match.objects.filter(Q(home__team__in=own["teams"]) | Q(away__team__in=own["teams"]))
    drawn = theirs.filter(round__released=True, round__event__format=DIVISION.key)
    if match := in_use.first() or drawn.exclude(pk__in=own["matches"]).first():
        raise Conflict(f"{match} has been drawn or played since, and would be lost.")
    holding = Q(season__in=own["seasons"]) | Q(entries__event__in=own["events"])
    if team := Team.objects.filter(holding).exclude(pk__in=own["teams"]).first():
        raise Conflict(f"{team} has been entered since, and would be lost.")
    since = Event.objects.filter(season__in=own["seasons"].filter(nights__isnull=False))
    if night := since.exclude(pk__in=own["events"]).first():
        raise Conflict(f"{night} has joined that season since. Take it out of the season first.")
    if "complete" in made and (
        changed := own["events"].filter(changes__gt=made["complete"]).first()
    ):
        raise Conflict(
            f"{changed} has been changed since. To remove it, delete it in its settings."
        )


def _teams_are_in_use(own: dict[str, QuerySet[Any]], made: Made) -> bool:
    """By a cup, a ruling, a squad, or details that someone has typed since."""
    teams = own["teams"]
    squads = Registration.objects.filter(team__in=teams).exclude(pk__in=own["registrations"])
    later = Change.objects.filter(pk__gt=made.get("change", 0))
    details = Q(about__in=[mention_of(team) for team in teams])
    return (
        Entrant.objects.filter(team__in=teams).exclude(event__format=DIVISION.key).exists()
        or Adjustment.objects.live().filter(entrant__team__in=teams).exists()
        or PlayOff.objects.live().filter(winner__team__in=teams).exists()
        or (squads.exists() and ("registrations" in made or not made["took_free_weeks"]))
        or later.filter(details | Q(season__in=own["seasons"], action=Action.SETTINGS)).exists()
    )


def _remove_entries(own: dict[str, QuerySet[Any]]) -> None:
    Round.objects.filter(event__entrants__team__in=own["teams"], released=False).delete()
    forget_rulings(Entrant.objects.filter(Q(event__in=own["events"]) | Q(team__in=own["teams"])))
    nights = list(Season.objects.filter(nights__isnull=False, events__in=own["events"]).distinct())
    for kind in ("events", "teams", "seasons"):
        own[kind].delete()
    for season in Season.objects.filter(pk__in=[season.pk for season in nights]):
        touch(season)


def _venues_played_at(club: Club) -> QuerySet[Any]:
    return Match.objects.filter(venue__club=club).values("venue")


def _close_up_weeks(season: Season) -> None:
    used = Match.objects.filter(round__in=rounds_of(season)).values("round__number")
    rounds_of(season).exclude(number__in=used).delete()
    number_weeks(season)
    for division in divisions(season)[:1]:
        after_result(division)


def _free_weeks_again(matches: QuerySet[Match], teams: QuerySet[Team]) -> None:
    SitOut.objects.bulk_create(
        SitOut(round_id=week, entrant_id=entrant, at_home=side == "home")
        for side in ("home", "away")
        for week, entrant in matches.exclude(**{f"{side}__team__in": teams}).values_list(
            "round", side
        )
    )


def _last(rows: QuerySet[Any]) -> int:
    return int(rows.model.objects.aggregate(last=Max("pk"))["last"] or 0)
