"""Middleware for security headers, size limits, compression, sign-in and database errors."""

import logging
import threading
from typing import Any

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from league.core.services import storage
from league.http.access import may_open
from league.http.error_pages import error_response
from league.http.guests import guest_of
from league.http.kept_nights import follow_kept_night
from league.http.request import Handler, UpcardRequest
from league.http.throttles import LinkWrites, too_many
from league.limits import MAX_ARCHIVE_BYTES, MAX_BODY_BYTES
from league.readers.images import MAX_PHOTO_BYTES
from league.readers.sheet import MAX_BYTES

POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'"

# These are large, and nearly always compressed already.
DOWNLOADS = ("application/zip", "application/octet-stream")
ONE_PACKET = 1200  # bytes
PATIENCE = 1  # second. Any less, and a queue that is merely long breaks up into a scramble.

logger = logging.getLogger(__name__)


def content_security_policy(get_response: Handler) -> Handler:
    """Forbid inline and third-party content, so that text that a user typed cannot run."""

    def middleware(request: UpcardRequest) -> HttpResponse:
        response = get_response(request)
        framed = "*" if getattr(response, "xframe_options_exempt", False) else "'none'"
        response.headers.setdefault(
            "Content-Security-Policy", f"{POLICY}; frame-ancestors {framed}"
        )
        return response

    return middleware


def limit_body_size(get_response: Handler) -> Handler:
    """Refuse a request that is too large before any of it is read."""

    def middleware(request: UpcardRequest) -> HttpResponse:
        if "HTTP_TRANSFER_ENCODING" in request.META and not request.META.get("CONTENT_LENGTH"):
            advice = "Send the body whole, with a Content-Length. Nothing was saved."
            return error_response(request, 411, "A body in chunks cannot be read", advice)
        length = request.META.get("CONTENT_LENGTH") or "0"
        most = _max_body_bytes(request)
        if not (length.isascii() and length.isdigit() and len(length) < 20) or int(length) > most:
            advice = f"The most that can be sent here is {most // MAX_BODY_BYTES} MB."
            return error_response(request, 413, "That is too large", advice)
        return get_response(request)

    return middleware


def _max_body_bytes(request: UpcardRequest) -> int:
    if request.content_type != "multipart/form-data":
        return MAX_BODY_BYTES
    if "/photos/" in request.path:
        file = MAX_PHOTO_BYTES
    elif request.path.startswith(("/run/", "/api/v1/imports/", "/api/v1/club/crest/")):
        file = MAX_ARCHIVE_BYTES if request.path.endswith("/restore/") else MAX_BYTES
    else:
        return MAX_BODY_BYTES
    return file + 100_000  # and the rest of the form


class GZipLargeResponses(GZipMiddleware):
    """Compresses a response unless it already fits in one packet, as most of My night's do."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if response.get("Content-Type") in DOWNLOADS:
            return response
        if response.streaming or len(response.content) > ONE_PACKET:
            return super().process_response(request, response)
        return response


class SignInRequired(LoginRequiredMiddleware):
    """Requires sign-in or an unkept night's key, and loads the user only for views that need it.

    Django's own looks the visitor up first, which for a member triples the queries of a poll.
    """

    def process_view(self, request: Any, view_func: Any, args: Any, kwargs: Any) -> Any:
        if not getattr(view_func, "login_required", True):
            return None
        guest = guest_of(request, kwargs["club"]) if "club" in kwargs else None
        if guest is None:
            sign_in = super().process_view(request, view_func, args, kwargs)
            return sign_in and (follow_kept_night(request) or sign_in)
        if not may_open(guest, view_func):
            messages.warning(request, "That needs a club. Keep this night in one first.")
            return redirect("keep-night", guest.club.guest_key)
        if request.method == "POST" and not LinkWrites().allows(guest.club.guest_key):
            return too_many(request)
        request.member = guest
        return None


class DatabaseErrorMiddleware(MiddlewareMixin):
    """Answers 503 when the disk is full or the database is restarting.

    Each write is one transaction, so nothing is half saved.
    """

    def process_exception(self, request: UpcardRequest, error: Exception) -> HttpResponse | None:
        away = isinstance(error, OperationalError | InterfaceError)
        return database_error_response(request, error) if away else None


def database_error_response(request: UpcardRequest, error: Exception) -> HttpResponse:
    logger.error("The database failed on %s: %s", request.path, error)
    advice = "Its database is away, or its disk is full. Nothing is half saved: try again."
    if storage.explain(error) == storage.DISK_FULL:
        advice = "Its disk is full. Nothing is lost or half saved: free some space, and try again."
    return error_response(request, 503, "Upcard cannot do that just now", advice)


def serialize_polls(get_response: Handler) -> Handler:
    """Handle polls and hands one at a time. A slow page opts out by calling `release_turn`.

    SQLite gives up the interpreter at every row, and threads that keep handing it to each other
    get less done: without this, a full room's slowest answers take twice as long.
    """
    turn = threading.Lock()

    def middleware(request: UpcardRequest) -> HttpResponse:
        if request.path.startswith(("/c/", "/t/")) and turn.acquire(timeout=PATIENCE):
            request.turn = turn
        try:
            return get_response(request)
        finally:
            release_turn(request)

    return middleware


def release_turn(request: UpcardRequest) -> None:
    """Release the lock of `serialize_polls`, so that the next request can start."""
    if request.turn:
        request.turn.release()
        request.turn = None
