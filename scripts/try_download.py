"""Use a built download as a club would: `python -m scripts.try_download ZIP`.

It runs on Linux, in the tests' environment, and needs Chromium and Redis. Each journey starts from
an empty data folder whose path has spaces and accents. `scripts/try_wine.py` runs the same
journeys on Windows' Python. With SCREENSHOTS set to a folder, pages are saved there.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.download_copy import AWKWARD, Copy
from scripts.download_journeys import JOURNEYS, Journey


def travel(journey: Journey, make_copy: Callable[[Path], Copy]) -> None:
    print(f"{journey.__name__}: {journey.__doc__}", flush=True)
    with tempfile.TemporaryDirectory() as temporary:
        (folder := Path(temporary) / AWKWARD).mkdir()
        with make_copy(folder) as upcard:
            try:
                journey(upcard)
                assert "Traceback" not in "".join(logs_in(folder))
            except BaseException:
                print(*logs_in(folder), sep="\n")
                raise


def logs_in(folder: Path) -> list[str]:
    return [log.read_text(encoding="utf-8", errors="replace") for log in folder.rglob("*.log")]


def chosen(journeys: list[Journey], names: list[str]) -> list[Journey]:
    if unknown := set(names) - {journey.__name__ for journey in journeys}:
        sys.exit(f"There is no journey called {', '.join(unknown)}.")
    return [journey for journey in journeys if not names or journey.__name__ in names]


@contextmanager
def unpacked(archive: Path) -> Iterator[Path]:
    """Unzip a download, and yield its `Upcard` folder."""
    with tempfile.TemporaryDirectory(prefix="upcard-download-") as temporary:
        subprocess.run(["unzip", "-q", archive, "-d", Path(temporary) / AWKWARD], check=True)
        yield Path(temporary) / AWKWARD / "Upcard"


def main(archive: str, *names: str) -> None:
    with unpacked(Path(archive)) as download:
        for journey in chosen(JOURNEYS, list(names)):
            travel(journey, lambda folder: Copy(folder, download / "upcard"))
    print("Every journey went well.")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main(*sys.argv[1:])
