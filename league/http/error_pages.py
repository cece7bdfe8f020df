"""Error responses in HTML or JSON, made without touching the database."""

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string

from league.http.request import UpcardRequest


def error_response(request: UpcardRequest, status: int, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/") or request.content_type == "application/json":
        return JsonResponse({"detail": f"{title}. {advice}"}, status=status)
    page = render_to_string("problem.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)
