"""The points that a file gives or takes outside any game, against those that an event has."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from league.core.services.actors import Actor
from league.imports.queries.exports import full_name
from league.imports.services.differences import REASON, Difference
from league.models import Entrant, Event
from league.play.standings.queries.standings import Ledger
from league.play.standings.services import adjust, cancel
from league.readers.records import AdjustmentRecord
from league.text.names import name_key


def adjustment_differences(
    event: Event, records: Sequence[AdjustmentRecord], by: Actor
) -> Iterator[Difference]:
    """Yield a difference for each entrant whose adjustments add up otherwise in the file.

    As with any empty cell, one to whom the file gives none keeps what they have.
    """
    if not records:
        return
    ledger, written = Ledger(event), defaultdict(list)
    for record in records:
        written[name_key(record.name)].append(record)
    for entrant in ledger.entrants.values():
        own = written.get(name_key(full_name(entrant)), [])
        now = sum(record.points for record in own)
        was = sum(points for who, points, _ in ledger.rulings() if who == entrant.pk)
        if own and now != was:
            text = f"{event}: {entrant} has an adjustment of {now}"
            text += f", not {was}." if was else "."
            yield Difference(text, partial(_replace, entrant, own, by), loses=bool(was))


def give(entrant: Entrant, record: AdjustmentRecord, by: Actor) -> None:
    if record.points:
        adjust(entrant, record.points, reason=record.reason or REASON, by=by)


def _replace(entrant: Entrant, records: Sequence[AdjustmentRecord], by: Actor) -> None:
    """Keep the entrant's rulings that the file has too, cancel the rest, and add its own."""
    ledger, missing = Ledger(entrant.event), list(records)
    given = [ruling for ruling in ledger.adjustments if ruling.entrant_id == entrant.pk]
    for who, points, _ in ledger.rulings():
        if who != entrant.pk:
            continue
        # A league's standard deductions come last, and have no row to cancel.
        ruling = given.pop(0) if given else None
        if same := next((record for record in missing if record.points == points), None):
            missing.remove(same)
        elif ruling:
            cancel(entrant.event, ruling, by=by)
    for record in missing:
        give(entrant, record, by)
