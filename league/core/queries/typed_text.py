"""Every column that holds text which a user typed, and so may hold a player's name.

A test finds every text column by itself, and fails for one that is not accounted for.
"""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import Q, QuerySet

from league import models
from league.core.queries.club_tables import TABLES
from league.models.journal import ModelClass
from league.text.redaction import Redactor

Columns = dict[ModelClass, tuple[str, ...]]

# These reach a public page, feed or download. They hold names only as names are published.
PUBLIC: Columns = {
    models.Club: ("name",),
    models.Season: ("name",),
    models.Event: ("name", "place", "notes", "named_prizes"),
    models.Entrant: ("title", "group", "labels"),
    models.Pair: ("title",),
    models.Team: ("name", "captain"),
    models.Venue: ("name",),
    models.Change: ("reason",),
    models.MatchCard: ("objection",),
    models.Dispute: ("cause",),
}
# Only organisers see these. Anonymising reaches them too.
PRIVATE: Columns = {
    models.HouseRules: ("name",),
    models.ShortenedText: ("shortened", "original"),
    models.Payment: ("note",),
    models.Charge: ("note",),
    models.SignUp: ("name", "title"),
    models.Player: ("categories",),
    models.Change: ("data", "prose"),
}
# Each of these is made from the row's name.
ADDRESSES: Columns = dict.fromkeys(
    (models.Club, models.Season, models.Event, models.Team), ("slug",)
)


def rows_with_text(club_id: int, model: ModelClass, columns: tuple[str, ...]) -> QuerySet[Any]:
    """Return the club's rows that have anything in these columns."""
    empty = Q()
    for column in columns:
        empty &= Q(**{column: model._meta.get_field(column).get_default()})  # type: ignore[union-attr]
    return model._default_manager.filter(**{TABLES[model]: club_id}).exclude(empty).order_by()


def rewritten(value: Any, rewrite: Callable[[str], str]) -> Any:
    """Apply a function to text, or to every text within JSON."""
    if isinstance(value, str):
        return rewrite(value)
    if isinstance(value, dict):
        return {key: rewritten(part, rewrite) for key, part in value.items()}
    if isinstance(value, list):
        return [rewritten(part, rewrite) for part in value]
    return value


def texts_in(value: Any) -> Iterator[str]:
    """Yield text, or every text within JSON."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


def short_names(club_id: int | None) -> Redactor | None:
    """Return what shortens the club's players' names, if the club publishes them that way."""
    players = models.Player.objects.filter(club=club_id or 0, club__short_names=True)
    published = dict(players.values_list("full_name", "name"))
    if not published:
        return None
    former = models.FormerName.objects.filter(player__in=players).exclude(name="")
    replacements = dict(former.values_list("name", "player__name")) | published
    return Redactor(replacements, others=published.values())


def as_published(club_id: int | None, text: str) -> str:
    """Return the text with any player's name as the club publishes it."""
    shorten = short_names(club_id)
    return shorten(text) if shorten else text
