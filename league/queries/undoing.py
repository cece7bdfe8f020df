"""Which lines of history can still be undone."""

from collections.abc import Iterable

from django.db.models import Q

from league.history.actions import Action, Topic
from league.models import (
    Adjustment,
    Change,
    GameResult,
    MatchCard,
    MatchResult,
    OwnCard,
    PlayOff,
    StoredHand,
)
from league.models.history import Fact
from league.queries.history import Told, told

FACTS: tuple[type[Fact], ...] = (
    *(StoredHand, GameResult, MatchResult, MatchCard),
    *(OwnCard, Adjustment, PlayOff),
)
OF_A_GAME = {
    *(Action.GAME_RESULT, Action.HANDS_ENTERED, Action.HANDS_CHANGED, Action.HAND_CORRECTED),
    *(Action.HAND_REMOVED, Action.RECORDING, Action.PENALTY),
}
OF_A_MATCH = {Action.MATCH_RESULT, Action.CARD_SENT, Action.CARD_CONFIRMED, Action.MATCH_MOVED}
OF_A_TABLE = {
    *(Action.POINTS, Action.POINTS_CANCELLED, Action.PLAY_OFF, Action.PLAY_OFF_CANCELLED),
    *(Action.OWN_CARD, Action.OWN_CARD_REMOVED),
}
DEPARTURES = {Action.LEFT, Action.TEAM_WITHDREW}


_IDLE = ("", Action.DISPUTED, Action.DISPUTE_SETTLED, Action.SCORE_RULED)
_SUBJECT = ("game_id", "match_id", "about")
Key = tuple[str | None, str, int | None]


def with_undos(changes: Iterable[Change]) -> list[tuple[Told, bool]]:
    """Each line, and whether it can be undone."""
    lines = told(changes)
    outdated = _outdated([line.change for line in lines if not _never(line.change)])
    return [(line, not (_never(line.change) or line.change.pk in outdated)) for line in lines]


def first_action(change: Change) -> Action:
    """Its own or, if it undid another line, that one's."""
    line = {"action": change.action or Action.PROSE, "data": change.data}
    while line["action"] == Action.UNDONE:
        line = line["data"]["line"]
    return Action(line["action"])


def obstacle_to(change: Change) -> str:
    """Why it cannot be undone. Empty if it can."""
    return _never(change) or ("That has been changed again since." if _outdated([change]) else "")


def _never(change: Change) -> str:
    action = first_action(change)
    if change.undone:
        return "That has been undone already."
    departure = action in DEPARTURES and change.action != Action.UNDONE
    if not (departure or action in OF_A_GAME | OF_A_MATCH | OF_A_TABLE):
        return "That cannot be undone from the history."
    gone = (action in OF_A_GAME and not change.game_id) or (
        action in OF_A_MATCH and not change.match_id
    )
    return "What it changed has been removed since." if gone else ""


def _outdated(changes: list[Change]) -> set[int]:
    """Those whose facts were replaced, or whose subject was set again. In a few queries for all."""
    if not changes:
        return set()
    pks = [change.pk for change in changes]
    outdated = set()
    for facts in (StoredHand, OwnCard, Adjustment, PlayOff):
        replaced = facts.objects.filter(entered__in=pks, superseded__isnull=False)
        outdated |= set(replaced.values_list("entered", flat=True))
    near = Q(event__in={c.event_id for c in changes}) | Q(season__in={c.season_id for c in changes})
    later = Change.objects.filter(near, pk__gt=min(pks)).exclude(action__in=_IDLE).order_by("pk")
    latest: dict[Key, int] = {}
    for pk, action, undoes, *subject in later.values_list("pk", "action", "data__topic", *_SUBJECT):
        latest |= dict.fromkeys(_sets(undoes or Action(action).topic, *subject), pk)
    for change in (change for change in changes if change.action != Action.PENALTY):
        subject = [getattr(change, column) for column in _SUBJECT]
        rivals = _depends_on(first_action(change).topic, *subject)
        outdated |= {change.pk for rival in rivals if latest.get(rival, 0) > change.pk}
    return outdated


def _sets(topic: str | None, game: int | None, match: int | None, about: str) -> list[Key]:
    """A match's card sets all its games. A game is one part of its match."""
    if game:
        return [(topic, "game", game), (topic, "part of", match)]
    return [(topic, "all of", match)] if match else [(topic, about, None)]


def _depends_on(topic: str | None, game: int | None, match: int | None, about: str) -> list[Key]:
    if topic in (None, Topic.PLAY_OFF):  # these stand side by side
        return []
    if game:
        return [(topic, "game", game), (topic, "all of", match)]
    return (
        [(topic, "all of", match), (topic, "part of", match)] if match else [(topic, about, None)]
    )
