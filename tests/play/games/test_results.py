import pytest

from league.core.errors import Conflict, Invalid
from league.models import GameResult, StoredHand
from league.play.events.services import events
from league.play.games.services import own_cards, results
from league.play.rounds.queries.rounds import round_sheet
from league.play.rounds.services import draws
from scoring import ImpossibleScore
from tests.nights import BY, lone_march, made, march, night, settle, sheets, table


def test_an_old_page_cannot_overwrite_a_settled_score(club):
    (old,) = sheets(event := night(club))
    seen = old.game.revision
    settle(old, (10, 7))
    with pytest.raises(Conflict, match="10–7"):
        results.enter_totals(old.game, (10, 2), seen=seen, by=BY)
    results.enter_totals(old.game, (10, 7), seen=seen, by=BY)
    assert (sheets(event)[0].score, GameResult.objects.count()) == ("10–7", 1)


def test_an_odd_total_stands_only_when_accepted_with_a_reason(club):
    (sheet,) = sheets(night(club))
    with pytest.raises(ImpossibleScore, match="9–7 does not end a game to 10"):
        settle(sheet, (9, 7))
    with pytest.raises(Invalid, match="why"):
        settle(sheet, (9, 7), accept_odd=True)
    assert settle(sheet, (9, 7), accept_odd=True, reason="Last orders").state.winner == 0


def test_loners_typed_with_totals_go_to_their_own_players(club):
    (sheet,) = sheets(event := night(club))
    settle(sheet, (10, 5), loners=(2, 0, 0, 1))
    assert [table(event)[name]["loners_made"] for name in sheet.names] == [2, 0, 0, 1]


def test_a_correction_that_ends_a_game_early_keeps_the_later_hands_uncounted(club):
    (sheet,) = sheets(event := night(club))
    results.add_hands(sheet.game, [made(0)] * 9 + [made(1), made(0)], after=0, by=BY)
    after = results.correct_hand(sheet.game, 3, march(0), was=made(0), by=BY)
    assert (after.score, len(after.played.hands), len(after.played.surplus)) == ("10–0", 9, 2)
    assert StoredHand.objects.live().count() == 11
    assert table(event)[sheet.names[1]]["total"] == 0


def test_a_correction_that_leaves_nobody_at_the_target_reopens_the_game(club):
    (sheet,) = sheets(event := night(club))
    results.add_hands(sheet.game, [lone_march(0), lone_march(0), march(0)], after=0, by=BY)
    after = results.correct_hand(sheet.game, 3, made(0), was=march(0), by=BY)
    assert (after.score, after.finished) == ("9–0", False)
    assert table(event)[sheet.names[0]]["played"] == 0


def test_removing_a_hand_moves_the_later_ones_up(club):
    (sheet,) = sheets(event := night(club))
    results.add_hands(sheet.game, [made(0), made(1), march(2)], after=0, by=BY)
    results.correct_hand(sheet.game, 2, None, was=made(1), by=BY)
    assert sheets(event)[0].hands == (made(0), march(2))


def test_a_card_that_goes_on_past_the_end_is_refused_whole(club):
    (sheet,) = sheets(night(club))
    with pytest.raises(Invalid, match="ends at hand 3"):
        results.add_hands(sheet.game, [lone_march(0)] * 4, after=0, by=BY)
    assert not StoredHand.objects.exists()


def test_correcting_round_one_moves_the_standings_but_not_later_seats(club):
    event = night(club, players=8, rounds=4, drawn=3)
    first = sheets(event)[0]
    settle(first, (10, 2))
    seats = round_sheet(event, 3).seating
    settle(first, (2, 10), reason="Sides swapped")
    assert [table(event)[name]["total"] for name in first.names] == [2, 10, 2, 10]
    assert round_sheet(event, 3).seating == seats
    history = [(change.summary, change.reason) for change in first.game.changes.all()]
    assert history == [("Totals: 2–10 (it was 10–2)", "Sides swapped"), ("Totals: 10–2", "")]


def test_a_draw_that_hangs_on_scores_uses_the_corrected_ones(club):
    event = night(club, players=8, format="winners-stay")
    first, second = sheets(event)
    settle(first, (10, 2))
    settle(second, (10, 2))
    draws.request_round(event, 2, release=False, by=BY)
    settle(first, (2, 10))
    draws.request_round(event, 2, by=BY)
    assert {first.names[1], first.names[3]} <= set(sheets(event, 2)[0].names)


def test_sitting_out_at_her_own_average_follows_a_correction(club):
    event = night(club, players=5, rounds=4, rules="progressive", drawn=4)
    (sitter,) = round_sheet(event, 4).sitting_out

    def score(number, points):
        (sheet,) = sheets(event, number)
        settle(sheet, (points, 5) if sheet.names.index(sitter.name) % 2 == 0 else (5, points))

    for number, points in enumerate((8, 10, 6), 1):
        score(number, points)
    assert table(event)[sitter.name]["total"] == 32
    score(3, 9)
    assert table(event)[sitter.name]["total"] == 36


def test_a_void_game_counts_for_nobody_and_a_forfeit_for_the_winners(club):
    void, forfeit = sheets(event := night(club, players=8))
    results.end_game(void.game, "void", seen=None, by=BY)
    results.end_game(forfeit.game, "forfeit", winner=1, seen=None, by=BY)
    rows = table(event)
    assert [rows[name]["played"] for name in void.names] == [0] * 4
    assert [(rows[n]["won"], rows[n]["total"]) for n in forfeit.names[:2]] == [(0, 0), (1, 10)]


def test_finishing_names_the_tables_that_are_missing(club):
    event = night(club, players=12)
    settle(sheets(event)[1], (10, 0))
    with pytest.raises(Conflict, match="tables 1 and 3 of round 1"):
        events.finish_event(event, by=BY)


def test_own_cards_give_totals_sit_outs_and_loners(club):
    event = night(club, rounds=4, rules="progressive", format="own-cards", drawn=0)
    ann = event.entrants.first()
    card = own_cards.enter_card(ann, [8, 10, 6, "out"], loners=2, by=BY)
    assert [table(event)["Ann"][key] for key in ("total", "played", "loners_made")] == [32, 3, 2]
    with pytest.raises(Conflict, match="8, 10, 6, out"):
        own_cards.enter_card(ann, [8, 10, 9, "out"], by=BY)
    with pytest.raises(Invalid, match=r"Round 2: .* at most 32, not 100"):
        own_cards.enter_card(ann, [8, 100, 9, "out"], replaces=card.pk, by=BY)
    own_cards.enter_card(ann, [8, 10, 9, "out"], replaces=card.pk, by=BY)
    assert table(event)["Ann"]["total"] == 36
