"""What people are told, in words that serve for a letter or for pasting into a chat."""

from league.models import Event, SignUp
from league.text.history_actions import Action
from league.text.history_sentences import day
from league.text.mentions import SIGN_UP, mention


def signed_up(event: Event, *, waiting: bool) -> str:
    state = "are on the waiting list for" if waiting else "have a place at"
    return f"You {state} {night_in_words(event)}."


def moved_up(event: Event) -> str:
    return f"You are off the waiting list, and have a place at {night_in_words(event)}."


def standing_of(row: SignUp) -> str:
    if row.state == SignUp.State.IN and mention(SIGN_UP, row.pk) in those_moved_up(row.event):
        return moved_up(row.event)
    return signed_up(row.event, waiting=row.state == SignUp.State.WAITING)


def those_moved_up(event: Event) -> set[str]:
    """Mentions of the sign-ups that came off the waiting list."""
    lines = event.changes.filter(action=Action.MOVED_UP, undone=False)
    return set(lines.values_list("about", flat=True))


def with_own_link(words: str, link: str) -> str:
    return f"{words}\n\nTo change or cancel it, use this link, and keep it to yourself:\n{link}"


def night_in_words(event: Event) -> str:
    time = f" at {event.starts_at:%H:%M}" if event.starts_at else ""
    return f"{event} on {day(event.date)}{time}" + f", at {event.place}" * bool(event.place)
