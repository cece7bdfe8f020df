"""Backups hold every club, so they are for whoever runs the installation."""

import threading
from io import StringIO
from pathlib import Path
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.models import Change, Club
from league.services import backups
from league.web.access import signed_in

_OCCASIONS = {"before-upgrade": "Before an upgrade", "before-restore": "Before a restore"}
_restoring = threading.Lock()


def listing(request: HttpRequest) -> HttpResponse:
    _check_host(request)
    if request.method == "POST" and backups.are_taken():
        try:
            backups.take()
        except OSError as error:
            messages.error(request, str(error))
        return redirect("backups")
    zone = _zone(request)
    files = [_shown(path, zone) for path in backups.listing()]
    context = {"title": "Backups", "files": files, "taken": backups.are_taken()}
    return render(request, "accounts/backups.html", context | {"folder": backups.folder()})


def download(request: HttpRequest, name: str) -> FileResponse:
    return FileResponse(_called(request, name).open("rb"), as_attachment=True)


def restore(request: HttpRequest, name: str) -> HttpResponse:
    path, pressed = _called(request, name), request.method == "POST"
    with _restoring:
        # A second press, or an old tab, must not set aside work that its page did not list.
        if pressed and request.POST.get("seen") == _as_things_stand():
            _restore(request, path)
            return redirect("backups")
    since = Change.objects.filter(at__gt=backups.described(path)[0])
    context = {
        "title": "Go back to this backup?",
        "file": _shown(path, _zone(request)),
        "changes": since.count(),
        "clubs": Club.objects.filter(pk__in=since.values("club")),
        "seen": _as_things_stand(),
        "is_stale": pressed,
    }
    return render(request, "accounts/restore_backup.html", context)


def _restore(request: HttpRequest, path: Path) -> None:
    try:
        call_command("restore", path, stdout=(said := StringIO()))
    except (CommandError, OSError) as refusal:
        messages.error(request, str(refusal))
        return
    if not request.session.exists(request.session.session_key or ""):
        request.session.save(must_create=True)  # they signed in after the backup was taken
    notes = said.getvalue().splitlines()[:-1]
    done = "The backup is restored. To undo that, restore the one marked “Before a restore”."
    messages.success(request, " ".join([done, *notes]))


def _as_things_stand() -> str:
    """A restore gives every club a new epoch, and any other work adds a line of history."""
    epochs = sum(Club.objects.values_list("epoch", flat=True))
    return f"{epochs}-{Change.objects.values_list('pk', flat=True).first()}"


def _shown(path: Path, zone: ZoneInfo) -> dict[str, object]:
    at, occasion = backups.described(path)
    local = at.astimezone(zone).replace(tzinfo=None)
    size, why = path.stat().st_size, _OCCASIONS.get(occasion, "")
    return {"name": path.name, "at": local, "occasion": why, "size": size}


def _zone(request: HttpRequest) -> ZoneInfo:
    zones = signed_in(request).memberships.values_list("club__time_zone", flat=True)
    return ZoneInfo(zones.first() or "UTC")


def _called(request: HttpRequest, name: str) -> Path:
    _check_host(request)
    for path in backups.listing():
        if path.name == name:
            return path
    raise Http404


def _check_host(request: HttpRequest) -> None:
    if not signed_in(request).is_host:
        raise PermissionDenied
