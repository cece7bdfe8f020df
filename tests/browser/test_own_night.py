"""A night that runs itself, and a game that needs no club."""

import re
from itertools import zip_longest
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    follow,
    open_tab,
    players_on,
    press,
    set_fee,
    setting,
    standings_on,
    tap,
)
from tests.nights import NAMES
from tests.running import eventually, listening

pytestmark = pytest.mark.rehearsal


def send_score(pad, *score):
    press(pad, "Enter only the final score")
    for box, points in zip(pad.locator(".final > .field input").all(), score, strict=True):
        box.fill(str(points))
    press(pad, "Send the score")


def send_as_a_pad_would(upcard, code, number, *score):
    """For the tables that have no browser of their own. Returns who sat there."""
    sync = f"{urlsplit(code).path}sync/"
    game = upcard.ask(sync)[1]["state"]["game"]
    assert game["title"] == f"Round {number}"
    write = {"action": "totals", "key": "k", "game": game["id"], "number": 1, "score": score}
    assert upcard.ask(sync, {"writes": [write]})[1]["notices"] == []
    return game["names"]


@pytest.mark.long
def test_forty_play_six_rounds_from_notice_to_prizes_with_nobody_at_the_laptop(
    laptop, device, upcard, look
):
    follow(laptop, "Start a club night")
    setting(laptop, "Rounds").fill("6")
    setting(laptop, "North American").check()
    setting(laptop, "Autopilot").check()
    setting(laptop, "Minutes in a round").fill("20")
    setting(laptop, "Entry fee").fill("5")
    press(laptop, "Set up the night")
    console = laptop.url
    open_tab(laptop, "Players", "Notice")
    typed = {"Starts at": "19:30", "Place": "The Crown", "Places": "8"}
    for label, value in typed.items():
        laptop.get_by_label(label, exact=True).fill(value)
    laptop.get_by_label("Let people sign up").check()
    press(laptop, "Save")
    look(laptop, "notice-settings")
    public = laptop.get_by_role("link", name="Public page", exact=True).get_attribute("href")
    follow(laptop, "Print a poster")
    look(laptop, "poster")

    ann = device(public)
    look(ann, "notice")
    follow(ann, "Sign up")
    ann.get_by_label("Your name").fill("Ann")
    look(ann, "sign-up")
    ann.get_by_role("button", name="Sign up").dblclick()
    expect(ann.get_by_role("heading", name="Ann, you are in")).to_be_visible()
    look(ann, "signed-up")
    for name in NAMES[1:7]:
        assert upcard.ask("/api/v1/events/1/sign-ups/", {"name": name})[0] == 201

    laptop.goto(console)
    follow(laptop, "Players")
    helper = laptop.context.new_page()
    helper.set_viewport_size({"width": 360, "height": 740})
    helper.goto(laptop.url)
    for name in NAMES[1:7]:
        helper.get_by_label("Find a name").fill(name.lower())
        expect(helper.locator(".door li:visible")).to_have_count(1)
        helper.get_by_role("button", name=f"{name} is here").dblclick(delay=100)
        expect(helper.locator(".door li:visible")).to_contain_text("✓ Here")
    press(helper, "Gus has paid")
    helper.get_by_label("Find a name").fill("Hal")
    press(helper, "Add a walk-in")
    expect(laptop.locator(".count")).to_contain_text("7 here: one more makes two tables")
    expect(laptop.locator(".count")).to_contain_text("5.00")
    look(helper, "door")
    look(laptop, "door-desktop")
    helper.close()
    follow(laptop, "Check-in code")
    look(laptop, "door-code")
    ann.goto(laptop.get_by_label("Open the check-in page").get_attribute("href"))
    look(ann, "check-in")
    press(ann, "I am Ann")
    expect(ann.get_by_text("Your table will appear here")).to_be_visible()

    others = [f"Player {number}" for number in range(9, 41)]
    upcard.take_token()
    assert upcard.ask("/api/v1/events/1/entrants/", {"players": others})[0] == 201
    laptop.goto(console)
    look(laptop, "before-start")
    press(laptop, "Start")
    follow(laptop, "Table codes")
    links = laptop.get_by_role("link", name="Open the pad").all()
    codes = [link.get_attribute("href") for link in links]
    pads = [device(code) for code in codes[:2]]
    laptop.goto(console)
    tv = device(f"{public}screen/", width=1280)

    totals = dict.fromkeys(NAMES[:8] + others, 0)
    for number in range(1, 7):
        for pad in pads:
            expect(pad.locator("h1")).to_contain_text(f"Round {number}", timeout=45_000)
        expect(ann.locator(".seat")).to_contain_text(f"Round {number} of 6")
        anns_seat = " ".join(ann.locator(".seat").inner_text().split())
        if number == 2:
            expect(pads[0].locator(".onward li")).to_have_count(4)
            look(pads[0], "pad-onward")
            look(ann, "my-night")
            send_score(pads[0], 9, 7)
            expect(laptop.get_by_text("sent 9–7")).to_be_visible()
            look(pads[0], "pad-doubt")
            look(laptop, "console-held")
            press(pads[0], "Take it back")
        for table, (code, pad) in enumerate(zip_longest(codes, pads), 1):
            losers = (number + table) % 10
            if pad:
                names = players_on(pad)
                send_score(pad, 10, losers)
                expect(pad.locator("#delivery")).to_have_text("All saved")
            else:
                names = send_as_a_pad_would(upcard, code, number, 10, losers)
            if "Ann" in names:
                assert f"Table {table} with {names[(names.index('Ann') + 2) % 4]} " in anns_seat
            for seat, name in enumerate(names):
                totals[name] += losers if seat % 2 else 10
        if number == 1:
            expect(tv.locator(".countdown")).to_contain_text(re.compile(r"in \d+ s"))
            look(tv, "screen-countdown")
            expect(laptop.locator(".countdown")).to_be_visible()
            look(laptop, "console-countdown")
            upcard.server.kill()
            upcard.serve()

    laptop.get_by_role("button", name="Finish", exact=True).click()
    expect(ann.get_by_text("Final place")).to_be_visible()
    expect(ann.locator(".won")).to_contain_text(max(totals, key=totals.get))
    look(ann, "my-night-final")
    follow(ann, "The final standings")
    assert {name: int(cells[-1]) for name, cells in standings_on(ann).items()} == totals
    expect(ann.locator(".prizes")).to_contain_text("First place")
    ann.goto(f"{public}me/")
    expect(ann.get_by_role("heading", name="Ann", exact=True)).to_be_visible()

    press(laptop, "Same as last week")
    follow(laptop, "Players")
    expect(laptop.locator(".door li", has_text="Expected")).to_have_count(40)


