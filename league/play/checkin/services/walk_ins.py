"""Services for whoever turns up: walk-ins, namesakes, new partners and substitutes."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from uuid import uuid4

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor, warn
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh
from league.models import Event, SignUp
from league.play.checkin.queries.people import HOLDING, People, name_of
from league.play.checkin.services import door, entries, sign_ups, waiting_list
from league.play.checkin.services.fees import hand_on_fee
from league.text.history_actions import Action
from league.text.names import MAX_NAME_LENGTH, loose_key, near_misses

State = SignUp.State


class WhoIsThis(Conflict):
    """A name may be someone whom the club knows, or someone new. A helper must say which.

    `known` is what to send again if it is the former, and is empty if that person is here.
    """

    def __init__(self, message: str, known: str = "") -> None:
        super().__init__(message, "name")
        self.known = known


def walk_in(event: Event, name: str, *, by: Actor, new: bool = False) -> SignUp:
    """Check in one person, or several who came together, on the list or not. Return the first row.

    `new` says that a name like a known player's, or like that of someone here, is someone else.
    """
    with lock_and_refresh(event):
        if titled := _titled(event, name):
            door.check_in(titled, by=by)
            return titled
        typed = sign_ups.new_party(event, name)
        rows = _rows_for_helper(event, typed, by, new)
        if typed[0].side:
            _pair_up(rows, by, typed[0].title)
        for row in rows:
            door.arrive(row, by=by)
        door.enter_arrivals(event, by=by)
        waiting_list.refresh_sign_up(rows[0])
        return rows[0]


def check_self_in(event: Event, who: SignUp | str, partner: str = "") -> SignUp:
    """Check in those who used the code at the door, or add them to the waiting list.

    It never goes over the cap, and never takes a player's record without a helper's word.
    """
    by = sign_ups.the_person()
    with lock_and_refresh(event):
        if isinstance(who, SignUp):
            waiting_list.refresh_sign_up(who)
            rows = [who]
        else:
            rows = _rows_for_stranger(event, sign_ups.new_party(event, who, partner))
        people = People(event)
        coming = [row for row in rows if row.state not in (State.HERE, State.WAITING)]
        without_place = [row for row in coming if row.state != State.IN]
        is_full = waiting_list.state_for(event, len(without_place)) == State.WAITING
        if without_place and is_full and not event.finished:
            for row in without_place:
                row.state = State.WAITING
                row.save()
            who_waits = waiting_list.mentions_of(without_place)
            record(event, Action.SIGNED_UP, by=by, about=without_place[0], who=who_waits)
        for row in coming:
            if row.state != State.WAITING:
                door.arrive(row, by=by, vouched=_needs_no_helper(row, people))
        door.enter_arrivals(event, by=by)
        waiting_list.refresh_sign_up(rows[0])
        return rows[0]


def set_partner(row: SignUp, name: str, *, by: Actor, new: bool = False) -> None:
    """Have someone play with those named, on the list or not. An empty name means nobody.

    A side that is short keeps its people, if there is room for the newcomer too. A new partner is
    checked in if the first is here.
    """
    event = row.event
    with lock_and_refresh(event):
        if event.side_size == 1:
            raise Conflict("Nobody chooses a partner at this event.")
        waiting_list.refresh_sign_up(row)
        kept = People(event).partners_of(row)
        if name.strip():
            partners = _people_named(event, name, by, new, most=event.side_size - 1)
            unlisted = [partner for partner in partners if partner.state == door.UNLISTED]
            kept = [each for each in kept if each not in partners]
            has_room = 1 + len(kept) + len(partners) <= event.side_size
            _pair_up([row, *(kept if has_room else ()), *partners], by)
            for partner in unlisted:
                if row.state == State.HERE:
                    door.arrive(partner, by=by)
                else:
                    event.sign_ups.filter(pk=partner.pk).update(state=row.state)
        elif row.side:
            door.leave_draw(row, by=by)
            side = event.sign_ups.filter(side=row.side)
            parted = side.filter(pk=row.pk) if len(kept) > 1 else side
            parted.update(side=None, title="")
            record(event, Action.SIGN_UP_CHANGED, by=by, about=row, who=row)
        door.enter_arrivals(event, by=by)


def substitute(row: SignUp, name: str, *, by: Actor, new: bool = False) -> None:
    """Check in someone who takes this person's place, partner and fee."""
    event = row.event
    with lock_and_refresh(event):
        waiting_list.refresh_sign_up(row)
        if row.state == State.CANCELLED:
            raise Conflict(f"{row} is off the list, and has no place to hand on.")
        (stand_in,) = _people_named(event, name, by, new, most=1)
        if stand_in == row:
            raise Invalid("Nobody can stand in for themselves.", "name")
        door.leave_draw(row, by=by)
        _leave_draw_afresh(stand_in, by)
        _take_over(stand_in, row, by)
        door.arrive(stand_in, by=by)
        door.enter_arrivals(event, by=by)
        waiting_list.move_up(event)


