"""Describes an earlier version's knockouts as stages. Migrations and old archives share it."""

from collections.abc import Collection, Mapping
from typing import Any

_BRACKETS = ("knockout", "double-knockout")


def stage_columns(
    event: Mapping[str, Any], pairs_leagues: Collection[int], *, of_teams: bool
) -> dict[str, Any]:
    """Return the columns of an event that was filled from a table, or none for any other."""
    through, qualifier = event.get("through"), event["qualifier_id"]
    is_play_off = event["season_id"] in pairs_leagues or (of_teams and through is not None)
    after_season = is_play_off and event["format"] in _BRACKETS
    if not (qualifier or after_season):
        return {}
    intake = {"through": through, "after_season": after_season}
    return {"intake": intake, "follows_table": through is not None}
