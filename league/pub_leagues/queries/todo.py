"""What a secretary has to chase or settle."""

import datetime as dt
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from league.mail import messages
from league.models import Dispute, Event, Season, Team
from league.models.names import with_names
from league.play.games.queries.match_sheet import MatchSheet, State
from league.play.rounds.queries.fixtures import Clash, TeamClash, clashes, cups
from league.play.rounds.queries.qualifying import misseeding
from league.pub_leagues.queries.line_ups import Flag, line_up_flags
from league.pub_leagues.queries.released import released_matches
from scoring.paper import dashed
from scoring.wording import listed


class Reminder(NamedTuple):
    team: Team
    subject: str
    text: str


class ToDoItem(NamedTuple):
    """A match that needs the secretary. `ask` is what to say to the captain of `side`, or both."""

    sheet: MatchSheet
    cause: str
    ask: str = ""
    side: int | None = None

    @property
    def reminders(self) -> list[Reminder]:
        sides = enumerate(self.sheet.sides) if self.ask else ()
        teams = [each.team for side, each in sides if each.team and self.side in (None, side)]
        return [Reminder(t, *messages.reminder(t, self.sheet.match, self.ask)) for t in teams]


@dataclass(frozen=True, slots=True)
class ToDo:
    disputes: list[ToDoItem]
    missing: list[ToDoItem]
    overdue: list[ToDoItem]
    flags: list[Flag]
    clashes: list[Clash | TeamClash]
    seeds: list[tuple[Event, str]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(getattr(self, part.name) for part in fields(self))


def to_do(season: Season, today: dt.date) -> ToDo:
    sheets = released_matches(season)
    found = ToDo([], [], [], line_up_flags(season, sheets), clashes(season))
    found.seeds.extend((cup, text) for cup in cups(season) if (text := misseeding(cup)))
    unsettled = Dispute.objects.filter(game__round__event__season=season, settled=None)
    from_pads = set(unsettled.values_list("game__match", flat=True))
    for sheet in sheets:
        if sheet.state == State.DISPUTED:
            found.disputes.append(
                ToDoItem(sheet, _dispute_in_words(sheet), messages.CARDS_DISAGREE)
            )
        elif sheet.match.pk in from_pads:
            found.disputes.append(ToDoItem(sheet, "Two phones at one table disagree."))
        elif sheet.state == State.UNCONFIRMED:
            other = 1 - sheet.cards[0].side
            cause = f"{sheet.sides[other]} have yet to confirm the card."
            found.missing.append(ToDoItem(sheet, cause, messages.CARD_UNCONFIRMED, other))
        elif _is_level_cup_tie(sheet):
            cause = f"It finished level at {dashed(sheet.score)}, and a cup tie needs a winner."
            found.disputes.append(ToDoItem(sheet, cause, messages.CUP_TIE_LEVEL))
        elif sheet.outstanding and sheet.match.postponed and sheet.date is None:
            found.overdue.append(
                ToDoItem(sheet, "Postponed, with no new date.", messages.DATE_WANTED)
            )
        elif sheet.outstanding and sheet.date and sheet.date < today:
            if sheet.match.moved_to:
                found.overdue.append(
                    ToDoItem(sheet, "Its new date has passed.", messages.CARD_MISSING)
                )
            else:
                found.missing.append(ToDoItem(sheet, "No card has come in.", messages.CARD_MISSING))
    return found


def _dispute_in_words(sheet: MatchSheet) -> str:
    """Say which games differ, and what each captain has objected."""
    pads = any(sheet.contradicts_pads(card.scores) for card in sheet.cards)
    cause = "A card differs from the live score" if pads else "The captains disagree"
    if games := sorted({number for card in sheet.cards for number in sheet.differences(card)}):
        cause += f" in {'game' if len(games) == 1 else 'games'} {listed(map(str, games))}"
    objections = [
        f"{sheet.sides[card.side]}: “{with_names(card.objection)}”"
        for card in sheet.cards
        if card.objection
    ]
    return " ".join([f"{cause}.", *objections])


def _is_level_cup_tie(sheet: MatchSheet) -> bool:
    """Return whether a cup tie finished level.

    A card can add up to a draw, as a game that both pairs forfeit counts for neither.
    """
    both_still_in = not any(side.withdrawn for side in sheet.sides)
    return sheet.event.is_bracket and sheet.finished and not sheet.decided and both_still_in
