"""Places asked for beforehand, the door, and the next week's night."""

import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from league.archives.services import archives
from league.clubs.services import clubs
from league.core.errors import ConfirmationRequired, Conflict, Invalid
from league.core.queries.history import render_lines
from league.core.services.actors import Actor
from league.corrections.services import anonymising
from league.corrections.services.merging import merge_players
from league.models import Event, Player, SignUp
from league.money.queries.prizes import prizes_of
from league.money.services import set_prizes
from league.night_seasons.services.next_night import repeat_night
from league.night_seasons.services.nights import save_season
from league.play.checkin.queries.door import door_of, head_count
from league.play.checkin.queries.fees import paid_entrants
from league.play.checkin.queries.people import party_of
from league.play.checkin.services import door, sign_ups, walk_ins
from league.play.events.services import entrants, events
from league.play.events.services.entrants import add_entrants
from league.play.rounds.services import draws
from scoring.standings.prizes import PrizeRules
from scoring.standings.season import SeasonRules
from tests.nights import BY, NAMES, at_once, night, settle, sheets


def notice(club, places=None, names=(), **more):
    return night(club, list(names), drawn=0, sign_up_open=True, places=places, **more)


def ask(event, *names):
    return [sign_ups.sign_up(event, name, f"{name}@example.org", by=BY) for name in names]


def states(event):
    return {str(row): row.state for row in event.sign_ups.all()}


def entered(event):
    return [entrant.name for entrant in event.entrants.filter(withdrawn=False)]


def test_the_waiting_list_moves_up_for_a_cancellation_a_larger_cap_and_a_leaver(club):
    event = notice(club, places=2, names=["Zoe"])
    ann, *_ = ask(event, "Ann", "Bob", "Cat", "Dan", "Eve")
    assert list(states(event).values()) == ["in", *["waiting"] * 4]

    sign_ups.cancel(ann, by=BY)
    events.update_event(event, places=3, by=BY)
    entrants.withdraw(event.entrants.get(), by=BY)

    assert list(states(event).values()) == ["cancelled", "in", "in", "in", "waiting"]


def test_a_cancellation_that_is_undone_bumps_nobody_and_heads_the_queue(club):
    event = notice(club, places=1)
    ann, bob, _ = ask(event, "Ann", "Bob", "Cat")
    sign_ups.cancel(ann, by=BY)

    sign_ups.restore(ann, by=BY)
    assert states(event) == {"Ann": "waiting", "Bob": "in", "Cat": "waiting"}
    sign_ups.cancel(bob, by=BY)
    assert states(event) == {"Ann": "in", "Bob": "cancelled", "Cat": "waiting"}


@pytest.mark.django_db(transaction=True)
def test_a_rush_never_overfills_it(club):
    event = notice(club, places=3)

    at_once(*(lambda name=name: ask(Event.objects.get(pk=event.pk), name) for name in NAMES[:10]))

    assert list(states(event).values()) == ["in"] * 3 + ["waiting"] * 7


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from("122c"), st.integers(0, 9)), max_size=14))
def test_any_pairs_and_singles_fill_the_places_in_order_and_no_more(club, steps):
    with transaction.atomic():
        event, rows = notice(club, places=2, format="round-robin"), []
        for n, (step, which) in enumerate(steps):
            if step != "c":
                rows += ask(event, f"A{n} & B{n}" if step == "2" else f"A{n}")
            elif rows:
                sign_ups.cancel(rows[which % len(rows)], by=BY)
        live = list(event.sign_ups.exclude(state="cancelled"))
        taken = sum(row.state == "in" for row in live)
        waiting = [row for row in live if row.state == "waiting"]
        assert taken <= 4
        assert not waiting or taken + len(party_of(waiting[0])) > 4
        assert live[len(live) - len(waiting) :] == waiting
        transaction.set_rollback(True)


@pytest.mark.parametrize("again", ["Ann", " ANN ", "Zoe"])
def test_typing_a_name_that_is_listed_gives_nothing_of_its_place(club, again):
    event = notice(club, names=["Zoe"])
    ask(event, "Ann")

    with pytest.raises(Conflict, match="on the list already"):
        ask(event, again)
    assert [(str(r), r.contact) for r in event.sign_ups.all()] == [("Ann", "Ann@example.org")]


