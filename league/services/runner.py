"""The server's thread that hands jobs to Celery: to workers over Redis, or else to itself.

Requests never talk to Redis, so a frozen broker cannot hold up a scorer.
"""

import logging
import threading
import time

from celery import current_app
from django.conf import settings
from django.db import close_old_connections

from league.models import Job
from league.services import jobs
from league.services.refusals import Conflict

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2.0
_running = threading.Event()


def start() -> None:
    if not _running.is_set():
        _running.set()
        threading.Thread(target=_serve, name="jobs", daemon=True).start()


def run_due_jobs() -> None:
    for job in list(jobs.due()):
        # A job that has been handed out before was dropped: no worker is trusted with it again.
        if jobs.claim(job) and not (settings.REDIS_URL and job.attempts == 0 and _publish(job)):
            current_app.tasks[job.task].apply(args=(job.pk,))


def wait_for(task: Job.Task, target: int, seconds: float = 4.0) -> bool:
    """Whether the job was done in time. If it refused, so does this."""
    if not _running.is_set():
        run_due_jobs()
    deadline = time.monotonic() + seconds
    while job := jobs.find(task, target):
        if job.failure:
            raise Conflict(job.failure)
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _publish(job: Job) -> bool:
    try:
        current_app.tasks[job.task].apply_async(args=(job.pk,))
    except Exception as error:
        logger.warning("Redis did not take a job, so this server will do it: %s", error)
        return False
    return True


def _serve() -> None:
    while True:
        jobs.wake.clear()
        try:
            close_old_connections()
            run_due_jobs()
        except Exception:
            logger.exception("Jobs could not be read; trying again shortly")
        jobs.wake.wait(SWEEP_SECONDS)
