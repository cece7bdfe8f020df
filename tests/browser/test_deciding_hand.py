"""A deciding hand on the pads, at a tournament for sides of three."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, open_tab, players_on, press, setting, start, tap

SIDES = "Ann & Bob & Cat\nDan & Eve & Fay\nGus & Hal & Ida\nAces: Jon & Kit & Lou"


@pytest.mark.long
def test_a_deciding_hand_names_the_winner_with_no_signal(laptop, device, look):
    start(laptop, "Six-handed tournament")
    laptop.get_by_label("Sides", exact=True).fill(SIDES)
    look(laptop, "threes-form")
    press(laptop, "seat them now")
    console = laptop.url
    open_tab(laptop, "Settings")
    setting(laptop, "Hands in a game").fill("2")
    setting(laptop, "When a game ends level").select_option("deciding-hand")
    press(laptop, "Save")
    laptop.goto(console)
    follow(laptop, "Table codes")
    links = laptop.get_by_role("link", name="Open")
    pad, other = (device(links.nth(n).get_attribute("href")) for n in range(2))

    first, second, *_ = players_on(pad)
    pad.context.set_offline(True)
    tap(pad, first, "Made it", second, "Made it")
    expect(pad.locator("#asking h2")).to_contain_text("Deciding hand")
    tap(pad, second)
    look(pad, "deciding-hand")
    tap(pad, "March")
    expect(pad.locator("#scores b")).to_have_text(["1", "1"])
    expect(pad.locator("#asking h2")).to_contain_text(second)
    pad.context.set_offline(False)
    expect(pad.locator("#delivery")).to_have_text("All saved")
    expect(pad.locator("#asking h2")).to_contain_text("win the deciding hand")

    press(other, "Enter only the final score")
    for box in other.locator(".final input").all():
        box.fill("2")
    other.get_by_label("Who won the deciding hand?").select_option("1")
    look(other, "deciding-final-score")
    press(other, "Send the score")
    expect(other.locator("#delivery")).to_have_text("All saved")
    laptop.goto(console)
    expect(laptop.get_by_text("Won on the deciding hand")).to_have_count(2)
    look(laptop, "deciding-console")
    laptop.set_viewport_size({"width": 360, "height": 740})
    open_tab(laptop, "Sides")
    look(laptop, "threes-door")
