"""Pub leagues, under the rules that their organisers publish. The teams are made up."""

import pytest

from league.http.links import link
from league.models import Event, Match, Season
from league.play.games.queries.matches import match_sheet
from league.pub_leagues.queries.line_ups import line_up
from league.pub_leagues.services.seasons import update_season
from scoring import preset
from tests.nights import BY
from tests.pages import Tab
from tests.real_events.doors import Running, ok, recipe
from tests.seasons import fixture, league_table, season_of


def squad(team, size=7):
    return [f"{team}{number}" for number in range(1, size + 1)]


def set_up(organiser, club, squads, **settings):
    teams = "Team,Players\n" + "\n".join(f"{t},{';'.join(squad(t, n))}" for t, n in squads.items())
    page = recipe(organiser, club, "Pub league")
    page.press("Set up", starts_on="2027-09-02", teams=teams, **settings)
    season = Season.objects.get()
    Tab(organiser, link("fixtures", season)).press("Draw the fixtures").press("Release")
    return season


def page_of(organiser, match):
    return Tab(organiser, link("match", match.event, match.pk))


def in_order():
    """Each match, and whether its home team is the earlier in the alphabet."""
    listed = Match.objects.filter(round__event__format="league").order_by("round__number", "pk")
    return [(match, match.home.name < match.away.name) for match in listed]


def flags(api, season):
    return [flag["cause"] for flag in ok(api.get(f"/api/v1/seasons/{season.pk}/to-do/"))["flags"]]


def name(api, match, **fielded):
    """Each team fields its first four, but for those given here."""
    names = [fielded.get(side.name, squad(side.name, 4)) for side in (match.home, match.away)]
    ok(api.put(f"/api/v1/matches/{match.pk}/line-up/", {"names": names}))


PENRYN = {
    "pairs": 2,
    "games": 5,
    "least_registered": 3,
    "least_squad": 7,
    "most_borrowed": 2,
    "signing": "on",
    "drawn_line_ups": "on",
    "late_card": 1,
    "unfulfilled": 5,
}


def test_penryn_rules_on_late_cards_and_unfulfilled_matches(api, organiser, club):
    season = set_up(organiser, club, dict.fromkeys("ABC", 7), **PENRYN)
    for match, at_home in in_order():
        if match == fixture("C", "B"):
            page_of(organiser, match).press("Save the result", ruling="1")
        else:
            page_of(organiser, match).press("Save the result", games="3-2" if at_home else "2-3")
    late = page_of(organiser, fixture("B", "A")).press("The card was late")
    points = {team: row[-1] for team, row in league_table(season).items()}
    assert points == {"A": 8 - 1, "B": 4, "C": -5}
    notes = Tab(organiser, season.get_absolute_url()).text
    assert "A: 1 point deducted. B v A: a late card." in notes
    assert "C: 5 points deducted. C v B: not fulfilled." in notes

    # The rulings follow the results.
    late = late.press("Save the result", games="3-2")
    page_of(organiser, fixture("C", "B")).press("Save the result", ruling="score", games="4-1")
    assert {team: row[-1] for team, row in league_table(season).items()} == {"A": 6, "B": 3, "C": 2}
    late.press("It was in time")
    assert league_table(season)["B"][-1] == 4


def test_penryn_draws_its_pairs_signs_on_the_night_and_limits_borrowing(
    api, organiser, club, client
):
    season = set_up(organiser, club, {"A": 7, "B": 7, "C": 6}, **PENRYN)
    match = fixture("A", "B")
    captain = Tab(client, f"/team/{match.home.team.key}/matches/{match.pk}/")
    assert "Name from 4" in captain.press("by lot", **{"lots-0-here": "A1\nA2\nA3"}).text
    captain.press("by lot", **{"lots-0-here": "\n".join(squad("A", 5))})
    drawn = {seat.name for seat in line_up(match_sheet(match))[0]}
    assert len(drawn) == 4
    assert drawn < set(squad("A", 5))

    def signed():
        return set(
            season.registrations.filter(since__isnull=False).values_list(
                "team__name", "player__name"
            )
        )

    name(api, match, B=["B1", "B2", "B3", "Nwe"])
    name(api, match, B=["B1", "B2", "B3", "New"])
    assert signed() == {("B", "New")}
    assert flags(api, season) == []

    for home, away in ("AC", "CA", "BA"):
        name(api, fixture(home, away), A=["A1", "A2", "A3", "B7"])
    assert sorted(flags(api, season)) == [
        "B7 of B has been borrowed 3 times. The most is 2.",
        *["C had 6 players registered, and needs 7."] * 2,
    ]


