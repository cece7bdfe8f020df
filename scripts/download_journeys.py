"""The journeys through which `try_download` and `try_wine` take a built download."""

import json
import os
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

import django
import xlsxwriter
from PIL import Image
from playwright.sync_api import Page, expect

from scripts.download_copy import AWKWARD, PATIENCE, Copy, browser_page
from tests.browser.steps import follow, players_on, press, standings_on, tap, type_cards
from tests.processes import test_released as released
from tests.running import Visitor, eventually, listening
from tests.shared_data import ROOT

NAMES = ["Agnes", "Bert", "Cora", "Dev", "Élodie", "Farid", "Gwen", "Łukasz"]
GAMES = [["Side A", "Side B", "Points A", "Points B"], ["Aces", "Kings", 10, 7]]


def photograph(page: Page, name: str) -> None:
    if folder := os.environ.get("SCREENSHOTS"):
        for width in (360, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)


def workbook(rows: list[list[object]]) -> bytes:
    file = BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return file.getvalue()


def set_up_club(page: Page) -> None:
    page.get_by_label("Your club or league’s name").fill("The Crown")
    page.get_by_label("Your name").fill("Organiser")
    page.get_by_label("Email address").fill("organiser@example.org")
    page.get_by_label("Choose a password").fill("right bower 9")
    press(page, "Set up my club")


def play_a_night(page: Page, address: str) -> None:
    follow(page, "Start a club night")
    page.get_by_label("Players").fill("\n".join(NAMES))
    press(page, "Set up the night")
    press(page, "Draw round 1")
    public = page.get_by_role("link", name="Public page").get_attribute("href")
    console = page.url
    follow(page, "Table codes")
    pad = page.context.new_page()
    pad.goto(address + page.get_by_label("Open the pad for table 1").get_attribute("href"))
    caller = players_on(pad)[0]
    for _ in range(8):
        tap(pad, caller, "March")
    expect(pad.locator("#delivery")).to_have_text("All saved")
    page.goto(console)
    type_cards(page, 9, 4)
    press(page, "Draw round 2")
    expect(page.get_by_role("heading", name="Round 2").first).to_be_visible()
    type_cards(page, 6, 6)
    pad.goto(address + public)
    standings = standings_on(pad)
    assert (sorted(standings), standings[caller][-1]) == (sorted(NAMES), "22"), standings
    pad.close()


def import_a_workbook(page: Page, address: str) -> None:
    page.goto(address)
    follow(page, "Files")
    file = {"name": "Été.xlsx", "mimeType": "application/zip", "buffer": workbook(GAMES)}
    page.get_by_label("A spreadsheet").set_input_files(file)
    press(page, "Read it")
    press(page, "Import it")
    follow(page, "See it")
    expect(page.locator(".standings").first).to_be_visible()
    assert list(standings_on(page)) == ["Aces", "Kings"]


def stop(page: Page, upcard: Copy, address: str) -> None:
    page.goto(address)
    follow(page, "Stop Upcard")
    photograph(page, "stop")
    press(page, "Stop Upcard")
    expect(page.get_by_text("Upcard has stopped")).to_be_visible()
    photograph(page, "stopped")
    eventually(lambda: upcard.process_count() == 0)


def a_first_night(upcard: Copy) -> None:
    """Double-click twice, try the demo, play, import, back up, restore, stop, and move house."""
    started = time.monotonic()
    upcard.double_click()
    upcard.double_click()
    first = upcard.shown(1)
    print(f"  The browser opened after {time.monotonic() - started:.1f} s.")
    address = first.partition("/welcome/")[0]
    assert upcard.shown(2).startswith(f"{address}/"), "Two servers were started."
    with browser_page() as page:
        page.goto(first)
        photograph(page, "first-page")
        with page.context.expect_page() as opened:
            press(page, "Try the demo")
        expect(opened.value.get_by_role("link", name="Stop the demo")).to_be_visible()
        photograph(opened.value, "demo")
        opened.value.close()

        set_up_club(page)
        photograph(page, "club")
        play_a_night(page, address)
        page.goto(f"{address}/backups/")
        press(page, "Take one now")
        with page.expect_download() as download:
            follow(page, "Download")
        download.value.save_as(backup := upcard.folder / f"{AWKWARD}.sqlite3")
        import_a_workbook(page, address)
        page.goto(f"{address}/backups/")
        page.get_by_label("The backup’s file").set_input_files(backup)
        press(page, "Upload the backup")
        press(page, "Restore it")
        expect(page.get_by_text("The backup is restored")).to_be_visible()
        page.goto(address)
        assert "Été" not in page.content()
        stop(page, upcard, address)  # which stops the demo too

        (upcard.folder / "data").rename(upcard.folder / "the old laptop")
        page.context.clear_cookies()
        upcard.double_click()
        page.goto(first := upcard.shown(3))
        address = first.partition("/welcome/")[0]
        page.get_by_label("The backup’s file").set_input_files(backup)
        press(page, "Upload the backup")
        press(page, "Restore it")
        expect(page.get_by_text("restored").first).to_be_visible()
        upcard.double_click()
        page.goto(upcard.shown(4))
        expect(page.get_by_role("link", name="The Crown").first).to_be_visible()
        stop(page, upcard, address)


