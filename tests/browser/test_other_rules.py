"""Bid euchre on a pad, with its prizes, and a pairs league's first night."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, open_tab, players_on, press, setting, start, tap, type_cards


@pytest.mark.long
def test_double_deck_takes_three_taps_a_hand_and_ends_below_zero_with_no_signal(
    laptop, device, look
):
    follow(laptop, "Start a tournament, a league or a season")
    look(laptop, "recipes")
    follow(laptop, "Bid euchre night")
    laptop.get_by_label("Pairs", exact=True).fill("Ann & Bob\nCat & Dan")
    setting(laptop, "Double deck").check()
    setting(laptop, "Rounds").fill("1")
    press(laptop, "seat them now")
    follow(laptop, "Table codes")
    pad = device(laptop.get_by_role("link", name="Open").first.get_attribute("href"))
    bidder = players_on(pad)[0]
    pad.context.set_offline(True)
    tap(pad, bidder)
    look(pad, "bid-bids")
    tap(pad, "Moon")
    look(pad, "bid-tricks")
    tap(pad, "11", bidder, "6", "5")
    expect(pad.locator("#scores b")).to_have_text(["−54", "8"])
    expect(pad.locator("#asking h2")).to_contain_text("win")
    pad.context.set_offline(False)
    expect(pad.locator("#delivery")).to_have_text("All saved")
    look(pad, "bid-over")

    open_tab(laptop, "Results", "Prizes")
    follow(laptop, "Name your own prizes")
    laptop.get_by_label("Name of the prize").first.fill("Wooden spoon")
    laptop.get_by_label("It goes to", exact=True).first.select_option(label="Last place")
    laptop.get_by_label("A fixed sum").first.fill("0.40")
    look(laptop, "named-prizes")
    press(laptop, "Save the prizes")
    setting(laptop, "Fine for being euchred").fill("0.25")
    press(laptop, "Save")
    # Two partners each pay for two sets.
    expect(laptop.locator("li", has_text="Fines $1.00").last).to_contain_text("Owes $0.60")
    look(laptop, "accounts")


@pytest.mark.long
def test_a_pairs_league_is_set_up_on_one_form_and_plays_its_first_night(laptop, device, look):
    start(laptop, "Weekly pairs league")
    laptop.get_by_label("Pairs", exact=True).fill(
        "Ann & Bob\nThe Aces: Cat & Dan (sub: Eve)\nFay & Gus"
    )
    laptop.get_by_label("Games a night").fill("1")
    look(laptop, "new-pairs-league")
    press(laptop, "Set up the league")
    league = laptop.url
    follow(laptop, "Tick who is here")
    press(laptop, "Ann and Bob are both here")
    expect(laptop.get_by_role("status").first).to_contain_text("2 here")
    laptop.get_by_label("Find a name").fill("Cat & Eve")
    press(laptop, "Add a walk-in")
    follow(laptop, "Back to play")
    press(laptop, "Draw round 1")
    type_cards(laptop, 10, 6)
    press(laptop, "Finish")
    follow(laptop, "The league")
    assert laptop.url == league
    look(laptop, "pairs-league")
    phone = device(laptop.get_by_role("link", name="Its public page").get_attribute("href"))
    expect(phone.get_by_role("row", name="Fay & Gus")).to_contain_text("missed 1 night")
    expect(phone.get_by_role("row", name="The Aces")).not_to_contain_text("missed")
    look(phone, "pairs-league-public")
