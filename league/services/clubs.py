"""Clubs, and their players."""

import datetime as dt
from collections.abc import Sequence
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone

from league.files.names import name_key
from league.models import Club, HouseRules, Member, Player, User
from league.services.naming import clean_name, free_slug, named
from league.services.refusals import Invalid
from league.services.writing import editing, record_change, writing
from scoring import Rules


def create_club(name: str, *, owner: User | None, time_zone: str = "UTC") -> Club:
    name = clean_name(name)
    with writing():
        slug = free_slug(name, Club.objects.all(), "club")
        club = Club.objects.create(name=name, slug=slug, time_zone=_known_zone(time_zone))
        if owner is not None:
            Member.objects.create(club=club, user=owner, role=Member.Role.OWNER)
    return club


def club_called(name: str) -> Club:
    """For commands: the club of this name, made for the installation's first owner if new."""
    with writing():
        for club in Club.objects.order_by("pk"):
            if name_key(club.name) == name_key(name):
                return club
        return create_club(name, owner=User.objects.order_by("pk").first())


def update_club(club: Club, *, name: str, time_zone: str, by: str) -> None:
    with editing(club):
        club.name, club.time_zone = clean_name(name), _known_zone(time_zone)
        club.save(update_fields=["name", "time_zone"])
        record_change(club, "The club’s details were changed", by=by)


def today(club: Club) -> dt.date:
    return timezone.localdate(timezone=ZoneInfo(club.time_zone))


def players_called(club: Club, names: Sequence[str], field: str = "players") -> list[Player]:
    """The club's players of these names, adding any who are new. Call it under the lock."""
    wanted = [named(name, field) for name in names]
    found = club.players.filter(name_key__in={name["name_key"] for name in wanted})
    known = {player.name_key: player for player in found}
    new = {n["name_key"]: Player(club=club, **n) for n in wanted if n["name_key"] not in known}
    Player.objects.bulk_create(new.values())
    known |= new
    return [known[name["name_key"]] for name in wanted]


def rename_player(player: Player, name: str, *, by: str) -> None:
    columns = named(name)
    with editing(player.club):
        twin = player.club.players.filter(name_key=columns["name_key"]).exclude(pk=player.pk)
        if twin.exists():
            raise Invalid(f"There is already a player called {columns['name']}.", "name")
        record_change(player.club, f"{player} is now called {columns['name']}", by=by)
        Player.objects.filter(pk=player.pk).update(**columns)


def save_house_rules(club: Club, name: str, rules: Rules) -> HouseRules:
    """Keep these rules under this name. Events hold their own copies, so none changes."""
    columns = named(name)
    with editing(club):
        return club.house_rules.update_or_create(
            name_key=columns["name_key"], defaults={**columns, "rules": rules}
        )[0]


def forget_house_rules(saved: HouseRules) -> None:
    with editing(saved.club):
        saved.delete()


def _known_zone(time_zone: str) -> str:
    if time_zone != "UTC" and time_zone not in available_timezones():
        raise Invalid(f"“{time_zone}” is not a time zone, such as Europe/London.", "time_zone")
    return time_zone
