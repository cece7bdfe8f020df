"""Build the download for this kind of computer: `python3 -m scripts.make_download FOLDER`.

It leaves `FOLDER/Upcard`, which needs no Python, and the same as a zip. It needs nothing but Python
and the internet, as it makes its own environment for PyInstaller.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

import start
from league import __version__
from scripts.download import contents

HERE = Path(__file__).resolve().parent / "download"
PYINSTALLER = "pyinstaller>=6.16,<7"
PROGRAM = "upcard.exe" if sys.platform == "win32" else "upcard"
READ_ME = "Read me.txt"


def install(work: Path) -> Path:
    """Install PyInstaller in an environment and the packages beside it, and return its Python."""
    python = work / "tools" / start.PYTHON.relative_to(start.ENVIRONMENT)
    try:
        venv.create(work / "tools", with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make an environment. On Debian, install python3-venv.")
    start.pip_install(python, PYINSTALLER)
    packages = ["--target", str(work / "packages"), "-r", str(HERE / "requirements.txt")]
    start.pip_install(python, "--no-compile", *packages)
    return python


def freeze(python: Path, work: Path) -> Path:
    """Run PyInstaller, and return the folder that it made."""
    environment = {
        **_without_settings(),
        "PYTHONPATH": os.pathsep.join([str(contents.ROOT), str(work / "packages")]),
        "UPCARD_PACKAGES": str(work / "packages"),
    }
    options = ["--log-level=WARN", f"--workpath={work / 'build'}", f"--distpath={work / 'dist'}"]
    command = [python, "-m", "PyInstaller", *options, HERE / "upcard.spec"]
    if subprocess.call(command, env=environment, cwd=work):
        advice = ""
        if sys.platform == "linux" and not sysconfig.get_config_var("Py_ENABLE_SHARED"):
            advice = " It needs Python's shared library: on Debian, install libpython3-dev."
        sys.exit(f"PyInstaller failed, and the lines above say why.{advice}")
    built = work / "dist" / "Upcard"
    if sys.platform == "darwin":
        shutil.rmtree(built)
        built.mkdir()
        built.with_suffix(".app").rename(built / "Upcard.app")
        (built / PROGRAM).symlink_to(f"Upcard.app/Contents/MacOS/{PROGRAM}")
    shutil.copy(HERE / READ_ME, built)
    return built


def check(built: Path, data: Path) -> None:
    """Have the download load every part of Upcard, and make a database, with no Python in reach."""
    own = contents.own_files()
    wanted = {
        "modules": list(contents.modules(own)),
        "files": [file.as_posix() for file in contents.data_files(own)],
    }
    data.mkdir()
    environment = {**_without_settings(), "PATH": str(data), "UPCARD_DATA": str(data)}
    command = [built / PROGRAM, "--self-check"]
    if subprocess.run(command, input=json.dumps(wanted), text=True, env=environment).returncode:
        sys.exit("The download is incomplete, and the lines above say how.")


def make_zip(download: Path) -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    machine = platform.machine().lower().replace("amd64", "x86_64")
    path = download.with_name(f"Upcard-{__version__}-{system}-{machine}.zip")
    if sys.platform == "darwin":  # an app is full of links, which `zipfile` does not keep
        subprocess.run(["ditto", "-c", "-k", "--keepParent", download, path], check=True)
    else:
        shutil.make_archive(str(path.with_suffix("")), "zip", download.parent, download.name)
    return path


def _without_settings() -> dict[str, str]:
    """Return the environment without anything that would point at a real installation."""
    settings = ("UPCARD_", "DATABASE_URL", "REDIS_URL", "EMAIL_", "DJANGO_", "PYTHON")
    return {name: value for name, value in os.environ.items() if not name.startswith(settings)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m scripts.make_download", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    download = parser.parse_args().folder.resolve() / "Upcard"
    if sys.version_info < start.OLDEST_PYTHON:
        sys.exit("The download is built with Python 3.11 or later.")
    if download.exists() and not (download / READ_ME).exists():
        sys.exit(f"{download} exists, and is not an earlier download. Choose another folder.")
    try:
        download.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"{download.parent} cannot be made: {error.strerror}.")
    with tempfile.TemporaryDirectory(prefix="upcard-", ignore_cleanup_errors=True) as temporary:
        work = Path(temporary)
        start.say("Installing PyInstaller and Upcard's packages.")
        python = install(work)
        start.say("Building. This takes a few minutes.")
        built = freeze(python, work)
        start.say("Checking that nothing is missing.")
        check(built, work / "data")
        if download.exists():
            shutil.rmtree(download)
        shutil.move(built, download)
    archive = make_zip(download)
    print(download / PROGRAM)
    print(f"{archive} ({archive.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
