from fractions import Fraction

import pytest

from scoring.standings import card_result, criteria, rank, tally
from scoring.standings.placings import Stage, final_placings, gained_by_absence


def rows(**points):
    return rank(tally(points, map(card_result, points, points.values())), criteria(["points"]))


def stage(order, *later, **more):
    """Its entrants finish in this order."""
    ranked = rows(**{who: -index for index, who in enumerate(order)})
    return Stage(ranked, later, **{"came_from": {who: [who] for who in order}} | more)


def order(first):
    return "".join(row.tally.entrant for row in final_placings(first))


def test_a_final_and_a_plate_each_settle_their_own_places():
    assert order(stage("ABCDEFG", stage("FE"), stage("CAB", stage("AC")))) == "ACBDFEG"


def test_a_leader_who_withdrew_stands_behind_those_who_went_on():
    assert order(stage("ABCD", stage("CB"), left="A")) == "CBAD"


def test_two_who_were_made_partners_take_one_place():
    final = stage("YX", came_from={"X": "AD", "Y": "BC"})
    assert order(stage("ABCDE", final)) == "YXE"


def test_figures_are_added_up_over_the_stages():
    first = Stage(rows(A=5, B=3), [Stage(rows(A=1, B=9), came_from={"A": "A", "B": "B"})])
    assert [(row.rank, row.tally.total) for row in final_placings(first)] == [(1, 12), (2, 6)]


@pytest.mark.parametrize(
    ("others", "ranked_by", "missed", "gained"),
    [
        (5, "points", 3, False),
        (-5, "points", 1, True),
        (-5, "wins", 3, False),
        (5, "average", 1, False),
        (5, "average", 3, True),
    ],
)
def test_who_gains_by_missing_rounds(others, ranked_by, missed, gained):
    found = gained_by_absence(rows(A=9, B=others), {"A": Fraction(missed, 4)}, ranked_by)
    assert found == ({"A"} if gained else set())
