"""Noting what an import makes, and taking it away again. Call these under the lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Max, Q, QuerySet

from league.models import Club, Entrant, Match, MatchResult, Round, SitOut, Team
from league.services.events import forget_rulings
from league.services.refusals import Conflict
from league.services.writing import record_change

Made = dict[str, Any]


def _rows(club: Club) -> dict[str, QuerySet[Any]]:
    return {
        "matches": Match.objects.filter(round__event__club=club),
        "weeks": Round.objects.filter(event__club=club),
        "teams": Team.objects.filter(season__club=club),
        "events": club.events.all(),
        "seasons": club.seasons.all(),
        "venues": club.venues.all(),
        "players": club.players.all(),
    }


@contextmanager
def noting(club: Club, made: Made) -> Iterator[None]:
    """Note the range of ids that each table gains. The lock keeps the club's other writers out."""
    before = {name: _last(rows) for name, rows in _rows(club).items()}
    yield
    made |= {name: [before[name] + 1, _last(rows)] for name, rows in _rows(club).items()}


def take_away(club: Club, made: Made, summary: str, by: str) -> None:
    """Refuses if something entered since would be lost. Players and pubs now in use stay."""
    own = {name: rows.filter(pk__range=made[name]) for name, rows in _rows(club).items()}
    theirs = Match.objects.filter(Q(home__team__in=own["teams"]) | Q(away__team__in=own["teams"]))
    _refuse_later_work(own, theirs, made.get("change"))
    if "complete" in made and (
        changed := own["events"].filter(changes__gt=made["complete"]).first()
    ):
        raise Conflict(
            f"{changed} has been changed since. To remove it, delete it in its settings."
        )
    change = record_change(club, summary, by=by)
    if made.get("took_free_weeks"):
        _free_weeks_again(own["matches"], own["teams"])
    results = MatchResult.objects.live().filter(entered=made.get("change"))
    Match.objects.filter(pk__in=results.values("match")).update(settled=False)
    results.supersede(change)
    own["matches"].delete()
    own["weeks"].filter(matches=None).delete()
    Round.objects.filter(event__in=theirs.values("round__event"), released=False).delete()
    forget_rulings(Entrant.objects.filter(Q(event__in=own["events"]) | Q(team__in=own["teams"])))
    for name in ("events", "teams", "seasons"):
        own[name].delete()
    own["venues"].filter(teams=None).delete()
    partners = Entrant.objects.exclude(partner=None).values("partner")
    own["players"].filter(entries=None, seats=None, registrations=None).exclude(
        pk__in=partners
    ).delete()


def _refuse_later_work(
    own: dict[str, QuerySet[Any]], theirs: QuerySet[Match], change: int | None
) -> None:
    later = MatchResult.objects.live().exclude(entered=change).values("match")
    in_use = own["matches"].filter(Q(pk__in=later) | Q(games__isnull=False))
    drawn_since = theirs.filter(round__released=True).exclude(pk__in=own["matches"])
    if match := in_use.first() or drawn_since.first():
        raise Conflict(f"{match} has been drawn or played since, and would be lost.")
    holding = Q(season__in=own["seasons"]) | Q(entries__event__in=own["events"])
    if team := Team.objects.filter(holding).exclude(pk__in=own["teams"]).first():
        raise Conflict(f"{team} has been entered since, and would be lost.")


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
