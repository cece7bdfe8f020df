"""A night that repeats, on a real server, which sets up the next one by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, open_tab, press

pytestmark = pytest.mark.long


def test_the_posters_address_moves_on_when_a_night_is_finished(laptop, device, upcard, look):
    upcard.take_token()
    _, night = upcard.ask("/api/v1/events/", {"name": "Euchre", "rounds": 1, "starts_at": "19:30"})
    laptop.reload()
    follow(laptop, "Carry on with it")
    open_tab(laptop, "Settings", "Repeat")
    look(laptop, "repeat-before")
    laptop.get_by_label("Every other").check()
    press(laptop, "Repeat it")
    laptop.locator("input[name=weeks_off]").nth(2).check()
    press(laptop, "Save")
    for width in (1280, 360):
        laptop.set_viewport_size({"width": width, "height": 740})
        look(laptop, f"repeat-{width}")
    address = laptop.locator("code").inner_text()
    follow(laptop, "Print a poster")
    expect(laptop.get_by_text(address)).to_be_visible()
    look(laptop, "repeat-poster")
    assert device(address).url.endswith(night["url"])

    assert upcard.ask(f"/api/v1/events/{night['id']}/finish/", {})[0] == 204
    laptop.goto(night["url"])
    follow(laptop, "For organisers")
    expect(laptop.get_by_role("link", name="Go to the next night")).to_be_visible()
    assert device(address).url.endswith("/euchre-2/")
