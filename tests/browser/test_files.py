import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, open_tab, press, standings_on

ODD_HEADINGS = "Us;Them;We got;They got\nAces;Kings;10;7\nKings;Queens;10;2\nQueens;Acess;3;10\n"


@pytest.mark.rehearsal
def test_a_file_with_its_own_headings_is_explained_imported_and_undone(laptop, look):
    follow(laptop, "Files")
    look(laptop, "files")
    file = {"name": "Summer.csv", "mimeType": "text/csv", "buffer": ODD_HEADINGS.encode("cp1252")}
    laptop.get_by_label("A spreadsheet").set_input_files(file)
    press(laptop, "Read it")
    laptop.get_by_label("The file holds").select_option("games")
    press(laptop, "Read it again")
    laptop.get_by_text("Set the columns").click()
    laptop.get_by_label("The first row is headings").check()
    for heading, use in [
        ("Us", "Side A"),
        ("Them", "Side B"),
        ("We got", "Points A"),
        ("They got", "Points B"),
    ]:
        laptop.get_by_label(heading, exact=True).select_option(label=use)
    look(laptop, "columns")
    press(laptop, "Read it again")
    laptop.get_by_label("“Acess” is Aces").check()
    look(laptop, "import-preview")
    press(laptop, "Import it")
    expect(laptop.get_by_text("between 3 pairs")).to_be_visible()
    press(laptop, "Import it")
    follow(laptop, "See it")
    assert {name: cells[-1] for name, cells in standings_on(laptop).items()} == {
        "Aces": "20",
        "Kings": "17",
        "Queens": "5",
    }
    laptop.go_back()
    press(laptop, "Undo this import")
    expect(laptop.get_by_text("Summer is deleted.")).to_be_visible()
    press(laptop, "Go ahead")
    expect(laptop.get_by_text("Removed: 1 event.")).to_be_visible()
    open_tab(laptop, "Home")
    expect(laptop.get_by_text("Nothing here yet")).to_be_visible()


@pytest.mark.rehearsal
def test_a_clubs_own_sheet_is_offered_its_rules_and_shown_as_it_was_understood(laptop, look):
    follow(laptop, "Files")
    laptop.get_by_label("Or paste it here").fill(
        "Name,Game 1,Game 2,Game 3,Total,Loners,Paid\nAnn Archer,21,15,-,36,1,yes\n"
        "Bob Baker,22,21,9,53,0,\nCathy Cole,15,21,21,57,2,yes\n\nThanks all, see you next week"
    )
    press(laptop, "Read it")
    look(laptop, "import-offer")
    laptop.set_viewport_size({"width": 360, "height": 740})
    press(laptop, "Read it as")
    expect(laptop.locator(".file-rows li", has_text="Ann Archer")).to_contain_text("round 3: -")
    expect(laptop.get_by_text("Bob Baker has a total of 53")).to_be_visible()
    look(laptop, "import-rows")
    press(laptop, "Import it")
    follow(laptop, "See it")
    assert list(standings_on(laptop)) == ["Cathy Cole", "Ann Archer", "Bob Baker"]
    look(laptop, "imported-rounds")


@pytest.mark.rehearsal
def test_a_files_questions_are_answered_on_a_phone(laptop, device, look):
    follow(laptop, "Files")
    phone = device("/")
    phone.context.add_cookies(laptop.context.cookies())
    phone.goto(laptop.url)
    rows = ["Ann,10,4,8", "Bob,10,7,2", "Cat,6,10,10", "Dan,3,2,11", "Eve,1,9,5", "Median,6,7,8"]
    sheet = "\n".join(["Name,R1,R2,R3", *rows, "Fay,#REF!,3,4"])
    phone.get_by_label("Or paste it here").fill(sheet)
    press(phone, "Read it")
    phone.get_by_label("Or correct row 8").fill("Fay,9,3,4")
    look(phone, "import-questions")
    laptop.goto(phone.url)
    look(laptop, "import-questions-wide")
    press(phone, "Use these answers")
    follow(phone, "Change row 7")
    look(phone, "import-row")
    press(phone, "Leave it out")
    expect(phone.get_by_text("between 6 players")).to_be_visible()
    look(phone, "import-reviewed")
