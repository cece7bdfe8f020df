"""Each person is a row, whatever was typed, and a helper can handle whoever turns up."""

import pytest
from django.test import Client

from league.clubs.services import clubs
from league.clubs.services.players import rename_player
from league.core.errors import ConfirmationRequired, Invalid
from league.core.services.actors import Actor
from league.core.services.naming import split_pair
from league.corrections.services.merging import merge_players
from league.http.links import link
from league.models import Member, OwnCard, Payment, User
from league.night_seasons.services.next_night import repeat_night
from league.play.checkin.queries.fees import fees_due, fees_paid, paid_entrants
from league.play.checkin.services import door, sign_ups, walk_ins
from league.play.events.services import entrants, events
from league.play.games.services import own_cards
from league.play.rounds.services import draws
from scoring.standings.prizes import PrizeRules
from tests.nights import BY, night, settle, sheets
from tests.pages import Tab
from tests.play.checkin.test_sign_ups import ask, entered, notice, states


@pytest.fixture
def helper(club):
    user = User.objects.create(email="helper@example.org", name="Helper")
    Member.objects.create(club=club, user=user, role="scorer")
    client = Client()
    client.force_login(user)
    return client


def pairs_night(club, **more):
    return notice(club, format="round-robin", prizes=PrizeRules(fee=1000), **more)


def page_of(client, event, name):
    door_list = Tab(client, link("entrants", event))
    return Tab(client, door_list.page.find("a", string=name)["href"])


@pytest.mark.parametrize(
    ("line", "side"),
    [
        ("Kay Kim, Sr. & Lee Poe", ("", ["Kay Kim, Sr.", "Lee Poe"])),
        ("Kay Kim, Lee Poe, Jr.", ("", ["Kay Kim", "Lee Poe, Jr."])),
        ("Aces\tAnn\tBob", ("Aces", ["Ann", "Bob"])),
        ("Aces, Ann & Bob", ("Aces", ["Ann", "Bob"])),
    ],
)
def test_a_pair_is_read_as_it_was_meant(line, side):
    assert split_pair(line) == side


def test_three_names_are_no_pair():
    with pytest.raises(Invalid, match="is not a pair"):
        split_pair("Ann & Bob & Cat")


def test_single_names_in_a_list_of_pairs_are_asked_about(club, organiser):
    event = pairs_night(club)

    asked = Tab(organiser, link("entrants", event)).press("Add them", players="Ann\nBob")

    assert ("a whole pair’s name: Ann and Bob" in asked.text, entered(event)) == (True, [])


def test_a_comma_parts_nobody_at_sign_up(club):
    event = pairs_night(club)
    ask(event, "Kay Kim, Sr.")
    assert states(event) == {"Kay Kim, Sr.": "in"}


def test_a_couple_is_shown_as_two_people_and_takes_two_places(club, client):
    event = notice(club, places=2)

    asked = Tab(client, link("ask-for-place", event)).press("Sign up", name="Ivy & Tom Ash")
    assert ("two people: Ivy and Tom Ash" in asked.text, states(event)) == (True, {})
    own = asked.press("Go ahead")
    ask(event, "Uma")
    assert states(event) == {"Ivy": "in", "Tom Ash": "in", "Uma": "waiting"}

    own.press("Cancel my place")
    assert list(states(event).values()) == ["cancelled", "cancelled", "in"]


def test_a_suffix_is_not_taken_for_a_surname(club):
    clubs.update_club(club, short_names=True, by=BY)
    event = night(club, ["Ned Nankivell Jr.", "Kay Kim, Sr."], drawn=0)
    assert entered(event) == ["Ned N.", "Kay K."]


def test_a_regular_is_known_without_her_accents(club):
    event = repeat_night(night(club, ["Zoë O’Neil", "Bob", "Cat", "Dan"]), by=BY)
    events.update_event(event, sign_up_open=True, by=BY)

    walk_ins.check_self_in(event, *ask(event, "zoe o'neil"))

    assert (entered(event), club.players.count()) == (["Zoë O’Neil"], 4)


