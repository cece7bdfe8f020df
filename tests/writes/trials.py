"""What the trials of every write share."""

import pytest
from django.apps import apps
from django.db import connection

from league.core.services import job_runner
from league.models import IdempotencyRecord, Job, StoredStandings
from tests.writes.acts import ACTS

TRIALS = [pytest.param(act, way, id=str(way)) for act in ACTS for way in act.ways]


def stored():
    """Each row, by its table and its id."""
    Job.objects.filter(task__startswith=Job.Task.STANDINGS).delete()  # they change none of these
    job_runner.run_due_jobs()
    tables = set(apps.get_app_config("league").get_models()) - {
        Job,
        IdempotencyRecord,
        StoredStandings,
    }
    return {(table.__name__, row["id"]): row for table in tables for row in _rows(table)}


def _rows(table):
    """Through the ORM, reading them would be half of each test."""
    with connection.cursor() as cursor:
        cursor.execute(f"select * from {table._meta.db_table}")
        columns = [column[0] for column in cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]


def do(steps, stage, who):
    for step in steps:
        before = stored()
        status, answer = step.prepare(stage, stage.person(who))()
        assert status < 400, answer
    return before if steps else None
