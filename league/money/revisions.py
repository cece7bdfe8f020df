"""Keeps a prize list from going stale when it depends on another event."""

from django.db.models import Q

from league.core.services.transactions import bump_revision
from league.models import Event
from league.models.journal import Journal
from league.money.queries.pots import nights_with_jackpots
from league.money.queries.tournaments import stages_of
from league.text.history_actions import Action

# A hand reaches a finished event only by reopening it, which has a line of its own.
_OF_THE_PAD = (Action.HAND, Action.HAND_UNDONE, Action.DEALER)


def bump_dependent_events(journal: Journal) -> None:
    """Raise the revisions of the other stages of a changed event, and of its jackpot's nights.

    Prizes are published only at the end, so an event matters only if it is or was finished.
    """
    ids = {line.event_id for line in journal.lines if line.action not in _OF_THE_PAD} - {None}
    if not ids:
        return
    edited = ids & journal.before.get(Event, {}).keys()
    dependent: set[Event] = set()
    for event in Event.objects.filter(Q(finished=True) | Q(pk__in=edited), pk__in=ids):
        stages = stages_of(event)
        if len(stages) == 1 and not (event.finished or journal.earlier(event, "finished")):
            continue
        dependent.update(stage for stage in stages if stage != event)
        named = [*stages[0].named_prizes, *journal.earlier(stages[0], "named_prizes")]
        if any(prize.get("rolls_over") for prize in named):
            for night in nights_with_jackpots(event.club_id):
                dependent.update(stages_of(night))
    for event in dependent:
        if event.finished:
            bump_revision(event)
