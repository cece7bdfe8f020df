"""The check-in list: entrants, sign-ups, and the club's other players."""

from collections import defaultdict
from dataclasses import dataclass, field

from league.models import Entrant, Event, Seat, SignUp, SitOut
from league.play.checkin.queries.fees import Fee, fees_held
from league.play.checkin.queries.messages import those_moved_up
from league.play.checkin.queries.people import People, grouped, missing_rows
from league.play.checkin.queries.sides import awaits_partner_draw, sides_by_lot
from league.text.mentions import SIGN_UP, mention
from league.text.names import name_key
from scoring.wording import counted, listed, spelt

State = SignUp.State


@dataclass(slots=True)
class Line:
    """One person on the check-in list. Someone who was entered by name has an unsaved `row`."""

    row: SignUp
    entrant: Entrant | None
    paid: str
    drawn: bool  # in a round, and so past being checked out
    partners: "list[Line]" = field(default_factory=list)  # whom they chose to play with
    note: str = ""
    may_be: str = ""  # a player whose name it nearly is

    @property
    def name(self) -> str:
        return str(self.row)

    @property
    def state(self) -> str:
        return self.row.state

    @property
    def key(self) -> str:
        """Its id in a form: “s” and a sign-up's id, or “e” and an entrant's and a player's."""
        if self.row.pk:
            return f"s{self.row.pk}"
        return f"e{self.row.entrant_id}-{self.row.player_id or 0}"

    @property
    def is_in(self) -> bool:
        """Whether there is nothing more for a helper to confirm."""
        return self.state == State.HERE and self.row.is_vouched_for

    @property
    def has_left(self) -> bool:
        return self.entrant is not None and self.entrant.withdrawn

    @property
    def is_awaited_with_partner(self) -> bool:
        """Whether one press can check the side in, with no doubt about any name."""
        in_doubt = any(line.may_be for line in (self, *self.partners))
        return not (in_doubt or all(partner.is_in for partner in self.partners))

    @property
    def side_is_unpaid(self) -> bool:
        """Whether one press can take the fee for them and their partners."""
        return bool(self.partners) and not any(line.paid for line in (self, *self.partners))

    @property
    def everyone(self) -> str:
        """The word for them and their partners."""
        return "both" if len(self.partners) == 1 else "all"

    @property
    def side_names(self) -> str:
        return listed(line.name for line in (self, *self.partners))


@dataclass(frozen=True, slots=True)
class Door:
    """An event's check-in list.

    `others` are the names of the club's players who are not on the list.
    """

    lines: list[Line]
    others: list[str]
    count: str

    @property
    def awaited(self) -> int:
        return sum(line.state == State.IN for line in self.lines)

    @property
    def waiting(self) -> int:
        return sum(line.state == State.WAITING for line in self.lines)


def door_of(event: Event) -> Door:
    """Return the event's check-in list, sorted by name."""
    people, fees, drawn = People(event), fees_held(event), _drawn_entrant_ids(event)
    own = grouped((row.entrant_id, row) for row in people.rows)
    unlisted = [
        row for pk, e in people.entrants.items() for row in missing_rows(e, own.get(pk, []))
    ]
    lines = []
    for row in (*people.rows, *unlisted):
        paid = fees.get(row.pk, Fee()).tariff
        if paid or row.entrant_id or people.rows_of(people.who(row))[0] == row:
            entrant = people.entrants.get(row.entrant_id or 0)
            lines.append(Line(row, entrant, paid, drawn=row.entrant_id in drawn))
    _join_partners(people, lines)
    _annotate(people, lines)
    on_the_list = {people.who(line.row) for line in lines}
    others = sorted(p.full_name for p in people.book.players.values() if p not in on_the_list)
    return Door(sorted(lines, key=lambda line: name_key(line.name)), others, head_count(event))


