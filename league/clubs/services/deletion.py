"""Deletes a club, and the rulings that guard its entrants against deletion."""

from django.db.models import Q, QuerySet

from league.clubs.services.players import is_anonymous
from league.core.services import security_facts
from league.core.services.actors import UPCARD, Actor, refuse_if_stale
from league.core.services.transactions import lock_club, make_irreversible
from league.models import Adjustment, Club, Entrant, OwnCard, PlayOff


def forget_rulings(leaving: QuerySet[Entrant]) -> None:
    """Delete the adjustments, own cards and play-offs of entrants who are about to be deleted.

    These rows guard them against going by accident.
    """
    for model in (Adjustment, OwnCard):
        model.objects.filter(entrant__in=leaving).delete()
    PlayOff.objects.filter(Q(winner__in=leaving) | Q(loser__in=leaving)).delete()


def delete_club(club: Club, *, by: Actor = UPCARD) -> None:
    with lock_club(club):
        make_irreversible()
        refuse_if_stale(by, club.changes.all())
        _remember_as_private(club)
        forget_rulings(Entrant.objects.filter(event__club=club))
        club.delete()


def _remember_as_private(club: Club) -> None:
    """Record the club as private, in case it is restored.

    A backup can undo a deletion, but must then show the club to its own members alone.
    """
    lasting = Club.objects.filter(pk=club.pk, expires_at=None)
    if lasting.update(audience=Club.Audience.MEMBERS):
        security_facts.remember(*security_facts.rows_of(lasting))
        for player in filter(is_anonymous, club.players.all()):
            security_facts.record(security_facts.Kind.ANONYMISED, player.uid)
