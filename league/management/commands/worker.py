"""The command that runs a Celery worker."""

import logging
import os
from argparse import ArgumentParser
from typing import Any

from celery import signals
from django.conf import settings
from django.core.management import CommandError

from league.celery import app
from league.management.base import UpcardCommand
from league.server import gc_tuning


class Command(UpcardCommand):
    help = "Run a Celery worker for the servers that share this REDIS_URL and database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--processes", type=int, default=1, metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL first. Without it, the server does its own work.")
        from league.core.services.workers import Heartbeat  # it loads redis

        gc_tuning.tune()
        logging.getLogger().setLevel(logging.INFO)
        # Windows cannot fork, so it gets one process for each `upcard worker`.
        alone = options["processes"] <= 1 or os.name == "nt"
        pool = ["--pool=solo"] if alone else [f"--concurrency={options['processes']}"]
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        # It counts only while it takes jobs: not while it starts, nor while it ends its last.
        heartbeat = Heartbeat()
        signals.worker_ready.connect(heartbeat.start)
        signals.worker_shutting_down.connect(heartbeat.stop)
        try:
            app.worker_main(["worker", "--loglevel=INFO", *pool, *quiet])
        finally:
            heartbeat.finish()
