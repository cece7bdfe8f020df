"""A league whose pairs arrange their own dates. The players are made up."""

from itertools import combinations

import pytest
from django.test import Client

from league.http.links import link
from league.models import Season
from tests.pages import Tab
from tests.real_events.doors import Running, ok, pairs, recipe


def set_up(organiser, club, letters, **typed):
    recipe(organiser, club, "Office league").press("Set up", pairs=pairs(letters), **typed)
    return Season.objects.get()


def read(api, season):
    return ok(api.get(f"/api/v1/pairs-leagues/{season.pk}/"))


def to_play(api, season):
    matches = (match for match in read(api, season)["matches"] if not match["finished"])
    return sorted("".join(sorted(name[0] for name in match["pairs"])) for match in matches)


def win(api, league, winner, loser):
    """Enter one game of the match between two pairs, from the list that the console leads to."""
    rows = league.page("console").page.select("a.fixture")
    row = next(row for row in rows if f"{winner}1" in row.text and f"{loser}1" in row.text)
    score = (10, 6) if row.span.text.startswith(winner) else (6, 10)
    card = Tab(league.organiser, row["href"])
    return card.press("Save the totals", score_0=score[0], score_1=score[1])


@pytest.mark.rehearsal
def test_matches_are_entered_in_any_order_and_lead_to_play_offs(api, organiser, club):
    season = set_up(organiser, club, "ABCDE", best_of=3)
    league = Running(api, organiser)
    fixtures = ["".join(both) for both in combinations("ABCDE", 2)]
    assert to_play(api, season) == fixtures
    assert "Still to play" in Tab(Client(), season.get_absolute_url()).text
    for winner, loser in reversed(fixtures[1:]):
        assert "Save the totals" in win(api, league, winner, loser).text
        assert "to play" in win(api, league, winner, loser).text
    assert to_play(api, season) == ["AB"]
    assert "B1 & B2" in league.page("my-night", league.entrant("A1 & A2")).text

    asked = Tab(organiser, link("new-play-offs", season)).press("Set up the play-offs", through=3)
    assert "would end with 1 match unplayed" in asked.text
    asked.press("Go ahead")
    play_offs = Running(api, organiser)
    rows = read(api, season)["standings"]
    assert [(row["name"][0], row["played"], row["won"]) for row in rows] == [
        *(("A", 3, 3), ("B", 3, 3), ("C", 4, 2), ("D", 4, 1), ("E", 4, 0))
    ]
    assert play_offs.play([1, 2]) == ["BC", "AB"]
    league.page("console").press("Reopen")
    assert to_play(api, season) == ["AB"]


def test_the_matches_follow_the_list_and_each_keeps_its_own_link(api, organiser, club, client):
    season = set_up(organiser, club, "ABCD")
    league = Running(api, organiser)
    win(api, league, "A", "D")
    codes = league.page("table-links").page.select(".codes li")
    pad = next(c for c in codes if "A1" in c.h2.text and "B1" in c.h2.text).a["href"]

    listed = f"A1 & A2\nB1 & Zed\n{pairs('EF')}"
    asked = Tab(organiser, link("season", season)).press("Save the league", pairs=listed)
    assert "D1 & D2, with their results" in asked.text
    assert "C1 & C2, with" not in asked.text
    asked.press("Go ahead")
    assert to_play(api, season) == ["AB", "AE", "AF", "BE", "BF", "EF"]
    assert read(api, season)["standings"][0]["won"] == 1
    assert Tab(client, pad).page.h1.text.strip().startswith("Match ")
    assert client.get(f"{pad}sync/").json()["state"]["game"]["title"] == "Game 1"
    assert set(client.get(f"{pad}sync/").json()["state"]["game"]["sides"]) == {
        *("A1 & A2", "B1 & Zed")
    }
    for meetings, due in ((2, 12), (1, 6)):
        ok(api.patch(f"/api/v1/pairs-leagues/{season.pk}/", {"league": {"meetings": meetings}}))
        assert len(to_play(api, season)) == due
    assert api.post(f"{league.path}entrants/", {"players": ["G1 & G2"]}).status_code == 409


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"games": 2}, "odd number"),
        ({"weeks": 3}, "no weekly nights"),
        ({"league": {"meetings": 1, "most_missed": 2}}, "no night can be missed"),
        ({"league": {"meetings": 10}, "pairs": list("ABCDEFGHI")}, "more than 70 matches"),
        ({"league": {}}, "1 to 52 weeks"),
    ],
)
def test_a_league_that_cannot_be_is_refused_with_its_cause(api, club, wanted, cause):
    usual = {"name": "Work", "starts_on": "2027-09-02", "games": 1, "pairs": ["A", "B"]}
    answer = api.post("/api/v1/pairs-leagues/", usual | {"league": {"meetings": 1}} | wanted)
    assert (answer.status_code, cause in answer.json()["detail"]) == (400, True)
    assert not club.seasons.exists()
