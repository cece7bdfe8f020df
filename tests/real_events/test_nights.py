"""Nights and days, under the rules that their organisers publish. The players are made up."""

from league.corrections.services.merging import merge_players
from league.http.links import link
from league.imports.queries.file_standings import standings_of_games
from league.models import Event
from scoring import preset
from scoring.standings import Credits, criteria
from tests.nights import BY, NAMES, tournament
from tests.pages import Tab
from tests.readers.samples import read_file
from tests.real_events.doors import Running, letters, ok, pairs, recipe

NIGHT, TOURNAMENT = "Club night, changing partners", "Pairs tournament"


def name_prize(night, title, **typed):
    page = night.page("named-prizes")
    number = len(page.page.select(".prize-row"))
    page.press(
        "Save the prizes",
        **{f"{number}-{name}": v for name, v in {"title": title, **typed}.items()},
    )


def tick(night, **ticked):
    """Each list of ticks is found by a word of its question."""
    page = night.page("prizes")
    lists = {
        page.page.find("legend", string=lambda text, word=word: word in text).parent.input[
            "name"
        ]: names
        for word, names in ticked.items()
    }
    page.press("Save", **{name: list(map(night.entrant, names)) for name, names in lists.items()})


def test_milford_pairs_its_singles_keeps_20_and_has_fines_and_a_loner_basket(api, organiser, club):
    recipe(organiser, club, TOURNAMENT).press("Set up", rounds=6, minutes=20)
    night = Running(api, organiser)
    night.page("event-settings").press("Save", target=13)
    fines = {"euchre_fine": "0.25", "renege_fine": "0.25", "loner_stake": "1"}
    night.page("prizes").press("Save", fee="10", kept_sum="20", places=1, **fines)
    name_prize(night, "Basket", won_by="last-loner", share=50, side_pot="on")
    name_prize(night, "Ticket", won_by="chosen", share=50, side_pot="on")
    for name in ("A1", "A2", "B1 & B2", "C1", "D1 & D2", "C2"):
        row = ok(api.post(f"{night.path}door/", {"name": name}))
        if name != "D1 & D2":
            ok(api.patch(f"{night.path}sign-ups/{row['id']}/", {"paid": "ahead"}))

    for number in range(1, 7):
        for game in night.draw(number):
            one, other = letters(game)
            better = int(other < one)
            if number == 1 and "A" in (one, other):
                first_victims = max(one, other)
                night.hand(game, 1 - better, tricks=2)
                night.hand(game, offender=game["sides"][1 - better][0]["id"])
                night.hand(game, 1 - better, tricks=5, alone=True)
                night.hand(game, better, tricks=3, alone=True)
                night.hand(game, better, tricks=5, alone=True)
                assert night.hand(game, better, tricks=5, alone=True)["finished"]
            else:
                night.totals(game, [6, 13] if better else [13, 6])
    night.finish()
    tick(night, Ticket=["C1 & C2"])
    night.page("entrant", night.entrant("A1 & A2")).press("Save", euchres=2)

    assert night.table("won") == [("A1 & A2", 6), ("B1 & B2", 4), ("C1 & C2", 2), ("D1 & D2", 0)]
    money, prizes = night.prizes()
    # Three pairs have paid. Two partners pay for each of three euchres and a renege.
    assert (money["fees"], money["kept"], money["fines"], money["stakes"]) == (3000, 2000, 200, 400)
    assert prizes == {
        "First place": (["A1 & A2"], 1200),
        "Basket": (["A1 & A2"], 200),
        "Ticket": (["C1 & C2"], 200),
    }
    due = {"A": 1400 - 100 - 300, "B": 0, "C": 200, "D": -1000}
    due[first_victims] -= 100 + 100
    assert {own["name"][0]: own["balance"] for own in money["accounts"]} == due
    assert "Gets £10.00" in night.page("prizes").text
    assert "accounts" not in organiser.get(f"{night.path}prizes/").json()


