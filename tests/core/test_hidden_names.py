"""A hidden name shows nowhere, whichever column it was typed in. New columns are found unaided."""

import datetime as dt
import io
import re
import zipfile

import pytest
from django.apps import apps
from django.db import models
from django.test import Client

from league.clubs.services import clubs, players
from league.core.errors import Conflict
from league.core.queries.club_tables import TABLES
from league.core.queries.typed_text import PRIVATE, PUBLIC
from league.core.services.transactions import bump_revision, lock_and_refresh
from league.corrections.services import anonymising, undo
from league.http.links import link
from league.imports import services as imports
from league.models import Entrant, Event, Player, Upload
from league.money import services as prizes
from league.play.checkin.services import sign_ups
from league.play.events.services import entrants, events
from league.publishing.static_site import site_files
from league.text.redaction import Redactor
from scoring.standings.named_prizes import NamedPrize
from tests.http.test_every_route import NEEDS
from tests.nights import BY, night
from tests.pages import Tab
from tests.uploads import imported, previewed
from tests.world import World, routes

NAME = "Zelda Quist"
# Upcard writes these itself, as keys, codes or sentences with no names in them.
NOT_TYPED = """
    *.key *.digest *.name_key *.slug *.door_key *.guest_key
    Club.time_zone Club.colour Club.currency Event.guest_slug
    Event.source Event.fairness Match.slot Change.action Change.about Change.actor Upload.actor
    UndoRecord.schema Job.lane SitePart.address SitePart.stamp
    IdempotencyRecord.request IdempotencyRecord.attempt StoredStandings.stamp Job.failure
    StoredStandings.results_stamp
    OutgoingEmail.recipient Unsubscribe.recipient SecurityFact.subject User.password
"""
# These are a player's own names, a helper's, or a way to reach someone. None is ever published.
A_PERSONS_OWN = """
    Player.name Player.full_name FormerName.name User.name User.email Change.by Upload.by
    Payment.taken_by
    Invitation.label ApiToken.label Team.phone Team.email SignUp.contact
    OutgoingEmail.to OutgoingEmail.subject OutgoingEmail.body
"""
# JSON that holds only numbers, settings and codes, or that has its own test of anonymising.
JSON_WITHOUT_TYPED_TEXT = """
    Event.intake Entrant.carried
    *.rank_by *.weeks_off Game.start StoredHand.alone StoredHand.bid GameResult.score
    GameResult.loners Dispute.writes MatchResult.games MatchResult.points MatchCard.scores
    OwnCard.rounds OwnCard.against Change.answer Job.detail StoredStandings.table
    StoredStandings.careers
    SecurityFact.value UndoRecord.footprint UndoRecord.rows Upload.choices Upload.report Upload.made
    OutgoingEmail.fallback UnsentMessage.people UnsentMessage.about
    SitePart.links JobFile.site_parts
"""


def columns(kinds, but):
    for model in apps.get_app_config("league").get_models():
        for field in model._meta.concrete_fields:
            listed = {f"*.{field.name}", f"{model.__name__}.{field.name}"} & set(but.split())
            is_settings = hasattr(field, "kind")
            if isinstance(field, kinds) and not (field.choices or listed or is_settings):
                yield model, field.name


TEXT = list(columns((models.CharField, models.TextField), NOT_TYPED + A_PERSONS_OWN))


def own_rows(club, model):
    return model.objects.filter(**{TABLES[model]: club.pk} if model in TABLES else {})


def type_her_name_everywhere(club):
    with lock_and_refresh(club):
        for model, column in TEXT:
            for row in own_rows(club, model):
                model.objects.filter(pk=row.pk).update(**{column: f"{NAME} {row.pk}"})
        bump_revision(club)
    for event in club.events.filter(match_rules__isnull=True, finished=False)[:1]:
        prize = NamedPrize(title=f"Hamper from {NAME}", category=f"Friends of {NAME}")
        prizes.name_prizes(event, [prize], by=BY)


