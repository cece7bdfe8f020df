import pytest

from scoring import LEAGUES, InvalidSettings, preset


@pytest.mark.parametrize(
    ("name", "benny", "dealer_bids_first", "all_pass", "lone_lead"),
    [
        ("british", True, False, "next-deals", "loners-left"),
        ("st-austell", True, True, "next-deals", "loners-left"),
        ("north-american", False, False, "stick-the-dealer", "dealers-left"),
        ("canadian", False, False, "stick-the-dealer", "dealers-left"),
        ("progressive", False, False, "stick-the-dealer", "dealers-left"),
    ],
)
def test_each_preset_deals_and_bids_as_its_players_do(
    name, benny, dealer_bids_first, all_pass, lone_lead
):
    rules = preset(name)
    assert (rules.benny, rules.dealer_bids_first) == (benny, dealer_bids_first)
    assert (rules.all_pass, rules.lone_lead) == (all_pass, lone_lead)
    assert rules.order_partner_alone is (name == "canadian")


def test_a_number_of_hands_replaces_a_preset_s_target():
    rules = preset("british", hands=12)
    assert (rules.target, rules.hands, rules.benny) == (None, 12, True)


def test_an_unknown_preset_is_refused_with_those_that_exist():
    with pytest.raises(InvalidSettings, match=r"“cornish”.*st-austell"):
        preset("cornish")


def test_st_austell_is_six_a_side_over_nine_games_to_21_for_two_points():
    chosen = LEAGUES["st-austell"]
    league = chosen.match_rules
    assert (league.players, league.games, chosen.rules.target, league.win) == (6, 9, 21, 2)
    assert (league.least_registered, league.confirmation) == (4, True)
    assert chosen.rank_by == ("points", "games")
