"""A limit on the size of files fails writes as a full disk does, and needs no root."""

import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from tests.running import eventually
from tests.shared_data import ROOT

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(sys.platform != "linux", reason="These use Linux’s limits."),
]
resource = pytest.importorskip("resource")
KB = 1024


def run_with_room(upcard, room, *arguments, stdout=subprocess.PIPE):
    return subprocess.run(
        [upcard.python, "-B", ROOT / "manage.py", *map(str, arguments)],
        env=upcard.environment,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )


def assert_says_disk_is_full(answer):
    assert answer.returncode == 1, answer.stderr
    assert "disk is full" in answer.stderr
    assert len(answer.stderr.splitlines()) == 1, answer.stderr
    assert not answer.stdout


@pytest.fixture
def results(tmp_path):
    path = tmp_path / "results.csv"
    games = [f"{n + 1},Ann,Bob,10,Cat,Dan,{n % 10}" for n in range(60)]
    headings = "Round,Player 1,Player 2,Score 1,Player 3,Player 4,Score 2"
    path.write_text("\n".join([headings, *games]))
    return path


# With no room the database cannot be opened. With a little, it opens and the first write fails.
@pytest.mark.parametrize("room", [0, 32 * KB])
def test_token_names_a_full_disk(upcard, room):
    upcard.migrated()
    assert_says_disk_is_full(run_with_room(upcard, room, "token", "--club", "The Crown"))


@pytest.mark.parametrize("room", [32 * KB, 300 * KB])
def test_import_names_a_disk_that_fills_before_or_during_its_job(upcard, results, room):
    upcard.take_token()
    assert_says_disk_is_full(run_with_room(upcard, room, "import", results, "--club", "The Crown"))
    assert upcard.run("import", results, "--club", "The Crown").returncode == 0


def test_output_to_a_full_disk_is_named(upcard):
    with Path("/dev/full").open("w") as full:
        answer = run_with_room(upcard, resource.RLIM_INFINITY, "chart", 8, stdout=full)
    assert_says_disk_is_full(answer)


def test_health_is_not_ok_while_the_disk_is_full(upcard):
    upcard.take_token()
    server = upcard.serve().server.pid
    children = Path(f"/proc/{server}/task/{server}/children").read_text().split()

    def leave_room(room):
        for pid in map(int, children):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))

    leave_room(0)
    eventually(lambda: upcard.ask("/healthz")[0] == 503, seconds=5)
    health = upcard.ask("/healthz")[1]
    assert health["database"] == "cannot store writes"
    assert "disk is full" in health["detail"]

    leave_room(resource.RLIM_INFINITY)
    status, health = upcard.ask("/healthz")
    assert (status, health["database"]) == (200, "ok")


def test_health_is_not_ok_while_postgresql_is_read_only(upcard, postgres):
    """Hosts make a database read-only when its disk is nearly full."""
    upcard.environment["DATABASE_URL"] = postgres.url
    upcard.serve()
    with psycopg.connect(postgres.url, autocommit=True) as admin:
        for setting, status in (("on", 503), ("off", 200)):
            admin.execute(f"alter system set default_transaction_read_only = {setting}")
            admin.execute("select pg_reload_conf()")
            eventually(lambda status=status: upcard.ask("/healthz")[0] == status, seconds=10)
