import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, open_tab, press, setting, tap
from tests.nights import NAMES


@pytest.mark.long
def test_a_clubs_own_rules_reach_a_table_of_six_and_its_referee(laptop, device, look):
    open_tab(laptop, "Settings", "Rules")
    follow(laptop, "British")
    setting(laptop, "A lone march, six-handed").fill("6")
    look(laptop, "rules-form")
    press(laptop, "Save the rules")
    open_tab(laptop, "Home")
    follow(laptop, "Start a club night")
    laptop.get_by_label("Players").fill("\n".join(NAMES[:6]))
    setting(laptop, "Our rules").check()
    setting(laptop, "Tables").select_option("six")
    setting(laptop, "Minutes in a round").fill("20")
    press(laptop, "Set up the night")
    press(laptop, "Draw round 1")
    press(laptop, "Start the 20-minute clock")
    follow(laptop, "Table codes")
    phone = device(laptop.get_by_label("Open the pad for table 1").get_attribute("href"))
    expect(phone.locator(".clock")).to_contain_text("19:")
    look(phone, "pad-six")
    tap(phone, "Ann", "Ann alone", "March")
    expect(phone.locator(".scores div", has_text="Ann").locator("b")).to_have_text("6")

    look(device(phone.get_by_role("link", name="Rules").get_attribute("href"), 1200), "rules-sheet")
    phone.goto(phone.get_by_role("link", name="Settle it").get_attribute("href"))
    phone.get_by_label("Was that a renege?").check()
    phone.get_by_label("♥ Hearts").check()
    for card in ("ace of hearts", "seven of clubs", "jack of diamonds"):
        press(phone, card)
    press(phone, "Settle it")
    expect(phone.get_by_role("status")).to_contain_text(
        "That was a renege. The J♦ is the left bower", use_inner_text=True
    )
    look(phone, "settle-it")
