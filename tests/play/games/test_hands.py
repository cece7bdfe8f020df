import pytest
from django.db import IntegrityError, transaction

from league.core.errors import Conflict
from league.core.services import job_runner
from league.models import Change, Job, Seat, StoredHand
from league.play.events.services import events
from league.play.games.services import hands, results
from scoring import Hand, IllegalHand, Outcome
from tests.nights import BY, at_once, lone_march, made, march, night, settle, sheets, table


@pytest.fixture
def event(club):
    return night(club)


@pytest.fixture
def game(event):
    return sheets(event)[0].game


def record(game, number, hand, key=None, **more):
    return hands.record_hand(game, hand, number=number, key=key or f"k{number}", by=BY, **more)


def test_a_repeated_key_gets_its_first_answer_and_adds_nothing(game):
    record(game, 1, made(0))
    record(game, 2, march(1))
    again = record(game, 1, made(0))
    assert (again.score, again.repeated) == ([1, 0], True)
    assert StoredHand.objects.count() == 2


def test_a_second_phone_is_shown_the_hand_that_stands(event, game):
    record(game, 1, march(0))
    with pytest.raises(Conflict, match=f"{sheets(event)[0].names[0]} called: march.*2–0"):
        record(game, 1, made(1), key="other")


@pytest.mark.django_db(transaction=True)
def test_of_many_phones_sending_one_hand_at_once_only_one_is_stored(event):
    games = [sheets(event)[0].game for _ in range(6)]
    answers = at_once(
        *(lambda g=g, n=n: record(g, 1, made(n % 4), f"p{n}") for n, g in enumerate(games))
    )
    assert sorted(isinstance(answer, Conflict) for answer in answers) == [False] + [True] * 5
    assert StoredHand.objects.count() == 1


def test_a_refused_write_does_not_use_up_its_key(game):
    with pytest.raises(Conflict, match="Hand 1 must come before hand 2"):
        record(game, 2, made(0), key="k")
    with pytest.raises(IllegalHand):
        record(game, 1, Hand(Outcome.THROWN_IN), key="k")
    assert not record(game, 1, made(0), key="k").repeated


def test_a_hand_after_the_end_is_a_conflict_and_changes_nothing(event, game):
    for number in (1, 2, 3):
        answer = record(game, number, lone_march(0))
    assert (answer.score, answer.finished) == ([12, 0], True)
    before = table(event)
    with pytest.raises(Conflict, match="over"):
        record(game, 4, made(1))
    assert table(event) == before


def test_an_undo_that_is_sent_twice_takes_back_one_hand(game):
    record(game, 1, made(0))
    record(game, 2, made(0))
    for _ in range(2):
        assert hands.undo_hand(game, number=2, key="undo", by=BY).score == [1, 0]
    assert StoredHand.objects.live().count() == 1
    assert StoredHand.objects.count() == 2


def test_a_stale_phone_cannot_follow_or_undo_a_hand_that_was_replaced(game):
    record(game, 1, made(0))
    hands.undo_hand(game, number=1, key="undo", by=BY)
    record(game, 1, march(1), key="again")
    with pytest.raises(Conflict, match="Hand 1 is now"):
        record(game, 2, made(2), follows=made(0))
    with pytest.raises(Conflict, match="Hand 1 is now"):
        hands.undo_hand(game, number=1, hand=made(0), key="stale", by=BY)


def test_a_phone_can_follow_a_hand_that_the_organiser_corrected(game):
    record(game, 1, made(0))
    results.correct_hand(game, 1, march(0), was=made(0), by=BY)
    assert record(game, 2, made(1), follows=made(0)).score == [2, 1]


def test_hands_in_play_count_for_points_but_not_as_a_game_played(event, game):
    record(game, 1, march(0))
    row = table(event)[sheets(event)[0].names[0]]
    assert (row["points_for"], row["played"], row["calls"]) == (2, 0, 1)


def test_a_finished_event_takes_no_more_from_its_pads(event, game):
    for number in (1, 2, 3):
        record(game, number, lone_march(0))
    events.finish_event(event, by=BY)
    with pytest.raises(Conflict, match="has finished"):
        hands.undo_hand(game, number=3, key="late", by=BY)


def test_a_burst_of_hands_leaves_one_job_and_celery_clears_it(game):
    for number in range(1, 6):
        record(game, number, made(0))
    assert Job.objects.count() == 1
    job_runner.run_due_jobs()
    assert not Job.objects.exists()


def test_the_database_refuses_two_live_hands_of_one_number(game):
    record(game, 1, made(0))
    with pytest.raises(IntegrityError), transaction.atomic():
        hands.store_hand(game, 1, made(1), Change.objects.first())


def test_the_database_refuses_a_player_in_two_seats(game):
    first, second = Seat.objects.filter(game=game)[:2]
    second.player = first.player
    with pytest.raises(IntegrityError), transaction.atomic():
        second.save()


def test_totals_from_the_organiser_close_a_game_to_its_pad(event, game):
    settle(sheets(event)[0], (10, 7))
    with pytest.raises(Conflict, match=r"settled.*10–7"):
        record(game, 1, made(0))
