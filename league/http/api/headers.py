"""What a program had seen, and what it has agreed to. Both travel in headers, on any route."""

from collections.abc import Callable

from django.http import HttpResponse

from league.http.request import UpcardRequest

SEEN, AGREED = "Upcard-Seen", "Upcard-Agreed"


def seen_header_middleware(
    get_response: Callable[[UpcardRequest], HttpResponse],
) -> Callable[[UpcardRequest], HttpResponse]:
    def middleware(request: UpcardRequest) -> HttpResponse:
        response = get_response(request)
        if request.latest_line is not None:
            response[SEEN] = request.latest_line
        return response

    return middleware