@pytest.mark.parametrize("typed", ["", "x" * 81, "Ann & Ann", "A & B & C & D"])
def test_what_is_no_name_is_refused_at_its_box(club, typed):
    with pytest.raises(Invalid) as refusal:
        sign_ups.sign_up(notice(club, format="swiss"), typed, by=BY)
    assert refusal.value.field == "name"


def test_sign_up_closes_by_the_clubs_clock_and_when_play_begins(club):
    clubs.update_club(club, time_zone="Pacific/Auckland", by=BY)
    now = dt.datetime.now(ZoneInfo("Pacific/Auckland"))
    soon, past = (now + dt.timedelta(minutes=minutes) for minutes in (5, -5))
    event = notice(club, names=NAMES[:4], closes_on=soon.date(), closes_at=soon.time())
    ask(event, "Yan")

    events.update_event(event, closes_on=past.date(), closes_at=past.time(), by=BY)
    with pytest.raises(Conflict, match="Sign-up has closed"):
        ask(event, "Zoe")
    events.update_event(event, closes_on=None, closes_at=None, by=BY)
    draws.request_round(event, 1, by=BY)
    with pytest.raises(Conflict, match="Play has begun"):
        ask(event, "Zoe")


def test_the_draw_takes_who_is_here_and_nobody_else_becomes_a_player(club):
    event = notice(club)
    *came, _ = ask(event, "Ann", "Bob", "Cat", "Dan")
    for row in came:
        door.check_in(row, by=BY)
    walk_ins.walk_in(event, "Eve", by=BY)
    draws.request_round(event, 1, by=BY)

    assert sorted(sheets(event)[0].names) == ["Ann", "Bob", "Cat", "Eve"]
    assert not club.players.filter(name="Dan").exists()
    with pytest.raises(Conflict, match="has checked in"):
        sign_ups.cancel(came[0], by=BY)


@pytest.mark.parametrize(
    ("here", "words"),
    [
        (23, "23 here: one more makes six tables"),
        (24, "24 here: six tables"),
        (2, "2 here: two more make one table"),
    ],
)
def test_the_count_says_what_would_fill_a_table(club, here, words):
    assert head_count(notice(club, names=[f"P{n}" for n in range(here)])) == words


def test_a_slip_at_the_door_is_undone_without_losing_the_place_or_the_fee(club):
    event = notice(club, places=1, prizes=PrizeRules(fee=500))
    ann, _ = ask(event, "Ann", "Bob")
    door.set_paid(ann, "ahead", by=BY)

    door.check_in(ann, by=BY)
    assert paid_entrants(event) == [ann.entrant_id]
    door.check_out(ann, by=BY)

    assert (states(event), event.entrants.count()) == ({"Ann": "in", "Bob": "waiting"}, 0)
    assert prizes_of(event)["takings"] == 500


def test_a_slip_at_the_door_does_not_jump_the_waiting_list(club):
    event = notice(club, places=1)
    ann, _, cat, dan = ask(event, "Ann", "Bob", "Cat", "Dan")
    sign_ups.cancel(dan, by=BY)
    for row in (cat, dan) * 2:
        door.check_in(row, by=BY)
        door.check_out(row, by=BY)

    sign_ups.cancel(ann, by=BY)

    assert list(states(event).values()) == ["cancelled", "in", "waiting", "cancelled"]


def test_a_regular_who_has_not_paid_after_all_gives_the_place_back(club):
    event = notice(club, places=1)
    regular = event.sign_ups.create(name="Ann", state="expected")
    door.set_paid(regular, "ahead", by=BY)
    ask(event, "Bob")

    door.set_paid(regular, "", by=BY)

    assert states(event) == {"Ann": "expected", "Bob": "in"}


def test_a_regular_who_paid_and_then_signed_up_misspelt_is_here_once_and_paid(club):
    event = notice(club, prizes=PrizeRules(fee=500))
    door.set_paid(event.sign_ups.create(name="Hal Jay", state="expected"), "ahead", by=BY)
    (misspelt,) = ask(event, "Hal Jey")

    for _ in range(2):
        door.check_in(misspelt, as_name="Hal Jay", by=BY)

    assert [(line.name, line.state, line.paid) for line in door_of(event).lines] == [
        ("Hal Jay", "here", "ahead")
    ]
    assert prizes_of(event)["takings"] == 500


