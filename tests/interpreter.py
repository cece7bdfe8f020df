"""A pytest plugin that tunes CPython for a long run of Django's code."""

import gc
import sys

import pytest


def _with_room(call, **arguments):
    return call(**arguments)


# CPython keeps frames in 16 kB chunks, and maps and unmaps one each time that a call crosses into
# it. Under pytest the ORM's loops keep landing on such an edge, which cost a third of their time.
# A frame of just over 1 MB is given a chunk of 2 MB, and all that it calls fits in the rest.
_with_room.__code__ = _with_room.__code__.replace(co_stacksize=2**17)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    rest = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [sys.modules[__name__]])
    return _with_room(rest, config=config)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Spare the collector from walking all that is imported, again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000, 20, 20)
        gc.enable()
