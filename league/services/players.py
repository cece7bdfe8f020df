"""A club's players, and the names under which they are published."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, count

from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Cast, Concat

from league.files.names import MAX_NAME_LENGTH, name_key
from league.limits import MAX_NOTE_LENGTH
from league.models import Change, Club, Dispute, Player, Team, Upload
from league.services.naming import clean_name, unused_slug
from league.services.refusals import Invalid
from league.services.writing import editing, record_change


def players_called(club: Club, names: Sequence[str], field: str = "players") -> list[Player]:
    """The club's players of these names, adding any who are new. Call it under the lock.

    A name as it is published finds its player too, since that is what people see and type.
    """
    wanted = [clean_name(name, field) for name in names]
    keys = {name_key(name) for name in wanted}
    found = club.players.all() if club.short_names else club.players.filter(name_key__in=keys)
    known = {name_key(p.name): p for p in found} | {p.name_key: p for p in found}
    new = {
        key: Player(club=club, full_name=name, name_key=key)
        for name in reversed(wanted)
        if (key := name_key(name)) not in known
    }
    if new:
        arrivals = [new[key] for key in dict.fromkeys(map(name_key, wanted)) if key in new]
        _publish(club, arrivals, club.players.values_list("name", "slug"))
        Player.objects.bulk_create(arrivals)
    return [known.get(name_key(name)) or new[name_key(name)] for name in wanted]


def rename_player(player: Player, name: str, *, by: str) -> None:
    """The address of the player's page stays as it was."""
    club, name = player.club, clean_name(name)
    with editing(club):
        if _others(player).filter(name_key=name_key(name)).exists():
            raise Invalid(f"There is already a player called {name}.", "name")
        record_change(club, f"{player.full_name} is now called {name}", by=by)
        _rename(player, name)
        player.save(update_fields=["name", "full_name", "name_key"])


def anonymise(player: Player, *, by: str) -> None:
    """Take the name out of every page, address and line of history. No result changes."""
    club = player.club
    with editing(club):
        taken = set(club.players.values_list("name_key", flat=True))
        label = next(f"Anonymous {n}" for n in count(1) if f"anonymous {n}" not in taken)
        old_names = player.full_name, player.name
        Team.objects.filter(season__club=club, captain=player.full_name).update(
            captain="", phone=""
        )
        _rename(player, label)
        player.save()
        _rub_out(player, old_names)
        record_change(club, f"A player is now {label}", by=by)


def publish_names(club: Club) -> None:
    """After the choice between full and short names. An address holds a name, so it changes too."""
    players = list(club.players.order_by("pk"))
    club.players.update(slug=Concat(Value("~"), Cast("pk", CharField())))
    _publish(club, players, ())
    Player.objects.bulk_update(players, ["name", "slug"], batch_size=200)


def _rub_out(player: Player, old_names: Sequence[str]) -> None:
    """Write the player's name over the old ones, in the history and in imports' reports."""
    club = player.club
    old = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, old_names))})(?!\w)")
    # "Ann" is not to be rubbed out of "Ann Smith", who is somebody else.
    longer = [
        name for name in _others(player).values_list("full_name", flat=True) if old.search(name)
    ]
    spared = re.compile("|".join([*map(re.escape, longer), old.pattern]))

    def rubbed(text: str) -> str:
        return spared.sub(lambda found: player.name if found[1] else found[0], text)

    lines = club.changes.only("club", "summary", "reason").iterator()
    changes = [change for change in lines if old.search(f"{change.summary} {change.reason}")]
    for change in changes:
        change.summary, change.reason = (
            rubbed(change.summary),
            rubbed(change.reason)[:MAX_NOTE_LENGTH],
        )
    Change.objects.bulk_update(changes, ["summary", "reason"], batch_size=200)
    for dispute in Dispute.objects.filter(game__round__event__club=club):
        dispute.cause = rubbed(dispute.cause)
        dispute.save(update_fields=["cause"])
    for upload in club.uploads.filter(state__in=(Upload.State.STORED, Upload.State.UNDONE)):
        for part in ("added", "matched", "doubts"):
            upload.report[part] = list(map(rubbed, upload.report[part]))
        upload.report["near_misses"], upload.choices = {}, {}
        upload.save(update_fields=["report", "choices"])


def _others(player: Player) -> QuerySet[Player]:
    return player.club.players.exclude(pk=player.pk)


def _rename(player: Player, name: str) -> None:
    player.full_name, player.name_key = name, name_key(name)
    _publish(player.club, [player], _others(player).values_list("name", "slug"))


def _publish(club: Club, players: Iterable[Player], others: Iterable[tuple[str, str]]) -> None:
    """Give each a published name and an address that none of the `others` has."""
    taken = list(others)
    names, slugs = {name_key(name) for name, _ in taken}, {slug for _, slug in taken}
    for player in players:
        stem = _shortened(player.full_name) if club.short_names else player.full_name
        labels = chain([stem], (f"{stem[: MAX_NAME_LENGTH - 8]} ({n})" for n in count(2)))
        player.name = next(label for label in labels if name_key(label) not in names)
        player.slug = unused_slug(player.name, slugs, "player")
        names.add(name_key(player.name))
        slugs.add(player.slug)


def _shortened(name: str) -> str:
    """“Ann Smith (tall)” and “Smith, Ann” are both “Ann S.”"""
    surname, comma, given = name.partition(", ")
    first, *rest = (f"{given} {surname}" if comma else name).split()
    words = [word for word in rest if word[0].isalpha()]
    return f"{first} {words[-1][0]}."[:MAX_NAME_LENGTH] if words else name
