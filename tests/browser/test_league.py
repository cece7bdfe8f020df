import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    follow,
    open_tab,
    players_on,
    press,
    standings_on,
    start,
    tap_quickly,
)
from tests.seasons import card, six

pytestmark = pytest.mark.long

TEAMS = ("Anchor", "Bell", "Crown", "Dolphin", "Eagle", "Fox", "Globe", "Hart")


def test_a_week_comes_in_three_ways_with_a_dispute_and_a_postponement(laptop, device, look):
    def captain(team):
        follow(laptop, "Teams")
        laptop.get_by_role("link", name=team, exact=True).first.click()
        phone = device(laptop.get_by_label("The captain’s link").get_attribute("href"))
        look(phone, "captain")
        phone.locator(".next-step a").click()
        return phone

    def name_the_players(phone, home, away):
        for box, name in zip(
            phone.locator(".line-up input:visible").all(), six(home) + six(away), strict=True
        ):
            box.fill(name)
        look(phone, "line-up")
        press(phone, "Save the line-up")

    start(laptop, "Pub league")
    laptop.get_by_label("First match night").fill("2027-09-02")
    rows = [f"{team}\tPremier\t{'; '.join(six(team))}" for team in TEAMS]
    laptop.get_by_label("Teams", exact=True).fill("\n".join(["Team\tDivision\tPlayers", *rows]))
    look(laptop, "new-season")
    press(laptop, "Set up the season")
    press(laptop, "Draw the fixtures")
    look(laptop, "draft-fixtures")
    press(laptop, "Release the fixtures")
    open_tab(laptop, "Matches")
    labels = laptop.locator(".fixture label").all_text_contents()
    typed, carded, live, postponed = [label.split(" v ") for label in labels]
    laptop.get_by_label(labels[0]).fill("7-2")
    laptop.get_by_label(labels[3]).fill("P")
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_text("2 changes saved")).to_be_visible()

    home = captain(carded[0])
    name_the_players(home, *carded)
    scores = [points for game in card(4) for points in game]
    for box, points in zip(home.locator(".boxes input").all(), [20, *scores[1:]], strict=True):
        box.fill(str(points))
    press(home, "Send the card")
    expect(home.get_by_role("alert")).to_contain_text("Game 1")
    look(home, "card")
    home.locator(".boxes input").first.fill("21")
    press(home, "Send the card")
    away = captain(carded[1])
    look(away, "confirm")
    away.get_by_text("Dispute the score").click()
    away.get_by_label("What is wrong").fill("Game 1 was ours")
    press(away, "Send it to the secretary")
    look(laptop, "team")
    follow(laptop, "To do")
    follow(laptop, labels[1])
    look(laptop, "disputed-match")
    press(laptop, f"Accept {carded[0]}’s card")

    phone = captain(live[0])
    name_the_players(phone, *live)
    pads = [link.get_attribute("href") for link in phone.locator(".codes a").all()]
    for table, path in enumerate(pads):
        phone.goto(path)
        for game in range(3):
            if game:
                press(phone, f"On to game {game + 1}")
            winner = players_on(phone)[table == 2]
            tap_quickly(phone, *[winner, f"{winner} alone", "March"] * 6)
        expect(phone.locator("#delivery")).to_have_text("All saved")

    public = device(laptop.get_by_role("link", name="Public page").get_attribute("href"), 1200)
    # Played, won, lost, games for, games against, points.
    expected = {team: [0] * 6 for team in postponed}
    for (host, visitor), won in [(typed, 7), (carded, 4), (live, 6)]:
        for team, games in [(host, won), (visitor, 9 - won)]:
            expected[team] = [1, games > 4, games < 5, games, 9 - games, 2 * (games > 4)]
    shown = {team: list(map(int, cells[2:])) for team, cells in standings_on(public).items()}
    assert shown == expected
    assert list(shown)[:3] == [typed[0], live[0], carded[1]]
    follow(public, "Premier")
    look(public, "division")
