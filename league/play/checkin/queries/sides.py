"""Making sides of those who have checked in: as they chose, in order of arrival, or by lot."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from django.utils import timezone

from league.models import Entrant, Event, SignUp
from league.play.checkin.queries.people import People, grouped

Group = list[SignUp]  # one person, or several who play together


class Sides(NamedTuple):
    """Unsaved entrants, and the people who are too few to make another."""

    entrants: list[Entrant]
    left_over: list[SignUp]


def awaits_partner_draw(event: Event) -> bool:
    """Return whether the event's partners are drawn by lot, and round 1 has yet to be released."""
    return event.draws_partners and not event.rounds.filter(released=True).exists()


def entrants_due(event: Event) -> list[Entrant]:
    """Return who should be entered now: new sides, and any who had left and are back."""
    people = People(event)
    back = {people.entrants[row.entrant_id] for row in _checked_in(people) if row.entrant_id}
    returning = [entrant for entrant in back if entrant.withdrawn]
    whole, short = _groups(people)
    due = [*returning, *map(_entrant_of, whole)]
    return due if awaits_partner_draw(event) else due + _made_up(event, short).entrants


def sides_by_lot(people: People) -> Sides:
    """Return the sides that the lot gives, of everyone who has no chosen side.

    They depend only on the event's seed and on who has checked in.
    """
    _, short = _groups(people, drawn_entrant_ids(people))
    return _made_up(people.event, short)


def drawn_entrant_ids(people: People) -> set[int]:
    """Return the ids of the entrants whose people did not choose each other."""
    rows_of = grouped((row.entrant_id, row) for row in people.rows)
    return {
        pk
        for pk, entrant in people.entrants.items()
        if not entrant.withdrawn and len(rows := rows_of.get(pk, [])) > 1
        if any(row.side is None or row.side != rows[0].side for row in rows)
    }


def _checked_in(people: People) -> list[SignUp]:
    """Return those who are here and vouched for, in order of arrival."""
    now = timezone.now()
    here = (row for row in people.rows if row.state == SignUp.State.HERE and row.is_vouched_for)
    return sorted(here, key=lambda row: (row.arrived_at or now, row.pk))


def _groups(people: People, freed: Collection[int] = ()) -> tuple[list[Group], list[Group]]:
    """Return the groups that are all here and not entered: whole sides, and those that are short.

    The people of the `freed` entrants count as not entered.
    """
    here = _checked_in(people)
    is_here = set(here).issuperset
    whole: list[Group] = []
    short: list[Group] = []
    for row in here:
        if row.entrant_id is None or row.entrant_id in freed:
            group = people.side_of(row)
            if row == group[0] and is_here(group):
                is_whole = sum(each.size for each in group) >= people.event.side_size
                (whole if is_whole else short).append(group)
    return whole, short


def _made_up(event: Event, groups: Sequence[Group]) -> Sides:
    """Make sides of groups that are short. Even in a draw, the last to arrive are left over."""
    sides = _filled(groups, event.side_size)
    placed = {row for side in sides for row in side}
    if event.draws_partners:
        playing = [group for group in groups if group[0] in placed]
        Random(f"{event.seed}/partners").shuffle(playing)
        sides = _filled(playing, event.side_size)
    left_over = [row for group in groups for row in group if row not in placed]
    return Sides([_entrant_of(side) for side in sides], left_over)


def _filled(groups: Sequence[Group], size: int) -> list[Group]:
    """Return the sides that these groups fill, taking them in order."""
    full: list[Group] = []
    filling: list[Group] = []
    # Larger groups go first, or single people could leave no side with room for them.
    for group in sorted(groups, key=len, reverse=True):
        side = next((side for side in filling if len(side) + len(group) <= size), None)
        if side is None:
            filling.append(list(group))
        elif len(side) + len(group) == size:
            filling.remove(side)
            full.append(side + group)
        else:
            side += group
    return full


def _entrant_of(side: Group) -> Entrant:
    first = side[0]
    is_chosen = len(side) == 1 or (first.side is not None and first.side == side[1].side)
    players = [row.player for row in side if row.player]
    return Entrant.of(players, event=first.event, title=first.title if is_chosen else "")