@pytest.mark.parametrize(
    ("singles", "entered", "winner"),
    [("0", "A1 & B2\nB1 & A2\nC1 & C2\nD1 & D2", "A1 & B2"), ("1", "A1\nB1\nC1\nD1", "A1")],
)
def test_penryn_has_cups_for_pairs_and_singles_at_neutral_pubs(
    api, organiser, club, singles, entered, winner
):
    season = set_up(organiser, club, dict.fromkeys("AB", 7), **PENRYN, rules="north-american")
    page = Tab(organiser, link("new-players-cup", season))
    page.press("Set it up", date="2027-11-09", players=entered, singles=singles, best_of=1)
    cup = Running(api, organiser)
    cup.play([1])
    cup.draw(2)
    final = Match.objects.get(round__event=cup.event, round__number=2)
    cup.page("seating", 2).press(
        "Save the date and pubs", date="2027-12-07", **{f"pub_{final.pk}": "Seven Stars"}
    )
    assert "7 Dec at Seven Stars" in Tab(organiser, cup.event.get_absolute_url()).text
    cup.play([2])
    cup.finish()
    assert cup.table("won")[0] == (winner, 2)

    Tab(organiser, link("season-settings", season)).press("Save", win=3)
    assert Event.objects.get(pk=cup.event.pk).match_rules is None
    assert ("Singles cup" if singles == "1" else "Pairs cup") in Tab(
        organiser, season.get_absolute_url()
    ).text
    assert "Nothing to chase" in Tab(organiser, link("season", season)).text
    assert [row[0] for row in league_table(season).values()] == [0, 0]


@pytest.mark.rehearsal
def test_medina_plays_seventy_games_a_match_and_ranks_by_them(api, organiser, club):
    season = set_up(organiser, club, dict.fromkeys("ABCD", 0), games=70, rank_1="games", rank_2="")
    for match, at_home in in_order():
        # A wins 36 games against anyone, and B 50 against C and D, who tie.
        won = {"A": 36, "B": 50, "C": 35}[min(match.home.name, match.away.name)]
        score = f"{won}-{70 - won}" if at_home else f"{70 - won}-{won}"
        page_of(organiser, match).press("Save the result", games=score)
    rows = league_table(season)
    assert [(team, *row[1:4]) for team, row in rows.items()] == [
        ("B", 4, 268, 152),
        ("A", 6, 216, 204),
        ("C", 0, 178, 242),
        ("D", 0, 178, 242),
    ]
    assert (
        Tab(organiser, season.get_absolute_url()).page.select("thead abbr")[-1]["title"]
        == "Games for"
    )


def test_sugar_river_has_halves_a_play_off_and_weekly_highs(api, organiser, club):
    rules = {"pairs": 2, "games": 2, "decided_by": "points", "rules": "north-american"}
    rules |= {"split_season": "on", "weekly_highs": "on", "rank_1": "wins"}
    season = set_up(organiser, club, dict.fromkeys("AB", 4), **rules)
    # A's score comes first. In the second week, its first pair forfeits.
    for (match, at_home), scores in zip(
        in_order(), ([[10, 2], [9, 10]], [[None, 0], [3, 10]]), strict=True
    ):
        name(api, match)
        card = [score if at_home else score[::-1] for score in scores]
        ok(api.post(f"/api/v1/matches/{match.pk}/cards/", {"scores": card}))
    division = f"/api/v1/events/{match.event.pk}/"
    halves = ok(api.get(f"{division}standings/"))["halves"]
    assert [[(r["name"], r["won"], r["lost"]) for r in half] for half in halves] == [
        [("A", 1, 0), ("B", 0, 1)],
        [("B", 1, 0), ("A", 0, 1)],
    ]
    averages = ok(api.get(f"{division}averages/"))
    assert {row["name"]: row["played"] for row in averages["pairs"]}["B1 & B2"] == 1
    assert [tuple(high.values()) for high in averages["weekly_highs"]] == [
        (1, "High pair", ["A1 & A2 (A)", "B3 & B4 (B)"], 10),
        (1, "Low pair", ["B1 & B2 (B)"], 2),
        (2, "High pair", ["B3 & B4 (B)"], 10),
        (2, "Low pair", ["A3 & A4 (A)"], 3),
    ]
    assert "Low pair: B1 & B2 (B), 2 points." in organiser.get(link("newspaper", season, 1)).text
    assert "second half" in Tab(organiser, season.get_absolute_url()).text

    Tab(organiser, link("new-cup", season)).press("Set it up", date="2027-09-16", through=1)
    play_off = Event.objects.latest("pk")
    assert [entrant.name for entrant in play_off.entrants.order_by("place")] == ["A", "B"]


