"""Records each write as a line of history, and refuses writes from out-of-date pages."""

import datetime as dt
from typing import Any

from django.db.models import Model

from league.core.errors import Conflict
from league.core.queries.history import conflicting_lines, hand_facts, with_mentions
from league.core.services import jobs
from league.core.services.actors import Actor, refuse_if_stale, warn
from league.core.services.transactions import (
    Subject,
    bump_revision,
    clean_reason,
    lineage_of,
    make_irreversible,
    open_journal,
    requires_lock,
)
from league.models import Change, Club, Entrant, Event, Game, Match, Player, SignUp
from league.text.history_actions import Action, Topic
from league.text.mentions import Marked, escaped, mention
from scoring import Hand
from scoring.settings import Settings

# These replace nothing, or say for themselves which hand they follow.
_NEVER_STALE = {Action.HAND, Action.PENALTY, Action.DISPUTED}
_REVOKED_LINKS = Action.on(Topic.LINK)
_IRREVERSIBLE = {
    # A pad has its own Undo, and what a phone sent is never thrown away.
    *(Action.HAND, Action.HAND_UNDONE, Action.DEALER),
    *(Action.DISPUTED, Action.STRAY_HANDS, Action.STRAY_SCORE),
    # Access that was given or taken away.
    *(Action.ROLE, Action.INVITED, Action.PASSWORD_LINK, Action.TOKEN_MADE, Action.REVOKED),
    *_REVOKED_LINKS,
    *(Action.DELETED, Action.ANONYMISED, Action.RESTORED, Action.KEPT),
}

# What can be done to a whole club without changing a rank or a figure in any event. A merge raises
# the revisions of its own events. Anonymising is not listed, so that no stored table keeps a name.
_LEAVE_RESULTS = {
    *(Action.SETTINGS, Action.COLOUR, Action.COLOUR_REMOVED, Action.CREST, Action.CREST_REMOVED),
    *(Action.RENAMED, Action.MERGED, Action.VENUE, Action.NIGHTS_SAVED, Action.DELETED),
    *(Action.IMPORTED, Action.RESTORED),
}


@requires_lock
def record(
    subject: Subject,
    action: Action,
    *,
    by: Actor,
    about: Model | str | None = None,
    round: int | None = None,
    reason: str = "",
    kind: Change.Kind = Change.Kind.SET_UP,
    shown: bool = True,
    retry: dict[str, Any] | None = None,
    stored: dict[str, Any] | None = None,
    **data: Any,
) -> Change:
    """Add a line of history and, if any page `shown` follows from it, make that out of date.

    `about` is the part of `subject` that was acted on. `stored` is data from an earlier line, with
    its mentions made already.
    """
    lineage = lineage_of(subject)
    journal = open_journal()
    if action in _IRREVERSIBLE:
        make_irreversible()
    if action in _REVOKED_LINKS:
        warn(by, ["The old one stops working at once. This cannot be undone."], "Make a new link?")
    if isinstance(subject, Game | Match):
        round = subject.round.number
    change = Change(
        **lineage,
        **(retry or {}),
        kind=kind,
        action=action,
        operation=journal.operation if journal.reversible else None,
        about=mention_of(about) if isinstance(about, Model) else about or "",
        round=round,
        data=stored or plain(data),
        reason=with_mentions(lineage["club_id"], clean_reason(reason)),
        actor=by.mention,
        by=by.name,
    )
    if action.topic and action not in _NEVER_STALE:
        refuse_if_stale(by, conflicting_lines(change, action.topic))
    if action.topic is Topic.SCORE and action is not Action.DISPUTED and not by.organises:
        _refuse_if_closed(subject)
    if shown:
        bump_revision(subject, same_results=isinstance(subject, Club) and action in _LEAVE_RESULTS)
    change.save()
    journal.lines.append(change)
    if isinstance(subject, Game | Event) and action is not Action.HAND:
        jobs.request_autopilot(subject.event if isinstance(subject, Game) else subject)
    if by.seen is not None:
        by.own_lines.append(change.pk)
    return change


def mention_of(row: Model) -> Marked:
    return mention(str(row._meta.model_name), row.pk)


def changes_to(row: object, wanted: dict[str, Any]) -> dict[str, Any]:
    """Return the `before` and `after` of columns that are about to be set."""
    after = {name: value for name, value in wanted.items() if getattr(row, name) != value}
    return {"before": {name: getattr(row, name) for name in after}, "after": after}


def plain(value: Any) -> Any:
    """Return a value as JSON, with a mention for each player."""
    match value:
        case Marked() | int() | float() | None:
            return value
        case Player() | SignUp():
            return mention_of(value)
        case Entrant(team=None, title=""):
            return Marked(" & ".join(map(mention_of, value.players)))
        case Hand():
            return plain(hand_facts(value))
        case Settings():
            return plain(value.as_dict())
        case dt.date() | dt.time():
            return value.isoformat()
        case dict():
            return {key: plain(part) for key, part in value.items()}
        case list() | tuple():
            return [plain(part) for part in value]
    return escaped(str(value))


def _refuse_if_closed(subject: Subject) -> None:
    event = subject.event if isinstance(subject, Game | Match) else subject
    if isinstance(event, Event) and event.is_closed:
        over = event if event.finished else event.season
        raise Conflict(f"{over} has finished, so only an organiser can change a result.")
