"""The health check."""

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.db import DatabaseError
from django.db.models import Count, Q
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render

from league import __version__
from league.accounts.services import accounts
from league.core.services import job_runner, storage
from league.http.kept_nights import follow_kept_night
from league.http.request import UpcardRequest
from league.models import Job
from league.server.open_browser import INSTANCE, VERSION

_WRITABLE = "storage-is-writable"


@login_not_required
def health(request: UpcardRequest) -> HttpResponse:
    """Answer 200 whenever the server can store writes, which it can without the queue."""
    headers = {INSTANCE: accounts.instance_mark(), VERSION: __version__}
    try:
        jobs = Job.objects.aggregate(
            jobs_waiting=Count("pk", filter=Q(failure="")),
            jobs_failed=Count("pk", filter=~Q(failure="")),
        )
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503, headers=headers)
    queue, workers = job_runner.queue_state()
    state = {"database": "ok", "queue": queue, "workers": workers, **jobs}
    if failure := _write_failure():
        state |= {"database": "cannot store writes", "detail": failure}
    return JsonResponse(state, status=503 if failure else 200, headers=headers)


def _write_failure() -> str | None:
    """Return why a test write failed. Anyone may ask, so a success is cached for a second."""
    if cache.get(_WRITABLE):
        return None
    failure = storage.write_failure()
    if failure is None:
        cache.set(_WRITABLE, True, timeout=1)
    return failure


def not_found(request: UpcardRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "There is nothing at this address."}, status=404)
    return follow_kept_night(request) or render(request, "404.html", status=404)
