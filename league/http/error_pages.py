"""Saying what went wrong, to a person or to a program, without touching the database."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/") or request.content_type == "application/json":
        return JsonResponse({"detail": f"{title}. {advice}"}, status=status)
    page = render_to_string("problem.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)
