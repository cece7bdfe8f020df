"""What a program had seen, and what it has agreed to. Both travel in headers, on any route."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

SEEN, AGREED = "Upcard-Seen", "Upcard-Agreed"


def telling_what_is_seen(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if (seen := vars(request).get("seen")) is not None:
            response[SEEN] = seen
        return response

    return middleware
