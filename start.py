#!/usr/bin/env python3
"""Run Upcard from a checkout with nothing but Python: `python3 start.py [COMMAND]`.

The first run makes an environment in `.venv`. With no command, it serves.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def say(message: str) -> None:
    # Standard output belongs to the command, which may be printing JSON.
    print(message, file=sys.stderr, flush=True)


def environment_works() -> bool:
    """Return whether it is whole. It loses its packages when the system's Python is upgraded."""
    try:
        return not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def make_environment() -> None:
    if (ENVIRONMENT / "pyvenv.cfg").exists() and environment_works():
        return
    say("Making Upcard's own Python environment. This happens once for each version of Python.")
    try:
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit("That failed. On Debian or Ubuntu, run `sudo apt install python3-venv` first.")


def install(requirements: str) -> None:
    listed = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    fingerprint = hashlib.sha256(listed).hexdigest()
    installed = ENVIRONMENT / f"{requirements}.installed"
    if installed.exists() and installed.read_text() == fingerprint:
        return
    say("Installing what Upcard needs. This takes a minute, and needs the internet.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(ROOT / requirements)], stdout=sys.stderr):
        sys.exit("The installation failed. Check the connection, then run this again.")
    installed.write_text(fingerprint)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Upcard needs Python 3.11 or later, from https://www.python.org/downloads/")
    arguments = sys.argv[1:]
    make_environment()
    install("requirements-dev.txt" if arguments[:1] == ["test"] else "requirements.txt")
    command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
