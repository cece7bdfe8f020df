"""A paper night on one phone with no account, with its taps and boxes counted, and its bell."""

from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

PLAYERS = 64
STATIC = Path(__file__).parents[2] / "static"


class Organiser:
    """Counts each touch of the page as a tap, and apart from those each key of the number pad."""

    def __init__(self, page):
        self.page, self.taps, self.boxes, self.keys = page, 0, 0, 0

    def tap(self, control):
        control.click()
        self.taps += 1

    def press(self, role, name):
        self.tap(self.page.get_by_role(role, name=name).first)

    def open_setting(self, field):
        boxes = self.page.locator(f"[name={field}]")
        if not boxes.first.is_visible():  # one sentence may open several
            self.tap(self.page.locator("details.sentence", has=boxes).locator("summary"))
        return boxes

    def fill(self, box, figure):
        self.tap(box)
        box.fill(str(figure))
        self.boxes += 1
        self.keys += len(str(figure))

    def type_card(self, *figures):
        keys = "".join(f"{figure}." for figure in figures)
        self.page.keyboard.type(keys)
        self.boxes += len(figures)
        self.keys += len(keys)


@pytest.mark.long
def test_sixty_four_play_from_opening_the_address_to_the_prize_list(device, look):
    phone = device("/night/")
    organiser = Organiser(phone)
    organiser.fill(phone.get_by_label("How many are playing?"), PLAYERS)
    organiser.open_setting("format")
    organiser.press("radio", "Winners move up")
    organiser.fill(organiser.open_setting("rounds"), 9)
    organiser.press("button", "Start, and seat round 1")
    expect(phone.locator(".game")).to_have_count(16)
    look(phone, "paper-console")
    assert (organiser.taps, organiser.boxes) == (5, 2)

    organiser.press("link", "Enter scores")
    organiser.tap(phone.get_by_label("Card", exact=True))  # a phone opens its keyboard for a touch
    # Nobody types as soon as this test does, before the queue has loaded.
    phone.evaluate("import(document.querySelector('[data-tap-queue]').dataset.tapQueue)")
    for position, number in enumerate(Random(1).sample(range(1, PLAYERS + 1), PLAYERS)):
        if position == PLAYERS - 3:
            expect(phone.get_by_text("61 of 64 in.")).to_be_visible(timeout=120_000)
            phone.context.set_offline(True)
        organiser.type_card(number, 30 + number, 5 if number == 40 else number % 3)
    expect(phone.get_by_text("3 taps are not saved yet")).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.get_by_text("All the cards are in.")).to_be_visible()
    look(phone, "paper-cards-in")

    organiser.press("button", "Finish, and see the prizes")
    organiser.press("link", "Choose the prizes")
    organiser.press("link", "High, second, low and lone hands")
    organiser.press("button", "Save the prizes")
    for prize in ("High: Player 64", "Second: Player 63", "Low: Player 1", "hands: Player 40"):
        expect(phone.locator(".prizes")).to_contain_text(prize)
    # docs/paper-night.md states these figures.
    assert (organiser.taps, organiser.boxes, organiser.keys) == (11, 194, 506)


# Each stroke of the bell starts three tones.
FAKE_SOUND = """window.tones = 0;
const knob = () => ({setValueAtTime() {}, exponentialRampToValueAtTime() {}});
window.AudioContext = class {
  state = "running";
  createGain = () => ({gain: knob(), connect() {}});
  createOscillator = () => ({frequency: {}, connect() {}, stop() {}, start: () => tones++});
};"""


@pytest.mark.parametrize(("silenced", "strokes"), [(False, [0, 2, 6, 8]), (True, [0, 0, 0, 0])])
def test_the_bell_rings_for_a_start_for_time_and_for_the_breaks_end(browser, silenced, strokes):
    page = browser.new_page()
    page.clock.install(time=1000)
    page.set_content('<p data-bell="1" data-round="1"></p><button data-silence hidden></button>')
    for script in (FAKE_SOUND, *((STATIC / name).read_text() for name in ("page.js", "bell.js"))):
        page.add_script_tag(content=script)
    if silenced:
        page.get_by_role("button", name="Silence the bell").click()
    heard, shown = [], []
    for seconds in (1, 1, 60, 50):
        page.clock.run_for(seconds * 1000)
        heard.append(page.evaluate("tones / 3"))
        shown.append(page.locator("p").inner_text())
        page.evaluate(
            """() => {
                const clock = document.querySelector("p").dataset, now = Date.now() / 1000;
                if (!clock.ends) Object.assign(clock, {ends: now + 30, breakEnds: now + 90});
            }"""
        )
    page.close()
    assert heard == strokes
    assert shown[2].startswith("Break: 0:")
    assert shown[3] == "The break is over"
