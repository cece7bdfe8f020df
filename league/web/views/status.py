from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from league.models import Job
from league.opening import INSTANCE
from league.services import accounts, runner


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    """200 whenever it can serve, which it can without the queue."""
    try:
        jobs = Job.objects.aggregate(
            jobs_waiting=Count("pk", filter=Q(failure="")),
            jobs_failed=Count("pk", filter=~Q(failure="")),
        )
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    queue, workers = runner.queue_state()
    state = {"database": "ok", "queue": queue, "workers": workers, **jobs}
    return JsonResponse(state, headers={INSTANCE: accounts.instance_mark()})


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "There is nothing at this address."}, status=404)
    return render(request, "404.html", status=404)
