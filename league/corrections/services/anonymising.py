"""Takes a player's name out of everything that the club has stored, for good."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import count
from typing import Any, NamedTuple

from django.db.models import Q

from league.clubs.services.players import is_anonymous, players_called, set_name
from league.core.digests import digest
from league.core.errors import Conflict, Invalid
from league.core.queries import typed_text
from league.core.queries.history import names_in
from league.core.queries.name_book import NameBook
from league.core.services import privacy, security_facts, undo_log
from league.core.services.actors import Actor, confirm_loss, warn
from league.core.services.history import record
from league.core.services.legacy_history import mark_old_prose
from league.core.services.transactions import dry_run, lock_and_refresh, requires_lock
from league.corrections.services.traces import Traces
from league.limits import MAX_NOTICE_LENGTH
from league.mail import services as mail
from league.models import (
    CardPhoto,
    Change,
    Club,
    Match,
    Pair,
    Player,
    ShortenedText,
    SignUp,
    Team,
    UnsentMessage,
    Upload,
)
from league.models.history import HAND_LINE
from league.models.names import with_names
from league.play.checkin.services.waiting_list import refresh_sign_up
from league.readers.records import UnreadableFile
from league.readers.sheet import read_sheets
from league.text.history_actions import Action
from league.text.names import MAX_NAME_LENGTH, loose_key, name_key
from league.text.redaction import Redactor, has_contact

_GO = "These would be deleted"


class Leftover(NamedTuple):
    """Public text that may still point to the player once their whole name is replaced."""

    text: str
    where: str
    most: int
    required: bool


def anonymise(player: Player, *, by: Actor, edits: Mapping[str, str] | None = None) -> None:
    """Take away every name that they have had. `edits` gives new wording for any `leftovers`."""
    mark_old_prose(player.club)
    traces = Traces(player.club, _names_of(player), edits or ())
    with lock_and_refresh(player.club):
        _anonymise(player, traces, edits or {}, by)


@requires_lock
def _anonymise(player: Player, traces: Traces, edits: Mapping[str, str], by: Actor) -> None:
    player.refresh_from_db()
    club, names = player.club, _names_of(player)
    if len(names) == 1 and is_anonymous(player):
        return
    if names != traces.names:  # they have just been renamed
        traces = Traces(club, names, edits)
    lines = traces.lines.batches()
    label = _label_for(player)
    redact = _redactor(player, label)
    reword = _rewording(player, edits)
    record(club, Action.ANONYMISED, by=by, about=player, after=player)
    security_facts.record(security_facts.Kind.ANONYMISED, player.uid)
    if edits:
        wording = {digest(old): new for old, new in edits.items()}
        security_facts.record(security_facts.Kind.REWORDED, player.uid, wording)

    teams = Team.objects.filter(season__club=club).exclude(captain="")
    captained = [t.pk for t in teams if name_key(t.captain) in map(name_key, names)]
    for email in teams.filter(pk__in=captained).values_list("email", flat=True):
        mail.withdraw(email)
    teams.filter(pk__in=captained).update(captain="", phone="", email="")
    _clear_photos(player, captained, by)
    player.former_names.update(name="", slug="")
    set_name(player, label)
    player.save()
    _clear_sign_ups(player, names)
    _clear_files(club, names, traces.mark, by)
    club.site_parts.all().delete()
    _clear_messages(club, names, redact)
    for pk, name in club.uploads.values_list("pk", "name"):
        club.uploads.filter(pk=pk).update(name=redact(name)[:MAX_NAME_LENGTH])

    _readdress_reworded(club, redact, reword)
    private = dict(typed_text.PRIVATE)
    of_lines = private.pop(Change)
    for columns in (typed_text.PUBLIC, private):
        privacy.rewrite_everywhere(club, lambda text: reword(redact(text)), columns)
    for rows in lines:
        privacy.rewrite_rows(rows, of_lines, lambda text: reword(redact(text)))
    privacy.hide_in_addresses(club, redact)
    _clear_old_wording(club, names, redact)
    undo_log.forget(traces.operations())


def anonymise_sign_up(row: SignUp, *, by: Actor, edits: Mapping[str, str] | None = None) -> Player:
    """Anonymise the person on a sign-up, who may never have become a player. Return them."""
    club = row.event.club
    mark_old_prose(club)
    with dry_run(club):
        names = _names_of(_player_for(row)[0])
    traces = Traces(club, names, edits or ())
    with lock_and_refresh(club):
        player, is_new = _player_for(row)
        if not (is_new or is_anonymous(player)):
            known = f"{player.full_name} is one of the club’s players, whose results lose the name."
            confirm_loss(by, [known], "This goes further than the sign-up")
        _anonymise(player, traces, edits or {}, by)
        return player


def sign_up_leftovers(row: SignUp) -> list[Leftover]:
    """Return the `leftovers` of the person on a sign-up."""
    with dry_run(row.event.club):
        return leftovers(_player_for(row)[0])


def _player_for(row: SignUp) -> tuple[Player, bool]:
    """Return the player whom a sign-up names, and whether they had to be created."""
    refresh_sign_up(row)
    if not row.is_person:
        raise Conflict("This sign-up is a team’s or a side’s. Change its name instead.")
    if known := row.player or NameBook(row.event.club).find(row.name):
        return known, False
    return players_called(row.event.club, [row.name])[0], True


def leftovers(player: Player) -> list[Leftover]:
    """Return what cannot be replaced safely: a first name alone, a phone number, a pair's title."""
    names, redact = _names_of(player), _redactor(player, _label_for(player))
    pairs = Pair.objects.filter(Q(player=player) | Q(partner=player))
    titles = {side.title for side in player.entries.all()} | {pair.title for pair in pairs}
    found: dict[str, Leftover] = {}
    for model, columns in typed_text.PUBLIC.items():
        for column in (column for column in columns if column not in ("labels", "captain")):
            field: Any = model._meta.get_field(column)
            rows = typed_text.rows_with_text(player.club_id, model, (column,))
            values = list(rows.values_list(column, flat=True))
            for text in sorted(set(typed_text.texts_in(values))):
                left = redact(text)
                is_their_title = column == "title" and text in titles
                gives_contact = left != text and has_contact(left)
                if is_their_title or gives_contact or redact.has_part_of(names, left):
                    where = f"{model._meta.verbose_name}: {field.verbose_name}".capitalize()
                    is_prose = field.get_internal_type() == "TextField"
                    most = field.max_length or (MAX_NOTICE_LENGTH if is_prose else MAX_NAME_LENGTH)
                    required = not field.blank or (column == "title" and not is_their_title)
                    found.setdefault(left, Leftover(left, where, most, required))
    return list(found.values())


