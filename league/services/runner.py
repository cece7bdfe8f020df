"""The server's threads that hand jobs to Celery: to workers over Redis, or else to themselves.

Requests never publish, so a frozen broker cannot hold up a scorer.
"""

import datetime as dt
import logging
import threading
import time

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from league.models import Job, Parcel
from league.services import backups, jobs
from league.services.refusals import Conflict

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2.0
PARCELS_KEPT = dt.timedelta(hours=6)
_REDIS_IS_AWAY = "redis-is-away"
# Of two runs at once, the first to finish stores its answer, and the other finds it there.
_SAFE_TO_DOUBLE = frozenset({Job.Task.DRAW, Job.Task.FIXTURES})
_running = threading.Event()


def start() -> None:
    if not _running.is_set():
        _running.set()
        for slow in jobs.wake:
            threading.Thread(target=_serve, args=[slow], name="jobs", daemon=True).start()


def run_due_jobs(slow: bool | None = None) -> None:
    for job in [job for job in jobs.due() if slow in (None, job.priority == Job.Priority.LONG)]:
        # One that failed goes back to the workers. One that none of them began is done here.
        if jobs.claim(job) and not (settings.REDIS_URL and not job.handed_out and _publish(job)):
            _do_here(job)


def wait_for(task: Job.Task, target: int, seconds: float = 0.5) -> bool:
    """Whether the job is done. If it refused, so does this.

    A long job is never waited for. A short one is done here and now or, where there are workers,
    is given those `seconds`. A command has no threads to do its jobs, so it does them all.
    """
    job = jobs.find(task, target)
    if job and not job.failure:
        if not _running.is_set() or jobs.is_the_askers(job.priority):
            if jobs.claim(job) or (task in _SAFE_TO_DOUBLE and job.priority != Job.Priority.LONG):
                _do_here(job)
        elif job.priority == Job.Priority.AWAITED:
            deadline, pending = time.monotonic() + seconds, Job.objects.filter(failure="")
            while pending.filter(pk=job.pk).exists() and time.monotonic() < deadline:
                time.sleep(0.02)
        job = jobs.find(task, target)
    if job and job.failure:
        raise Conflict(job.failure)
    return job is None


def _do_here(job: Job) -> None:
    current_app.tasks[job.task].apply(args=(job.pk,))


def queue_state() -> tuple[str, int]:
    """Who is doing the work, in words, and how many workers are alive."""
    if not settings.REDIS_URL:
        return "not used, so this server is doing the work", 0
    alive = _workers_alive(patience=0.2)
    if alive is None:
        return "down, so this server is doing the work", 0
    return "ok" if alive else "no worker, so this server is doing the work", alive


def _workers_alive(patience: float) -> int | None:
    from league.services import workers  # it loads redis, which a laptop never needs

    return workers.alive(patience)


def _publish(job: Job) -> bool:
    """Whether a worker can be expected to do the job."""
    if cache.get(_REDIS_IS_AWAY):
        return False
    try:
        alive = _workers_alive(patience=1)
        if alive is None:
            raise ConnectionError("it does not answer")
        if alive:
            current_app.tasks[job.task].apply_async(args=(job.pk,), priority=job.priority)
    except Exception as error:
        logger.warning("Redis did not take a job, so this server will do it: %s", error)
        # Or every job would wait out the timeout in its turn.
        cache.set(_REDIS_IS_AWAY, True, timeout=10)
        return False
    return alive > 0


def _serve(slow: bool) -> None:
    from league.services import (
        casual,
        letters,
    )  # which, like most services, ask this module for jobs

    while True:
        jobs.wake[slow].clear()
        try:
            close_old_connections()
            run_due_jobs(slow)
            if slow:
                _drop_old_parcels()
                casual.drop_expired()
                letters.chase_cards()
                backups.take_if_due()
        except (DatabaseError, OSError) as error:
            logger.warning("Jobs and backups must wait: %s", error)
        except Exception:
            logger.exception("A job could not be started")
        jobs.wake[slow].wait(SWEEP_SECONDS)


def _drop_old_parcels() -> None:
    """A saved site has names in it, which anonymising could not reach."""
    old = Parcel.objects.filter(at__lt=timezone.now() - PARCELS_KEPT).defer("data")
    for parcel in old:
        Job.objects.filter(task=parcel.task, target=parcel.pk).delete()
        parcel.delete()
