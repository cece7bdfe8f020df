"""What the pages do about the limits in `league/throttles.py`."""

from django.http import HttpRequest, HttpResponse

from league.web.problems import problem


def too_many(request: HttpRequest, *_: object) -> HttpResponse:
    response = problem(request, 429, "Too many tries", "Wait a few minutes, and then try again.")
    response["Retry-After"] = "60"
    return response


def signing_in_as(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """However an address is typed, its tries are counted together."""
    return ((credentials or request.POST).get("username") or "").strip().lower()