def test_an_old_tab_cannot_put_a_contact_back_on_a_cancelled_sign_up(club):
    (ann,) = ask(notice(club), "Ann")
    sign_ups.cancel(ann, by=sign_ups.the_person(), forget_contact=True)

    with pytest.raises(Conflict, match="is cancelled"):
        sign_ups.change(ann, contact="ann@example.org", by=sign_ups.the_person())


def test_those_who_come_alone_are_paired_in_order_of_arrival(club):
    event = notice(club, format="round-robin")
    ann, bob, cat, dan, pair = ask(event, "Ann", "Bob", "Cat", "Dan", "Aces: Eve and Fay")
    for row in (cat, pair, ann, dan):
        door.check_in(row, by=BY)
    assert entered(event) == ["Aces", "Cat & Ann"]
    assert head_count(event) == "5 here: three more make two tables"

    door.check_out(ann, by=BY)

    assert entered(event) == ["Aces", "Cat & Dan"]
    assert states(event)[str(bob)] == "in"


def test_the_takings_count_both_prices_halves_and_those_who_never_came(club):
    event = notice(club, format="round-robin", prizes=PrizeRules(fee=2000, door_fee=2500))
    early, absent, alone = ask(event, "Ann & Bob", "Cat & Dan", "Eve")
    for row in (early, absent, alone):
        door.set_paid(row, "ahead", by=BY)
    for row in (early, alone):
        door.check_in(row, by=BY)
    fay = walk_ins.walk_in(event, "Fay", by=BY)
    assert paid_entrants(event) == [early.entrant_id]
    door.set_paid(fay, "at-the-door", by=BY)
    draws.request_round(event, 1, by=BY)
    settle(sheets(event)[0], (10, 3))

    prizes = prizes_of(event)
    won = sum(prize["amount"] * len(prize["winners"]) for prize in prizes["prizes"])
    assert prizes["takings"] == 2000 + 2000 + 1000 + 1250 == won + prizes["left_over"]
    set_prizes(event, event.prizes, paid=[fay.entrant_id], by=BY)
    assert prizes_of(event)["takings"] == 2000 + 1000 + 1250


def test_a_regulars_record_is_taken_only_on_the_organisers_say(club):
    night(club, ["Ann Smith", "Bob", "Cat", "Dan"])
    event = notice(club, names=["Bob", "Cat"])
    walk_ins.check_self_in(event, "Newcomer")
    walk_ins.check_self_in(event, "ann smith")
    assert entered(event) == ["Bob", "Cat", "Newcomer"]

    with pytest.raises(ConfirmationRequired, match="ann smith checked in"):
        draws.request_round(event, 1, by=Actor(BY, agreed="", is_person=True))
    draws.request_round(event, 1, by=BY)

    assert "Ann Smith" in sheets(event)[0].names
    assert club.players.get(name="Ann Smith").entries.count() == 2


def test_a_misspelt_regular_is_offered_their_record(club):
    night(club, ["Margaret Jones"], drawn=0)
    event = notice(club)
    (row,) = ask(event, "Margret Jones")

    (line,) = door_of(event).lines
    door.check_in(row, as_name=line.may_be, by=BY)

    assert entered(event) == ["Margaret Jones"]


def test_checking_oneself_in_never_goes_over_the_cap_but_a_helper_may(club):
    event = notice(club, places=1)
    ask(event, "Ann")

    late = walk_ins.check_self_in(event, "Bob")
    assert (late.state, entered(event)) == ("waiting", [])
    door.check_in(late, by=BY)
    assert entered(event) == ["Bob"]


def test_anonymising_takes_the_contact_and_the_name_wherever_it_was_typed(club):
    first, second = notice(club), notice(club, format="swiss")
    door.check_in(*ask(first, "Ann Smith"), by=BY)
    ask(second, "ann smith & Bob")

    anonymising.anonymise(Player.objects.get(name="Ann Smith"), by=BY)

    assert [(str(row), row.contact) for row in SignUp.objects.all()] == [
        ("Anonymous 1", ""),
        ("Anonymous 1", ""),
        ("Bob", ""),
    ]
    assert (
        "smith" not in " ".join(line.summary for line in render_lines(club.changes.all())).lower()
    )