def head_count(event: Event) -> str:
    """Return the attendance in words, like “23 here: one more makes six tables”."""
    arrived = [row.size for row in event.sign_ups.filter(state=State.HERE, entrant=None)]
    here = event.entrants.filter(withdrawn=False).count() * event.side_size + sum(arrived)
    if not here:
        return "Nobody is here yet"
    if event.has_fixed_sides and event.side_size == 1:
        return f"{counted(here, event.entrant_noun)} here"
    tables, over = divmod(here, event.options.tables.seats)
    short = -here % event.options.tables.seats
    if over:
        tables += 1
    noun = "table" if tables == 1 else "tables"
    more = f"{spelt(short)} more {'makes' if short == 1 else 'make'} " if short else ""
    return f"{here} here: {more}{spelt(tables)} {noun}"


def unvouched(event: Event) -> list[SignUp]:
    """Return those who checked themselves in under a name like one of the club's players'."""
    return list(event.sign_ups.filter(state=State.HERE).exclude(name=""))


def unpartnered(event: Event) -> list[SignUp]:
    """Return those who have checked in alone and are waiting for a partner.

    Before a draw for partners, that is only whoever it would leave over.
    """
    if awaits_partner_draw(event):
        return sides_by_lot(People(event)).left_over
    return list(
        event.sign_ups.filter(state=State.HERE, name="", entrant=None).select_related("player")
    )


def is_drawn(entrant: Entrant) -> bool:
    """Return whether the entrant is in a released round or has handed in a card."""
    return entrant.pk in _drawn_entrant_ids(entrant.event)


def _drawn_entrant_ids(event: Event) -> set[int]:
    seats = Seat.objects.filter(game__round__event=event, game__round__released=True)
    resting = SitOut.objects.filter(round__event=event, round__released=True)
    carded = event.entrants.filter(own_cards__isnull=False).values_list("pk", flat=True)
    placed = (rows.order_by().values_list("entrant", flat=True) for rows in (seats, resting))
    return set(carded).union(*(ids.distinct() for ids in placed))


def _join_partners(people: People, lines: list[Line]) -> None:
    by_side = defaultdict(list)
    for line in lines:
        if line.row.side and (line.entrant or people.partners_of(line.row)):
            by_side[line.row.side, line.row.entrant_id].append(line)
    for side in by_side.values():
        for line in side:
            line.partners = [other for other in side if other is not line]


def _annotate(people: People, lines: list[Line]) -> None:
    """Set each line's note, and the player whose name it may be a misspelling of."""
    event, book = people.event, people.book
    likely = book.likely(row.name for row in people.rows if row.name and not book.find(row.name))
    queue = list(dict.fromkeys(row.party for row in people.rows if row.state == State.WAITING))
    moved_up = those_moved_up(event)
    alone = "Partner to be drawn" if awaits_partner_draw(event) else "Needs a partner"
    for line in lines:
        row, notes = line.row, []
        if line.state == State.WAITING:
            notes.append(f"Number {queue.index(row.party) + 1} on the waiting list")
        elif line.state == State.IN and mention(SIGN_UP, row.pk) in moved_up:
            notes.append("Came off the waiting list")
        elif not (line.entrant or line.state == State.HERE):
            notes.append(row.get_state_display())
        if row.name in likely:
            line.may_be = likely[row.name].full_name
        if row.name and line.state == State.HERE:
            notes.append("Checked in: is this the player of that name?")
        elif row.name and book.find(row.name):
            notes.append("Has played before")
        if row.size < event.side_size:
            notes.append(_partner_note(line) or alone)
        line.note = ". ".join(notes)


def _partner_note(line: Line) -> str:
    """Return whom they play with, or "" if that is nobody yet."""
    if line.entrant:
        others = [player.full_name for player in line.entrant.players if player != line.row.player]
        title = line.entrant.title
    else:
        others, title = [partner.name for partner in line.partners], line.row.title
    if not others:
        return f"In {title}" if line.entrant else ""
    awaited = [partner.name for partner in line.partners if not partner.is_in]
    is_waiting = line.is_in and awaited and not line.entrant
    note = f"Waiting for {listed(awaited)}" if is_waiting else f"With {listed(others)}"
    if title:
        note += f", in {title}"
    is_short = not line.entrant and len(others) + 1 < line.row.event.side_size
    return f"{note}. Needs one more" if is_short else note
