"""Let phones join: a laptop's own page, for whoever runs it or organises at it."""

import zlib

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.http.access import signed_in
from league.http.forms.base import sent
from league.http.links import is_hosted, is_this_computer
from league.http.live_pages import personal_page
from league.server import installation
from league.server.lan import door


def phones(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if is_hosted():
        raise Http404
    organises = any(member.organises for member in user.memberships.all())
    if not (user.is_host or (organises and is_this_computer(request))):
        raise PermissionDenied
    networks = installation.networks()
    if request.method == "POST" and door.application:
        if sent(request, "stop"):
            door.close()
        else:
            _open(request, [network.address for network in networks])
        return redirect("phones")
    state = {
        "networks": networks,
        "address": door.address,
        "is_lost": door.address not in (network.address for network in networks),
        "first_phone": door.first_phone,
    }
    page = state | {
        "title": "Let phones join",
        "site": f"http://{door.address}:{door.port or request.get_port()}/",
        "can_open": bool(door.application),
        "can_stop": not settings.ON_LAN and is_this_computer(request),
    }
    etag = f'"{zlib.crc32(repr(state).encode())}"'
    return personal_page(request, "server/phones.html", etag, lambda: page)


def _open(request: HttpRequest, addresses: list[str]) -> None:
    address = request.POST.get("address") or door.address or next(iter(addresses), "")
    if address not in addresses:
        messages.error(request, "This computer is no longer on that network. Choose another.")
        return
    try:
        door.open(address)
    except OSError as error:
        messages.error(request, f"Upcard cannot answer at {address}: {error.strerror}.")
