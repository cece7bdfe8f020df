"""What happens at the end of every write, and at every sweep of the server, in order."""

from typing import Any

from django.dispatch import receiver

from league.models.journal import Journal
from league.services import (
    backups,
    casual,
    imports,
    notifications,
    parcels,
    privacy,
    receipts,
    runner,
    undo_log,
)
from league.services.writing import before_commit


@receiver(before_commit)
def finish_write(journal: Journal, continued: bool, **_: Any) -> None:
    privacy.filter_written_text(journal)
    notifications.notify(journal)
    undo_log.save(journal, continued=continued)


@receiver(runner.sweep)
def keep_house(**_: Any) -> None:
    parcels.drop_old_parcels()
    receipts.drop_expired()
    imports.drop_abandoned()
    casual.drop_expired()
    notifications.drop_old_messages()
    notifications.chase_cards()
    backups.take_if_due()