def _titled(event: Event, name: str) -> SignUp | None:
    """Return a row of the pair that has this title, if one has."""
    if event.side_size == 1:
        return None
    key = loose_key(name)
    for entrant in event.entrants.exclude(title=""):
        if loose_key(entrant.title) == key:
            return entries.rows_for(event, [entrant])[0]
    listed = event.sign_ups.exclude(title="").exclude(state=State.CANCELLED)
    return next((row for row in listed if loose_key(row.title) == key), None)


def _people_named(event: Event, name: str, by: Actor, new: bool, *, most: int) -> list[SignUp]:
    typed = sign_ups.new_party(event, name)
    if len(typed) > most:
        raise Invalid("Give one person’s name." if most == 1 else "Give one name or two.", "name")
    return _rows_for_helper(event, typed, by, new, may_be_here=True)


def _rows_for_helper(
    event: Event, typed: Sequence[SignUp], by: Actor, new: bool, *, may_be_here: bool = False
) -> list[SignUp]:
    """Return the row of each person whom a helper named, asking first where that is in doubt."""
    people = People(event)
    found = [_listed_row(event, people, row) for row in typed]
    first = found[0]
    is_here = first and first.state == State.HERE and first.is_vouched_for
    if is_here and len(typed) == 1 and not may_be_here:
        if new:
            typed[0].name, found = _told_apart(str(first), people), [None]
        elif by.is_person:
            raise WhoIsThis(f"{first} is here already.")
    elif by.is_person and not new:
        _ask_about_misspellings(people, typed, found)
    return [known or _unlisted(row) for row, known in zip(typed, found, strict=True)]


def _ask_about_misspellings(
    people: People, typed: Sequence[SignUp], found: Sequence[SignUp | None]
) -> None:
    unknown = [
        row.name
        for row, known in zip(typed, found, strict=True)
        if not known and isinstance(people.who(row), str)
    ]
    signed_up = [row.name for row in people.rows if row.name and row.state in HOLDING]
    players = {name: player.full_name for name, player in people.book.likely(unknown).items()}
    for name, other in (near_misses(unknown, signed_up) | players).items():
        meant = [
            SignUp(name=other if row.name == name else row.name, title=row.title) for row in typed
        ]
        raise WhoIsThis(f"“{name}” may be {other}.", name_of(meant))


def _rows_for_stranger(event: Event, typed: Sequence[SignUp]) -> list[SignUp]:
    """Return the rows of those who typed their own names. They cannot break up a pair."""
    people = People(event)
    found = [_listed_row(event, people, row) for row in typed]
    rows = [known or _unlisted(row) for row, known in zip(typed, found, strict=True)]
    if typed[0].side and not _play_together(people, rows):
        spoken_for = [row for row in found if row and (row.entrant_id or people.partners_of(row))]
        if any(row.state != State.EXPECTED or row.entrant_id for row in spoken_for):
            raise Conflict("One of you is listed with someone else. Ask at the door.", "name")
        _pair_up(rows, sign_ups.the_person(), typed[0].title)
    return rows


