"""Folders that are slow to make, shared by all the processes of one run."""

import atexit
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

# The run's first process makes the store, and its workers inherit the name.
if "TESTS_MADE_ONCE" not in os.environ:
    os.environ["TESTS_MADE_ONCE"] = tempfile.mkdtemp(prefix="upcard-made-once-")
    atexit.register(shutil.rmtree, os.environ["TESTS_MADE_ONCE"], ignore_errors=True)
_STORE = Path(os.environ["TESTS_MADE_ONCE"])


def made_once(fill):
    """The folder that `fill` fills. It is for copying from, and is never changed."""
    folder = _STORE / fill.__name__
    if not folder.exists():
        fill(draft := Path(tempfile.mkdtemp(dir=_STORE)))
        with suppress(OSError):  # another process finished first
            draft.rename(folder)
    return folder
