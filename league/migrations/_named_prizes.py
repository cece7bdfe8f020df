"""Turns 0.2.0's three fixed prizes into named ones, and its nightly categories into players' own.

A migration and the upgrade of an older archive both use it, on plain rows. Like a migration, it
never changes once it is released.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

Row = dict[str, Any]

_FIXED = {
    "most_loners": {"title": "Most loners", "won_by": "loners"},
    "highest_game": {"title": "Highest game", "won_by": "highest-game"},
    "last_place": {"title": "Last place", "won_by": "last"},
}


def prize_columns(event: Row) -> Row:
    """Return an event's new prize columns. Its `prizes` are a dictionary, or None."""
    if event["prizes"] is None:
        # A bye among teams is now worth more, and a finished table must stay as it was.
        return {"old_prize_rules": True} if event["finished"] and event["format"] == "teams" else {}
    rules = dict(event["prizes"])
    fixed = [
        prize | {"amount": amount, "preset": True}
        for key, prize in _FIXED.items()
        if (amount := rules.pop(key, None)) is not None
    ]
    return {
        "prizes": rules,
        "named_prizes": [*fixed, *event.get("named_prizes", [])],
        "old_prize_rules": event["finished"],
    }


def player_categories(events: Iterable[Row], singles: Iterable[Row]) -> dict[int, list[str]]:
    """Return the categories that each player was ever ticked as, from entrants of one player."""
    offered = {
        event["id"]: {
            prize.get("category", "").casefold()
            for prize in event.get("named_prizes", [])
            if prize["won_by"] != "chosen"
        }
        for event in events
    }
    categories: dict[int, set[str]] = defaultdict(set)
    for entrant in singles:
        if ticked := offered[entrant["event_id"]].intersection(entrant.get("labels", [])):
            categories[entrant["player_id"]] |= ticked
    return {player: sorted(own) for player, own in categories.items()}
