"""The check-in list: entrants, sign-ups, and the club's other players."""

from dataclasses import dataclass

from league.models import Entrant, Event, Seat, SignUp, SitOut
from league.models.names import with_names
from league.play.checkin.queries.messages import those_moved_up
from league.play.events.queries.entrants import entrants_by_id
from league.text.mentions import SIGN_UP, mention
from league.text.names import name_key, near_misses
from scoring.wording import counted, spelt

State = SignUp.State


@dataclass(slots=True)
class Line:
    """One line of the check-in list: a sign-up, an entrant, or both."""

    name: str
    state: str
    paid: str
    sign_up: SignUp | None = None
    entrant: Entrant | None = None
    drawn: bool = False  # in a round, and so past being checked out
    note: str = ""
    may_be: str = ""  # a player whose name it nearly is

    @property
    def key(self) -> str:
        """The line's id in a form: “s” and a sign-up's id, or “e” and an entrant's."""
        return f"s{self.sign_up.pk}" if self.sign_up else f"e{self.entrant and self.entrant.pk}"

    @property
    def is_in(self) -> bool:
        """Whether there is nothing more for a helper to confirm."""
        return self.state == State.HERE and (self.sign_up is None or self.sign_up.vouched)

    @property
    def has_left(self) -> bool:
        return self.entrant is not None and self.entrant.withdrawn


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
    entrants, rows = entrants_by_id(event), list(event.sign_ups.all())
    players = {player.name_key: player.full_name for player in event.club.players.all()}
    lines = [
        Line(name, row.state, row.paid, row, entrants.get(row.entrant_id or 0))
        for row, name in zip(rows, with_names([row.name for row in rows]), strict=True)
    ]
    lines = _without_duplicates(lines)
    _annotate(event, lines, players)
    on_the_list = {row.entrant_id for row in rows}
    lines += [_line_for_entrant(e) for pk, e in entrants.items() if pk not in on_the_list]
    drawn = _drawn_entrant_ids(event)
    for line in lines:
        line.drawn = line.entrant is not None and line.entrant.pk in drawn
    listed = {name_key(name) for line in lines for name in line.name.split(" & ")}
    listed |= {player.name_key for entrant in entrants.values() for player in entrant.players}
    others = [name for key, name in players.items() if key not in listed]
    return Door(sorted(lines, key=lambda line: name_key(line.name)), others, head_count(event))


def head_count(event: Event) -> str:
    """Return the attendance in words, like “23 here: one more makes six tables”."""
    arrived = event.sign_ups.filter(state=State.HERE, entrant=None).values_list("people", flat=True)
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
    """Return those who checked themselves in under the name of one of the club's players."""
    return list(event.sign_ups.filter(state=State.HERE, vouched=False))


def unpartnered(event: Event) -> list[SignUp]:
    """Return those who have checked in alone and are waiting for a partner."""
    return list(event.sign_ups.filter(state=State.HERE, vouched=True, entrant=None))


def is_drawn(entrant: Entrant) -> bool:
    """Return whether the entrant is in a released round or has handed in a card."""
    return entrant.pk in _drawn_entrant_ids(entrant.event)


def _drawn_entrant_ids(event: Event) -> set[int]:
    seats = Seat.objects.filter(game__round__event=event, game__round__released=True)
    resting = SitOut.objects.filter(round__event=event, round__released=True)
    carded = event.entrants.filter(own_cards__isnull=False).values_list("pk", flat=True)
    placed = (rows.order_by().values_list("entrant", flat=True) for rows in (seats, resting))
    return set(carded).union(*(ids.distinct() for ids in placed))


def _line_for_entrant(entrant: Entrant) -> Line:
    name = entrant.title or " & ".join(player.full_name for player in entrant.players)
    state = State.EXPECTED if entrant.withdrawn else State.HERE
    return Line(name, state, SignUp.Paid.AHEAD if entrant.paid else "", entrant=entrant)


def _without_duplicates(lines: list[Line]) -> list[Line]:
    """Return the lines with each name shown once.

    A regular may also have signed up, or someone may have cancelled and signed up again.
    """
    order = [State.HERE, State.IN, State.WAITING, State.EXPECTED, State.CANCELLED]
    first: dict[str, Line] = {}
    for line in sorted(lines, key=lambda line: order.index(State(line.state))):
        first.setdefault(name_key(line.name), line)
    return [
        each for each in lines if each.paid or each.entrant or first[name_key(each.name)] is each
    ]


def _annotate(event: Event, lines: list[Line], players: dict[str, str]) -> None:
    """Set each line's note, and the player whose name it may be a misspelling of."""
    typed = [line.name for line in lines if line.sign_up and not line.sign_up.vouched]
    alike = near_misses(typed, players.values()) if typed else {}
    position = 0
    moved_up = those_moved_up(event)
    for line in lines:
        row = line.sign_up
        assert row is not None
        notes = []
        if line.state == State.WAITING:
            position += 1
            notes.append(f"Number {position} on the waiting list")
        elif line.state == State.IN and mention(SIGN_UP, row.pk) in moved_up:
            notes.append("Came off the waiting list")
        elif not (line.entrant or line.state == State.HERE):
            notes.append(row.get_state_display())
        if not row.vouched:
            known = any(name_key(name) in players for name in line.name.split(" & "))
            if line.state == State.HERE:
                notes.append("Checked in: is this the player of that name?")
            elif known:
                notes.append("Has played before")
            line.may_be = alike.get(line.name, "") if row.people == 1 else ""
        if line.entrant and row.people == 2:
            line.name = _line_for_entrant(line.entrant).name
        elif row.people < event.side_size:
            notes.append(f"Plays in {line.entrant}" if line.entrant else "Needs a partner")
        line.note = ". ".join(notes)
