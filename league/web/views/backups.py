"""Backups hold every club, so they are for whoever runs the installation."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.services import backups
from league.web.access import signed_in


def listing(request: HttpRequest) -> HttpResponse:
    _check_host(request)
    if request.method == "POST" and backups.are_taken():
        try:
            backups.take()
        except OSError as error:
            messages.error(request, str(error))
        return redirect("backups")
    files = [(path.name, path.stat().st_size) for path in backups.listing()]
    context = {"title": "Backups", "files": files, "taken": backups.are_taken()}
    return render(request, "accounts/backups.html", context | {"folder": backups.folder()})


def download(request: HttpRequest, name: str) -> FileResponse:
    _check_host(request)
    for path in backups.listing():
        if path.name == name:
            return FileResponse(path.open("rb"), as_attachment=True)
    raise Http404


def _check_host(request: HttpRequest) -> None:
    if not signed_in(request).is_host:
        raise PermissionDenied