def everything_public(world, club):
    for route in routes():
        if NEEDS[route.name] in ("published", "read if published") or route.name == "check-in":
            for kind in ("csv", "xlsx") if "download" in route.name else ("csv",):
                address = world.address(route, kind=kind, **her_address(route, club))
                answer = Client().get(address, {"trumps": "h", "cards": "Ah,Jd"}, follow=True)
                assert answer.status_code == 200, address
                yield address, answer.content
    yield from site_files(club)


def her_address(route, club):
    her = club.players.order_by("pk").first()
    return {"slug": her.slug} if route.name == "public-player" else {}


def naming_her(files):
    found = []
    for address, content in files:
        if content.startswith(b"PK"):
            workbook = zipfile.ZipFile(io.BytesIO(content))
            content = b"".join(map(workbook.read, workbook.namelist()))
        if re.search(b"(?i)quist", content.replace(b"\r\n ", b"")):  # a calendar folds its lines
            found.append(address)
    return found


@pytest.mark.parametrize("how", ["anonymised", "short names", "short names first"])
def test_her_name_is_in_no_public_page_feed_download_or_saved_site(club, how):
    world = World(club)
    her = club.players.order_by("pk").first()
    players.rename_player(her, NAME, by=BY)
    if how == "short names first":
        clubs.update_club(club, short_names=True, by=BY)
    type_her_name_everywhere(club)
    if how == "anonymised":
        assert len(naming_her(everything_public(world, club))) > 30
        anonymising.anonymise(her, by=BY)
        stored = {(m, c): list(own_rows(club, m).values_list(c)) for m, c in TEXT}
        stored["undo"] = list(club.undo_records.values_list("rows"))
        stored["history"] = list(club.changes.values_list("data"))
        assert [where for where, values in stored.items() if "Quist" in str(values)] == []
    else:
        clubs.update_club(club, short_names=True, by=BY)
    assert naming_her(everything_public(world, club)) == []


def test_every_json_column_that_may_hold_typed_text_is_covered():
    covered = {(m, c) for known in (PUBLIC, PRIVATE) for m, own in known.items() for c in own}
    assert set(columns(models.JSONField, JSON_WITHOUT_TYPED_TEXT)) <= covered


@pytest.mark.parametrize(
    ("typed", "hidden"),
    [
        ("At ZOE O'NEIL’s house", "At Zoë O.’s house"),
        ("Thanks to zoë  oneil.", "Thanks to Zoë O."),
        ("Ann Smith Jones and Ann Smith", "Ann Smith Jones and Ann S."),
        ("Ann, Smith", "Ann, Smith"),
        ("Hamper: Smith, Ann", "Hamper: Ann S."),
        ("ann.smith@example.org, www.example.org/ann-smith",) * 2,
        ("Will you ask Kay Kim?", "Will you ask Kay K.?"),
    ],
)
def test_a_name_is_found_however_it_was_typed_and_nothing_else_is(typed, hidden):
    names = {"Zoë O’Neil": "Zoë O.", "Ann Smith": "Ann S.", "Kim, Kay": "Kay K.", "Will": "W."}
    assert Redactor(names, others=["Ann Smith Jones"])(typed) == hidden


def test_an_address_made_from_her_name_changes_too(club):
    event = night(club, [NAME], drawn=0)
    cup = events.create_event(club, name=f"{NAME} Cup", rules=event.rules, planned_rounds=1, by=BY)
    clubs.update_club(club, short_names=True, by=BY)
    later = events.create_event(
        club, name=f"{NAME} Plate", rules=cup.rules, planned_rounds=1, by=BY
    )
    assert (Event.objects.get(pk=cup.pk).slug, later.slug) == ("zelda-q-cup", "zelda-q-plate")


