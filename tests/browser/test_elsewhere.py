import io
import zipfile

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.steps import follow, open_tab, press, setting, type_card

pytestmark = pytest.mark.long

LONG_NAMES = [
    f"Wilhelmina Featherstonehaugh-Cholmondeley the {number}th" for number in range(10, 62)
]


@pytest.fixture
def thirteen_tables(laptop):
    follow(laptop, "Start a club night")
    laptop.get_by_label("Name", exact=True).fill(
        "The Grand Winter Euchre Drive for the Church Roof Fund"
    )
    laptop.get_by_label("Players").fill("\n".join(LONG_NAMES))
    setting(laptop, "Rounds").fill("8")
    press(laptop, "Set up the night")
    press(laptop, "Draw round 1")
    expect(laptop.locator(".game")).to_have_count(13)
    open_tab(laptop, "Print")
    return laptop


def test_no_card_is_split_and_no_page_is_blank_on_a4_or_letter(thirteen_tables):
    laptop = thirteen_tables
    # Each document's cards, by the words that start and end one.
    for document, first, last, cards in [
        ("Table codes", "Table ", "Fund.", 13),
        ("Tally cards", "Roof Fund", "Total", 52),
        ("Seating by name", "with ", "Table ", 52),
    ]:
        follow(laptop, document)
        laptop.wait_for_load_state()
        for size in ("A4", "Letter"):
            printed = PdfReader(io.BytesIO(laptop.pdf(format=size))).pages
            texts = [" ".join(page.extract_text().split()) for page in printed]
            starts, ends = ([text.count(words) for text in texts] for words in (first, last))
            assert (starts, sum(starts), min(starts) > 0) == (ends, cards, True), (document, size)
        laptop.go_back()


def test_the_saved_site_opens_from_disk_and_finds_a_seat(thirteen_tables, device, tmp_path):
    laptop = thirteen_tables
    press(laptop, "Save the public pages as a site")
    expect(laptop.get_by_role("link", name="Download the site")).to_be_visible(timeout=60_000)
    with laptop.expect_download() as saved:
        follow(laptop, "Download the site")
    zipfile.ZipFile(saved.value.path()).extractall(tmp_path / "site")
    phone = device((tmp_path / "site" / "index.html").as_uri())
    follow(phone, "Where do I sit?")
    phone.get_by_label("Find a name").fill("THE 42")
    expect(phone.locator(".places li:visible")).to_have_count(1)
    expect(phone.locator(".places li:visible")).to_contain_text("Table")
    phone.get_by_label("Find a name").fill("Zebedee")
    expect(phone.get_by_text("No name here has those letters")).to_be_visible()
    expect(phone.locator(".masthead")).to_have_css("background-color", "rgb(20, 83, 58)")


def test_a_phone_that_has_picked_a_name_finds_it_in_the_table(thirteen_tables, device):
    laptop = thirteen_tables
    open_tab(laptop, "Play")
    follow(laptop, "Enter scores")
    type_card(laptop, 9, 4)
    phone = device(laptop.get_by_role("link", name="Public page").get_attribute("href"))
    leader = phone.locator(".standings tbody .name").first.inner_text()
    expect(phone.locator("[data-where-am-i]")).to_be_hidden()
    follow(phone, "My night")
    follow(phone, leader)
    follow(phone, "The full standings")
    expect(phone.locator("tr.own .name")).to_have_text(leader)
    expect(phone.locator("[data-where-am-i]")).to_contain_text("Place 1= of 52. Points: 9")
