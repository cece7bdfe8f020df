"""Messages about a sign-up, worded to suit both an email and a chat."""

from league.models import Event, SignUp
from league.play.checkin.queries.people import party_of
from league.text.history_actions import Action
from league.text.history_sentences import day
from league.text.mentions import SIGN_UP, mention


def signed_up(event: Event, *, waiting: bool) -> str:
    """Return the message that confirms a sign-up."""
    state = "are on the waiting list for" if waiting else "have a place at"
    return f"You {state} {night_in_words(event)}."


def moved_up(event: Event) -> str:
    """Return the message for someone who has come off the waiting list."""
    return f"You are off the waiting list, and have a place at {night_in_words(event)}."


def standing_of(row: SignUp) -> str:
    """Return the message that says whether this sign-up has a place or is waiting."""
    row = party_of(row)[0]
    if row.state == SignUp.State.IN and mention(SIGN_UP, row.pk) in those_moved_up(row.event):
        return moved_up(row.event)
    return signed_up(row.event, waiting=row.state == SignUp.State.WAITING)


def those_moved_up(event: Event) -> set[str]:
    """Return the mentions of the sign-ups that came off the waiting list."""
    lines = event.changes.filter(action=Action.MOVED_UP, undone=False)
    return set(lines.values_list("about", flat=True))


def with_own_link(words: str, link: str) -> str:
    """Return the message with the sign-up's private link added."""
    return f"{words}\n\nTo change or cancel it, use this link, and keep it to yourself:\n{link}"


def night_in_words(event: Event) -> str:
    """Return the event's name, date, time and place as one phrase."""
    time = f" at {event.starts_at:%H:%M}" if event.starts_at else ""
    place = f", at {event.place}" if event.place else ""
    return f"{event} on {day(event.date)}{time}{place}"
