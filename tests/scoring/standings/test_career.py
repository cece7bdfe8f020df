from hypothesis import given
from hypothesis import strategies as st

from scoring import Hand, Layout, Outcome, forfeit_game, play_game, preset, settle_game
from scoring.standings.career import Record, career

RULES = preset("british")
MADE, MARCH, EUCHRED = Outcome.MADE, Outcome.MARCH, Outcome.EUCHRED
HANDS = [
    Hand(MADE, maker=0),  # 1-0
    Hand(MARCH, maker=0, alone=(0,)),  # 5-0
    Hand(EUCHRED, maker=0, alone=(0,)),  # 5-2
    Hand(EUCHRED, maker=1),  # 7-2
    Hand(EUCHRED, maker=2),  # 7-4
    Hand(Outcome.THROWN_IN),
    Hand(Outcome.POINTS, side=1, points=1),  # 7-5
    Hand(Outcome.RENEGE, maker=0, offender=1),  # 9-5
    Hand(MARCH, maker=2),  # 11-5
]


def game(hands, seated="ABCD"):
    return play_game(RULES, hands, layout=Layout(len(seated))), seated


def totals(score, seated="ABCD", loners=()):
    return settle_game(RULES, score, loners=loners, layout=Layout(len(seated))), seated


def results(own):
    return own.played, own.won, own.drawn, own.lost, own.points_for, own.points_against


def calling(own):
    return own.hands, own.calls, own.calls_made, own.marches, own.euchred, own.euchres


def test_calling_figures_rest_on_the_hands_that_were_played_out():
    own = career("A", [game(HANDS)])
    assert results(own) == (1, 1, 0, 0, 11, 5)
    assert calling(own) == (6, 3, 2, 1, 1, 1)
    assert (own.loners_tried, own.loners_made) == (2, 1)
    assert calling(career("D", [game(HANDS)])) == (6, 0, 0, 0, 0, 2)


def test_a_game_known_by_its_totals_dilutes_nothing():
    own = career("A", [game(HANDS), totals((8, 11), loners=(2, 1, 0, 0))])
    assert results(own) == (2, 1, 0, 1, 19, 16)
    assert calling(own) == (6, 3, 2, 1, 1, 1)
    assert (own.loners_tried, own.loners_made, own.loners_from_totals) == (2, 1, 2)


def test_an_unfinished_game_gives_its_hands_but_no_result():
    own = career("A", [game(HANDS[:2])])
    assert (results(own), own.partners, own.opponents) == ((0,) * 6, {}, {})
    assert calling(own) == (2, 2, 2, 1, 0, 0)


def test_hands_after_the_end_and_other_peoples_games_count_for_nothing():
    games = [game([*HANDS, Hand(MADE, maker=0)]), game(HANDS, "WXYZ")]
    assert career("A", games) == career("A", [game(HANDS)])


def test_partners_and_opponents_are_listed_by_most_played():
    games = [totals((11, 3), "ACBD"), totals((4, 11), "BADC"), totals((7, 7), "CBAD")]
    own = career("A", iter(games))
    assert results(own) == (3, 2, 1, 0, 29, 14)
    assert list(own.partners.items()) == [("C", Record(2, 1)), ("B", Record(1, 1))]
    assert list(own.opponents.items()) == [
        ("D", Record(3, 2)),
        ("B", Record(2, 1)),
        ("C", Record(1, 1)),
    ]


def test_three_handed_has_no_partners_and_both_defenders_give_the_euchre():
    games = [game([Hand(EUCHRED, maker=1)], "ABC"), totals((5, 11, 9), "ABC")]
    assert [career(player, games).euchres for player in "ABC"] == [1, 0, 1]
    own = career("A", games)
    assert results(own) == (1, 0, 0, 1, 5, 11)
    assert (own.partners, own.opponents) == ({}, {"B": Record(1, 0), "C": Record(1, 0)})


def test_six_handed_has_two_partners_and_three_opponents():
    own = career("D", [totals((6, 11), "ABCDEF")])
    assert own.partners == dict.fromkeys("BF", Record(1, 1))
    assert own.opponents == dict.fromkeys("ACE", Record(1, 1))


def test_a_lone_defence_is_a_loner_but_not_a_call():
    own = career("B", [game([Hand(EUCHRED, maker=0, alone=(1,))])])
    assert (own.calls, own.euchres, own.loners_tried, own.loners_made) == (0, 1, 1, 1)


def test_a_pair_that_fills_two_seats_has_the_calls_of_both():
    own = career("A", [game(HANDS, "ABAB")])
    assert (own.played, own.partners, calling(own)) == (1, {}, (6, 5, 3, 2, 2, 1))


def test_a_double_forfeit_is_lost_as_it_is_in_the_standings():
    assert results(career("A", [(forfeit_game(RULES, winner=None), "ABCD")])) == (1, 0, 0, 1, 0, 0)


hands = st.builds(Hand, st.sampled_from([MADE, MARCH, EUCHRED]), maker=st.integers(0, 3))


@given(st.lists(st.builds(game, st.lists(hands, max_size=16), st.permutations("ABCD")), max_size=4))
def test_the_careers_at_one_table_agree(games):
    everyone = {player: career(player, games) for player in "ABCD"}
    careers = everyone.values()
    assert {own.hands for own in careers} == {sum(own.calls for own in careers)}
    assert sum(own.euchres for own in careers) == 2 * sum(own.euchred for own in careers)
    assert sum(own.points_for - own.points_against for own in careers) == 0
    for player, own in everyone.items():
        assert own.calls == own.calls_made + own.euchred
        assert all(everyone[p].partners[player] == record for p, record in own.partners.items())


def test_loners_add_up_over_games_whoever_played_in_between():
    typed = totals((11, 8), loners=(2, 0, 0, 0))
    own = career("A", [game(HANDS), typed, game(HANDS, "WXYZ"), game(HANDS), typed])
    assert (own.played, own.loners_tried, own.loners_made, own.loners_from_totals) == (4, 4, 2, 4)
