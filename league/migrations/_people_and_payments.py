"""Turns 0.2.0's pairs and “paid” ticks into people and payments.

Migration 0012 and the upgrade of an older archive both use it, on plain rows. Like a migration, it
never changes once it is released.
"""

import datetime as dt
import re
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]

_PLAYER = re.compile(r"\[\[(?:full-name|player):(\d+)\]\]")
_SIGN_UP = re.compile(r"\[\[signup:(\d+)\]\]")
_FORMATS_OF_PAIRS = {
    *("round-robin", "swiss", "pairs-move-up", "league-night"),
    *("knockout", "double-knockout"),
}


@dataclass
class Upgrade:
    """`events` have their `prizes` as a dictionary. `ids` gives those of any new sign-ups."""

    events: dict[int, Row]
    ids: Iterator[int]
    players: set[int]
    members: list[Row] = field(default_factory=list)
    sign_ups: list[Row] = field(default_factory=list)
    payments: list[Row] = field(default_factory=list)
    _pairs: dict[int, str] = field(default_factory=dict)

    def run(self, entrants: list[Row], sign_ups: list[Row]) -> None:
        for row in sign_ups:
            self._split(row)
        listed = {row["entrant_id"] for row in sign_ups}
        for entrant in entrants:
            players = [pk for pk in (entrant["player_id"], entrant["partner_id"]) if pk]
            self.members += [
                {"entrant_id": entrant["id"], "player_id": player, "position": position}
                for position, player in enumerate(players)
            ]
            if entrant.get("paid") and entrant["id"] not in listed:
                self._list_paid_entrant(entrant, players)

    def reworded(self, data: Any) -> Any:
        """Make a line of history that names a pair's old row name both its people."""
        if isinstance(data, dict):
            return {key: self.reworded(value) for key, value in data.items()}
        if isinstance(data, str):
            return _SIGN_UP.sub(lambda found: self._pairs.get(int(found[1]), found[0]), data)
        return data

    def _split(self, old: Row) -> None:
        title, names = "", [old["name"]]
        if old["people"] > 1:
            title, _, people = old["name"].rpartition(": ")
            names = people.split(" & ")
        if len(names) < old["people"] or (old["vouched"] and self._is_of_teams(old)):
            title, people_rows = old["name"], [{"name": "", "player_id": None}]
        else:
            people_rows = [self._person(name) for name in names]
        kept = {name: old[name] for name in ("event_id", "contact", "state", "booked", "entrant_id")}
        # An entrant's row is shown on the list only if it was booked or has an arrival.
        arrived_at = old["arrived_at"] or (old["entrant_id"] and self._noon(old["event_id"]))
        rows = self._add(people_rows, kept | {"arrived_at": arrived_at}, title, old["id"])
        if len(rows) > 1:
            both = " & ".join(f"[[signup:{row['id']}]]" for row in rows)
            self._pairs[old["id"]] = f"{title}: {both}" if title else both
        if old["paid"]:
            self._pay(rows, old["paid"], old["people"])

    def _list_paid_entrant(self, entrant: Row, players: list[int]) -> None:
        people: list[Row] = [{"name": "", "player_id": player} for player in players]
        people = people or [{"name": "", "player_id": None}]
        columns = {
            "event_id": entrant["event_id"],
            "entrant_id": entrant["id"],
            "state": "expected" if entrant["withdrawn"] else "here",
        }
        rows = self._add(people, columns, entrant["title"], next(self.ids))
        self._pay(rows, "ahead", self._side_size(entrant["event_id"]))

    def _add(self, people: list[Row], columns: Row, title: str, first_id: int) -> list[Row]:
        party = uuid.uuid4()
        shared = {"party": party, "side": party if len(people) > 1 else None, "title": title[:80]}
        ids = [first_id, *(next(self.ids) for _ in people[1:])]
        rows = [{"id": pk} | columns | shared | who for pk, who in zip(ids, people, strict=True)]
        self.sign_ups += rows
        return rows

    def _pay(self, rows: list[Row], tariff: str, people: int) -> None:
        """Record just what 0.2.0 counted, which was the fee as it stood."""
        event = self.events[rows[0]["event_id"]]
        rules = event["prizes"] or {}
        fee = rules.get("fee", 0)
        if tariff != "ahead" and rules.get("door_fee") is not None:
            fee = rules["door_fee"]
        each, odd = divmod(fee * people // self._side_size(event["id"]), len(rows))
        for index, row in enumerate(rows):
            self.payments.append(
                {
                    "club_id": event["club_id"],
                    "event_id": event["id"],
                    "sign_up_id": row["id"],
                    "kind": "fee",
                    "tariff": tariff,
                    "amount": each + (odd if index == 0 else 0),
                    "at": self._noon(event["id"]),
                }
            )

    def _person(self, name: str) -> Row:
        mentioned = _PLAYER.fullmatch(name)
        if mentioned and int(mentioned[1]) in self.players:
            return {"name": "", "player_id": int(mentioned[1])}
        return {"name": _PLAYER.sub("Someone since removed", name)[:80], "player_id": None}

    def _is_of_teams(self, row: Row) -> bool:
        return bool(self.events[row["event_id"]]["format"] == "teams")

    def _side_size(self, event_id: int) -> int:
        return 2 if self.events[event_id]["format"] in _FORMATS_OF_PAIRS else 1

    def _noon(self, event_id: int) -> dt.datetime:
        date = dt.date.fromisoformat(str(self.events[event_id]["date"]))
        return dt.datetime.combine(date, dt.time(12), dt.UTC)
