"""The stamp that caches and ETags are keyed on."""

from league import __version__
from league.models import Club, Event, Season


def stamp(subject: Club | Season | Event) -> str:
    """Changes with anything that could change what is shown of `subject`."""
    club = subject if isinstance(subject, Club) else subject.club
    which = f"{type(subject).__name__.lower()}{subject.pk}"
    return f"{__version__}-{club.epoch:x}-{which}-{subject.revision}"