def test_a_match_that_is_first_to_five_stops_there(api, organiser, club):
    season = season_of(club, "AB", first_to=5)
    page = page_of(organiser, fixture("A", "B"))
    assert "first to 5 games" in page.press("Save the result", games="6-3").text

    def card(*won):
        return {
            f"game_{n}_{s}": 21 if s == side else 9 for n, side in enumerate(won, 1) for s in (0, 1)
        }

    assert "not over" in page.press("Save the card", **card(0, 0, 1)).text
    assert "ends at game 5" in page.press("Save the card", **card(0, 0, 0, 0, 0, 1)).text
    page.press("Save the card", **card(0, 1, 0, 0, 0, 1, 0))
    page_of(organiser, fixture("B", "A")).press("Save the result", ruling="1")
    assert league_table(season) == {"A": (2, 2, 10, 2, 4), "B": (2, 0, 2, 10, 0)}


def test_a_game_can_be_halved_and_a_match_can_be_any_length(api, organiser, club):
    season = season_of(club, "AB", any_length=True, per_game=1)
    page = page_of(organiser, fixture("A", "B"))
    assert "Save the card" not in page.text
    assert "not whole games" in page.press("Save the result", games="4½-4").text
    assert "stands at 4.5–2.5" in page.press("Save the result", games="4½-2.5").text
    answer = ok(api.put(f"/api/v1/matches/{fixture('B', 'A').pk}/result/", {"games": [60.0, 60]}))
    assert answer["score"] == [60, 60]
    assert league_table(season) == {"A": (2, 1, 64.5, 62.5, 67.5), "B": (2, 0, 62.5, 64.5, 63.5)}


def test_where_no_squads_are_kept_no_line_up_is_flagged(api, organiser, club):
    season = set_up(organiser, club, dict.fromkeys("AB", 0), pairs=2, games=4)
    name(api, fixture("A", "B"))
    assert flags(api, season) == []


@pytest.mark.parametrize(
    ("league", "typed", "stands"),
    [
        (
            {"halved_games": True},
            ["4,5-4,5", "4·5-4·5", "4.50 4.50", "4 1/2-4 1/2"],
            ([4.5, 4.5], []),
        ),
        ({"halved_games": True}, ["4,5-4,5 171-140"], ([4.5, 4.5], [171, 140])),
        ({}, ["4,5-140,171", "4.5 140.171", "4-5 (140-171)"], ([4, 5], [140, 171])),
        ({}, ["4,5", "4.5", "4,0-5,0"], ([4, 5], [])),
        ({"any_length": True}, ["35,5-34,5"], ([35.5, 34.5], [])),
        ({"any_length": True}, ["4.25-4.75", "4.5-4.75"], None),
    ],
)
def test_decimals_in_a_score_are_never_taken_for_its_points(organiser, club, league, typed, stands):
    season_of(club, "AB", **league)
    for score in typed:
        page = page_of(organiser, fixture("A", "B")).press("Save the result", games=score)
        result = match_sheet(fixture("A", "B")).result
        assert (result and (result.games, result.points)) == stands
        assert ("is not whole games or halves" in page.text) == (stands is None)
        assert "is not a score" not in page.text


