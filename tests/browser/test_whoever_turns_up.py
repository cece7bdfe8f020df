"""A helper's phone at a pairs night, where nobody arrives as they signed up."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, open_tab, press, set_fee, start

pytestmark = pytest.mark.long


def walk_in(page, name):
    page.get_by_label("Find a name").fill(name)
    press(page, "Add a walk-in")


def test_a_misspelling_a_namesake_and_a_substitute(laptop, device, look):
    start(laptop, re.compile("pairs tournament", re.IGNORECASE))
    laptop.get_by_label("Pairs", exact=True).fill("The Aces: Ann Archer & Bob Baker")
    press(laptop, re.compile("^(Start|Set|Create)"))
    set_fee(laptop, "10")
    open_tab(laptop, "Pairs")
    phone = device("/")
    phone.context.add_cookies(laptop.context.cookies())
    phone.goto(laptop.url)

    walk_in(phone, "Ann Archer")
    expect(phone.get_by_text("Ann Archer is here already.")).to_be_visible()
    press(phone, "It is someone else")
    walk_in(phone, "Bob Bakre")
    expect(phone.get_by_text("“Bob Bakre” may be Bob Baker.")).to_be_visible()
    look(phone, "who-is-this")
    follow(phone, "Back to the door")
    press(phone, "Ann Archer has paid for both")
    expect(phone.locator(".count")).to_contain_text("10.00")
    follow(phone, "Bob Baker")
    look(phone, "door-person")
    phone.get_by_label("Who has come instead?").fill("Sam Soames")
    press(phone, "Check them in instead")

    sam = phone.locator(".door li", has=phone.get_by_role("link", name="Sam Soames"))
    expect(sam).to_contain_text("✓ Paid With Ann Archer, in The Aces")
    expect(phone.locator(".count")).to_contain_text("3 here")
    walk_in(phone, "Cat Cole & Dan Dyer")
    expect(phone.locator(".count")).to_contain_text("5 here")
    look(phone, "door-of-pairs")
    laptop.reload()
    look(laptop, "door-of-pairs-wide")