def _rewording(player: Player, edits: Mapping[str, str]) -> Callable[[str], str]:
    listed = {each.text: each for each in leftovers(player)} if edits else {}
    wording: dict[str, str] = {}
    for old, new in edits.items():
        if (leftover := listed.get(old)) is None:
            raise Conflict(f"“{old[:60]}” has been changed since. Look at the list again.")
        if len(new) > leftover.most or (leftover.required and not name_key(new)):
            raise Invalid(f"Give from 1 to {leftover.most} characters in place of “{old[:60]}”.")
        # An entrant's labels are its prizes' names, in lower case.
        wording |= {old.casefold(): new.strip().casefold(), old: new.strip()}
    return lambda text: wording.get(text, text)


def _names_of(player: Player) -> set[str]:
    former = player.former_names.exclude(name="").values_list("name", flat=True)
    return {player.full_name, player.name, *former}


def _label_for(player: Player) -> str:
    taken = set(player.club.players.values_list("name_key", flat=True))
    return next(f"Anonymous {n}" for n in count(1) if f"anonymous {n}" not in taken)


def _redactor(player: Player, label: str) -> Redactor:
    return Redactor(dict.fromkeys(_names_of(player), label), others=names_in(player.club_id))


def _readdress_reworded(club: Club, redact: Redactor, reword: Callable[[str], str]) -> None:
    for model in typed_text.ADDRESSES:
        rows = typed_text.rows_with_text(club.pk, model, ("name",))
        for pk, name in rows.values_list("pk", "name"):
            if (reworded := reword(redact(name))) != redact(name):
                privacy.readdress(model, pk, reworded)


def _clear_old_wording(club: Club, names: Collection[str], redact: Redactor) -> None:
    """Remove earlier notices that may point to them. Nobody is asked to reword what is gone."""

    def cleared(text: str) -> str:
        return "(removed)" if redact.has_part_of(names, text) else text

    for line in club.changes.filter(~HAND_LINE, action__in=(Action.SETTINGS, Action.UNDONE)):
        if (data := typed_text.rewritten(line.data, cleared)) != line.data:
            club.changes.filter(pk=line.pk).update(data=data)
    for text in ShortenedText.objects.filter(club=club):
        if redact.has_part_of(names, text.original):
            text.delete()


def _clear_messages(club: Club, names: Collection[str], redact: Redactor) -> None:
    for message in UnsentMessage.objects.filter(club=club):
        message.people = [
            person
            for person in message.people
            if redact(person["name"]) == person["name"] and person["name"] not in names
        ]
        message.text = redact(message.text)
        if message.people and not redact.has_part_of(names, message.text):
            message.save()
        else:
            message.delete()


def _clear_sign_ups(player: Player, names: Collection[str]) -> None:
    """Remove their contacts, and their name wherever it was only typed."""
    keys = set(map(loose_key, names))
    rows = SignUp.objects.filter(event__club=player.club_id)
    typed = [pk for pk, name in rows.values_list("pk", "name") if name and loose_key(name) in keys]
    # A backup from before they were a player knows them only by these rows.
    for row in rows.filter(pk__in=typed):
        security_facts.record(security_facts.Kind.ANONYMISED, security_facts.sign_up_subject(row))
    rows.filter(pk__in=typed).update(name="", player=player)
    parties = rows.filter(party__in=player.sign_ups.values("party"))
    for contact in set(parties.values_list("contact", flat=True)):
        mail.withdraw(contact)
    parties.update(contact="")


def _clear_photos(player: Player, captained: Collection[int], by: Actor) -> None:
    """Any card that they may have signed, or be named on."""
    teams = [*captained, *player.registrations.values_list("team", flat=True)]
    theirs = Q(home__team__in=teams) | Q(away__team__in=teams) | Q(games__seats__player=player)
    photos = CardPhoto.objects.filter(match__in=Match.objects.filter(theirs)).defer("jpeg")
    warn(by, [f"{photo}, which may name them." for photo in photos], _GO)
    photos.delete()


def _clear_files(club: Club, names: Collection[str], mark: Callable[[str], str], by: Actor) -> None:
    """A file is somebody else's words: one that names them goes, and reports are worded again."""
    done = (Upload.State.STORED, Upload.State.UNDONE)
    naming = [file for file in club.uploads.exclude(state__in=done) if _holds(file, names)]
    warn(by, [f"The file “{file}” names them, and has not been imported." for file in naming], _GO)
    club.uploads.filter(pk__in=[file.pk for file in naming]).delete()
    for upload in club.uploads.filter(state__in=done):
        for part in ("added", "matched", "doubts", "changed", "removed", "stayed"):
            upload.report[part] = with_names([mark(line) for line in upload.report.get(part, [])])
        upload.report["near_misses"], upload.report["survey"] = {}, {}
        upload.report["differences"] = []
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
