from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'"

Handler = Callable[[HttpRequest], HttpResponse]


def own_content_only(get_response: Handler) -> Handler:
    """Nothing inline and nothing from another host, so text that a user typed cannot run."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        framed = "*" if getattr(response, "xframe_options_exempt", False) else "'none'"
        response.headers.setdefault(
            "Content-Security-Policy", f"{POLICY}; frame-ancestors {framed}"
        )
        return response

    return middleware
