"""A season's tie-breaks and its divisions, as they are stored in its rules."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from scoring.errors import InvalidSettings
from scoring.settings import Compound
from scoring.standings.criteria import CRITERIA, Criterion

# The ranking rules that need only figures which can be added up over nights.
TIE_BREAKS = ("wins", "marches", "loners", "difference", "against", "win-rate")
MAX_DIVISIONS = 26
MAX_DIVISION_NAME_LENGTH = 40
NO_DIVISION = "No division"


@dataclass(frozen=True, slots=True)
class TieBreaks(Compound):
    """The keys of the rules that part players who are level, in order."""

    keys: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, value: Any) -> Self:
        if not isinstance(value, list | tuple) or not all(key in TIE_BREAKS for key in value):
            raise InvalidSettings(
                f"A season’s tie-breaks are a list, from {', '.join(TIE_BREAKS)}.", "tie_breaks"
            )
        return cls(tuple(dict.fromkeys(value)))

    def as_json(self) -> list[str]:
        return list(self.keys)

    @classmethod
    def json_schema(cls) -> dict[str, Any]:
        return {"type": "array", "items": {"type": "string", "enum": list(TIE_BREAKS)}}

    @property
    def criteria(self) -> list[Criterion]:
        return [CRITERIA[key] for key in self.keys]


class Division(NamedTuple):
    name: str
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Divisions(Compound):
    """The parts of a season that are ranked separately. Their players are known by id."""

    listed: tuple[Division, ...] = ()

    @classmethod
    def from_json(cls, value: Any) -> Self:
        if not isinstance(value, list | tuple) or len(value) > MAX_DIVISIONS:
            raise InvalidSettings(f"List at most {MAX_DIVISIONS} divisions.", "divisions")
        divisions = tuple(map(_division, value))
        names = Counter(each.name.casefold() for each in (*divisions, Division(NO_DIVISION, ())))
        homes: dict[int, str] = {}
        for name, players in divisions:
            if names[name.casefold()] > 1:
                raise InvalidSettings(f"The name “{name}” is taken. Choose another.", "divisions")
            for player in players:
                if homes.setdefault(player, name) != name:
                    raise InvalidSettings(
                        f"Player {player} is in both {homes[player]} and {name}.", "divisions"
                    )
        return cls(divisions)

    def as_json(self) -> list[dict[str, Any]]:
        return [{"name": name, "players": list(players)} for name, players in self.listed]

    @classmethod
    def json_schema(cls) -> dict[str, Any]:
        properties = {
            "name": {"type": "string", "minLength": 1, "maxLength": MAX_DIVISION_NAME_LENGTH},
            "players": {"type": "array", "items": {"type": "integer", "minimum": 1}},
        }
        division = {"type": "object", "properties": properties, "required": list(properties)}
        return {"type": "array", "items": division, "maxItems": MAX_DIVISIONS}

    @property
    def players(self) -> set[int]:
        return {player for division in self.listed for player in division.players}

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        """Return the divisions with each player's new id. Anyone who has none is left out."""
        return type(self)(
            tuple(
                Division(name, tuple(ids[player] for player in players if player in ids))
                for name, players in self.listed
            )
        )


def _division(value: Any) -> Division:
    if not isinstance(value, Mapping) or value.keys() != {"name", "players"}:
        raise InvalidSettings("Each division has a “name” and its “players”.", "divisions")
    name = " ".join(value["name"].split()) if isinstance(value["name"], str) else ""
    if not 0 < len(name) <= MAX_DIVISION_NAME_LENGTH or not name.isprintable() or ":" in name:
        raise InvalidSettings(
            f"A division’s name has 1 to {MAX_DIVISION_NAME_LENGTH} characters, and no colon.",
            "divisions",
        )
    players = value["players"]
    if not isinstance(players, list | tuple) or not all(type(pk) is int for pk in players):
        raise InvalidSettings(f"List the players of {name} by their ids.", "divisions")
    return Division(name, tuple(dict.fromkeys(players)))