def a_failure_to_start(upcard: Copy) -> None:
    """With no window to read, the cause is shown in the browser."""
    (upcard.folder / "data").mkdir()
    (upcard.folder / "data" / "upcard.sqlite3").write_text("This is no database." * 99)
    upcard.double_click()
    assert "The database cannot be opened" in Visitor(upcard.shown(1)).read("")
    eventually(lambda: upcard.process_count() == 0)


def an_upgrade(upcard: Copy) -> None:
    """The latest release's database opens with every answer as it was."""
    release = released.Release(released.RELEASES[-1], upcard)
    release.unpacked("upcard.sqlite3", into="data")
    released.check_all_is_as_it_was(release)
    assert list((upcard.folder / "data" / "backups").glob("*before-upgrade*"))


def every_command(upcard: Copy) -> None:
    """Each command does its work. A new one fails here until it is tried."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    django.setup()
    from tests.readers.test_egn import egn

    def run(*arguments: object) -> str:
        done = upcard.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def file(name: str, content: bytes) -> Path:
        (upcard.folder / name).write_bytes(content)
        return upcard.folder / name

    release = released.Release(released.RELEASES[-1], upcard)
    club, games = ("--club", release.expected["club"]), file("Été.xlsx", workbook(GAMES))
    assert len(json.loads(run("chart", 14, "--rounds", 5, "--format", "json"))["rounds"]) == 5
    assert "Aces" in run("standings", games)
    for kind in ("ods", "xls"):
        match = ROOT / "tests" / "readers" / f"one-match.{kind}"
        assert run("standings", match, "--league", "st-austell")
    teams = file("teams.csv", "Team,Pub\nŁódź,The Anvil\nBarge,The Barge\n".encode())
    assert "Łódź" in run("fixtures", teams, "--start", "2027-09-02")
    assert "Zoë" in run("replay", file("game.egn", egn()))
    assert "is restored" in run("restore", release.unpacked("backup.sqlite3"))
    assert "No restore is waiting" in run("finish_restore")
    assert "/welcome/" in run("link", release.expected["owner"]["email"])
    run("import", games, "--club", "The Globe")
    run("export", archive := upcard.folder / "club.zip", *club)
    assert "is restored" in run("restore", archive)
    run("publish", site := upcard.folder / "site", *club)
    assert (site / "index.html").exists()
    upcard.token = run("token", *club).splitlines()[-1]
    assert upcard.run("test", "--version").stdout or "checkout" in upcard.run("test").stderr

    upcard.redis()
    upcard.worker()
    upcard.serve()
    _, games_in_play = upcard.night()
    assert upcard.score(games_in_play[0], 1) == 201
    if upcard.worker_gets_jobs:
        eventually(lambda: "succeeded" in upcard.log("worker"))
    assert "openapi" in str(upcard.ask("/api/v1/schema/")[1])

    commands = {path.stem for path in (ROOT / "league/management/commands").glob("[a-z]*.py")}
    assert commands <= upcard.commands_run, commands - upcard.commands_run


def a_large_club(upcard: Copy) -> None:
    """Its slow pages come from the render process. It has a crest, a Swiss draw and a phone."""
    upcard.token = upcard.new_token()
    upcard.serve()
    for night in range(3):
        players = [f"Player {number}" for number in range(200)]
        wanted = {"name": f"Night {night}", "rounds": 1, "players": players}
        status, event = upcard.ask("/api/v1/events/", wanted)
        assert status == 201, event
    before = upcard.process_count()
    # On a busy machine, the process can take longer to start than one request waits.
    status = eventually(lambda: upcard.ask(f"{event['url']}race/")[0], PATIENCE)
    assert status == 200, status
    assert upcard.process_count() > before, "No render process was started."

    pairs = [f"{name} A & {name} B" for name in NAMES]
    wanted = {"name": "Swiss", "format": "swiss", "rounds": 3, "players": pairs}
    status, event = upcard.ask("/api/v1/events/", wanted)
    assert status == 201, event
    upcard.ask(f"/api/v1/events/{event['id']}/rounds/", {"number": 1})
    eventually(lambda: upcard.ask(f"/api/v1/events/{event['id']}/rounds/1/")[0] == 200)

    with browser_page() as page:
        headers = {"Authorization": f"Bearer {upcard.token}"}
        for kind in ("JPEG", "PNG", "WEBP"):
            Image.new("RGB", (400, 400), "red").save(picture := BytesIO(), kind)
            crest = {"name": "crest", "mimeType": "image/png", "buffer": picture.getvalue()}
            address = f"{upcard.address}/api/v1/club/crest/"
            assert page.request.post(address, headers=headers, multipart={"crest": crest}).ok

    # Another loopback address stands in for a phone. Linux would pass the request on to the real
    # desktop, so there wakepy only pretends to keep the computer awake.
    with closing(HTTPConnection("127.0.0.1", upcard.port, 30, ("127.0.0.9", 0))) as phone:
        phone.request("GET", "/")
        assert phone.getresponse().status == 200
    time.sleep(3)  # for any failure to reach the log
    upcard.server.kill()
    eventually(lambda: upcard.process_count() == 0 and not listening(upcard.port))


Journey = Callable[[Copy], None]
JOURNEYS: list[Journey] = [
    a_first_night,
    a_failure_to_start,
    an_upgrade,
    every_command,
    a_large_club,
]
