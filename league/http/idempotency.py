"""A form or a request that is sent again gets its first answer, and changes nothing.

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
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from league.core.services import idempotency as receipts
from league.core.services.idempotency import Slip
from league.core.services.transactions import writing
from league.http.actors import PAGE_KEY
from league.http.error_pages import problem
from league.http.middleware import Handler, database_trouble
from league.http.throttles import address_of

_FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")
logger = logging.getLogger(__name__)


def once_only(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD", "OPTIONS") or not (slip := _slip(request)):
            return get_response(request)
        try:
            return _answer(request, slip, get_response)
        except DatabaseError as error:
            return database_trouble(request, error)

    return middleware


def answer_so_far(response: HttpResponse) -> None:
    """Commit before waiting for a job. If the server stops meanwhile, a retry gets this answer."""
    receipts.commit_early(_packed(response))


def _answer(request: HttpRequest, slip: Slip, get_response: Handler) -> HttpResponse:
    if (receipt := receipts.find(slip)) is None:
        with receipts.handling(slip):
            response = get_response(request)
            if slip.transaction or slip.committed_early:
                _commit(slip, response)
                return response
        # It wrote nothing, perhaps because the same request got there first.
        if (receipt := receipts.find(slip)) is None:
            return response
    if receipt.request != slip.request:
        advice = "It came with another request. Send each new one under a key of its own."
        return problem(request, 422, "This Idempotency-Key has been used", advice)
    if answer := receipts.first_answer(slip):
        return _unpacked(answer)
    advice = "It was saved. Look before you send it afresh."
    return problem(request, 409, "That was sent already", advice)


def _commit(slip: Slip, response: HttpResponse) -> None:
    """Keep the answer with the writes. After a server error, neither is kept."""
    if response.status_code >= 500:
        return
    answer = None if response.status_code >= 400 else _packed(response)
    if not slip.committed_early:
        receipts.commit(slip, answer)
        return
    try:
        with writing():
            receipts.commit(slip, answer)
    except DatabaseError as error:  # the write itself is in, and its sender must hear so
        logger.warning("An answer could not be kept: %s", error)


def _slip(request: HttpRequest) -> Slip | None:
    if request.path.startswith("/api/"):
        if not (key := request.headers.get("Idempotency-Key")):
            return None
        token = request.headers.get("Authorization", "").partition(" ")[2].strip()
        secret = json.dumps([token or address_of(request), key]).encode()
        return Slip(secret, _digest(request), partial(_still_working, request))
    if request.content_type not in _FORMS or not (key := request.POST.get(PAGE_KEY)):
        return None
    # Signing in changes the session, so it counts only where one is needed.
    running = request.path.startswith("/run/")
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME) if running else None
    sent = _digest(request)
    return Slip(json.dumps([session, key, sent]).encode(), sent, partial(_still_working, request))


def _still_working(request: HttpRequest) -> bytes:
    advice = "The rest of its work will follow shortly."
    return _packed(problem(request, 202, "That was saved", advice))


def _digest(request: HttpRequest) -> str:
    digest = hashlib.sha256(f"{request.method} {request.get_full_path()}\n".encode())
    for part in _body(request):
        digest.update(part)
    return digest.hexdigest()


def _body(request: HttpRequest) -> Iterator[bytes]:
    """A form goes by its fields, as a browser wraps them differently each time."""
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
    """With its cookies: on a double click, the browser never sees the first answer."""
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