def test_anonymising_takes_a_full_name_out_of_notices_and_their_history(club):
    event = night(club, ["Ann Smith", "Jo Ann Smith", "Will", "Bob"])
    events.update_event(event, notes="Ask ann smith.", by=BY)
    events.update_event(event, notes="Will you come? Tell Ann Smith or Jo Ann Smith.", by=BY)

    for name in ("Ann Smith", "Will"):
        anonymising.anonymise(Player.objects.get(name=name), by=BY)

    assert Event.objects.get().notes == "Will you come? Tell Anonymous 1 or Jo Ann Smith."
    stored = str(list(club.changes.values_list("data", flat=True))).lower()
    assert "ask anonymous 1." in stored
    assert "ann smith" not in stored.replace("jo ann smith", "")


def test_same_as_last_week_has_its_rules_prizes_season_and_regulars(club):
    season = save_season(
        club, None, name="Winter", rules=SeasonRules(), nights=[], published=True, by=BY
    )
    date, about = clubs.today(club), {"prizes": PrizeRules(fee=300), "place": "The Crown"}
    last = night(club, rules="british", season=season, sign_up_open=True, places=4, **about)
    events.update_event(last, name=f"Club night, {date.day} {date:%B %Y}", by=BY)
    entrants.update_entrant(last.entrants.first(), handicap=2, by=BY)

    event = repeat_night(last, by=BY)

    next_week = date + dt.timedelta(weeks=1)
    assert (event.date, event.name) == (next_week, f"Club night, {next_week.day} {next_week:%B %Y}")
    assert (event.rules.target, event.prizes.fee, event.season) == (11, 300, season)
    assert (states(event), entered(event)) == (dict.fromkeys(NAMES[:4], "expected"), [])
    assert repeat_night(last, by=BY) == event
    # They hold no place, and a stranger who types their name takes nothing from them.
    sign_ups.cancel(*ask(event, "Bob"), by=BY)
    (ann,) = ask(event, "Ann")
    assert [(line.name, line.state) for line in door_of(event).lines][:2] == [
        ("Ann", "in"),
        ("Bob", "expected"),
    ]
    walk_ins.check_self_in(event, ann)
    assert [(e.name, e.handicap) for e in event.entrants.all()] == [("Ann", 2)]
    assert [line.name for line in door_of(event).lines] == NAMES[:4]


def test_the_list_follows_a_merge_and_comes_back_whole_from_an_archive(club):
    event = repeat_night(night(club), by=BY)
    events.update_event(event, sign_up_open=True, by=BY)
    (zoe,) = ask(event, "Zoe")
    annie = night(club, ["Annie"], drawn=0).entrants.get().player
    merge_players(club.players.get(name="Ann"), annie, by=BY)

    copy = archives.restore_club(archives.export_club(club), owner=None, by=BY)

    restored = copy.events.get(slug=event.slug)
    assert list(states(restored)) == ["Annie", "Bob", "Cat", "Dan", "Zoe"]
    assert restored.previous.club == copy
    assert (restored.sign_ups.last().contact, restored.door_key) == (zoe.contact, "")
    assert restored.sign_ups.last().key != zoe.key


def test_a_tick_takes_what_was_shown_as_owing(club):
    event = notice(club, format="round-robin", prizes=PrizeRules(fee=500, door_fee=700))
    ann, _, cat = ask(event, "Ann", "Bob", "Cat")
    for row in (ann, cat):
        door.set_paid(row, "ahead", by=BY)
    pairs = add_entrants(event, ["Ann & Bob", "Cat & Dan", "Eve & Fay"], by=BY)
    before = prizes_of(event, private=True)
    assert (before["fees"], [own["fee"] for own in before["accounts"]]) == (500, [350, 350, 700])
    set_prizes(event, event.prizes, paid=[entrant.pk for entrant in pairs], by=BY)
    after = prizes_of(event, private=True)
    assert (after["fees"], [own["fee"] for own in after["accounts"]]) == (1900, [0, 0, 0])
