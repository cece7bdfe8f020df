"""A night that repeats by itself. Each test starts on Monday 4 January 2027."""

import datetime as dt
from itertools import islice

import pytest
from django.test import Client
from django.utils import timezone

from league.archives.services import archives
from league.clubs.services import clubs
from league.core.errors import Conflict, Invalid
from league.core.services import job_runner
from league.corrections.queries import with_undos
from league.corrections.services.undo import undo
from league.http.links import link
from league.models import Job
from league.night_seasons.queries.schedules import schedules_for
from league.night_seasons.services import nights
from league.night_seasons.services.next_night import repeat_night
from league.night_seasons.services.series import save_series, set_up_due_nights, stop_series
from league.play.checkin.services import sign_ups
from league.play.events.services import events
from scoring.standings.season import SeasonRules
from tests.nights import BY, night, pairs_league, settle, sheets
from tests.pages import Tab


def jan(day):
    return dt.date(2027, 1, day)


@pytest.fixture(autouse=True)
def go_to(monkeypatch):
    """Move the clock to noon on a date, and let the server sweep."""

    def set_clock(date):
        monkeypatch.setattr(timezone, "now", lambda: dt.datetime.combine(date, dt.time(12), dt.UTC))

    def go_to(date):
        set_clock(date)
        set_up_due_nights()

    set_clock(jan(4))
    return go_to


@pytest.fixture
def first(club):
    event = night(club, rounds=1, sign_up_open=True)
    settle(sheets(event)[0], (10, 4))
    save_series(event, every="week", by=BY)
    return event


@pytest.fixture
def second(club, first):
    events.finish_event(first, by=BY)
    set_up_due_nights()
    return club.events.get(previous=first)


def dates(club):
    return list(club.events.order_by("pk").values_list("date", flat=True))


def new_season(club, name, *own):
    ids = [event.pk for event in own]
    wanted = {"rules": SeasonRules(), "published": True, "by": BY}
    return nights.save_season(club, None, name=name, nights=ids, **wanted)


@pytest.mark.parametrize(
    ("day", "monthly"),
    [
        (4, {"The first Monday of the month": "02-01 03-01 04-05"}),
        (29, {"The last Friday of the month": "02-26 03-26 04-30"}),
        (
            25,
            {
                "The fourth Monday of the month": "02-22 03-22 04-26",
                "The last Monday of the month": "02-22 03-29 04-26",
            },
        ),
    ],
)
def test_the_choices_come_from_the_nights_date(day, monthly):
    weekly, fortnightly, *others = schedules_for(jan(day))
    for schedule, days in ((weekly, 7), (fortnightly, 14)):
        assert (schedule.first_from(jan(day + 1), []) - jan(day)).days == days
    assert monthly == {
        str(each): " ".join(f"{date:%m-%d}" for date in islice(each.dates_from(jan(day + 1)), 3))
        for each in others
    }


def test_the_server_sets_up_the_next_night_once_when_the_last_finishes(club, first):
    job_runner.sweep.send(Job)
    assert dates(club) == [jan(4)]
    events.finish_event(first, by=BY)
    for _ in range(2):
        job_runner.sweep.send(Job)
    assert repeat_night(first, by=BY).sign_ups.count() == 4
    assert dates(club) == [jan(4), jan(11)]


def test_a_night_that_was_never_finished_is_followed_with_none_for_the_weeks_gone(
    club, first, go_to
):
    go_to(jan(20))
    assert dates(club) == [jan(4), jan(25)]


def test_an_abandoned_club_stops_after_two_empty_nights_and_can_start_again(
    club, first, go_to, organiser
):
    for days in range(0, 90, 3):
        go_to(jan(4) + dt.timedelta(days))
    assert dates(club) == [jan(4), jan(11), jan(18)]
    assert "Nobody played" in club.changes.first().reason
    organiser.force_login(club.members.get().user)
    Tab(organiser, link("repeats", first)).press("Start it again")
    assert dates(club)[3:] == [dt.date(2027, 4, 5)]


def test_a_night_that_is_set_up_follows_the_weeks_off_both_ways(club, first, second, organiser):
    sign_ups.sign_up(second, "Wyn", "07700 900123", by=BY)
    page = Tab(organiser, link("repeats", first))
    page = page.press("Save", weeks_off=["2027-01-11", "2027-01-18"])
    assert "The next night is on Monday 25 January" in page.text
    assert "25 January" in club.unsent_messages.get().text
    page.press("Save", weeks_off=["2027-01-18"])
    assert dates(club) == [jan(4), jan(11)]


def test_undoing_a_week_off_moves_the_night_back(club, first, second):
    save_series(first, weeks_off=[jan(13)], by=BY)
    assert dates(club) == [jan(4), jan(18)]
    undo(club.changes.first(), by=BY)
    assert dates(club) == [jan(4), jan(11)]
    assert club.series.get().weeks_off == []


def test_the_form_keeps_a_week_off_that_is_too_far_ahead_to_list(club, first, organiser):
    save_series(first, weeks_off=[dt.date(2027, 12, 27)], by=BY)
    Tab(organiser, link("repeats", first)).press("Save", weeks_off=["2027-01-11"])
    assert club.series.get().weeks_off == ["2027-01-11", "2027-12-27"]


def test_a_change_of_schedule_moves_the_night_to_come(club, first, second):
    save_series(first, every="month", by=BY)
    assert dates(club) == [jan(4), dt.date(2027, 2, 1)]


@pytest.mark.parametrize("moved_to", [9, 13])
def test_a_night_that_is_moved_stays_moved_and_the_next_is_on_the_usual_day(
    club, second, moved_to, go_to, organiser
):
    events.update_event(second, date=jan(moved_to), by=BY)
    Tab(organiser, link("repeats", second)).press("Save", weeks_off=["2027-01-25"])
    go_to(jan(moved_to + 1))
    assert dates(club) == [jan(4), jan(moved_to), jan(18)]


