import subprocess
import sys

import pytest

from league.text.names import likely_twins, near_misses
from tests.shared_data import ROOT


@pytest.mark.parametrize(
    ("new", "known"),
    [
        ("Willlow", "Willow"),
        ("Jun", "Juniper"),
        ("Jon Smith", "John Smith"),
        ("Smith, John", "John Smith"),
        ("Zoe ONeil", "Zoë O’Neil"),
        ("The Rose & Crown", "Rose and Crown"),
        ("Crwon A", "Crown A"),
        ("CrownA", "Crown A"),
        ("Crown Inn B", "Crown B"),
    ],
)
def test_a_near_miss_is_offered(new, known):
    assert near_misses([new], ["Oak", known, "Crown C"]) == {new: known}
    assert likely_twins([new, "Oak", known]) == [(new, known)]


@pytest.mark.parametrize(
    "names",
    [
        ("Crown A", "Crown B"),
        ("CrownA", "CrownB"),
        ("Crown (A)", "Crown ‘B’"),
        ("Crown", "Crown A"),
        ("Player 1", "Player 2"),
        ("Player1", "Player11"),
        ("Legion II", "Legion III"),
        ("John Smith Jr", "John Smith Sr"),
        ("Ann B", "Ann C"),
        ("Jan", "Ian"),
        ("Ann Smith", "Bob Smith"),
        ("Cat Carlyon", "Dot Carlyon"),
        ("Tim Penhaligon", "Tom Penhaligon"),
    ],
)
def test_names_that_differ_on_purpose_are_not(names):
    assert (near_misses(names[:1], names[1:]), likely_twins(names)) == ({}, [])


def test_a_name_that_is_already_known_is_no_miss():
    assert near_misses(["john  smith"], ["John Smith", "Jon Smith"]) == {}


def test_the_nearest_name_is_the_one_offered():
    assert near_misses(["Kathryn Smyth"], ["Kathrin Smith", "Kathryn Smith"]) == {
        "Kathryn Smyth": "Kathryn Smith"
    }


def test_two_spellings_of_one_name_are_twins():
    assert likely_twins(["John Smith", "john  smith"]) == [("John Smith", "john  smith")]


def test_keys_need_no_search_library():
    script = "import sys, league.text.names; sys.exit('rapidfuzz' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
