"""Idempotency middleware: a repeated request gets its first response, and changes nothing.

A form is known by its page's key and all that it holds. The API's caller gives an Idempotency-Key.
"""

import hashlib
import json
import logging
import zlib
from collections.abc import Iterator
from functools import partial

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpResponse, HttpResponseRedirect

from league.core.services import idempotency
from league.core.services.idempotency import IdempotencyKey
from league.core.services.transactions import write_transaction
from league.http.actors import PAGE_KEY
from league.http.error_pages import error_response
from league.http.middleware import database_error_response
from league.http.request import Handler, UpcardRequest
from league.http.throttles import address_of

_FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")
logger = logging.getLogger(__name__)


class IdempotencyMiddleware:
    """Gives a repeated write its first answer, without running its view again."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: UpcardRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD", "OPTIONS") or not (
            idempotency_key := _idempotency_key(request)
        ):
            return self.get_response(request)
        try:
            return _answer(request, idempotency_key, self.get_response)
        except DatabaseError as error:
            return database_error_response(request, error)


def answer_so_far(response: HttpResponse) -> None:
    """Commit before waiting for a job. If the server stops meanwhile, a retry gets this answer."""
    idempotency.commit_early(_packed(response))


def _answer(
    request: UpcardRequest, idempotency_key: IdempotencyKey, get_response: Handler
) -> HttpResponse:
    if (record := idempotency.find(idempotency_key)) is None:
        with idempotency.handling_request(idempotency_key):
            response = get_response(request)
            if idempotency_key.transaction or idempotency_key.committed_early:
                _commit(idempotency_key, response)
                return response
        # It wrote nothing, perhaps because the same request got there first.
        if (record := idempotency.find(idempotency_key)) is None:
            return response
    if record.request != idempotency_key.request:
        advice = "It came with another request. Send each new one under a key of its own."
        return error_response(request, 422, "This Idempotency-Key has been used", advice)
    if answer := idempotency.first_answer(idempotency_key):
        return _unpacked(answer)
    advice = "It was saved. Look before you send it afresh."
    return error_response(request, 409, "That was sent already", advice)


def _commit(idempotency_key: IdempotencyKey, response: HttpResponse) -> None:
    """Keep the answer with the writes. After a server error, neither is kept."""
    if response.status_code >= 500:
        return
    answer = None if response.status_code >= 400 else _packed(response)
    if not idempotency_key.committed_early:
        idempotency.commit(idempotency_key, answer)
        return
    try:
        with write_transaction():
            idempotency.commit(idempotency_key, answer)
    except DatabaseError as error:  # the write itself is in, and its sender must hear so
        logger.warning("An answer could not be kept: %s", error)


def _idempotency_key(request: UpcardRequest) -> IdempotencyKey | None:
    if request.path.startswith("/api/"):
        if not (key := request.headers.get("Idempotency-Key")):
            return None
        token = request.headers.get("Authorization", "").partition(" ")[2].strip()
        secret = json.dumps([token or address_of(request), key]).encode()
        return IdempotencyKey(secret, _digest(request), partial(_still_working, request))
    if request.content_type not in _FORMS or not (key := request.POST.get(PAGE_KEY)):
        return None
    # Signing in changes the session, so it counts only where one is needed.
    running = request.path.startswith("/run/")
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME) if running else None
    sent = _digest(request)
    return IdempotencyKey(
        json.dumps([session, key, sent]).encode(), sent, partial(_still_working, request)
    )


def _still_working(request: UpcardRequest) -> bytes:
    advice = "The rest of its work will follow shortly."
    return _packed(error_response(request, 202, "That was saved", advice))


def _digest(request: UpcardRequest) -> str:
    digest = hashlib.sha256(f"{request.method} {request.get_full_path()}\n".encode())
    for part in _body(request):
        digest.update(part)
    return digest.hexdigest()


def _body(request: UpcardRequest) -> Iterator[bytes]:
    """Yield the bytes that identify the body.

    A form is identified by its fields, because a browser encodes them differently each time.
    """
    if request.method != "POST" or request.content_type not in _FORMS:
        yield request.body
        return
    fields = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
    yield json.dumps(sorted(fields)).encode()
    for name in sorted(request.FILES):
        for file in request.FILES.getlist(name):
            yield from file.chunks()
            file.seek(0)


def _packed(response: HttpResponse) -> bytes:
    """Serialize and compress a response.

    Its cookies are included, because on a double click the browser never sees the first response.
    """
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    head = json.dumps([response.status_code, dict(response.headers), cookies])
    return zlib.compress(head.encode() + b"\n" + response.content)


def _unpacked(answer: bytes) -> HttpResponse:
    head, _, body = zlib.decompress(answer).partition(b"\n")
    status, headers, cookies = json.loads(head)
    if status == HttpResponseRedirect.status_code:
        response: HttpResponse = HttpResponseRedirect(headers["Location"], headers=headers)
    else:
        response = HttpResponse(body, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
