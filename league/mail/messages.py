"""The words of every email that Upcard sends.

Where there is no mail, an organiser passes the same words on, so they must also suit a chat.
`notifications/` decides who is told of a change.
"""

import datetime as dt
from typing import NamedTuple

from league.models import Club, Event, Match, Team
from league.text.history_sentences import day


class Message(NamedTuple):
    subject: str
    text: str


# Accounts


def new_password(link: str) -> Message:
    return Message(
        "A new password for Upcard",
        "Someone asked for a new password for your Upcard sign-in. If that was you, choose "
        f"it here within two days:\n\n{link}\n\nIf not, do nothing.",
    )


def invitation(club: Club, role: str, link: str) -> Message:
    return Message(
        f"Help to run {club}",
        f"You are invited to help run {club} on Upcard, as {role}. This link works once, "
        f"within 14 days:\n\n{link}",
    )


# Sign-ups


def signed_up(event: Event, *, waiting: bool) -> Message:
    state = "are on the waiting list for" if waiting else "have a place at"
    return Message(f"Your sign-up for {event}", f"You {state} {_night(event)}.")


def off_the_waiting_list(event: Event) -> Message:
    return Message(
        f"You have a place at {event}",
        f"You are off the waiting list, and have a place at {_night(event)}.",
    )


def night_changed(event: Event) -> Message:
    return Message(
        f"{event}: a change of plan", f"The plan has changed. It is now {_night(event)}."
    )


def night_cancelled(event: Event) -> Message:
    return Message(f"{event} is cancelled", f"{event} on {day(event.date)} is cancelled.")


def _night(event: Event) -> str:
    """Return the event's name, date, time and place as one phrase."""
    time = f" at {event.starts_at:%H:%M}" if event.starts_at else ""
    place = f", at {event.place}" if event.place else ""
    return f"{event} on {day(event.date)}{time}{place}"


# Fixtures. A captain gets one email with a sentence for each match that a write has changed.


def fixture_subject(team: Team) -> str:
    return f"{team}: a change of fixture"


def match_off(match: Match, was_on: dt.date | None) -> str:
    return f"{_the_match(match, was_on)} is off, as a team has withdrawn."


def teams_changed(match: Match, date: dt.date | None, time: dt.time) -> str:
    when = f", on {day(date)} at {time:%H:%M}, at {match.pub}" if date else ""
    return f"The teams have changed in {match.event}. The match is now {match}{when}."


def tie_drawn(match: Match, date: dt.date, time: dt.time) -> str:
    return f"In {match.event}, {match} is on {day(date)} at {time:%H:%M}, at {match.pub}."


def draw_taken_back(cup: Event, was_on: dt.date) -> str:
    return f"The draw for {cup} on {day(was_on)} has been taken back, so its ties are off."


def match_without_a_date(match: Match, was_on: dt.date | None) -> str:
    state = "is postponed. It has no new date yet" if match.postponed else "has no date yet"
    return f"{_the_match(match, was_on)} {state}."


def match_rearranged(match: Match, was_on: dt.date | None, date: dt.date, time: dt.time) -> str:
    change = "is now" if date == was_on else f"has moved to {day(date)},"
    return f"{_the_match(match, was_on)} {change} at {time:%H:%M}, at {match.pub}."


def start_time_changed(time: dt.time) -> str:
    return f"Matches now start at {time:%H:%M}."


def week_moved(event: Event, was_on: dt.date, date: dt.date) -> str:
    which = "The matches" if event.is_division else f"The ties of {event}"
    return f"{which} due on {day(was_on)} have moved to {day(date)}."


def _the_match(match: Match, was_on: dt.date | None) -> str:
    return f"The match {match} of {day(was_on)}" if was_on else f"The match {match}"


def captains_link(team: Team, link: str) -> Message:
    return Message(
        f"{team}’s link for {team.season}",
        f"Hello {team.captain or team.name}, this is {team}’s link for {team.season}, for sending "
        f"match cards. Each season has its own. Keep it to yourself:\n{link}",
    )


# Reminders to a captain. Each request has a gap for the match.

CARDS_DISAGREE = "the cards for {} do not agree. Could you ring me?"
CARD_UNCONFIRMED = "please confirm the card for {}."
CARD_MISSING = "I have no result yet for {}. Could you send the card?"
CUP_TIE_LEVEL = "{} finished level. Could you ring me?"
DATE_WANTED = "please let me have a new date for {}."


def reminder(team: Team, match: Match, request: str) -> Message:
    listed = match.round.date
    which = f"{match} on {listed.day} {listed:%B}" if listed else str(match)
    return Message(
        f"The card for {match}", f"Hello {team.captain or team.name}, {request.format(which)}"
    )


# How an email ends


def with_sign_up_link(text: str, link: str) -> str:
    return f"{text}\n\nTo change or cancel it, use this link, and keep it to yourself:\n{link}"


def with_team_link(text: str, link: str, club: Club) -> str:
    return signed(f"{text}\n\nYour team’s own page:\n{link}", club)


def with_match_link(text: str, link: str, club: Club) -> str:
    return signed(f"{text}\n\nYour own page for this match:\n{link}", club)


def signed(text: str, club: Club) -> str:
    return f"{text}\n\n{club}"


def with_unsubscribe_link(text: str, link: str) -> str:
    return f"{text}\n\n-- \nSent by Upcard. To get no more of its mail:\n{link}\n"
