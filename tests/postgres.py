"""A real PostgreSQL in a scratch folder. `python -m tests.postgres ARGS` runs pytest on one."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.running import free_port


def _programs():
    found = shutil.which("pg_ctl")
    folders = (
        [Path(found).resolve().parent]
        if found
        else sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    )
    if not any((folder / "postgres").exists() for folder in folders):
        pytest.skip("PostgreSQL is not installed.")
    return folders[-1]


class Postgres:
    def __enter__(self):
        self.programs, self.port = _programs(), free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="upcard-postgres-"))
        self.url = f"postgres://upcard@127.0.0.1:{self.port}/postgres"
        # It will not run as root.
        self.user = "nobody" if getattr(os, "geteuid", lambda: 1)() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=upcard", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    with Postgres() as postgres:
        environment = {**os.environ, "TEST_DATABASE_URL": postgres.url}
        status = subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment)
    sys.exit(status)
