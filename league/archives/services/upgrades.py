"""What a club's rows need after an upgrade that a migration cannot work out."""

from collections import Counter

from django.db.models import Q

from league import __version__
from league.core.services import jobs, privacy
from league.core.services.legacy_history import mark_old_prose
from league.core.services.transactions import bump_revision, lock_and_refresh, write_transaction
from league.models import Club, Entrant, Event, Job, StoredStandings
from league.pairing.intake import Intake
from league.play.events.queries.entrants import entrants_by_id, with_players
from league.play.rounds.queries.fixtures import divisions
from league.play.standings import services as standings


def request_upgrades(*, migrated: bool) -> None:
    """Queue upgrade jobs.

    After a migration every club gets one, and otherwise those with another version's standings.
    """
    older = StoredStandings.objects.exclude(stamp__startswith=f"{__version__}-")
    clubs = Club.objects.filter(Q() if migrated else Q(pk__in=older.values("event__club")))
    if wanted := list(clubs.values_list("pk", flat=True)):
        with write_transaction():
            for club in wanted:
                jobs.request(Job.Task.UPGRADE, club)


def upgrade(job: Job) -> None:
    if club := Club.objects.filter(pk=job.target).first():
        bring_up_to_date(club)
        standings.recompute_club(job)


def bring_up_to_date(club: Club) -> None:
    """Bring a club's rows up to date with this version. It is safe to repeat."""
    mark_old_prose(club)
    with lock_and_refresh(club):
        privacy.shorten_everywhere(club)  # earlier versions left full names in typed text
    for event in club.events.filter(options__autopilot=True, finished=False):
        with lock_and_refresh(event):
            jobs.request_autopilot(event)
    seeded = club.events.filter(options__seeded=True).exclude(entrants__place__isnull=False)
    for knockout in seeded.filter(Q(qualifier__isnull=False) | Q(match_rules__isnull=False)):
        if knockout.intake and knockout.intake != Intake():
            continue  # the organiser listed who plays
        with lock_and_refresh(knockout):
            _link_to_its_table(knockout)


def _link_to_its_table(knockout: Event) -> None:
    """Link a knockout's entrants to the table that they qualified from.

    The first release copied those who qualified, in order, and kept no note of who they were.
    """

    def identity(entrant: Entrant) -> object:
        return entrant.players, entrant.title, entrant.team_id

    season = None if knockout.qualifier_id else knockout.season
    tables = [event.pk for event in divisions(season)] if season else [knockout.qualifier_id]
    sources = with_players(Entrant.objects.filter(event__in=tables))
    earlier = {identity(entrant): entrant for entrant in sources.values()}
    entrants = list(entrants_by_id(knockout).values())
    if not entrants or not all(identity(entrant) in earlier for entrant in entrants):
        return
    groups: Counter[tuple[int, str]] = Counter()
    for place, entrant in enumerate(entrants, 1):
        was = earlier[identity(entrant)]
        entrant.qualified_as = was
        entrant.place = place
        groups[was.event_id, was.group] += 1
    Entrant.objects.bulk_update(entrants, ["qualified_as", "place"])
    knockout.intake = Intake(through=max(groups.values()), after_season=season is not None)
    knockout.follows_table = True
    knockout.save(update_fields=["intake", "follows_table"])
    bump_revision(knockout)
