"""Take the manual's pictures from the simulated club: `python -m scripts.screenshots`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.running import Installation

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


def save(page: Page, name: str, width: int, height: int) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.screenshot(path=PICTURES / f"{name}.png")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder)) as upcard,
        sync_playwright() as playwright,
    ):
        upcard.environment["UPCARD_URL"] = upcard.address
        upcard.serve("--demo")
        chromium = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        page = browser.new_page(base_url=upcard.address, bypass_csp=True)
        page.goto(upcard.welcome_path)
        page.get_by_role("link", name="Simulated night").first.click()
        save(page, "console", 1200, 1040)
        console = page.url
        page.get_by_role("link", name="Table codes").click()
        page.get_by_label("Open the pad for table 1").click()
        page.get_by_text("All saved").wait_for()
        save(page, "pad", 360, 620)
        page.goto(console)
        page.get_by_role("link", name="Print", exact=True).click()
        page.set_viewport_size({"width": 1280, "height": 720})
        page.get_by_role("link", name="The room’s screen").click()
        page.add_style_tag(content="[data-full-screen] { visibility: hidden }")
        save(page, "screen", 1280, 720)


if __name__ == "__main__":
    main()
