import doctest
import importlib
import pkgutil
import subprocess
import sys
from pathlib import Path

import scoring

MODULES = ["scoring", *(m.name for m in pkgutil.walk_packages(scoring.__path__, "scoring."))]


def test_the_examples_in_docstrings_are_true():
    outcomes = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(outcome.attempted for outcome in outcomes) > 0
    assert sum(outcome.failed for outcome in outcomes) == 0


def test_the_examples_in_the_manual_are_true():
    page = Path(scoring.__file__).parent.parent / "docs" / "rules.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


def test_importing_the_rules_loads_no_django_and_nothing_of_the_service():
    program = f"import sys, {', '.join(MODULES)}; print(*sys.modules)"
    root = Path(scoring.__file__).parent.parent
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True)
    loaded = {name.partition(".")[0] for name in printed.split()}
    assert "scoring" in loaded
    assert not loaded & {"django", "rest_framework", "celery", "league"}
