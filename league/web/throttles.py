"""Limits that count by link, not by address: a whole pub shares one address."""

import ipaddress
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from rest_framework.throttling import SimpleRateThrottle

from league.web.problems import problem


class _Throttle(SimpleRateThrottle):
    """Each server process keeps its own count."""

    cache = caches["limits"]

    def allows(self, who: str) -> bool:
        anything: Any = who
        return self.allow_request(anything, anything)

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"{type(self).__name__}-{request}"


class LinkWrites(_Throttle):
    """A pad sends all that it has waiting as one write, so a table needs a few a minute."""

    rate = "240/minute"


class SignUps(_Throttle):
    rate = "30/hour"


def too_many(request: HttpRequest, *_: object) -> HttpResponse:
    response = problem(request, 429, "Too many tries", "Wait a few minutes, and then try again.")
    response["Retry-After"] = "60"
    return response


def address_of(request: HttpRequest) -> str:
    """Behind a proxy, the address that the proxy itself saw. A visitor can forge any before it."""
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    with suppress(ValueError):
        return str(ipaddress.ip_address(forwarded if settings.BEHIND_HTTPS else ""))
    return str(request.META.get("REMOTE_ADDR", ""))


def signing_in_as(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """However an address is typed, its tries are counted together."""
    return ((credentials or request.POST).get("username") or "").strip().lower()