@pytest.mark.long
def test_the_other_side_refuses_a_score_and_confirms_the_right_one(laptop, device, look):
    follow(laptop, "Start a club night")
    laptop.get_by_label("Players").first.fill("Ann\nBob\nCat\nDan")
    setting(laptop, "Rounds").fill("1")
    setting(laptop, "North American").check()
    setting(laptop, "confirm").check()
    press(laptop, "seat them now")
    follow(laptop, "Table codes")
    code = laptop.get_by_role("link", name="Open the pad").get_attribute("href")
    ours, theirs = device(code), device(code)

    send_score(ours, 10, 4)
    press(theirs, "No, it is wrong")
    expect(ours.get_by_text("10–4 does not count. Enter the right score.")).to_be_visible()
    look(ours, "pad-refused")
    send_score(ours, 10, 6)
    press(theirs, "Yes, that is right")

    expect(ours.locator(".scores b")).to_have_text(["10", "6"])
    expect(ours.get_by_text("That was the last game")).to_be_visible()
    look(ours, "pad-last-round")


def test_the_door_finds_a_name_however_it_is_punctuated(laptop, look):
    follow(laptop, "Start a club night")
    press(laptop, "Set up the night")
    set_fee(laptop, "4", "5")
    open_tab(laptop, "Players")
    laptop.set_viewport_size({"width": 360, "height": 740})
    for count, name in enumerate(("Zoë O’Neil", "Mary-Jo Hill"), 1):
        laptop.get_by_label("Find a name").fill(name)
        press(laptop, "Add a walk-in")
        expect(laptop.locator(".count")).to_contain_text(f"{count} here")

    for typed, found in (("O'Neil", "Zoë"), ("oneil", "Zoë"), ("mary jo", "Mary-Jo")):
        laptop.get_by_label("Find a name").fill(typed)
        expect(laptop.locator(".door li:visible")).to_contain_text(found)
    buttons = laptop.locator(".door li:visible button").all()
    assert len({button.bounding_box()["y"] for button in buttons}) == 1 < len(buttons)
    look(laptop, "door-two-prices")


