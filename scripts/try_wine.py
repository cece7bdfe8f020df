"""Try Upcard on Windows' own Python, under Wine: `python -m scripts.try_wine FOLDER [JOURNEY...]`.

It builds the Windows download, and takes it through the journeys that `try_download` does.
Then it starts a checkout with `Start Upcard.bat`. Wine is not Windows, so this proves less than a
real laptop would.

It needs what `try_download` needs, micromamba, and Debian's wine, wine64, xvfb and
binutils-mingw-w64-x86-64. Run it under `xvfb-run`, as a double click opens a window. FOLDER keeps
Wine's drive, Python and the download for the next run: delete `FOLDER/download` to build again.
"""

import filecmp
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from scripts import try_download
from scripts.download_copy import AWKWARD, Copy, browser_page
from scripts.download_journeys import JOURNEYS, import_a_workbook, set_up_club, stop
from scripts.try_download import travel
from tests.processes import test_released as released
from tests.running import eventually
from tests.shared_data import ROOT

STORE_PYTHON = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """A Wine drive with conda-forge's Python for Windows."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.python = folder, folder / "python"
        self.program = shutil.which("wine") or sys.exit("Install wine and wine64 first.")
        self.settings = {
            "WINEPREFIX": str(folder / "drive"),
            "WINEDEBUG": "-all",
            # Wine would offer to fetch the first two, and prefer its own copy of the third.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
            "LC_ALL": "C.UTF-8",
        }
        libraries = (self.python, self.python / "Library" / "bin")
        self.with_python = {"WINEPATH": ";".join(map(windows_path, libraries))}

    def install(self) -> None:
        if not self.python.exists():
            create = ["micromamba", "create", "--quiet", "--yes", "--prefix", self.python]
            # Later Pythons call CopyFile2 and WMI, which Debian 12's Wine does not have.
            wanted = ["--channel", "conda-forge", "--platform", "win-64", "python=3.11"]
            subprocess.run([*create, *wanted], check=True)
        if not (self.folder / "drive").exists():
            self.run("winecfg", "-v", "win10")
        self._fill_gaps()

    def _fill_gaps(self) -> None:
        """Supply two things that Windows 10 has, and Debian 12's Wine lacks."""
        system = self.folder / "drive" / "drive_c" / "windows" / "system32"
        # NumPy calls `crealf`. Microsoft's own C library comes with conda-forge's Python.
        library = system / "ucrtbase.dll"
        if not filecmp.cmp(self.python / library.name, library, shallow=False):
            library.unlink()
            shutil.copy(self.python / library.name, library)
        # Rust, in calamine and rustworkx, calls `ProcessPrng`. An older call does the same.
        if not (forwarder := system / "bcryptprimitives.dll").exists():
            exports = self.folder / "bcryptprimitives.def"
            exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            link = ["x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", forwarder, exports]
            subprocess.run(link, check=True)

    def run(self, *arguments: str) -> None:
        environment = os.environ | self.settings | self.with_python
        pipes = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run([self.program, *arguments], env=environment, cwd=ROOT, **pipes)
        print(done.stdout.decode(errors="replace"), flush=True)
        done.check_returncode()

    def download(self) -> Path:
        """Return the Windows download's zip, building it if need be."""
        folder = self.folder / "download"
        if not list(folder.glob("*.zip")):
            self.run("python", "-m", "scripts.make_download", windows_path(folder))
        return next(folder.glob("*.zip"))

    @property
    def home(self) -> Path:
        users = self.folder / "drive" / "drive_c" / "users"
        return next(user for user in users.iterdir() if user.name != "Public")


class WindowsCopy(Copy):
    """The Windows download. Windows' own call opens the browser, and Wine passes it to xdg-open."""

    # Wine 8 refuses a socket option (error 10042) as its heartbeat connects, so it gets no jobs.
    worker_gets_jobs = False

    def __init__(self, folder: Path, program: Path, wine: Wine) -> None:
        super().__init__(folder, program)
        self.wine = wine
        del self.environment["BROWSER"], self.environment["WAKEPY_FAKE_SUCCESS"]
        self.environment |= wine.settings
        self.environment["UPCARD_DATA"] = windows_path(folder / "data")
        self.environment["PATH"] += os.pathsep + os.environ["PATH"]  # Wine's PATH is its own

    @property
    def command(self) -> list[str | Path]:
        return [self.wine.program, self.program]

    def double_click(self) -> None:
        """Start it in a console of its own, as Explorer does."""
        self.start("serve", [self.wine.program, "start", "/unix", self.program])


class WindowsCheckout(WindowsCopy):
    """A checkout, on a computer that has Python."""

    def double_click(self) -> None:
        self.environment |= self.wine.with_python | {"PIP_COMPILE": "0"}  # it is slow here
        self.start("serve", [self.wine.program, "cmd", "/c", windows_path(self.program)])


def a_club_under_app_data(upcard: WindowsCopy) -> None:
    """A club that the Microsoft Store's Python kept for the last release is found, and kept."""
    del upcard.environment["UPCARD_DATA"]
    old = upcard.wine.home / "AppData" / "Local" / STORE_PYTHON / "upcard"
    new = upcard.wine.home / "Upcard data"
    shutil.rmtree(new, ignore_errors=True)
    old.mkdir(parents=True, exist_ok=True)
    release = released.Release(released.RELEASES[-1], upcard)
    shutil.copy(release.unpacked("upcard.sqlite3"), old)
    try:
        assert "/welcome/" in release.run("link", release.expected["owner"]["email"])
    finally:
        shutil.rmtree(old)  # as uninstalling that Python does
    released.check_all_is_as_it_was(release)
    assert "Upcard data" in upcard.log()


def the_launcher(upcard: Copy) -> None:
    """Start Upcard.bat makes an environment, serves, and opens the browser."""
    upcard.double_click()
    eventually(lambda: "Upcard is at" in upcard.log() or upcard.processes[0].poll(), 1800)
    first = upcard.shown(1)
    address = first.partition("/welcome/")[0]
    with browser_page() as page:
        page.goto(first)
        set_up_club(page)
        import_a_workbook(page, address)
        upcard.double_click()
        page.context.clear_cookies()
        page.goto(upcard.shown(2))
        expect(page.get_by_role("link", name="The Crown").first).to_be_visible()
        stop(page, upcard, address)
    assert upcard.processes[0].wait(30) == 0


def try_the_launcher(wine: Wine) -> None:
    with tempfile.TemporaryDirectory(prefix="upcard-checkout-") as temporary:
        checkout = Path(temporary) / AWKWARD / "Upcard"
        shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        launcher = checkout / "Start Upcard.bat"
        travel(the_launcher, lambda folder: WindowsCheckout(folder, launcher, wine))


def main(folder: str, *names: str) -> None:
    everything = [*JOURNEYS, a_club_under_app_data, the_launcher]
    journeys = try_download.chosen(everything, list(names))
    wine = Wine(Path(folder).resolve())
    wine.folder.mkdir(parents=True, exist_ok=True)
    wine.install()
    if of_the_download := [journey for journey in journeys if journey is not the_launcher]:
        with try_download.unpacked(wine.download()) as download:
            for journey in of_the_download:
                travel(journey, lambda folder: WindowsCopy(folder, download / "upcard.exe", wine))
    if the_launcher in journeys:
        try_the_launcher(wine)
    print("Every journey went well under Wine.")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main(*sys.argv[1:])
