"""Each fault strikes while tables are scoring, and is checked against the scorers' own ledger."""

import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

from tests.running import Installation, eventually

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="These use Linux’s signals and limits."
)


class Tables:
    """Four tables that keep scoring, and send a hand again until it is acknowledged."""

    def __init__(self, upcard):
        self.upcard, self.stop, self.answers = upcard, threading.Event(), Counter()
        self.event, self.games = upcard.night(players=16, hands=None, target=121)
        self.ledger = {game["id"]: 0 for game in self.games}

    def score(self, game):
        while not self.stop.is_set() or self.unanswered(game):
            time.sleep(0.3)
            status = self.upcard.score(game, self.ledger[game["id"]] + 1)
            self.answers[status] += 1
            game["pending"] = status not in (200, 201)
            self.ledger[game["id"]] += not game["pending"]

    def unanswered(self, game):
        return game.get("pending") and time.monotonic() < self.give_up_at

    def play_on(self):
        """Until every table has had another hand acknowledged."""
        before = dict(self.ledger)
        eventually(lambda: all(self.ledger[game] > done for game, done in before.items()))

    def check(self):
        ask = self.upcard.ask
        assert self.answers.keys() <= {0, 200, 201, 503}
        totals = {
            row["name"]: row["total"] for row in ask(f"{self.event}standings/")[1]["standings"]
        }
        page = ask(ask(self.event)[1]["url"])[1]
        for game in self.games:
            done = self.ledger[game["id"]]
            assert ask(f"/api/v1/games/{game['id']}/")[1]["score"] == [done, 0]
            assert totals[game["sides"][0][0]["name"]] == done
            assert f"<b>{done}</b>" in page
        eventually(lambda: ask("/healthz")[1]["jobs_waiting"] == 0)


@contextmanager
def scoring(upcard):
    tables = Tables(upcard)
    with ThreadPoolExecutor(4) as pool:
        scorers = [pool.submit(tables.score, game) for game in tables.games]
        try:
            tables.play_on()
            yield tables
            tables.play_on()
        finally:
            tables.give_up_at = time.monotonic() + 20
            tables.stop.set()
        for scorer in scorers:
            scorer.result()
    tables.check()


@pytest.fixture
def hosted(upcard, postgres):
    upcard.environment["DATABASE_URL"] = postgres.url
    upcard.take_token()
    upcard.broker = upcard.redis()
    upcard.helper = upcard.worker()
    return upcard.serve("--processes=2")


@pytest.mark.rehearsal
def test_the_server_is_killed(upcard):
    upcard.take_token()
    with scoring(upcard.serve()) as tables:
        upcard.server.kill()
        eventually(lambda: tables.answers[0])
        upcard.serve()


@pytest.mark.long
def test_the_disk_fills(upcard):
    import resource

    upcard.take_token()
    with scoring(upcard.serve()) as tables:
        # A limit on the size of files fails every write as a full disk does, and needs no root.
        children = Path(f"/proc/{upcard.server.pid}/task/{upcard.server.pid}/children").read_text()
        for pid in map(int, children.split()):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        eventually(lambda: tables.answers[503] > 3)
        status, answer = upcard.ask("/api/v1/events/", {"name": "Another"})
        assert (status, "disk is full" in answer["detail"]) == (503, True)
        assert upcard.ask(f"{tables.event}standings/")[0] == 200
        for pid in map(int, children.split()):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@pytest.mark.long
def test_redis_is_frozen_then_emptied_then_stopped(hosted):
    with scoring(hosted) as tables:
        hosted.broker.send_signal(signal.SIGSTOP)
        tables.play_on()
        assert hosted.ask("/healthz")[1]["queue"].startswith("down")
        assert hosted.ask(f"{tables.event}rounds/", {"number": 2})[0] in (201, 202)
        eventually(lambda: hosted.ask(f"{tables.event}rounds/2/")[0] == 200)
        hosted.ask(f"{tables.event}rounds/2/", method="DELETE")
        hosted.broker.send_signal(signal.SIGCONT)
        redis.Redis.from_url(hosted.environment["REDIS_URL"]).flushall()
        tables.play_on()
        hosted.broker.kill()
        tables.play_on()
        hosted.redis()
        eventually(lambda: hosted.ask("/healthz")[1]["queue"] == "ok")
    assert tables.answers.keys() == {201}


@pytest.mark.long
def test_a_worker_is_killed_in_mid_task_and_postgresql_crashes(hosted, postgres):
    with scoring(hosted) as tables:
        # The worker is caught in a task by holding the table that the task must write to.
        with psycopg.connect(postgres.url) as holder:
            holder.execute("lock table league_storedstandings in exclusive mode")
            waiting = "select count(*) from pg_locks where not granted and locktype = 'relation'"
            eventually(lambda: holder.execute(waiting).fetchone()[0])
            hosted.helper.kill()
        tables.play_on()
        assert tables.answers.keys() == {201}

        postgres.crash()
        eventually(lambda: tables.answers[503] > 3)
        assert hosted.ask("/healthz") == (503, {"database": "down"})
        postgres.start()


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
@pytest.mark.long
def test_two_servers_race_for_one_hand_one_result_and_one_draw(upcard, database, request):
    if database == "postgres":
        upcard.environment["DATABASE_URL"] = request.getfixturevalue("postgres").url
    upcard.take_token()
    event, (game, other) = upcard.serve().night(hands=8)
    with Installation(upcard.folder, **upcard.environment) as twin, ThreadPoolExecutor(2) as pool:
        twin.token = upcard.token
        twin.serve()

        def race(path, bodies, method=None):
            asked = [
                pool.submit(s.ask, path, b, method)
                for s, b in zip((upcard, twin), bodies, strict=True)
            ]
            return sorted(answer.result()[0] for answer in asked)

        for number in range(1, 7):
            hands = [
                {"key": f"{number} {side}", "number": number, "tricks": 3, "maker": side[0]["id"]}
                for side in game["sides"]
            ]
            assert race(f"/api/v1/games/{game['id']}/hands/", hands) == [201, 409]
        totals = [{"score": [9, 3]}, {"score": [3, 9]}]
        assert race(f"/api/v1/games/{other['id']}/result/", totals, "PUT") == [200, 409]
        assert race(f"{event}rounds/", [{"number": 2}] * 2) == [200, 201]
        assert len(twin.ask(f"{event}rounds/2/")[1]["games"]) == 2
        assert twin.ask(f"{event}standings/") == upcard.ask(f"{event}standings/")
        assert sum(twin.ask(f"/api/v1/games/{game['id']}/")[1]["score"]) == 6
