"""A list of players, added to the club's."""

from league.clubs.services.players import players_called
from league.core.services.history import record
from league.core.services.transactions import batches_with_progress, dry_run
from league.imports.services.plans import Plan, Report, Step, report_players
from league.text.history_actions import Action

PLAYERS_IN_A_TRANSACTION = 200


def consider(plan: Plan, report: Report) -> None:
    """Report the new and known players, and check their names in a dry run."""
    report_players(plan, report, plan.contents.players)
    report.url = plan.club.get_absolute_url()
    for names, _ in batches_with_progress(plan.contents.players, PLAYERS_IN_A_TRANSACTION):
        with dry_run(plan.club):
            players_called(plan.club, names, "file")


def store(plan: Plan, report: Report, step: Step) -> None:
    consider(plan, report)
    for names, share in batches_with_progress(plan.contents.players, PLAYERS_IN_A_TRANSACTION):
        with step(share):
            players_called(plan.club, names, "file")
    with step(1):
        record(plan.club, Action.IMPORTED, by=plan.by, name=plan.name)
