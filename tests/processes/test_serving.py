import os
import signal
import sqlite3
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.running import eventually

pytestmark = pytest.mark.long


def stored_leader_points(upcard):
    with closing(sqlite3.connect(upcard.folder / "data" / "upcard.sqlite3")) as database:
        leader = """select "table" ->> '$.rows[0].figures.total' from league_storedstandings"""
        return database.execute(leader).fetchone()


def test_the_servers_own_thread_recomputes_the_standings(upcard):
    upcard.take_token()
    _, games = upcard.serve().night()
    assert upcard.score(games[0], 1) == 201
    eventually(lambda: stored_leader_points(upcard) == (1,))


def test_a_worker_draws_and_recomputes_over_redis(upcard):
    upcard.take_token()
    upcard.redis()
    upcard.worker()
    _, games = upcard.serve().night()
    assert upcard.score(games[0], 1) == 201
    eventually(lambda: stored_leader_points(upcard) == (1,))
    assert "Task upcard.draw" in upcard.log("worker")
    assert "Task upcard.standings" in upcard.log("worker")


def test_a_first_start_prints_its_link_and_a_second_copy_is_told_the_port_is_taken(upcard):
    upcard.serve()
    assert "Welcome to Upcard" in upcard.ask(upcard.welcome_path)[1]
    assert "Traceback" not in upcard.ask("/no-such-page/")[1]
    assert "is in use" in upcard.run("serve", "--port", upcard.port).stderr


def test_a_reset_link_has_the_port_that_was_served(upcard):
    upcard.migrated().serve()
    with closing(sqlite3.connect(upcard.folder / "data" / "upcard.sqlite3")) as database, database:
        database.execute(
            "insert into league_user (password, email, name, is_host, uid) "
            "values ('', 'a@example.org', 'A', 1, hex(randomblob(16)))"
        )
    assert upcard.run("link", "a@example.org").stdout.startswith(f"{upcard.address}/welcome/")


def test_a_body_in_chunks_is_refused_by_the_real_server(upcard):
    with closing(HTTPConnection("127.0.0.1", upcard.migrated().serve().port)) as connection:
        connection.request("PATCH", "/api/v1/club/", iter([b"{}"]))
        assert connection.getresponse().status == 411


def test_the_demo_keeps_to_its_own_folder_and_says_that_it_is_simulated(upcard):
    upcard.serve("--demo")
    assert "its club is simulated" in upcard.ask("/")[1]
    assert "No rating yet" in upcard.ask("/c/demo-club-simulated/players/wren/")[1]
    assert [path.name for path in (upcard.folder / "data").iterdir()] == ["demo"]


def test_djangos_deployment_check_is_clean_behind_https(upcard):
    upcard.environment["UPCARD_URL"] = "https://scores.example.org"
    checked = upcard.run("check", "--deploy", "--fail-level=WARNING")
    assert "no issues (0 silenced)" in checked.stdout, checked.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the helper in /proc.")
def test_a_large_clubs_slow_pages_come_from_a_helper_that_may_be_killed(upcard):
    def below(pid):
        tasks = Path(f"/proc/{pid}/task").glob("*/children")
        return [int(child) for task in tasks for child in task.read_text().split()]

    def helpers():
        found = [pid for worker in below(upcard.server.pid) for pid in [worker, *below(worker)]]
        return [pid for pid in found if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()]

    upcard.take_token()
    upcard.serve().night()
    assert (upcard.ask("/c/the-crown/")[0], helpers()) == (200, [])
    upcard.ask("/api/v1/events/", {"name": "Big", "players": [f"P{n}" for n in range(500)]})
    assert "Big" in upcard.ask("/c/the-crown/nights/")[1]
    assert upcard.ask("/c/the-crown/players/nobody/")[0] == 404
    assert upcard.ask("/c/the-crown/big/standings.csv")[1].count("\n") == 501
    (first,) = helpers()
    os.kill(first, signal.SIGKILL)
    upcard.ask("/api/v1/events/", {"name": "Later"})
    assert "Later" in upcard.ask("/c/the-crown/nights/")[1]
    assert "Later" in upcard.ask("/c/the-crown/")[1]
    (second,) = helpers()
    upcard.server.kill()
    state = Path(f"/proc/{second}/stat")
    eventually(lambda: not state.exists() or state.read_text().split()[2] == "Z", seconds=10)