def test_full_names_come_back_into_notes_with_the_setting(club):
    event = night(club, [NAME], drawn=0, notes=f"Ask {NAME}, not Zelda Q. from the bar")
    for short, notes in ((True, "Ask Zelda Q., not Zelda Q. from the bar"), (False, event.notes)):
        clubs.update_club(club, short_names=short, by=BY)
        assert Event.objects.get().notes == notes


def test_a_name_that_was_typed_before_she_joined_is_shortened_when_she_does(club):
    clubs.update_club(club, short_names=True, by=BY)
    event = night(club, drawn=0, place=f"{NAME}’s house")
    entrants.add_entrants(event, [NAME], by=BY)
    assert Event.objects.get().place == "Zelda Q.’s house"


def test_the_confirmation_lists_what_may_still_point_to_her_to_be_edited_there(club, organiser):
    notice = {"place": "Zelda’s house", "notes": f"Ring {NAME} on 01632 960001"}
    night(club, [f"The Witches: {NAME} & Bob"], None, drawn=0, format="knockout", **notice)
    page = Tab(organiser, link("anonymise", club, club.players.get(name=NAME).pk))
    boxes = {
        box.get("value") or box.get_text().strip(): box["name"]
        for box in page.page.select("[name^=text_]")
    }
    assert list(boxes) == ["Zelda’s house", "Ring Anonymous 1 on 01632 960001", "The Witches"]
    page.press("Anonymise them", **dict(zip(boxes.values(), ["A house", "", ""], strict=True)))
    event = Event.objects.get()
    assert (event.place, event.notes, event.entrants.get().name) == (
        "A house",
        "",
        "Anonymous 1 & Bob",
    )


def test_shortening_a_name_in_the_place_is_news_to_nobody(club):
    event = night(club, [NAME], drawn=0, place=f"{NAME}’s house", sign_up_open=True)
    sign_ups.sign_up(event, "Bob", by=BY)
    clubs.update_club(club, short_names=True, by=BY)
    assert (Event.objects.get().place, club.unsent_messages.count()) == ("Zelda Q.’s house", 0)


def test_a_reworded_name_takes_its_address_with_it(club):
    event = night(club, [NAME], drawn=0)
    events.create_event(club, name="Zelda’s party", rules=event.rules, planned_rounds=1, by=BY)
    anonymising.anonymise(club.players.get(), edits={"Zelda’s party": "A party"}, by=BY)
    assert Event.objects.latest("pk").slug == "a-party"


@pytest.mark.parametrize("place", [f"{NAME}’s house", "Zelda’s flat, 3 Fore Street"])
def test_an_undo_cannot_bring_her_name_back(club, place):
    event = night(club, [NAME], drawn=0, place=place)
    events.update_event(event, place="The Crown", by=BY)
    line = club.changes.first()
    anonymising.anonymise(club.players.get(), by=BY)
    with pytest.raises(Conflict, match="cannot be undone"):
        undo.undo(line, by=BY)
    assert "Zelda" not in str([str(line) for line in club.changes.all()])


def test_pairs_with_a_substitute_or_a_dash_between_them_are_people_and_not_titles(club):
    games = "\n".join(
        f"{number},Ann Ash & {partner},Cat Cole & Dan Dale,10-4"
        for number, partner in enumerate(["Bob Bell", "Eve Eddy"], 1)
    )
    imported(club, f"Round,Side A,Side B,Score\n{games}\n")
    night(club, ["Alice Angove - Erin Eddy"], None, drawn=0, format="knockout")
    assert not Entrant.objects.exclude(title="").exists()
    assert Player.objects.count() == 7


def test_a_file_that_was_never_imported_goes_after_a_week(club):
    old, new = (previewed(club, f"Name,Phone\n{name},01632 960001\n") for name in ("Ann", "Bob"))
    Upload.objects.filter(pk=old.pk).update(at=old.at - dt.timedelta(days=7, minutes=1))
    imports.drop_abandoned()
    assert list(Upload.objects.all()) == [new]
