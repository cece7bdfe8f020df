"""A club's players, and the names under which they are published."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, count

from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat

from league.files.names import MAX_NAME_LENGTH, name_key
from league.files.records import UnreadableFile
from league.files.sheet import read_sheets
from league.history.actions import Action
from league.history.mentions import FULL_NAME, marker, mention
from league.models import (
    CardPhoto,
    Club,
    FormerName,
    Match,
    Player,
    SignUp,
    Team,
    Upload,
)
from league.models.names import with_names
from league.queries.history import names_in
from league.services import mail, places
from league.services.actors import warn
from league.services.history import mention_of, record
from league.services.naming import clean_name, unused_slug
from league.services.old_prose import mark_old_prose
from league.services.refusals import Invalid
from league.services.writing import editing

_GO = "These would be deleted"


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
        player.refresh_from_db()
        if name == player.full_name:
            return
        was = player.former_names.create(name=player.full_name)
        after = mention(FULL_NAME, player.pk)
        record(club, Action.RENAMED, by=by, about=player, before=mention_of(was), after=after)
        _rename(player, name)
        player.save(update_fields=["name", "full_name", "name_key"])


def anonymise(player: Player, *, by: str) -> None:
    """Take away every name that they have had. History only mentions them, so it follows."""
    club = player.club
    with editing(club):
        player.refresh_from_db()
        mark_old_prose(club)
        former = player.former_names.exclude(name="").values_list("name", flat=True)
        names, mark = {player.full_name, player.name, *former}, marker(names_in(club.pk))
        if len(names) == 1 and is_anonymous(player):
            return
        taken = set(club.players.values_list("name_key", flat=True))
        label = next(f"Anonymous {n}" for n in count(1) if f"anonymous {n}" not in taken)
        teams = Team.objects.filter(season__club=club).exclude(captain="")
        captained = [t.pk for t in teams if name_key(t.captain) in map(name_key, names)]
        for email in teams.filter(pk__in=captained).values_list("email", flat=True):
            mail.withdraw(email)
        teams.filter(pk__in=captained).update(captain="", phone="", email="")
        _clear_photos(player, captained, by)
        _clear_notices(club, names, label)
        player.former_names.update(name="", slug="")
        _rename(player, label)
        player.save()
        _clear_sign_ups(player, names)
        record(club, Action.ANONYMISED, by=by, about=player, after=player)
        _clear_files(club, names, mark, by)


def is_anonymous(player: Player) -> bool:
    return re.fullmatch(r"Anonymous \d+", player.full_name) is not None


def publish_names(club: Club) -> None:
    """After the choice between full and short names. An address holds a name, so it changes too."""
    players = list(club.players.order_by("pk"))
    club.players.update(slug=Concat(Value("~"), Cast("pk", CharField())))
    FormerName.objects.filter(player__club=club).update(slug="")
    _publish(club, players, ())
    Player.objects.bulk_update(players, ["name", "slug"], batch_size=200)


def _clear_sign_ups(player: Player, names: Collection[str]) -> None:
    """Their contacts go, and so does their name wherever it was only typed."""
    keys, own = {*map(name_key, names), player.name_key}, places.line_for([player])
    for row, people in places.by_people(SignUp.objects.filter(event__club=player.club_id)).items():
        if people & keys:
            for typed in (name for name in row.names if name_key(name) in keys):
                row.name = row.name.replace(typed, own)
            mail.withdraw(row.contact)
            row.contact = ""
            row.save(update_fields=["name", "contact"])


def _clear_notices(club: Club, names: Collection[str], label: str) -> None:
    """As they stand, and as history has them. One word is left: “Will” may be no name at all."""
    theirs = {name: label for name in names if " " in name}
    reword = marker({name: name for name in names_in(club.pk)} | theirs)

    def cleared(notes: str) -> str:
        return fresh if (fresh := reword(notes)).count(label) > notes.count(label) else notes

    for pk, notes in club.events.exclude(notes="").values_list("pk", "notes"):
        club.events.filter(pk=pk).update(notes=cleared(notes))
    for line in club.changes.filter(action=Action.SETTINGS, data__after__has_key="notes"):
        for wording in (line.data["before"], line.data["after"]):
            wording["notes"] = cleared(wording["notes"])
        line.save(update_fields=["data"])


def _clear_photos(player: Player, captained: Collection[int], by: str) -> None:
    """Any card that they may have signed, or be named on."""
    teams = [*captained, *player.registrations.values_list("team", flat=True)]
    theirs = Q(home__team__in=teams) | Q(away__team__in=teams) | Q(games__seats__player=player)
    photos = CardPhoto.objects.filter(match__in=Match.objects.filter(theirs)).defer("jpeg")
    warn(by, [f"{photo}, which may name them." for photo in photos], _GO)
    photos.delete()


def _clear_files(club: Club, names: Collection[str], mark: Callable[[str], str], by: str) -> None:
    """A file is somebody else's words: one that names them goes, and reports are worded again."""
    done = (Upload.State.STORED, Upload.State.UNDONE)
    naming = [file for file in club.uploads.exclude(state__in=done) if _holds(file, names)]
    warn(by, [f"The file “{file}” names them, and has not been imported." for file in naming], _GO)
    club.uploads.filter(pk__in=[file.pk for file in naming]).delete()
    for upload in club.uploads.filter(state__in=done):
        for part in ("added", "matched", "doubts", "removed", "stayed"):
            upload.report[part] = with_names([mark(line) for line in upload.report.get(part, [])])
        upload.report["near_misses"], upload.report["survey"] = {}, {}
        layout = ("kind", "columns", "headed")  # which the next file of its shape is read by
        upload.choices = {key: value for key, value in upload.choices.items() if key in layout}
        upload.save(update_fields=["report", "choices"])


def _holds(upload: Upload, names: Collection[str]) -> bool:
    try:
        rows = [row for sheet in read_sheets(bytes(upload.data)) for row in sheet.rows]
    except UnreadableFile:
        return True  # nobody can tell, and it can never be imported
    words = [set(re.findall(r"\w+", name_key(name))) for name in names]
    lines = (set(re.findall(r"\w+", name_key(" ".join(row.cells)))) for row in rows)
    return any(name <= line for line in lines for name in words)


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
