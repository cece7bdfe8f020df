"""The job rows that stand between a write and Celery, so that no work is lost with a process."""

import datetime as dt
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from league.models import Event, Job
from league.services.refusals import REFUSALS, Conflict

logger = logging.getLogger(__name__)

TIME_TO_START = dt.timedelta(seconds=5)
LEASE = dt.timedelta(seconds=10)
MAX_ATTEMPTS = 4
GIVEN_UP = "Something went wrong, and the server’s log has the details."

Priority = Job.Priority
# These are long, unless whoever asks knows better.
SLOW = frozenset({Job.Task.IMPORT, Job.Task.STANDINGS_OF_CLUB, Job.Task.UPGRADE})
wake = {slow: threading.Event() for slow in (False, True)}


class NotYet(Exception):
    """Raised by a job's work, to be run again at that time, or sooner if it is asked for."""

    def __init__(self, until: dt.datetime) -> None:
        self.until = until


def request(task: Job.Task, target: int, priority: Priority | None = None, **detail: Any) -> bool:
    """Ask for a job, in the caller's transaction. False if it was waiting already."""
    if priority is None:
        priority = Priority.LONG if task in SLOW else Priority.ROUTINE
    # Routine work waits for the next sweep, so that a burst of hands is stored once.
    if priority != Priority.ROUTINE and not is_the_askers(priority):
        transaction.on_commit(wake[priority == Priority.LONG].set)
    jobs = Job.objects.filter(task=task, target=target)
    again = {"asked": F("asked") + 1, "detail": detail, "priority": priority, "not_before": None}
    if jobs.filter(failure="").update(**again):
        return False
    jobs.delete()
    Job.objects.create(task=task, target=target, detail=detail, priority=priority)
    return True


def by_size(size: int, short_up_to: int) -> Priority:
    return Priority.AWAITED if size <= short_up_to else Priority.LONG


def is_the_askers(priority: int) -> bool:
    """With no workers, a request that wants a short job's answer does the job itself."""
    return priority == Priority.AWAITED and not settings.REDIS_URL


def request_standings(event: int) -> None:
    """As every hand does, so the usual case is one plain statement."""
    again = (
        "update league_job set asked = asked + 1 where task = %s and target = %s and failure = ''"
    )
    with connection.cursor() as cursor:
        cursor.execute(again, [Job.Task.STANDINGS.value, event])
        if not cursor.rowcount:
            request(Job.Task.STANDINGS, event)


def cue_autopilot(event: Event) -> None:
    """After anything that could start its countdown, or stop it."""
    if event.options.autopilot or event.next_round_at:
        request(Job.Task.AUTOPILOT, event.pk, Priority.AHEAD)


def find(task: Job.Task, target: int) -> Job | None:
    return Job.objects.filter(task=task, target=target).first()


def due() -> QuerySet[Job]:
    """Jobs that nobody holds, the most pressing first."""
    free = Q(leased_until=None) | Q(leased_until__lt=timezone.now())
    ripe = Q(not_before=None) | Q(not_before__lte=timezone.now())
    return Job.objects.filter(free, ripe, failure="").order_by("priority", "pk")


def claim(job: Job) -> bool:
    """Take the job for long enough to hand it on. Of several servers, one succeeds."""
    lease = timezone.now() + TIME_TO_START
    taken = {"leased_until": lease, "attempts": F("attempts") + 1, "handed_out": True}
    return bool(due().filter(pk=job.pk).update(**taken))


def show_progress(job: Job, share: float) -> None:
    if (percent := int(100 * share)) != job.percent:
        job.percent = percent
        Job.objects.filter(pk=job.pk).update(percent=percent)


def perform(job_id: int, work: Callable[[Job], None]) -> None:
    """Do the work, and again if it was asked for meanwhile: for standings, at the next sweep."""
    row = Job.objects.filter(pk=job_id, failure="")
    begun = {"handed_out": False, "percent": 0}
    while row.update(leased_until=timezone.now() + LEASE, **begun) and (job := row.first()):
        unchanged = row.filter(asked=job.asked)
        try:
            if job.attempts > MAX_ATTEMPTS:  # it keeps killing whatever runs it
                raise Conflict(GIVEN_UP)
            with _renewing(job):
                work(job)
        except NotYet as later:
            if unchanged.update(not_before=later.until, leased_until=None, attempts=0):
                return
        except REFUSALS as refusal:
            unchanged.update(failure=str(refusal))
        except Exception:
            logger.exception("%s failed", job)
            if job.attempts >= MAX_ATTEMPTS:
                row.update(failure=GIVEN_UP)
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
