"""What follows from a change of score, in the same transaction."""

from league.models import Job, Match
from league.pairing.formats import needs_results
from league.queries.games import GameSheet
from league.queries.rounds import round_sheets
from league.services import jobs, rounds


def after_scoring(before: GameSheet, after: GameSheet) -> None:
    event = after.event
    if (before.finished or after.finished) and needs_results(event.format):
        rounds.discard_drafts(event)
        played = round_sheets(event, released=True)
        more_to_come = len(played) < event.planned_rounds and not event.finished
        waiting = jobs.find(Job.Task.DRAW, event.pk)
        asked = waiting is not None and not waiting.failure and waiting.detail["release"]
        if more_to_come and not asked and not any(sheet.missing for sheet in played):
            draft = {"number": len(played) + 1, "release": False, "by": "", "sit_out": []}
            jobs.request(Job.Task.DRAW, event.pk, **draft)


def after_match(match: Match) -> None:
    """Nothing yet."""