@pytest.mark.parametrize("any_length", [False, True])
def test_cards_are_offered_to_print_only_where_a_match_has_one(organiser, club, any_length):
    season = season_of(club, "AB", any_length=any_length)
    pages = [Tab(organiser, link("share-season", season)), Tab(organiser, link("week", season, 1))]
    assert [bool(tab.page.select("a[href$='/cards/']")) for tab in pages] == [not any_length] * 2
    assert organiser.get(link("match-cards", season)).status_code == (404 if any_length else 200)


@pytest.mark.parametrize(("slip", "meant"), ["AB", "BA"])
def test_a_signing_typed_for_the_wrong_team_moves_with_its_correction(api, club, slip, meant):
    season = season_of(club, "AB", pairs=2, games=4, least_registered=3, signing=True)
    for team in (slip, meant):
        name(api, fixture("A", "B"), **{team: [*squad(team, 3), "New"]})
    assert [row.team.name for row in season.registrations.filter(player__name="New")] == [meant]


def test_a_captain_draws_once_and_only_the_secretary_draws_again(organiser, club, client):
    season_of(club, "AB", drawn_line_ups=True)
    match = fixture("A", "B")
    draws = match.changes.filter(action="line-up")
    home, away = (f"/team/{e.team.key}/matches/{match.pk}/" for e in (match.home, match.away))
    tab = Tab(client, home)
    for _ in range(2):
        assert "drawn already" not in tab.press("by lot").text
    assert "Only the secretary can draw them again" in Tab(client, home).press("by lot").text
    assert draws.count() == 1
    Tab(client, away).press("by lot")
    page_of(organiser, match).press("by lot")
    assert draws.count() == 3


def players_cup(organiser, club, entered, singles):
    page = Tab(organiser, link("new-players-cup", season_of(club, "AB")))
    return page.press("Set it up", date="2027-11-09", players=entered, singles=singles, best_of=1)


@pytest.mark.parametrize(
    ("singles", "entered", "asked"),
    [
        ("1", "A1 & A2\nB1", "“A1 & A2” would be one player"),
        ("0", "Aces\nB1 & B2", "“Aces” would be a whole pair"),
    ],
)
def test_a_cup_asks_about_names_that_are_not_of_its_kind(organiser, club, singles, entered, asked):
    page = players_cup(organiser, club, entered, singles)
    assert (asked in page.text, page.text.count("would be")) == (True, 1)
    assert Event.objects.count() == 1
    page.press("Go ahead")
    assert Event.objects.count() == 2


def test_at_singles_there_is_no_partner_to_fine_or_to_write_rules_for(api, organiser, club):
    players_cup(organiser, club, "A1\nB1", "1")
    cup = Running(api, organiser)
    cup.page("prizes").press("Save", euchre_fine="1")
    cup.hand(cup.draw(1)[0], 0, tricks=2)
    assert cup.prizes()[0]["fines"] == 100
    rules = cup.page("rules-sheet").text
    assert "Two play, one against the other." in rules
    assert "partner" not in rules


def test_a_card_says_who_won_the_deciding_hand_of_a_level_game(api, organiser, club):
    season = season_of(club, "AB", games=3)
    update_season(season, rules=preset("progressive").but(level_game="deciding-hand"), by=BY)
    match = fixture("A", "B")
    scores = {f"game_{game}_{team}": 7 for game in (1, 2, 3) for team in (0, 1)}
    card = page_of(organiser, match).press("Save the card", **scores, winner_1=1, winner_2=0)
    assert "Game 3: The game is level. Say who won the deciding hand." in card.text
    card = card.press("Save the card", winner_3=1)
    assert match_sheet(fixture("A", "B")).score == (1, 2)
    assert card.page.select_one("[name=winner_2] [selected]").text == "A"

    back, sent = fixture("B", "A"), [[7, 7, 0], [7, 7, 0], [9, 4]]
    for side, last in ((0, [9, 4, 1]), (1, [9, 4])):  # a winner means nothing in that game
        ok(
            api.post(
                f"/api/v1/matches/{back.pk}/cards/", {"side": side, "scores": [*sent[:2], last]}
            )
        )
    assert match_sheet(fixture("B", "A")).score == (3, 0)
