"""Which operations can still be undone, and which later line of history is in the way.

Results, money and dates can be undone in any order, until the same thing is changed again. Changes
to who is playing, the draw and the settings build on each other, so they are undone latest first.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import BigIntegerField, Case, Max, Q, QuerySet, When

from league.core.queries.history import HistoryLine, render_lines
from league.core.queries.row_changes import schema_digest
from league.models import Change, Game, Match, UndoRecord
from league.models.history import HAND_LINE
from league.models.journal import in_batches
from league.text.history_actions import Action, Topic

# Any action that is in neither of the next two sets is undone latest first, which is always safe.
INDEPENDENT = {
    *Action.on(Topic.SCORE),
    *Action.on(Topic.PLAY_OFF),
    *Action.on(Topic.PRIZES),
    *Action.on(Topic.PAYMENT),
    *Action.on(Topic.DATE),
    *Action.on(Topic.PLACE),
    *Action.on(Topic.LATENESS),
    *Action.on(Topic.LINE_UP),
    *Action.on(Topic.CLOCK),
    *Action.on(Topic.AUTOPILOT),
    *Action.on(Topic.LINK),
    *(Action.POINTS, Action.POINTS_CANCELLED, Action.MARKS, Action.TABLE_SAID, Action.DEALER),
    *(Action.STRAY_HANDS, Action.STRAY_SCORE, Action.PHOTO, Action.PHOTO_REMOVED, Action.SIGNED),
    *(Action.RESEEDED, Action.RENAMED, Action.VENUE, Action.NIGHTS_SAVED, Action.ANONYMISED),
    *(Action.RULES_SAVED, Action.RULES_REMOVED, Action.COLOUR, Action.COLOUR_REMOVED),
    *(Action.CREST, Action.CREST_REMOVED, Action.IMPORT_UNDONE, Action.IMPORT_CLEARED),
    *(Action.MONEY_IN, Action.MONEY_OUT, Action.CHARGED, Action.CHARGE_CANCELLED),
}
# Later changes build on these, but what they added can be taken out while nothing refers to it.
ADDITIONS = {
    *(Action.SET_UP, Action.SIGNED_UP, Action.CHECKED_IN, Action.ARRIVED, Action.SEATED_LATE),
    *(Action.TEAMS_ENTERED, Action.IMPORTED, Action.GAMES_IMPORTED, Action.IMPORT_COMPLETE),
    *(Action.IMPORT_DOUBT, Action.MATCHES_ADDED),
}
_CHANGE_NO_SCORE = (Action.DISPUTED, Action.DISPUTE_SETTLED, Action.SCORE_RULED)
_LINE_COLUMNS = ("club", "season", "event", "match", "game", "round", "action", "operation")


@dataclass
class Operation:
    """One act with all its side effects. A line that cannot be undone is an operation by itself."""

    id: UUID | None
    lines: list[Change] = field(default_factory=list)
    footprint: set[str] = field(default_factory=set)
    undoes: UUID | None = None
    ended_at: dt.datetime | None = None

    @property
    def is_recorded(self) -> bool:
        return self.ended_at is not None

    @property
    def start(self) -> int:
        return self.lines[0].pk

    @cached_property
    def actions(self) -> set[Action]:
        return {first_action(line) for line in self.lines}

    @cached_property
    def is_independent(self) -> bool:
        return self.actions <= INDEPENDENT

    @property
    def goes_latest_first(self) -> bool:
        only_adds = self.actions <= INDEPENDENT | ADDITIONS and not self.undoes
        return not (self.is_independent or only_adds)

    @cached_property
    def rows(self) -> dict[str, set[str]]:
        """The columns that it set in each row. A star is all of them."""
        columns = defaultdict(set)
        for mark in self.footprint:
            if mark.startswith("row "):
                row, _, column = mark.rpartition(" ")
                columns[row].add(column)
        return columns

    def ids_of(self, kind: str) -> list[int]:
        """Return the events, matches or games that it reached."""
        marks = (mark.split() for mark in self.footprint)
        return [int(words[1]) for words in marks if words[0] == kind]


def with_undos(changes: Iterable[Change]) -> list[tuple[HistoryLine, bool]]:
    """Return each line, and whether it can be undone."""
    lines = render_lines(changes)
    candidates = [line.change for line in lines if line.change.operation and not line.change.undone]
    operations = [each for each in operations_of(candidates) if each.is_recorded]
    later = operations_after(operations)
    free = {each.id for each in operations if not blocker_of(each, standing_after(each, later))}
    return [(line, line.change.operation in free) for line in lines]


def with_buttons(changes: Iterable[Change]) -> list[tuple[HistoryLine, bool]]:
    """Return each line, newest first, and whether it has its operation's one Undo button."""
    lines = with_undos(changes)
    earliest = {line.change.operation: line.change for line, _ in lines}
    return [(line, can and earliest[line.change.operation] == line.change) for line, can in lines]


def first_action(change: Change) -> Action:
    """Return a line's action or, if it undid another line, that one's."""
    if change.action != Action.UNDONE:
        return Action(change.action or Action.PROSE)
    line = change.data["line"]
    while line["action"] == Action.UNDONE:
        line = line["data"]["line"]
    return Action(line["action"])


def operations_of(lines: Iterable[Change]) -> list[Operation]:
    """Return the whole operations that these lines belong to."""
    ids = list({line.operation for line in lines if line.operation})
    found = Change.objects.only(*_LINE_COLUMNS, "data", "undone")
    return _grouped([line for lot in in_batches(ids) for line in found.filter(operation__in=lot)])


