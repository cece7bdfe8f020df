import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import InvalidSettings
from scoring.standings import criteria, rank, tally
from scoring.standings.named_prizes import (
    Claims,
    Contest,
    NamedPrize,
    WonBy,
    check_named,
    relabelled,
)
from scoring.standings.prizes import FinesTo, PrizeRules, share_out
from scoring.standings.results import card_result


def table(**cards):
    """Each card is its points, and its loners."""
    results = [card_result(who, points, loners=loners) for who, (points, loners) in cards.items()]
    return rank(tally(cards, results), criteria(["points"]))


def won(rules, rows, named, claims=None):
    found = share_out(rules, Contest(rows, claims or Claims()), 1000, named=named)
    return [(prize.title, "".join(prize.winners), prize.each) for prize in found.prizes]


ROWS = table(A=(12, 2), B=(12, 0), C=(9, 1), D=(-4, 0))
GOLD, SILVER = NamedPrize(title="Gold", amount=600), NamedPrize(title="Silver", place=2, amount=200)
LONERS = NamedPrize(title="Loners", won_by="loners", share=10)


@pytest.mark.parametrize(("one_each", "loners"), [(False, "A"), (True, "C")])
def test_those_who_are_level_share_two_places_and_a_second_prize_can_pass_on(one_each, loners):
    assert won(PrizeRules(places=0, one_each=one_each), ROWS, [GOLD, SILVER, LONERS]) == [
        ("Gold", "AB", 300),
        ("Silver", "AB", 100),
        ("Loners", loners, 100),
    ]


def test_a_prize_for_an_empty_category_stays_in_the_pot():
    juniors = NamedPrize(title="Junior", category="Juniors", amount=400)
    assert won(PrizeRules(places=2), ROWS, [juniors]) == [("First place", "AB", 500)]
    claims = Claims({"D": ["juniors"]})
    assert won(PrizeRules(places=2), ROWS, [juniors], claims=claims) == [
        ("First place", "AB", 300),
        ("Junior", "D", 400),
    ]


@pytest.mark.parametrize(
    ("prizes", "cause"),
    [
        ([GOLD, GOLD.but(title="gold")], "Two prizes"),
        ([LONERS, LONERS.but(title="More", share=91)], "101%"),
    ],
)
def test_a_list_that_cannot_be_paid_is_refused(prizes, cause):
    with pytest.raises(InvalidSettings, match=cause):
        check_named(prizes)


SUMS = st.integers(0, 5000)
SOURCES = {"side_pot": st.booleans(), "rolls_over": st.booleans()}
PRIZES = st.builds(
    lambda size, **rest: NamedPrize(**size, **rest),
    st.fixed_dictionaries({"amount": SUMS} | SOURCES)
    | st.fixed_dictionaries({"share": st.integers(0, 100)} | SOURCES)
    | st.fixed_dictionaries({"amount": SUMS, "donated_by": st.just("The pub")}),
    won_by=st.sampled_from(WonBy),
    place=st.integers(1, 5),
    category=st.sampled_from(["", "Ladies"]),
)


@given(
    st.builds(
        PrizeRules,
        places=st.integers(0, 5),
        kept=st.integers(0, 100),
        kept_sum=SUMS,
        round_to=st.sampled_from([None, 50, 100]),
        one_each=st.booleans(),
        fines_to=st.sampled_from(FinesTo),
    ),
    st.dictionaries(st.sampled_from("ABCDEF"), st.tuples(st.integers(-5, 5), st.integers(0, 2))),
    st.lists(PRIZES, max_size=5),
    st.tuples(SUMS, SUMS, SUMS),
    st.booleans(),
    SUMS,
)
def test_the_money_always_adds_up(rules, cards, named, came_in, club_pays, jackpot):
    fees, fines, stakes = came_in
    claims = Claims({"A": ["ladies", "prize"], "B": ["ladies"]}, "CA")
    named = [prize.but(title=f"Prize{'!' * number}") for number, prize in enumerate(named)]
    contest = Contest(table(**cards), claims)
    found = share_out(
        rules, contest, fees, fines=fines, stakes=stakes, named=named, club_pays=club_pays
    )
    found = found.with_jackpots({"prize": jackpot}).rounded(rules.round_to)
    paid_out, added = sum(p.total for p in found.prizes), sum(p.amount for p in found.added)
    reasons = [part.amount for part in found.left_over_reasons]
    assert min(found.kept, *reasons, 0, *(prize.each for prize in found.prizes)) >= 0
    assert paid_out + found.kept + sum(reasons) == sum(came_in) + added
    assert all(p.each % (rules.round_to or 1) == 0 for p in found.prizes if not p.is_donated)


@pytest.mark.parametrize(
    ("won_by", "number", "winners"),
    [
        ("hidden-number", 9, "C"),
        ("hidden-number", 10, None),
        ("nearest-number", 11, "AB"),
        ("nearest-number", None, None),
    ],
)
def test_a_hidden_number_is_hit_or_neared(won_by, number, winners):
    prize = NamedPrize(title="Hidden", won_by=won_by, number=number)
    assert won(PrizeRules(places=0), ROWS, [prize]) == ([("Hidden", winners, 0)] if winners else [])


@pytest.mark.parametrize(
    "wrong",
    [{"donated_by": "Pub", "share": 5}, {"donated_by": "Pub", "rolls_over": True}, {"number": 3}],
)
def test_a_prize_that_contradicts_itself_is_refused(wrong):
    with pytest.raises(InvalidSettings):
        NamedPrize(**wrong)


def test_a_label_moves_only_with_a_rename():
    raffle, hamper = (NamedPrize(title=title, won_by="chosen") for title in ("Raffle", "Hamper"))
    assert relabelled([raffle], [hamper]) == {"raffle": "hamper"}
    assert relabelled([raffle], [hamper], {"Hamper": ""}) == {}
    assert relabelled([raffle, hamper], [hamper]) == {"hamper": "hamper"}
    swapped = relabelled(
        [raffle, hamper], [hamper, raffle], {"Hamper": "Raffle", "Raffle": "Hamper"}
    )
    assert swapped == {"raffle": "hamper", "hamper": "raffle"}

    high, low = (NamedPrize(title=title, category="Ladies") for title in ("High", "Low"))
    gents = low.but(category="Gents")
    assert relabelled([high, low], [high, gents]) == {"ladies": "ladies"}
    assert relabelled([high, gents], [high, low]) == {"ladies": "ladies"}
