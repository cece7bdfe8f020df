"""What goes into the download. `scripts/try_download.py` tries a built one."""

import os
import re
import subprocess
import sys
from pathlib import Path

from scripts.download import contents
from tests.shared_data import ROOT


def test_no_rule_for_leaving_things_out_catches_a_file_of_upcards():
    folders = (*contents.OWN_PACKAGES, *contents.OWN_ASSETS)
    found = {path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file()}
    kept = {ROOT / file for file in contents.own_files()}
    assert {path for path in found - kept if path.suffix != ".pyc"} == set()


def test_packages_migrations_and_compiled_code_are_modules_and_the_rest_is_data():
    names = ["a/__init__.py", "a/0001_first.py", "a/b.cp313-win_amd64.pyd", "a/words.txt.gz"]
    files = [Path(name) for name in names]
    assert list(contents.modules(files)) == ["a", "a.0001_first", "a.b"]
    assert contents.data_files(files) == files[3:]


def test_whatever_runs_python_again_knows_that_the_download_has_no_interpreter():
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "league").rglob("*.py")}
    unaware = {
        path.name
        for path, source in sources.items()
        if "sys.executable" in source and not re.search('IS_DOWNLOAD|"frozen"', source)
    }
    assert unaware == {"test.py"}  # which refuses to run outside a checkout


def test_celery_leaves_the_working_folder_off_the_import_path(tmp_path):
    program = "import os, sys, league.celery; print(os.getcwd() in sys.path)"
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-P", "-c", program]
    assert subprocess.check_output(command, cwd=tmp_path, env=environment).strip() == b"False"


def test_the_script_that_tries_a_download_starts_without_djangos_settings():
    environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-c", "import scripts.try_download, scripts.try_wine"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
