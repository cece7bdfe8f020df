"""Looking up the names that stored text mentions."""

import json
from collections.abc import Callable
from typing import Any

from django.apps import apps

from league.models.clubs import FormerName, Player
from league.text.mentions import FORMER_NAME, FULL_NAME, MENTION, PLAYER, SIGN_UP, replaced

GONE = "someone since removed"


def with_names(value: Any, *, public: bool = False) -> Any:
    """Return text, or any JSON, with each mention replaced by its name.

    With `public`, names are given only as they are published.
    """
    found = MENTION.findall(json.dumps(value))
    return replaced(value, _naming(found, public)) if found else value


def _naming(mentions: list[tuple[str, str]], public: bool) -> Callable[[str, int], str]:
    former = FormerName.objects.in_bulk({int(pk) for kind, pk in mentions if kind == FORMER_NAME})
    wanted = {int(pk) for kind, pk in mentions if kind in (PLAYER, FULL_NAME)}
    players = Player.objects.in_bulk(wanted | {name.player_id for name in former.values()})

    listed = _sign_ups({int(pk) for kind, pk in mentions if kind == SIGN_UP}, public)

    def name(kind: str, pk: int) -> str:
        if kind == SIGN_UP:
            return listed.get(str(pk), GONE)
        if kind == FORMER_NAME and (was := former.get(pk)):
            return (not public and was.name) or players[was.player_id].name
        if kind in (PLAYER, FULL_NAME) and (player := players.get(pk)):
            return player.full_name if kind == FULL_NAME and not public else player.name
        return GONE if kind in (PLAYER, FULL_NAME, FORMER_NAME) else f"{kind} {pk}"

    return name


def _sign_ups(ids: set[int], public: bool) -> dict[str, str]:
    rows = apps.get_model("league", "SignUp").objects.filter(pk__in=ids).select_related("player")
    return {str(row.pk): row.public_name if public else str(row) for row in rows}
