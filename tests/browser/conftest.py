import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.layout import layout_faults
from tests.running import Installation

# A made-up host name puts the pages on plain http, as they are on a pub's Wi-Fi.
FLAGS = ["--host-resolver-rules=MAP pub.test 127.0.0.1", "--no-proxy-server"]
# With no graphics card, emulating one is most of the browser's work.
FLAGS += ["--disable-gpu", "--disable-software-rasterizer"]
expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    # The shell has no window to paint, and takes a third less time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def upcard(tmp_path, browser):
    with Installation(tmp_path) as installation:
        installation.environment["UPCARD_URL"] = f"http://pub.test:{installation.port}"
        yield installation.migrated().serve()
        assert "Traceback" not in installation.log()


@pytest.fixture
def device(browser, upcard):
    """Opens a page on a device of its own. An error in any page's script fails the test."""
    contexts, errors = [], []

    def open_page(path, width=360):
        contexts.append(
            browser.new_context(
                base_url=upcard.environment["UPCARD_URL"], viewport={"width": width, "height": 740}
            )
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def laptop(device, upcard):
    """The organiser's laptop, just after the first-run link."""
    page = device(upcard.welcome_path, width=1200)
    page.get_by_label("Your club or league’s name").fill("The Crown")
    page.get_by_label("Your name").fill("Organiser")
    page.get_by_label("Email address").fill("organiser@example.org")
    page.get_by_label("Choose a password").fill("right bower 9")
    page.get_by_role("button", name="Set up my club").click()
    return page


@pytest.fixture
def keep():
    """With SCREENSHOTS set to a folder, saves a page there."""

    def picture(page, name):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)

    return picture


@pytest.fixture
def look(keep):
    """Checks that no text on a page is cut off or overlapped."""

    def at(page, name):
        page.wait_for_load_state()
        keep(page, name)
        assert layout_faults(page) == [], name

    return at
