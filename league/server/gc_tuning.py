"""Python's garbage collector, set for a process that builds large tables."""

import gc


def tune() -> None:
    """Make garbage collection rarer. Call it once the code is loaded, so that is never scanned."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)  # a large table makes thousands of objects, and no cycles
