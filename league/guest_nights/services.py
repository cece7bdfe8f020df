"""Starts a night with no account, and keeps it in a club.

Such a night is an ordinary event, in an unlisted club that has no members and expires.
"""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.db.models import ManyToOneRel
from django.utils import timezone

from league.clubs.services import clubs
from league.clubs.services.players import players_called
from league.core.digests import guest_slug
from league.core.errors import Conflict, Invalid
from league.core.queries.club_tables import TABLES
from league.core.queries.history import MENTIONS_IN
from league.core.services import privacy
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.naming import free_slug
from league.core.services.transactions import lock_and_refresh, write_transaction
from league.limits import MAX_ENTRANTS, MAX_GUEST_NIGHTS
from league.models import Club, Event, FormerName, Player, User
from league.models.fields import new_link_key
from league.play.events.services import events
from league.text.history_actions import Action
from league.text.history_sentences import day
from league.text.mentions import FULL_NAME, PLAYER, mention, replaced

NAME = "Euchre night"
KEPT = dt.timedelta(days=14)
BY = Actor.trusted("The organiser")


def start_night(
    *,
    names: Sequence[str] = (),
    head_count: int | None = None,
    time_zone: str = "UTC",
    currency: str = "",
    **details: Any,
) -> Event:
    """Start a night. Numbered players make the `names` up to the `head_count`.

    `details` are as for `create_event`.
    """
    if head_count is not None and not 1 <= head_count <= MAX_ENTRANTS:
        raise Invalid(f"A night has from 1 to {MAX_ENTRANTS} players.", "head_count")
    if head_count is not None and head_count < len(names):
        raise Invalid(f"There are {len(names)} names, which is more than that.", "head_count")
    numbered = [_numbered(card) for card in range(len(names) + 1, (head_count or 0) + 1)]
    with write_transaction():
        if Club.objects.exclude(guest_key="").count() >= MAX_GUEST_NIGHTS:
            raise Conflict("Too many nights are being kept just now. Try again tomorrow.")
        club = clubs.create_club(
            NAME, owner=None, time_zone=time_zone, currency=currency, scores_on=Club.ScoresOn.PAPER
        )
        club.audience = Club.Audience.UNLISTED
        club.guest_key, club.expires_at = new_link_key(), timezone.now() + KEPT
        club.slug = guest_slug(club.guest_key)  # nobody can guess its public address
        club.save()
        return events.create_event(club, names=[*names, *numbered], by=BY, **details)


def keep_in_new_club(night: Club, name: str, *, owner: User) -> Event:
    """Make an unlisted club for the night, and keep the night in it."""
    with write_transaction():
        club = clubs.create_club(
            name,
            owner=owner,
            time_zone=night.time_zone,
            currency=night.currency,
            scores_on=night.scores_on,
        )
        by = Actor.trusted(owner.name)
        clubs.update_club(club, audience=Club.Audience.UNLISTED, by=by)
        return keep_in_club(night, club, by=by)


def keep_in_club(night: Club, club: Club, *, by: Actor) -> Event:
    """Move a night's stages, money and history into a club, and return its first stage.

    Its players become the club's players of the same names. Its private link no longer runs it.
    """
    with lock_and_refresh(night), lock_and_refresh(club):
        stages = list(night.events.order_by("pk"))
        if not stages:
            raise Conflict("This night has been deleted, so there is nothing to keep.")
        _replace_players(night, club, stages[0].date)
        for stage in stages:
            stage.club, stage.slug = club, free_slug(stage.name, club.events.all(), "event")
            stage.guest_slug = night.slug
            stage.save(update_fields=["club", "slug", "guest_slug"])
        night.changes.exclude(event=None).update(club=club, operation=None)
        night.payments.update(club=club)
        night.charges.update(club=club)
        for stage in stages:
            record(stage, Action.KEPT, by=by, name=stage.name)
        privacy.shorten_everywhere(club)
        night.guest_key, night.expires_at = "", timezone.now()  # the sweep deletes what is left
        night.save(update_fields=["guest_key", "expires_at"])
    return Event.objects.get(pk=stages[0].pk)


def _numbered(card: int) -> str:
    return f"Player {card}"


def _replace_players(night: Club, club: Club, date: dt.date) -> None:
    """Put one of the club's players in the place of each of the night's."""
    guests = list(night.players.order_by("pk"))
    # One night's “Player 7” is not another's.
    numbered = {_numbered(card) for card in range(1, MAX_ENTRANTS + 1)}
    names = [
        f"{guest.full_name} ({day(date)})" if guest.full_name in numbered else guest.full_name
        for guest in guests
    ]
    guest_for: dict[Player, Player] = {}
    for guest, player in zip(guests, players_called(club, names, "club"), strict=True):
        if (other := guest_for.setdefault(player, guest)) != guest:
            raise Conflict(f"In {club}, {other} and {guest} are both {player}. Rename one first.")
        if categories := set(guest.categories) - set(player.categories):
            player.categories = sorted({*player.categories, *categories})
            player.save(update_fields=["categories"])
    new_ids = {guest.pk: player.pk for player, guest in guest_for.items()}
    _mention_instead(night, new_ids)
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model is not FormerName:
            _replace_ids(relation, new_ids)


def _mention_instead(night: Club, new_ids: dict[int, int]) -> None:
    """Make the night's history mention other players. `new_ids` has each one's id by the old."""

    def moved(kind: str, pk: int) -> str:
        return mention(kind, new_ids.get(pk, pk) if kind in (PLAYER, FULL_NAME) else pk)

    for model, columns in MENTIONS_IN.items():
        rows = model._default_manager.filter(**{TABLES[model]: night})
        for row in rows.values("pk", *columns):
            if (changed := replaced(row, moved)) != row:
                rows.filter(pk=changed.pop("pk")).update(**changed)


def _replace_ids(relation: ManyToOneRel, new_ids: dict[int, int]) -> None:
    model: Any = relation.related_model
    column = relation.field.attname
    rows = model._default_manager.filter(**{f"{column}__in": new_ids})
    for old in set(rows.values_list(column, flat=True)):
        model._default_manager.filter(**{column: old}).update(**{column: new_ids[old]})