def test_the_day_can_change_for_good(club, second, go_to, organiser):
    events.update_event(second, date=jan(13), by=BY)
    page = Tab(organiser, link("repeats", second)).press("Save", every="week")
    assert "Every Wednesday. The next night is on Wednesday 13 January" in page.text
    go_to(jan(14))
    assert dates(club) == [jan(4), jan(13), jan(20)]


def test_deleting_the_next_night_makes_a_week_off(club, second):
    events.delete_event(second, by=BY)
    set_up_due_nights()
    assert dates(club) == [jan(4), jan(18)]


def test_undoing_a_finish_leaves_the_next_night_and_makes_no_other(club, first, second):
    assert not with_undos(second.changes.all())[0][1]
    undo(first.changes.get(action="finished"), by=BY)
    events.finish_event(first, by=BY)
    set_up_due_nights()
    assert dates(club) == [jan(4), jan(11)]


def test_stopping_makes_no_more_until_it_is_undone(club, first, go_to):
    stop_series(first, by=BY)
    go_to(jan(5))
    assert dates(club) == [jan(4)]
    undo(club.changes.first(), by=BY)
    go_to(jan(6))
    assert dates(club) == [jan(4), jan(11)]


def test_a_copy_that_was_made_by_hand_becomes_the_next_night(club):
    event = night(club)
    copy = repeat_night(event, by=BY)
    series = save_series(event, every="fortnight", by=BY)
    assert dates(club) == [jan(4), jan(18)]
    assert save_series(copy, by=BY) == series


def test_the_next_night_joins_the_season_of_the_last(club, first, go_to):
    winter = new_season(club, "Winter", first)
    new_season(club, "Thursdays", night(club, date=jan(7), drawn=0))
    go_to(jan(5))
    assert club.events.get(previous=first).season == winter


def test_the_next_night_joins_a_season_that_has_just_been_started(club, first, go_to):
    new_season(club, "Winter", first)
    spring = new_season(club, "Spring")
    go_to(jan(5))
    assert club.events.get(previous=first).season == spring


def test_a_new_season_takes_the_night_to_come_from_the_old_one(club, first, second, organiser):
    winter = new_season(club, "Winter", first, second)
    Tab(organiser, link("new-season-of-nights", club)).press("Save", name="Spring")
    assert list(winter.events.all()) == [first]
    assert list(club.seasons.get(name="Spring").events.all()) == [second]


def test_one_address_and_one_poster_lead_to_the_next_night(club, first, client):
    address = club.series.get().get_absolute_url()
    assert client.get(address)["Location"] == first.get_absolute_url()
    events.finish_event(first, by=BY)
    assert "No date has been set" in Tab(client, address).text
    set_up_due_nights()
    assert client.get(address)["Location"] == club.events.get(previous=first).get_absolute_url()
    poster = Tab(client, f"{address}poster/").text
    assert "Every Monday" in poster
    assert address in poster
    assert "January" not in poster


def test_a_private_night_or_club_stays_private(club, first, go_to, client):
    address = club.series.get().get_absolute_url()
    clubs.update_club(club, audience="members", by=BY)
    assert client.get(address).status_code == 404
    clubs.update_club(club, audience="everyone", by=BY)
    events.update_event(first, published=False, by=BY)
    go_to(jan(5))
    assert not club.events.get(previous=first).published
    assert [Client().get(address + page).status_code for page in ("", "poster/")] == [404, 404]


def test_the_api_starts_changes_and_stops_it(club, api):
    event = night(club, date=dt.date(2026, 12, 29))
    address = f"/api/v1/events/{event.pk}/repeats/"
    assert list(api.get(address).json()["choices"]) == ["week", "fortnight", "end-of-month"]
    for wrong in ({}, {"every": "month"}):
        assert api.put(address, wrong, format="json").status_code == 400
    assert not club.series.exists()
    wanted = {"every": "end-of-month", "weeks_off": ["2027-01-26"]}
    answer = api.put(address, wanted, format="json").json()
    assert answer["schedule"] == "The last Tuesday of the month"
    assert club.events.get(pk=answer["next_night"]).date == dt.date(2027, 2, 23)
    assert api.delete(address).status_code == 204
    assert api.get(address).json()["repeats"] is False


def test_what_cannot_repeat_is_refused(club):
    with pytest.raises(Conflict, match="league"):
        save_series(pairs_league(club, "AB", 1, 1).events.get(), every="week", by=BY)
    too_many = [jan(4) + dt.timedelta(weeks=n) for n in range(200)]
    with pytest.raises(Invalid, match="at most"):
        save_series(night(club), every="week", weeks_off=too_many, by=BY)


def test_a_series_that_cannot_go_on_stops_and_holds_up_no_other(club, first, go_to):
    last = night(club, date=dt.date.max, drawn=0)
    save_series(last, every="week", by=BY)
    events.finish_event(last, by=BY)
    go_to(jan(5))
    assert dates(club) == [jan(4), dt.date.max, jan(11)]
    assert club.series.get(events=last).stopped


def test_a_restored_club_goes_on_repeating(club, first, go_to):
    save_series(first, weeks_off=[jan(11)], by=BY)
    restored = archives.restore_club(archives.export_club(club), owner=None, by=BY)
    go_to(jan(5))
    assert dates(restored) == [jan(4), jan(18)]


def test_a_sweep_with_nothing_due_is_one_query(second, django_assert_num_queries):
    with django_assert_num_queries(1):
        set_up_due_nights()
