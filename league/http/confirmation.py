"""Middleware that shows a confirmation page when a view raises `ConfirmationRequired`.

A button has no form to come back to, so the consequences need a page of their own.
"""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from league.core.errors import ConfirmationRequired
from league.http.actors import AGREED, PAGE_KEY
from league.http.request import UpcardRequest

NOT_SENT_AGAIN = ("csrfmiddlewaretoken", PAGE_KEY, AGREED)


class ConfirmationMiddleware(MiddlewareMixin):
    def process_exception(self, request: UpcardRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, ConfirmationRequired):
            return None
        member = request.member
        came_from = request.headers.get("Referer")
        context = {
            "club": member and member.club,
            "title": error.title,
            "cost": error,
            "sent": [pair for pair in request.POST.lists() if pair[0] not in NOT_SENT_AGAIN],
            "back": came_from
            if url_has_allowed_host_and_scheme(came_from, request.get_host())
            else "/",
        }
        return render(request, "http/cost.html", context)
