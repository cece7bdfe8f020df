from tests.seasons import card, six


def test_a_season_runs_through_the_api(api, client):
    teams = [{"name": name, "phone": "07700 900123", "players": six(name)} for name in "ABC"]
    wanted = {"name": "Winter", "starts_on": "2027-09-02", "teams": teams, "league": {"win": 3}}
    season = api.post("/api/v1/seasons/", wanted).json()
    path = f"/api/v1/seasons/{season['id']}/"
    drawn = api.post(f"{path}fixtures/").json()
    assert (len(drawn["matches"]), drawn["clashes"]) == (6, [])
    first, second, third = (f"/api/v1/matches/{match['id']}/" for match in drawn["matches"][:3])
    assert api.put(f"{first}result/", {"games": [6, 3]}).status_code == 409
    api.put(f"{path}fixtures/")

    assert api.put(f"{first}result/", {"games": [6, 5]}).status_code == 400
    assert api.put(f"{first}result/", {"games": [6, 3]}).json()["state"] == "played"
    assert api.put(f"{first}result/", {"games": [3, 6]}).status_code == 409
    assert api.post(f"{second}cards/", {"side": 0, "scores": card(5)}).json()["score"] == []
    assert api.post(f"{second}cards/", {"side": 1, "scores": card(5)}).json()["score"] == [5, 4]
    assert api.put(f"{third}date/", {"date": None}).json()["state"] == "postponed"
    assert len(api.get(f"{path}to-do/").json()["overdue"]) == 1

    standings = f"/api/v1/events/{season['divisions'][0]['id']}/standings/"
    assert sum(row["league_points"] for row in client.get(standings).json()["standings"]) == 6
    after_one = client.get(standings, {"after": 1}).json()["standings"]
    assert [row["games_for"] for row in after_one] == [6, 3, 0]
    assert "900123" not in api.get(f"{path}teams/").text
