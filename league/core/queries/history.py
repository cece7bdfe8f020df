"""Lines of history: finding them, and making their sentences."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db.models import Max, Model, Q, QuerySet

from league.models import Change, Dispute, FormerName, MatchCard, Player, Seat, StoredHand
from league.models.games import Stint
from league.models.history import HAND_LINE
from league.models.journal import in_batches
from league.models.names import with_names
from league.text.history_actions import Action, Topic
from league.text.mentions import FORMER_NAME, FULL_NAME, PLAYER, Marked, marker, mention
from scoring import Hand

MENTIONS_IN: dict[type[Model], tuple[str, ...]] = {
    Change: ("about", "data", "prose", "reason", "actor"),
    Dispute: ("cause",),
    MatchCard: ("objection",),
}


class HistoryLine(NamedTuple):
    """A line as it is read, with the names filled in."""

    change: Change
    summary: str
    reason: str
    data: dict[str, object]


def render_lines(changes: Iterable[Change]) -> list[HistoryLine]:
    lines = list(changes)
    named = with_names([[line.prose, line.data, line.reason] for line in lines])
    return [
        HistoryLine(line, line.worded([prose, data]), reason, data)
        for line, (prose, data, reason) in zip(lines, named, strict=True)
    ]


def latest_line(club: int) -> int:
    return Change.objects.filter(club=club).aggregate(latest=Max("pk"))["latest"] or 0


class LineSearch:
    """A search of a club's whole history, which is too slow to make while holding its lock.

    Make it first, and then read `batches` once the lock is held.
    """

    def __init__(self, club: int, find: Callable[[QuerySet[Change]], Iterable[int]]) -> None:
        self._lines, self._find = Change.objects.filter(club=club).order_by(), find
        self._last = latest_line(club)
        self._found = list(find(self._lines.filter(pk__lte=self._last)))

    def batches(self) -> list[QuerySet[Change]]:
        """Return the lines that were found, with any that have been added since."""
        later = self._lines.filter(pk__gt=self._last)
        # A change to the whole club, such as a merge, may have rewritten earlier lines.
        if later.filter(event=None, season=None).exists():
            found = list(self._find(self._lines))
        else:
            found = [*self._found, *self._find(later)]
        return [Change.objects.filter(pk__in=batch) for batch in in_batches(found)]


def filter_lines(
    lines: QuerySet[Change],
    *,
    player: int | None = None,
    table: int | None = None,
    round: int | None = None,
) -> QuerySet[Change]:
    if player is not None:
        names = [mention(PLAYER, player), mention(FULL_NAME, player)]
        seats = Seat.objects.filter(player=player).values("game")
        stints = Stint.objects.filter(player=player).values("seat__game")
        of_games = Change.objects.filter(game__in=seats), Change.objects.filter(game__in=stints)
        # A hand names only those who sat at its game, so no hand's text need be searched.
        club = Player.objects.filter(pk=player).values("club")[:1]
        named = Change.objects.filter(~HAND_LINE, mentioning(names), club=club)
        first, *rest = (found.order_by().values("pk") for found in (named, *of_games))
        lines = lines.filter(pk__in=first.union(*rest, all=True))
    if table is not None:
        lines = lines.filter(game__table__number=table)
    if round is not None:
        older = Q(round=None) & (Q(game__round__number=round) | Q(match__round__number=round))
        lines = lines.filter(Q(round=round) | older)
    return lines


def mentioning(mentions: Iterable[str]) -> Q:
    columns = MENTIONS_IN[Change]
    tests = [(f"{column}__icontains", text) for text in mentions for column in columns]
    return Q(*tests, _connector=Q.OR)


def conflicting_lines(change: Change, topic: Topic) -> QuerySet[Change]:
    """Return the lines, earlier or later, that set the same thing as this one."""
    lines = Change.objects.filter(club=change.club_id)
    lines = lines.filter(Q(action__in=Action.on(topic)) | Q(data__topic=topic.value))
    if change.game_id:
        whole_match = Q(match=change.match_id, game=None) if change.match_id else Q()
        return lines.filter(Q(game=change.game_id) | whole_match)
    if change.match_id:
        return lines.filter(match=change.match_id)
    lines = lines.filter(event=change.event_id, about=change.about, round=change.round, match=None)
    return lines if change.event_id else lines.filter(season=change.season_id)


def names_in(club: int) -> dict[str, str]:
    """Return every name that a player of the club goes by, or once did, with its mention."""
    former = FormerName.objects.filter(player__club=club).exclude(name="")
    players = Player.objects.filter(club=club).values_list("pk", "name", "full_name")
    return (
        {name: mention(FORMER_NAME, pk) for pk, name in former.values_list("pk", "name")}
        | {full: mention(FULL_NAME, pk) for pk, _, full in players}
        | {name: mention(PLAYER, pk) for pk, name, _ in players}
    )


def with_mentions(club: int, typed: str) -> Marked:
    """Return free text, with a mention in place of each player whom it names."""
    names, folded = names_in(club) if typed else {}, typed.lower()
    return marker({name: mark for name, mark in names.items() if name.lower() in folded})(typed)


def hand_facts(hand: Hand) -> dict[str, Any]:
    facts = ((fact, getattr(hand, fact)) for fact in StoredHand.FACTS)
    return {fact: value for fact, value in facts if value not in (None, ())}
