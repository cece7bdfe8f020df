"""Real results that are kept outside the project, under their own licences."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"


def shared_file(name):
    path = DATA / name
    if not path.exists():
        pytest.skip(f"The outside data set is not beside this checkout: {name} is missing.")
    return path
