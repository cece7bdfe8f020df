"""What phones do and a laptop does not: touch, sleep, and lose the server for good."""

import time

import pytest
from playwright.sync_api import expect

from tests.running import Installation

# An old iPhone counts no clicks, and lacks these.
AS_AN_OLD_IPHONE = """
Object.defineProperty(UIEvent.prototype, "detail", { get: () => 1 });
delete Element.prototype.replaceChildren;
delete Array.prototype.at;
"""


@pytest.fixture(scope="module")
def upcard(tmp_path_factory, browser):
    """One for all, as each test has a casual game of its own."""
    with Installation(tmp_path_factory.mktemp("phones")) as installation:
        yield installation.migrated().serve()


@pytest.fixture
def pad(browser, upcard):
    errors = []
    with browser.new_context(has_touch=True, viewport={"width": 360, "height": 740}) as phone:
        phone.add_init_script(AS_AN_OLD_IPHONE)
        page = phone.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{upcard.address}/play/")
        page.locator("main button.primary").click()
        expect(page.locator("#delivery")).to_have_text("All saved")
        yield page
    assert not errors


def test_a_double_tap_is_one_tap(pad):
    screen, began = pad.context.new_cdp_session(pad), time.time()

    def touch(spot, after):
        """Each touch carries its own time, so a busy machine cannot stretch a double tap."""
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": began + after}
            screen.send("Input.dispatchTouchEvent", event)

    def spot_on(label):
        box = pad.locator(".options button", has_text=label).first.bounding_box()
        return {"x": box["x"] + 30, "y": box["y"] + box["height"] / 2}

    north = spot_on("North")
    for after in (0, 0.2, 0.4):
        touch(north, after)
    touch(spot_on("Euchred"), 0.5)  # as quick, but elsewhere
    expect(pad.locator(".scores b")).to_have_text(["0", "2"])

    touch(north, 1)
    touch(north, 1.4)  # the same spot, but meant
    expect(pad.locator(".scores b")).to_have_text(["1", "2"])
