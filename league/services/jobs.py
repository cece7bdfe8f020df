"""The job rows that stand between a write and Celery, so that no work is lost with a process."""

import datetime as dt
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from league.models import Job
from league.services.refusals import REFUSALS

logger = logging.getLogger(__name__)

TIME_TO_START = dt.timedelta(seconds=5)
LEASE = dt.timedelta(seconds=10)
MAX_ATTEMPTS = 4

# Slow work has a thread of its own, so that it never holds up a draw.
SLOW = frozenset({Job.Task.IMPORT, Job.Task.STANDINGS_OF_CLUB, Job.Task.UPGRADE})
wake = {slow: threading.Event() for slow in (False, True)}


def request(task: Job.Task, target: int, **detail: Any) -> bool:
    """Ask for a job, in the caller's transaction. False if it was waiting already."""
    jobs = Job.objects.filter(task=task, target=target)
    # Standings wait for the next sweep, so that a burst of hands is stored once.
    if task != Job.Task.STANDINGS:
        transaction.on_commit(wake[task in SLOW].set)
    if jobs.filter(failure="").update(asked=F("asked") + 1, detail=detail):
        return False
    jobs.delete()
    Job.objects.create(task=task, target=target, detail=detail)
    return True


def request_standings(event: int) -> None:
    """As every hand does, so the usual case is one plain statement."""
    again = (
        "update league_job set asked = asked + 1 where task = %s and target = %s and failure = ''"
    )
    with connection.cursor() as cursor:
        cursor.execute(again, [Job.Task.STANDINGS.value, event])
        if not cursor.rowcount:
            request(Job.Task.STANDINGS, event)


def find(task: Job.Task, target: int) -> Job | None:
    return Job.objects.filter(task=task, target=target).first()


def due() -> QuerySet[Job]:
    """Jobs that nobody holds, draws first: a room is waiting for those."""
    free = Q(leased_until=None) | Q(leased_until__lt=timezone.now())
    return Job.objects.filter(free, failure="").order_by("task", "pk")


def claim(job: Job) -> bool:
    """Take the job for long enough to hand it on. Of several servers, one succeeds."""
    lease = timezone.now() + TIME_TO_START
    return bool(due().filter(pk=job.pk).update(leased_until=lease, attempts=F("attempts") + 1))


def perform(job_id: int, work: Callable[[Job], None]) -> None:
    """Do the work, and again if it was asked for meanwhile: for standings, at the next sweep."""
    row = Job.objects.filter(pk=job_id, failure="")
    while row.update(leased_until=timezone.now() + LEASE) and (job := row.first()):
        unchanged = row.filter(asked=job.asked)
        try:
            with _renewing(job):
                work(job)
        except REFUSALS as refusal:
            unchanged.update(failure=str(refusal))
        except Exception:
            logger.exception("%s failed", job)
            if job.attempts >= MAX_ATTEMPTS:
                row.update(failure="Something went wrong, and the server’s log has the details.")
            row.update(leased_until=timezone.now() + TIME_TO_START)
            return
        else:
            unchanged.delete()
        if job.task == Job.Task.STANDINGS:
            row.update(leased_until=None, attempts=0)
            return


@contextmanager
def _renewing(job: Job) -> Iterator[None]:
    """Keep the lease for as long as the work takes. A killed process soon lets it lapse."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(LEASE.total_seconds() / 3):
            with suppress(DatabaseError):
                Job.objects.filter(pk=job.pk).update(leased_until=timezone.now() + LEASE)
            connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        done.set()