def test_an_open_my_night_follows_into_the_knockout_by_itself(device, upcard, look):
    upcard.take_token()
    event, (own, other) = upcard.night(target=10, hands=None)
    me = own["sides"][0][0]
    phone = device(f"{urlsplit(upcard.ask(event)[1]['url']).path}me/")
    follow(phone, me["name"])
    for game in (own, other):
        assert {upcard.score(game, number) for number in range(1, 11)} == {201}
    expect(phone.locator(".seat")).to_contain_text("You won 10–0")

    final = upcard.ask(f"{event}knockouts/", {"name": "Final", "through": 4})[1]
    upcard.ask(f"/api/v1/events/{final['id']}/rounds/", {"number": 1})
    expect(phone.locator(".brand")).to_have_text("Final")
    expect(phone.locator(".seat")).to_contain_text("Table 1")
    expect(phone.get_by_role("heading", level=1)).to_contain_text(me["name"])
    look(phone, "my-night-knockout")


def test_just_a_game_survives_a_reload_with_no_signal(device, upcard, look):
    phone = device(f"{upcard.address}/play/")  # loopback counts as secure
    look(phone, "play")
    press(phone, "Start scoring")
    tap(phone, "North", "March")
    expect(phone.locator("#delivery")).to_have_text("All saved")
    phone.wait_for_function(
        "async () => (await (await caches.open('upcard-pad')).keys()).length > 8"
    )
    watcher = device(phone.get_by_role("link", name="Link to watch").get_attribute("href"))
    for _ in range(2):
        tap(phone, "North", "North alone", "March")
        expect(phone.locator("#delivery")).to_have_text("All saved")
    press(phone, "Undo hand 3")
    press(phone, "Yes, undo it")
    expect(phone.locator("#delivery")).to_have_text("All saved")

    upcard.server.kill()
    eventually(lambda: not listening(upcard.port))
    tap(phone, "East", "Made it")
    phone.reload()
    expect(phone.locator(".scores b")).to_have_text(["6", "1"])
    expect(phone.locator("#delivery")).to_have_text("1 hand waiting")
    tap(phone, "South", "South alone", "March")
    upcard.serve()

    expect(watcher.locator(".game.large b")).to_have_text(["10", "1"])
    look(phone, "casual-won")
    phone.get_by_role("button", name="Rematch").dblclick()
    expect(phone.locator("h1")).to_contain_text("Game 2")
    expect(watcher.get_by_role("heading", level=1)).to_have_text("Game 2")
    look(watcher, "watch")
    press(phone, "Enter only the final score")
    look(phone, "pad-final-score")
    manifest = phone.request.get(f"{phone.url}manifest.json").json()
    assert phone.url.endswith(manifest["start_url"])
    assert phone.request.get(upcard.address + manifest["icons"][0]["src"]).ok


def test_a_stack_of_cards_goes_in_by_keyboard_and_long_lists_are_searched(laptop, look):
    names = [f"{name} {surname}" for name in NAMES[:12] for surname in ("Hill", "Trevelyan")]
    follow(laptop, "Start a club night")
    laptop.get_by_label("Players").fill("\n".join(names))
    setting(laptop, "Rounds").fill("3")
    press(laptop, "seat them now")
    sides = laptop.locator(".game").first.locator(".side > span").all_inner_texts()
    (one, partner), (other, _) = (side.removeprefix("v ").split(" & ") for side in sides)
    follow(laptop, "Enter scores")
    follow(laptop, "By round")

    laptop.get_by_label("Find a name").focus()
    for name, figure in ((one, "9*"), (other, "5"), (partner, "8")):
        laptop.keyboard.type(f"{name}\n{figure}\n\n\n")
    expect(laptop.locator("#disagreement")).to_contain_text(f"{partner} has 8")
    laptop.keyboard.press("Backspace")
    look(laptop, "grid")
    laptop.get_by_label(f"{partner}, round 1").fill("9")
    press(laptop, "Save the cards")
    expect(laptop.get_by_text("1 game saved")).to_be_visible()
    laptop.set_viewport_size({"width": 360, "height": 740})
    look(laptop, "grid-phone")

    open_tab(laptop, "Results")
    laptop.get_by_text("Give or take points").click()
    laptop.get_by_label("Type to search").first.fill("lou t")
    expect(laptop.get_by_label("Who", exact=True).locator("option")).to_have_text(["Lou Trevelyan"])
    look(laptop, "search")
