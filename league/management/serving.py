"""The web server: granian, or waitress where granian has no wheel."""

import os
import socket
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.db import connections

from league import helper

DEFAULT_PORT = 8000
THREADS = 12  # most are for those who wait on a slow page


def is_free(host: str, port: int) -> bool:
    """Granian would share a port with another copy of itself, so look before it does."""
    with socket.socket() as probe:
        if os.name != "nt":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError:
            return False
    return True


def last_port() -> int:
    """The one that this data folder was last served on."""
    noted = settings.DATA_FOLDER / "port"
    return int(noted.read_text()) if noted.exists() else DEFAULT_PORT


def serve(host: str, port: int, processes: int = 1) -> None:
    (settings.DATA_FOLDER / "port").write_text(str(port))
    if find_spec("granian") is None:
        import waitress

        waitress.serve(_load(), host=host, port=port, threads=THREADS, connection_limit=500)
        return

    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    connections.close_all()  # a forked child must not share them
    Granian(
        "league.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=THREADS,
        backpressure=2048,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    ).serve(target_loader=_load, wrap_loader=False)


def _load() -> Any:
    helper.exit_with_parent()
    helper.allow()
    return import_module("league.wsgi").application
