import os
import re
import sqlite3
import sys
import time
from contextlib import closing

import psycopg
import pytest
import redis

from league.core.services.workers import EXPIRY_SECONDS
from tests.running import Installation, eventually

pytestmark = pytest.mark.long

NO_WORKER = ("no worker, so this server is doing the work", 0)


def queue(upcard):
    health = upcard.ask("/healthz")[1]
    return health["queue"], health["workers"]


def test_a_plain_installations_worker_runs_its_servers_jobs(upcard):
    """CI sets PLAIN_PYTHON to an environment that was made from requirements.txt alone."""
    upcard.python = os.environ.get("PLAIN_PYTHON", sys.executable)
    upcard.migrated().take_token()
    upcard.redis()
    upcard.worker()
    upcard.serve().night()
    eventually(lambda: re.search(r"Task upcard\.draw\S+ succeeded", upcard.log("worker")))
    eventually(lambda: queue(upcard) == ("ok", 1))


def test_with_no_worker_the_server_does_its_jobs_and_publishes_none(upcard):
    upcard.take_token()
    broker = upcard.redis()
    upcard.serve().night()
    eventually(lambda: queue(upcard) == NO_WORKER)
    with redis.Redis.from_url(upcard.environment["REDIS_URL"]) as client:
        assert client.keys() == []
    broker.kill()
    broker.wait()
    assert queue(upcard) == ("down, so this server is doing the work", 0)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no polite way to stop a process.")
def test_a_worker_that_is_stopped_is_uncounted_before_it_exits(upcard):
    upcard.migrated().redis()
    worker = upcard.serve().worker("--processes=2")
    try:
        eventually(lambda: queue(upcard) == ("ok", 1))
    finally:
        worker.terminate()  # killing it would leave its children behind
        worker.wait()
    assert eventually(lambda: (state := queue(upcard))[0][:4] != "down" and state) == NO_WORKER


def test_a_busy_worker_still_counts_when_a_killed_one_has_ceased_to(postgres, upcard):
    upcard.environment["DATABASE_URL"] = postgres.url
    upcard.take_token()
    upcard.redis()
    upcard.worker()
    upcard.serve()
    # The worker is kept in a task by holding the table that the task must write to.
    with psycopg.connect(postgres.url) as holder:
        holder.execute("lock table league_storedstandings in exclusive mode")
        assert upcard.ask("/api/v1/events/", {"name": "Night"})[0] == 201
        waiting = "select count(*) from pg_locks where not granted and locktype = 'relation'"
        eventually(lambda: holder.execute(waiting).fetchone()[0])
        other = upcard.worker()
        eventually(lambda: queue(upcard) == ("ok", 2))
        other.kill()
        # Had the busy one stopped beating, it would have been the first to go.
        time.sleep(EXPIRY_SECONDS)
        eventually(lambda: queue(upcard) == ("ok", 1), seconds=3)


def test_a_failed_job_is_counted_apart_from_those_that_wait(upcard):
    upcard.migrated().serve()
    with closing(sqlite3.connect(upcard.folder / "data" / "upcard.sqlite3")) as database, database:
        database.execute(
            "insert into league_job (task, target, detail, asked, attempts, failure)"
            " values ('upcard.draw', 1, '{}', 1, 1, 'Refused')"
        )
    health = upcard.ask("/healthz")[1]
    assert (health["jobs_waiting"], health["jobs_failed"]) == (0, 1)


def test_a_first_night_loads_neither_redis_nor_numpy(upcard):
    upcard.take_token()
    upcard.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    event, games = upcard.serve().night()
    assert (upcard.score(games[0], 1), upcard.ask(upcard.ask(event)[1]["url"])[0]) == (201, 200)
    assert queue(upcard) == ("not used, so this server is doing the work", 0)
    loaded = set(re.findall(r"\| +([\w.]+)$", upcard.log(), re.M))
    assert loaded & {"celery", "redis", "numpy"} == {"celery"}


def test_two_servers_share_one_count_of_a_links_writes_while_redis_answers(upcard):
    upcard.take_token()
    broker = upcard.redis()
    event, _ = upcard.serve().night()
    link = re.search(r"/t/[\w-]+/", str(upcard.ask(f"{event}tables/")[1]))[0]
    url = upcard.environment["REDIS_URL"]

    def write(server):
        return server.ask(f"{link}sync/", {"writes": []})[0]

    def refused_once_the_first_has_had_its_fill():
        write(upcard)
        for count in client.keys("*LinkWrites*"):
            client.incrby(count, 239)
        return write(other) == 429

    with Installation(upcard.folder, REDIS_URL=url) as other, redis.Redis.from_url(url) as client:
        assert write(other.serve()) == 200
        eventually(refused_once_the_first_has_had_its_fill, seconds=12)
        assert max(int(client.get(count)) for count in client.keys("*LinkWrites*")) > 240
        broker.kill()
        broker.wait()
        assert write(other) == 200