def _listed_row(event: Event, people: People, typed: SignUp) -> SignUp | None:
    """Return the row that this person has on the list, if any."""
    person = people.who(typed)
    if entrant := people.entered_as(typed):
        rows = entries.rows_for(event, [entrant])
        return next((row for row in rows if row.player == person), rows[0])
    return next(iter(people.rows_of(person)), None)


def _unlisted(typed: SignUp) -> SignUp:
    """Return an unsaved row for someone who is not on the list."""
    sign_ups.refuse_if_full(typed.event)
    return SignUp(event=typed.event, name=typed.name, party=typed.party, state=door.UNLISTED)


def _told_apart(name: str, people: People) -> str:
    """Return the name with the first number after it that nobody here has."""
    for number in count(2):
        row = SignUp(event=people.event, name=f"{name[: MAX_NAME_LENGTH - 8]} ({number})")
        if not people.is_listed_elsewhere(row):
            break
    return row.name


def _needs_no_helper(row: SignUp, people: People) -> bool:
    """Return whether the name is plainly new to the club, or is that of an expected regular."""
    if row.is_vouched_for or row.event.entrant_noun == "team":
        return True
    if people.book.find(row.name):
        return any(other.is_vouched_for for other in people.others_like(row))
    return not people.book.likely([row.name])


def _play_together(people: People, rows: Sequence[SignUp]) -> bool:
    partners = people.partners_of(rows[0])
    return all(row in partners for row in rows[1:])


def _pair_up(rows: Sequence[SignUp], by: Actor, title: str = "") -> None:
    """Make these people a side. One who has no place stands in for another's absent partner."""
    event, listed = rows[0].event, [row for row in rows if row.pk]
    if len(set(listed)) < len(listed):
        raise Invalid("Nobody can partner themselves.", "name")
    if rows[0].entrant_id and all(row.entrant_id == rows[0].entrant_id for row in rows):
        return
    people = People(event)
    if _play_together(people, rows):
        return
    dropped = {
        partner: row for row in listed for partner in people.partners_of(row) if partner not in rows
    }
    parted = [
        f"{row} will no longer play with {partner}."
        for partner, row in dropped.items()
        if partner.state != State.EXPECTED
    ]
    warn(by, parted, "Change partners?")
    titles = {row.title for row in rows if row.title}
    title = title or (titles.pop() if len(titles) == 1 else "")
    side = uuid4()
    for row in rows:
        _leave_draw_afresh(row, by)
    without_place = [row for row in rows if row.state not in HOLDING]
    left_behind = []
    for partner, row in dropped.items():
        stand_in = next((other for other in without_place if other is not row), None)
        if stand_in and partner.state == State.IN:
            without_place.remove(stand_in)
            _take_over(stand_in, partner, by)
        else:
            left_behind.append(partner)
    # Two who are left of a side of three stay together.
    sizes = Counter(partner.side for partner in left_behind)
    alone = [partner.pk for partner in left_behind if sizes[partner.side] == 1]
    event.sign_ups.filter(pk__in=alone).update(side=None, title="")
    for row in rows:
        row.side, row.title = side, title
        row.save()
    record(event, Action.PARTNERED, by=by, about=rows[0], who=waiting_list.mentions_of(rows))


def _leave_draw_afresh(row: SignUp, by: Actor) -> None:
    if row.entrant_id:
        waiting_list.refresh_sign_up(row)
        door.leave_draw(row, by=by)


def _take_over(stand_in: SignUp, row: SignUp, by: Actor) -> None:
    stand_in.side, stand_in.title = row.side, row.title
    stand_in.save()
    hand_on_fee(row, stand_in)
    row.event.sign_ups.filter(pk=row.pk).update(state=State.CANCELLED, side=None, title="")
    record(row.event, Action.TOOK_OVER, by=by, about=row, before=row, after=stand_in)
