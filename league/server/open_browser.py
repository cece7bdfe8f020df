"""Showing Upcard in this computer's browser, for someone who started it with a double click."""

import multiprocessing
import time
import urllib.request
import webbrowser
from http.client import HTTPException
from urllib.error import HTTPError

INSTANCE = "Upcard-Instance"
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_PATIENCE = 120


def instance_on(port: int) -> str | None:
    """Return which installation answers there, if one does."""
    try:
        with _DIRECT.open(f"http://127.0.0.1:{port}/healthz", timeout=3) as answer:
            return str(answer.headers.get(INSTANCE, ""))
    except HTTPError as answer:  # it is running, though its disk may be full
        return answer.headers.get(INSTANCE)
    except (OSError, HTTPException):
        return None


def show_once_serving(port: int, page: str) -> None:
    """Open the page in a browser once the server answers.

    It waits in a new process, because the server is about to fork and threads do not survive that.
    """
    spawning = multiprocessing.get_context("spawn")
    spawning.Process(target=show, args=(port, page), daemon=True).start()


def show(port: int, page: str) -> None:
    deadline = time.monotonic() + _PATIENCE
    while instance_on(port) is None and time.monotonic() < deadline:
        time.sleep(0.2)
    webbrowser.open(page)