def test_a_rename_and_a_merge_are_remembered(club):
    night(club, ["Jon", "Bobby"], drawn=0)
    john = night(club, ["John Smith"], drawn=0).entrants.get().player
    merge_players(club.players.get(name="Jon"), john, by=BY)
    rename_player(club.players.get(name="Bobby"), "Robert Hill", by=BY)

    event = notice(club, names=["jon"])
    walk_ins.walk_in(event, "Bobby", by=BY)

    assert (entered(event), club.players.count()) == (["John Smith", "Robert Hill"], 2)


def test_a_stranger_makes_no_second_record_beside_a_likely_match(club):
    night(club, ["Margaret Jones"], drawn=0)
    event = notice(club, names=["Ann", "Bob", "Cat"])
    walk_ins.check_self_in(event, "Margret Jones")

    with pytest.raises(ConfirmationRequired, match="If it is Margaret Jones"):
        draws.request_round(event, 1, by=Actor("A program", organises=True))

    assert not club.players.filter(name="Margret Jones").exists()


def test_a_returning_player_is_led_to_her_seat_once_she_is_confirmed(club, client):
    night(club, ["Ann Smith"], drawn=0)
    event = notice(club)
    door.replace_door_link(event, by=BY)
    phone = Tab(client, f"/door/{event.door_key}/").press("Check in", name="Ann Smith")
    assert "The organiser will confirm the name" in phone.text

    door.check_in(event.sign_ups.get(), by=BY)

    seat = Tab(client, phone.address).page.find("a", string="Go to my seat")
    assert seat["href"] == link("my-night", event, event.entrants.get().pk)


@pytest.mark.parametrize(
    ("answer", "here"), [("It is Hal Jay", "Hal Jay"), ("It is someone else", "hal")]
)
def test_a_helper_is_asked_who_a_likely_name_is(club, helper, answer, here):
    night(club, ["Hal Jay"], drawn=0)
    event = notice(club)

    asked = Tab(helper, link("entrants", event)).press("Add a walk-in", walk_in="hal")
    assert club.players.count() == 1
    asked.press(answer)

    assert entered(event) == [here]


def test_a_namesake_is_told_apart(club, helper):
    event = notice(club, names=["Ann Smith"])

    asked = Tab(helper, link("entrants", event)).press("Add a walk-in", walk_in="ann smith")
    assert "Ann Smith is here already" in asked.text
    asked.press("It is someone else")

    assert entered(event) == ["Ann Smith", "Ann Smith (2)"]


def test_a_mistyped_walk_in_leaves_nothing_and_a_known_one_keeps_her_record(club):
    night(club, ["Ann"], drawn=0).entrants.all().delete()
    event = notice(club)

    for name in ("Tpyo", "Ann"):
        door.check_out(walk_ins.walk_in(event, name, by=BY), by=BY)

    assert (states(event), entered(event)) == ({}, [])
    assert [player.name for player in club.players.all()] == ["Ann"]


def test_half_a_pair_waits_for_the_other_half(club, helper):
    event = pairs_night(club)
    ask(event, "Aces: Ann & Bob", "Cat")

    page = Tab(helper, link("entrants", event)).press("Ann is here").press("Cat is here")
    assert ("Waiting for Bob, in Aces" in page.text, entered(event)) == (True, [])
    page.press("Bob is here")

    assert entered(event) == ["Aces"]


def test_half_a_pair_can_play_with_whoever_comes_alone(club, helper):
    event = pairs_night(club)
    ann, cat = ask(event, "Ann & Bob", "Cat")
    for row in (ann, cat):
        door.check_in(row, alone=True, by=BY)

    page_of(helper, event, "Ann").press("Set their partner", name="")

    assert (entered(event), states(event)["Bob"]) == (["Ann & Cat"], "in")


def test_a_substitute_takes_the_place_the_partner_and_the_fee(club, helper):
    event = pairs_night(club, places=1)
    ann, _ = ask(event, "Aces: Ann & Bob", "Cat & Dan")
    door.set_paid(ann, "ahead", by=BY)
    door.check_in(ann, alone=True, by=BY)

    page_of(helper, event, "Bob").press("Check them in instead", name="Sam")

    (pair,) = event.entrants.all()
    assert (pair.name, [player.name for player in pair.players]) == ("Aces", ["Ann", "Sam"])
    assert (fees_paid(event), paid_entrants(event)) == ({pair.pk: 1000}, [pair.pk])
    assert (states(event)["Bob"], states(event)["Cat"]) == ("cancelled", "waiting")


