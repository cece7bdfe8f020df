import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from rest_framework.test import APIClient

from league.accounts.services import accounts
from league.clubs.services import clubs
from league.models import ApiToken, StoredHand
from league.night_seasons.services.nights import save_season
from scoring.standings.season import SeasonRules
from tests.nights import BY, NAMES, tournament, win

NIGHT = {
    "name": "N",
    "format": "rotation",
    "rules": "progressive",
    "rounds": 3,
    "players": NAMES[:9],
}


@pytest.fixture
def path(api):
    return f"/api/v1/events/{api.post('/api/v1/events/', NIGHT).json()['id']}/"


@pytest.fixture
def games(api, path):
    return api.post(f"{path}rounds/", {"number": 1}).json()["games"]


def score(api, game, **facts):
    hand = {
        "key": "k",
        "number": 1,
        "maker": game["sides"][0][0]["id"],
        "tricks": 4,
        "alone": False,
    }
    return api.post(f"/api/v1/games/{game['id']}/hands/", hand | facts)


def test_an_event_is_published_at_the_address_given(api, client):
    answer = api.post("/api/v1/events/", NIGHT)
    assert answer.status_code == 201
    assert "Ann" in client.get(answer.json()["url"]).text


def test_a_round_is_hidden_until_drawn_and_drawn_once(api, client, path):
    assert client.get(f"{path}rounds/1/").status_code == 404
    assert [api.post(f"{path}rounds/", {"number": 1}).status_code for _ in range(2)] == [201, 200]
    drawn = client.get(f"{path}rounds/1/").json()
    seated = [p for game in drawn["games"] for side in game["sides"] for p in side]
    assert sorted(p["name"] for p in seated + drawn["sitting_out"]) == NAMES[:9]
    assert client.get(f"{path}rounds/2/").status_code == 404


def test_a_hand_is_created_once_and_its_number_cannot_be_taken_again(api, games):
    first, again, rival = score(api, games[0]), score(api, games[0]), score(api, games[0], key="x")
    assert [answer.status_code for answer in (first, again, rival)] == [201, 200, 409]
    assert first.json() == again.json() == {"score": [1, 0], "finished": False}
    assert rival.json()["score"] == [1, 0]
    assert score(api, games[0], key="y", number=3).status_code == 409


def test_an_impossible_hand_is_a_field_error_and_changes_nothing(api, games):
    stranger, partner = games[1]["sides"][0][0]["id"], games[0]["sides"][0][1]["id"]
    faults = {"maker": stranger, "tricks": 6, "also_alone": [stranger], "number": 0}
    for field, value in faults.items():
        answer = score(api, games[0], **{field: value})
        assert (answer.status_code, field in answer.json()) == (400, True)
    assert score(api, games[0], alone=True, also_alone=[partner]).status_code == 400
    assert not StoredHand.objects.exists()


def test_a_player_cannot_be_entered_twice_to_sit_on_both_sides(api):
    answer = api.post("/api/v1/events/", {**NIGHT, "players": ["Ann", "Bob", "ann", "Cat"]})
    assert (answer.status_code, "listed twice" in answer.json()["players"][0]) == (400, True)


def test_standings_answer_304_until_a_hand(api, client, path, games):
    etag = {"If-None-Match": client.get(f"{path}standings/").headers["ETag"]}
    assert client.get(f"{path}standings/", headers=etag).status_code == 304
    score(api, games[0], tricks=5, alone=True)
    best = client.get(f"{path}standings/", headers=etag).json()["standings"][0]
    assert (best["rank"], best["total"], best["played"]) == (1, 4, 0)


def test_a_game_is_corrected_undone_and_settled(api, path, games):
    game, defender = f"/api/v1/games/{games[0]['id']}/", games[0]["sides"][1][0]["id"]
    score(api, games[0])
    assert api.put(f"{game}hands/1/", {"offender": defender}).json()["score"] == [2, 0]
    assert api.post(f"{game}undo/", {"key": "u", "number": 1}).json()["score"] == [0, 0]
    settled = api.put(f"{game}result/", {"score": [9, 5]}).json()
    assert api.put(f"{game}result/", {"score": [9, 2]}).status_code == 409
    correction = {"score": [9, 2], "revision": settled["revision"]}
    assert api.put(f"{game}result/", correction).json()["score"] == [9, 2]
    assert "it was 9–5" in api.get(f"{path}history/").json()[0]["summary"]


def test_writing_needs_this_clubs_token(games):
    other = accounts.issue_token(clubs.create_club("The Globe", owner=None), "Theirs")
    for header, status in [("", 401), ("Bearer wrong", 401), (f"Bearer {other}", 404)]:
        assert score(APIClient(headers={"Authorization": header}), games[0]).status_code == status
    assert other not in ApiToken.objects.values_list("digest", flat=True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": "whist"}, "no rules called"),
        ({"rounds": 0}, "rounds"),
        ({"players": ["x" * 81]}, "longer than 80"),
        ({"players": [str(n) for n in range(2000)]}, "1024"),
        ({"house_rules": {"march": -1}}, "whole number"),
        ({"rank_by": ["luck"]}, "luck"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(api, change, cause):
    answer = api.post("/api/v1/events/", NIGHT | change)
    assert (answer.status_code, cause in answer.json()["detail"]) == (400, True)


def test_the_reference_is_complete_and_served_from_here(client, db):
    assert "/api/v1/games/{game_id}/hands/" in client.get("/api/v1/schema/").json()["paths"]
    assert not GENERATOR_STATS
    assert "https://" not in client.get("/api/docs/").text


def test_a_knockout_takes_a_date_and_only_this_clubs_season(api, club, owner):
    event = tournament(club, "round-robin", "AB")
    win(event, "A")
    other = clubs.create_club("The Ship", owner=owner, time_zone="UTC")
    wanted = {"name": "Winter", "rules": SeasonRules(), "nights": [], "published": True, "by": BY}
    ours, theirs = (save_season(each, None, **wanted) for each in (club, other))
    path = f"/api/v1/events/{event.pk}/knockouts/"
    final = {"name": "Final", "through": 2, "date": "2099-01-06"}
    assert "season" in api.post(path, final | {"season": theirs.pk}).json()
    assert api.post(path, final | {"season": ours.pk}).status_code == 201
    assert [(each.name, str(each.date)) for each in ours.events.all()] == [("Final", "2099-01-06")]
