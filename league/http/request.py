"""The request as Upcard's views see it."""

from _thread import LockType
from collections.abc import Callable
from typing import cast

from django.http import HttpRequest, HttpResponse

from league.core.services.actors import Actor
from league.models import Member


class UpcardRequest(HttpRequest):
    """Django's request, with what Upcard's middleware and access checks note on it."""

    member: Member | None = None  # the visitor's place in the club that the page is for running
    actor: Actor | None = None  # the sender, knowing only what their page showed
    current_actor: Actor | None = None  # the same, as if their page were up to date
    page_key: str = ""  # for the forms on the page that is being made
    latest_line: int | None = None  # of history, when an API call began to read
    turn: LockType | None = None  # see `serialize_polls`


Handler = Callable[[UpcardRequest], HttpResponse]


def typed_request(get_response: Handler) -> Callable[[HttpRequest], HttpResponse]:
    """Give the server's own request the attributes of an `UpcardRequest`."""

    def middleware(request: HttpRequest) -> HttpResponse:
        for name in UpcardRequest.__annotations__:
            setattr(request, name, getattr(UpcardRequest, name))
        return get_response(cast(UpcardRequest, request))

    return middleware
