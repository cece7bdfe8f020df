"""Lines from before history was data hold names as text. Once, each becomes a mention."""

import re

from league.core.queries.history import names_in
from league.core.services.transactions import lock_club
from league.models import Change, Club, Dispute, FormerName, MatchCard
from league.models.history import HAND_LINE
from league.text.history_actions import Action
from league.text.mentions import marker
from league.text.names import MAX_NAME_LENGTH

LINES_IN_A_TRANSACTION = 500
_NEW_NAME = re.compile("(.+?) (?:is now called|was merged into) (.+)")


def mark_old_prose(club: Club) -> None:
    unmarked = club.changes.filter(~HAND_LINE, action="")
    if not unmarked.exists():
        return
    with lock_club(club):
        _note_former_names(club)
        mark = marker(names_in(club.pk))
        # These were entered with lines that are about to be marked, and not since.
        for card in MatchCard.objects.filter(entered__in=unmarked).exclude(objection=""):
            if "[[" not in card.objection:
                MatchCard.objects.filter(pk=card.pk).update(objection=mark(card.objection))
        for dispute in Dispute.objects.filter(game__round__event__club=club):
            if "[[" not in dispute.cause:
                Dispute.objects.filter(pk=dispute.pk).update(cause=mark(dispute.cause))
    while True:
        with lock_club(club):
            if not (
                lines := list(unmarked.only("prose", "reason", "club")[:LINES_IN_A_TRANSACTION])
            ):
                return
            mark = marker(names_in(club.pk))
            for line in lines:
                marked = {"prose": mark(line.prose), "reason": mark(line.reason)}
                Change.objects.filter(pk=line.pk).update(action=Action.PROSE, **marked)


def _note_former_names(club: Club) -> None:
    """Record former names, newest first, so that a chain of renames leads back from today's."""
    players = dict(club.players.values_list("full_name", "pk"))
    known = set(names_in(club.pk))
    lines = club.changes.filter(action="", event=None, season=None)
    for prose in lines.values_list("prose", flat=True):
        found = _NEW_NAME.fullmatch(prose)
        if found and found[2] in players and found[1] not in players:
            players[found[1]] = players[found[2]]
            if found[1] not in known:
                FormerName.objects.create(
                    player_id=players[found[2]], name=found[1][:MAX_NAME_LENGTH]
                )