def operations_after(
    operations: Sequence[Operation], *, after: int = 0, up_to: int | None = None
) -> list[Operation]:
    """Return what has been done since the first of these, anywhere that they reach.

    `after` and `up_to` narrow that to a range of lines.
    """
    if not operations:
        return []
    lines = [line for operation in operations for line in operation.lines]
    after = max(after, min(line.pk for line in lines))
    later = Change.objects.filter(club=lines[0].club_id, pk__gt=after)
    if up_to is not None:
        later = later.filter(pk__lte=up_to)
    if all(line.event_id or line.season_id for line in lines):
        seasons = {line.season_id for line in lines if line.season_id}
        events = {line.event_id for line in lines if line.event_id}
        later = later.filter(Q(season__in=seasons) | Q(event__in=events) | Q(event=None))
    undone_for_good = Q(operation=None) & (Q(undone=True) | Q(action=Action.UNDONE))
    later = later.exclude(undone_for_good).order_by()
    hands = Change.objects.filter(pk__in=_telling_hands(later, operations))
    parts = (part.only(*_LINE_COLUMNS, "data") for part in (later.filter(~HAND_LINE), hands))
    return _grouped(list(chain(*parts)))


def _telling_hands(later: QuerySet[Change], operations: Sequence[Operation]) -> QuerySet[Any]:
    """Return the ids of the few later hands that stand for all the rest.

    A hand is in the way only by where it was played, so the latest of each game says all that
    its others do. In events that the operations did not reach, the latest of the event does.
    """
    reached = {pk for each in operations for pk in each.ids_of("event")}
    reached |= {line.event_id or 0 for each in operations for line in each.lines}
    for model, kind in ((Game, "game"), (Match, "match")):
        for batch in in_batches([pk for each in operations for pk in each.ids_of(kind)]):
            reached.update(
                model.objects.filter(pk__in=batch).values_list("round__event", flat=True)
            )
    where = Case(When(event__in=reached, then="game"), output_field=BigIntegerField())
    groups = later.filter(HAND_LINE).values("event", where=where)
    return groups.annotate(latest=Max("pk")).values("latest")


def standing_after(operation: Operation, others: Iterable[Operation]) -> list[Operation]:
    """Return those that came later, in order, without any that a later one has cancelled out."""
    standing: dict[object, Operation] = {}
    for other in others:
        if other.start < operation.start or other.id == operation.id:
            continue
        if other.undoes in standing:
            del standing[other.undoes]
        else:
            standing[other.id or other.start] = other
    return list(standing.values())


def blocker_of(operation: Operation, later: Sequence[Operation]) -> Operation | None:
    """Return the latest of the `later` operations that builds on this one."""
    return next((other for other in reversed(later) if _builds_on(other, operation)), None)


def _builds_on(later: Operation, earlier: Operation) -> bool:
    if _set_the_same_columns(later, earlier):
        return True
    if any(_reached_by(line, earlier) for line in later.lines):
        return True
    return (
        earlier.goes_latest_first
        and not later.is_independent
        and any(_same_scope(line, own) for line in later.lines for own in earlier.lines)
    )


def _set_the_same_columns(one: Operation, other: Operation) -> bool:
    for row in one.rows.keys() & other.rows.keys():
        ours, theirs = one.rows[row], other.rows[row]
        if ours & theirs or "*" in ours | theirs:
            return True
    return False


def _reached_by(line: Change, earlier: Operation) -> bool:
    """Whether a line is about something that the earlier operation made, or whose play it set."""
    marks = [f"everything in event {line.event_id}", f"everything in season {line.season_id}"]
    action = first_action(line)
    if action.topic is Topic.SCORE and action not in _CHANGE_NO_SCORE:
        marks += [
            f"game {line.game_id}",
            f"match {line.match_id}",
            f"scores in event {line.event_id} round {line.round}",
            f"scores in event {line.event_id}",
            f"scores in season {line.season_id}",
        ]
        is_for_whole_match = line.match_id and not line.game_id
        if is_for_whole_match and any(own.match_id == line.match_id for own in earlier.lines):
            return Action.MATCH_MOVED in earlier.actions or any(
                action.topic in (Topic.SCORE, Topic.LINE_UP) for action in earlier.actions
            )
    return not earlier.footprint.isdisjoint(marks)


def _same_scope(later: Change, earlier: Change) -> bool:
    if later.event_id and earlier.event_id:
        return later.event_id == earlier.event_id
    if earlier.event_id or earlier.season_id:
        return earlier.season_id is not None and later.season_id == earlier.season_id
    return bool(later.event_id or later.season_id) or first_action(later) is Action.MERGED


def _grouped(lines: list[Change]) -> list[Operation]:
    operations: dict[object, Operation] = {}
    for line in sorted(lines, key=lambda line: line.pk):
        key = line.operation or line.pk
        operations.setdefault(key, Operation(line.operation)).lines.append(line)
    records = UndoRecord.objects.filter(schema=schema_digest())
    for batch in in_batches([each.id for each in operations.values() if each.id]):
        found = records.filter(operation__in=batch).values_list(
            "operation", "undoes", "footprint", "at"
        )
        for key, undoes, footprint, at in found:
            operation = operations[key]
            operation.ended_at = at
            operation.undoes = operation.undoes or undoes
            operation.footprint.update(footprint)
    return list(operations.values())