def test_two_who_were_paired_with_others_can_play_together(club, helper):
    event = pairs_night(club)
    for name in ("Ann", "Bob", "Cat", "Dan"):
        walk_ins.walk_in(event, name, by=BY)
    assert entered(event) == ["Ann & Bob", "Cat & Dan"]

    page_of(helper, event, "Ann").press("Set their partner", name="Dan")

    assert sorted(entered(event)) == ["Ann & Dan", "Bob & Cat"]


def test_the_api_does_the_same_for_one_of_a_pair(club, api):
    event = pairs_night(club)
    (ann,) = ask(event, "Ann & Bob")
    path = f"/api/v1/events/{event.pk}/sign-ups/"

    pair = api.patch(f"{path}{ann.pk}/", {"here": True, "paid": "ahead", "alone": True}).json()
    assert [(p["state"], p["amount"]) for p in pair["people"]] == [("here", 500), ("in", 0)]
    api.patch(f"{path}{pair['people'][1]['id']}/", {"substitute": "Sam"})

    assert [(row["name"], row["state"]) for row in api.get(path).json()] == [("Ann & Sam", "here")]


def test_what_was_taken_stays_when_the_fee_or_the_partners_change(club):
    event = notice(club, format="round-robin", prizes=PrizeRules(fee=1001))
    ann, cat = ask(event, "Ann", "Cat & Dan")
    for row in (ann, cat):
        door.set_paid(row, "ahead", by=BY)

    events.update_event(event, prizes=PrizeRules(fee=2000), by=BY)
    sign_ups.change(ann, name="Ann", partner="Bob", by=BY)
    sign_ups.change(cat, name="Cat", by=BY)
    door.check_in(ann, by=BY)

    assert fees_paid(event).total() == 500 + 1001
    assert fees_due(event) == {ann.entrant_id: 1000}


def test_a_refund_gives_back_what_was_paid_and_says_who_gave_it(club):
    event = notice(club, prizes=PrizeRules(fee=500))
    (ann,) = ask(event, "Ann")
    door.set_paid(ann, "ahead", by=BY)
    events.update_event(event, prizes=PrizeRules(fee=700), by=BY)

    for _ in range(2):
        door.set_paid(ann, "", by=Actor.trusted("Treasurer"))

    assert list(Payment.objects.values_list("kind", "amount", "taken_by")) == [
        ("fee", 500, BY.name),
        ("refund", 500, "Treasurer"),
    ]


def test_a_changed_pair_keeps_its_fee(club):
    event = pairs_night(club)
    row = walk_ins.walk_in(event, "Ann & Bob", by=BY)
    door.set_paid(row, "ahead", by=BY)

    entrants.change_pair(row.entrant, "Ann & Sam", by=BY)

    assert (fees_paid(event), paid_entrants(event)) == ({row.entrant_id: 1000}, [row.entrant_id])


def test_correcting_whose_card_it_is_counts_it_once(club):
    event = night(club, format="own-cards", drawn=0, rounds=2)
    ann, bob, *_ = event.entrants.all()
    card = own_cards.enter_card(ann, [10, 4], by=BY)

    own_cards.enter_card(bob, [10, 5], replaces=card.pk, by=BY)

    assert [(c.entrant, c.rounds) for c in OwnCard.objects.live()] == [(bob, [10, 5])]


def test_a_pair_has_one_name_at_the_table_and_in_the_standings(club, client):
    event = night(club, ["Aces: Ann & Bob", "Cat & Dan"], format="round-robin", rounds=1)
    (sheet,) = sheets(event)
    settle(sheet, (10, 4))

    assert sorted(sheet.sides) == ["Aces (Ann & Bob)", "Cat & Dan"]
    assert "Aces Ann & Bob" in Tab(client, event.get_absolute_url()).text