def test_seton_school_takes_points_for_a_set_and_has_two_prices_and_a_fine(api, organiser, club):
    recipe(organiser, club, NIGHT).press("Set up", players="Ann\nBob\nCat", rounds=5, hands=2)
    night = Running(api, organiser)
    night.page("event-settings").press("Save", euchre_deducts="on", lone_euchred=4)
    ahead = list(map(night.entrant, ["Ann", "Bob", "Cat"]))
    night.page("prizes").press(
        "Save", fee="20", door_fee="25", misdeal_fine="1", places=1, paid=ahead
    )
    name_prize(night, "Last place", won_by="last", amount="5")
    row = ok(api.post(f"{night.path}door/", {"name": "Dan"}))
    ok(api.patch(f"{night.path}sign-ups/{row['id']}/", {"paid": "at-the-door"}))

    totals = dict.fromkeys(["Ann", "Bob", "Cat", "Dan"], 0)
    for number in range(1, 6):
        (game,) = night.draw(number)
        seats = [game["sides"][seat % 2][seat // 2]["name"] for seat in range(4)]
        dan = seats.index("Dan")
        if number == 1:
            night.hand(game, outcome="misdeal")
            assert "by nobody known" in night.page("prizes").text
            deals = {"action": "dealer", "key": "d", "game": game["id"], "number": 1, "seat": dan}
            ok(api.post(f"/t/{night.event.tables.get().key}/sync/", {"writes": [deals]}))
        if number < 5:
            night.hand(game, dan, tricks=2)
            assert night.hand(game, dan, tricks=1, alone=True)["score"][dan % 2] == -6
        else:
            typed = {f"score_{dan % 2}": -6, f"score_{1 - dan % 2}": 0}
            night.page("game", game["id"]).press("Save the totals", **typed)
        for seat in (dan, (dan + 2) % 4):
            totals[seats[seat]] -= 6
    night.finish()

    assert dict(night.table("total")) == totals
    assert totals["Dan"] == -30
    money, prizes = night.prizes()
    assert (money["fees"], money["fines"], prizes["Last place"]) == (8500, 100, (["Dan"], 500))
    assert money["accounts"][3]["balance"] == 400
    assert "-30" in Tab(organiser, night.event.get_absolute_url()).text
    assert imports_again(api, night, Event.objects.get().rules) == totals


def imports_again(api, night, rules):
    exported = night.organiser.get(link("hands-file", night.event, "csv")).content
    file = read_file(exported, rules=rules, check=None).results
    assert file.warnings == ()
    table = standings_of_games(file, rules, Credits(), criteria(["points"]))
    return {row["name"]: row["figures"]["total"] for row in table["rows"]}


def test_tree_lakes_has_a_high_lady_a_high_man_most_loners_and_a_booby(api, organiser, club):
    page = recipe(organiser, club, "Club night, with your own seating")
    page.press("Set up", players="Ann\nBob\nCat\nDan", rounds=2)
    night = Running(api, organiser)
    cards = {
        "Ann": (["12", "9"], 1),
        "Bob": (["12", "6"], 0),
        "Cat": (["4", "9"], 2),
        "Dan": (["4", "6"], 0),
    }
    for name, (rounds, loners) in cards.items():
        ok(
            api.put(
                f"{night.path}entrants/{night.entrant(name)}/card/",
                {"rounds": rounds, "loners": loners},
            )
        )
    name_prize(night, "Booby", won_by="last", amount="1")
    name_prize(night, "High lady", category="Ladies", share=40, order=1)
    name_prize(night, "High man", category="Men", share=40, order=2)
    name_prize(night, "Most loners", won_by="loners", amount="3", order=3)
    night.page("prizes").press("Save", fee="5")
    tick(night, Ladies=["Ann", "Cat"], Men=["Bob", "Dan"], paid=list(cards))
    night.finish()

    assert list(night.prizes()[1].items()) == [
        ("High lady", (["Ann"], 800)),
        ("High man", (["Bob"], 800)),
        ("Most loners", (["Cat"], 300)),
        ("Booby", (["Dan"], 100)),
    ]
    assert "High lady: Ann" in Tab(organiser, night.event.get_absolute_url()).text
    next_week = ok(api.post(f"{night.path}next/"))
    (regular,) = ok(api.post(f"/api/v1/events/{next_week['id']}/entrants/", {"players": ["Cat"]}))
    assert regular["labels"] == ["ladies"]


def test_hotg_plays_bid_euchre_and_its_winners_move_up_together(api, organiser, club):
    recipe(organiser, club, "Bid euchre night").press("Set up", players=pairs("ABCDEF"), rounds=7)
    night, totals, expected = Running(api, organiser), dict.fromkeys("ABCDEF", 0), None
    for number in range(1, 8):
        games = night.draw(number)
        tables = [sorted(letters(game)) for game in games]
        assert expected in (None, tables)
        expected = [sorted([tables[n][1], tables[n - 1][0]]) for n in range(3)]
        for game, (winners, losers) in zip(games, tables, strict=True):
            seat = letters(game).index(winners)
            # Six bids of 5 take 6. Then the losers' 6 takes 5, and their moon takes 7.
            totals[winners] += 36 + 3 + 1
            totals[losers] += 12 - 6 - 24
            if number > 1:
                night.totals(game, [-18, 40] if seat else [40, -18])
                continue
            for _ in range(6):
                night.hand(game, seat, bid=5, tricks=6)
            night.hand(game, 1 - seat, bid=6, tricks=5)
            assert night.hand(game, 1 - seat, bid="moon", tricks=7)["finished"]
    night.finish()

    assert {name[0]: total for name, total in night.table("total")} == totals
    assert (totals["A"], totals["F"]) == (280, -126)
    assert {n[0]: t for n, t in imports_again(api, night, preset("bid-euchre")).items()} == totals
    refusal = api.get(f"/api/v1/games/{games[0]['id']}/referee/", {"trumps": "h", "cards": "Ah,Kh"})
    assert "does not cover bid euchre" in refusal.json()["detail"]
    assert "lose their bid" in night.page("rules-sheet").text
    assert "shot the moon and took 7: set" in night.page("game", min(night.hands)).text
    career = ok(api.get(f"/api/v1/players/{club.players.get(name='F1').pk}/"))
    assert (career["figures"]["points_for"], career["figures"]["loners_tried"]) == (-126, 1)
    assert api.patch(night.path, {"house_rules": {"game": "five-trick"}}).status_code == 400


def test_ontario_has_a_floating_pair_and_strikes_out_a_defaulters_games(api, organiser, club):
    page = recipe(organiser, club, TOURNAMENT)
    page.press("Set up", players=pairs("ABCDE"), rounds=12, rules="progressive", minutes=20)
    night = Running(api, organiser)
    night.page("entrants").press("Add them", players=pairs("Z"), spare="on")
    night.page("event-settings").press("Save", absence="erased", rank_1="wins", rank_2="points")
    met = night.play(range(1, 6))
    night.page("entrants").press("B1 has left")
    met += night.play(range(6, 13))
    night.finish()

    stand = [game for game in met if "B" not in game]
    assert sum("B" in game for game in met) == 5
    assert sorted(night.table("played", "won")) == [
        (f"{p}1 & {p}2", sum(p in g for g in stand), sum(g[0] == p for g in stand)) for p in "ACDE"
    ]


def test_teams_of_four_play_each_other_at_two_tables_in_a_day(api, organiser, club):
    recipe(organiser, club, "Teams, in a day").press(
        "Set up", players="Aces\nBowers\nClubs\nDeuces"
    )
    night = Running(api, organiser)
    met = night.play([1])
    assert night.page("seats").text.count("Aces Table") == 2
    assert "Table 1 and 2" in "".join(
        night.page("my-night", night.entrant(t)).text for t in ("Aces", "Bowers", "Clubs")
    )
    met += night.play([2, 3])
    night.finish()
    assert sorted(met) == sorted(["AB", "AC", "AD", "BC", "BD", "CD"] * 2)
    assert night.table("played", "won") == [
        ("Aces", 6, 6),
        ("Bowers", 6, 4),
        ("Clubs", 6, 2),
        ("Deuces", 6, 0),
    ]
    assert not club.players.exists()


def rotation_in_order(api, organiser, club):
    """Eight players who end one round level, and are then parted from Ann down to Hal."""
    recipe(organiser, club, NIGHT).press("Set up", players="\n".join(NAMES[:8]), rounds=1)
    night = Running(api, organiser)
    for game in night.draw(1):
        night.totals(game, [4, 4])
    for place, name in enumerate(NAMES[:8]):
        give(night, name, 80 - 10 * place)
    return night


def give(night, name, points):
    address = f"{night.path}entrants/{night.entrant(name)}/adjustments/"
    ok(night.api.post(address, {"points": points, "reason": "To part them"}))


def test_a_knockout_after_rotating_partners_pairs_first_with_last_and_follows_corrections(
    api, organiser, club
):
    night = rotation_in_order(api, organiser, club)
    assert "even number" in night.page("new-knockout").press("Set up", through=5).text
    night.page("new-knockout").press("Set up", through=4)
    knockout = Running(api, organiser)
    assert [name for (name,) in knockout.table()] == ["Ann & Dan", "Bob & Cat"]
    give(night, "Eve", 15)
    assert knockout.play([1]) == ["AB"]
    assert knockout.table("won") == [("Ann & Eve", 1), ("Bob & Cat", 0)]


def test_the_pairs_for_that_knockout_can_be_made_by_hand(api, organiser, club):
    night = rotation_in_order(api, organiser, club)
    night.page("new-knockout").press("Set up", pairs="Ann & Bob\nCat & Dan")
    give(night, "Eve", 100)
    assert Running(api, organiser).play([1]) == ["AC"]


def four(api, organiser, club, players="Ann\nBob\nCat\nDan"):
    recipe(organiser, club, NIGHT).press("Set up", players=players)
    return Running(api, organiser)


def test_ticks_follow_a_renamed_prize_and_are_not_lost_unasked(api, organiser, club):
    night = four(api, organiser, club)
    night.play([1])
    name_prize(night, "Rafle", won_by="chosen")
    name_prize(night, "High lady", category="Ladys")
    tick(night, Rafle=["Ann"], Ladys=["Cat"])
    mended = {"1-title": "Raffle", "1-order": 2, "2-title": "Top lady", "2-category": "Ladies"}
    night.page("named-prizes").press("Save the prizes", **mended)
    assert night.prizes()[1] == {"Top lady": (["Cat"], 0), "Raffle": (["Ann"], 0)}

    replaced = {"2-title": "", "3-title": "Hamper", "3-won_by": "chosen"}
    page = night.page("named-prizes").press("Save the prizes", **replaced)
    assert "Who won “Raffle”: Ann." in page.text
    assert "Raffle" in night.prizes()[1]
    page.press("Go ahead")
    assert [entrant["labels"] for entrant in ok(api.get(f"{night.path}entrants/"))] == [
        [],
        [],
        ["ladies"],
        [],
    ]


def test_a_new_prize_with_no_name_is_refused(api, organiser, club):
    page = four(api, organiser, club).page("named-prizes")
    assert "Give this prize a name." in page.press("Save the prizes", **{"1-amount": "5"}).text
    assert "The prizes are saved." in page.press("Save the prizes").text


def test_a_groups_prize_keeps_its_capitals(api, organiser, club):
    night = Running(api, organiser, tournament(club, "round-robin", drawn=0, groups=2))
    night.play([1])
    name_prize(night, "McDonald’s BBQ")
    assert [title.partition(": ")[2] for title in night.prizes()[1]] == ["McDonald’s BBQ"] * 2


def test_a_merge_keeps_both_entries_fines_and_categories(api, organiser, club):
    night = four(api, organiser, club, "Ann\nBob\nCat\nZoe")
    night.page("prizes").press("Save", euchre_fine="1", partners_pay=None)
    name_prize(night, "High lady", category="Ladies")
    tick(night, Ladies=["Zoe"])
    for who, euchres in (("Ann", 1), ("Zoe", 3)):
        night.page("entrant", night.entrant(who)).press("Save", euchres=euchres)
    merge_players(club.players.get(name="Zoe"), club.players.get(name="Ann"), by=BY)
    assert night.prizes()[0]["fines"] == 400
    assert club.players.get(name="Ann").categories == ["ladies"]


def test_a_team_has_a_line_on_its_card_for_each_table_and_two_partners_to_fine(
    api, organiser, club
):
    recipe(organiser, club, "Teams, in a day").press("Set up", players="Aces\nBowers")
    night = Running(api, organiser)
    night.draw(1)
    card = night.page("scorecards").page.select_one(".sheet table")
    lines = [list(row.stripped_strings) for row in card.select("tbody tr, tfoot tr")]
    assert lines == [["1", "1", "Bowers"], ["1", "2", "Bowers"], ["Total"]]
    night.page("prizes").press("Save", euchre_fine="1")
    night.page("entrant", night.entrant("Aces")).press("Save", euchres=1)
    assert night.prizes()[0]["fines"] == 200


def test_totals_take_the_minus_sign_that_the_pages_print(api, organiser, club):
    night = four(api, organiser, club)
    night.page("event-settings").press("Save", euchre_deducts="on")
    (game,) = night.draw(1)
    night.page("game", game["id"]).press("Save the totals", score_0="−6", score_1="10")
    assert sorted(points for _, points in night.table("total")) == [-6, -6, 10, 10]
    grid = night.page("card-grid")
    boxes = [box["name"] for box in grid.page.select("input[value='-6'][name^=box]")]
    grid.press("Save the cards", **dict.fromkeys(boxes, "−4"))
    assert sorted(points for _, points in night.table("total")) == [-4, -4, 10, 10]
