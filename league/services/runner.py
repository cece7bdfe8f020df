"""The server's threads that hand jobs to Celery: to workers over Redis, or else to themselves.

Requests never talk to Redis, so a frozen broker cannot hold up a scorer.
"""

import logging
import threading
import time

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, close_old_connections

from league.models import Job
from league.services import backups, jobs
from league.services.refusals import Conflict

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2.0
_REDIS_IS_AWAY = "redis-is-away"
_running = threading.Event()


def start() -> None:
    if not _running.is_set():
        _running.set()
        for slow in jobs.wake:
            threading.Thread(target=_serve, args=[slow], name="jobs", daemon=True).start()


def run_due_jobs(slow: bool | None = None) -> None:
    for job in [job for job in jobs.due() if slow in (None, job.task in jobs.SLOW)]:
        # A job that has been handed out before was dropped: no worker is trusted with it again.
        if jobs.claim(job) and not (settings.REDIS_URL and job.attempts == 0 and _publish(job)):
            current_app.tasks[job.task].apply(args=(job.pk,))


def wait_for(task: Job.Task, target: int, seconds: float = 4.0) -> bool:
    """Whether the job was done in time. If it refused, so does this."""
    deadline = time.monotonic() + seconds
    while job := jobs.find(task, target):
        if job.failure:
            raise Conflict(job.failure)
        if not _running.is_set() and jobs.claim(job):  # a command has no threads to do it
            current_app.tasks[job.task].apply(args=(job.pk,))
            continue
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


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
            current_app.tasks[job.task].apply_async(args=(job.pk,))
    except Exception as error:
        logger.warning("Redis did not take a job, so this server will do it: %s", error)
        # Or every job would wait out the timeout in its turn.
        cache.set(_REDIS_IS_AWAY, True, timeout=10)
        return False
    return alive > 0


def _serve(slow: bool) -> None:
    while True:
        jobs.wake[slow].clear()
        try:
            close_old_connections()
            run_due_jobs(slow)
            if slow:
                backups.take_if_due()
        except (DatabaseError, OSError) as error:
            logger.warning("Jobs and backups must wait: %s", error)
        except Exception:
            logger.exception("A job could not be started")
        jobs.wake[slow].wait(SWEEP_SECONDS)
