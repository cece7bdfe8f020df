"""Real Upcard processes on loopback, each with its own data folder."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from http.client import HTTPException
from urllib.parse import urlencode

import pytest

from tests.made_once import made_once
from tests.shared_data import ROOT

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return answer


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed.")


def _migrated(folder):
    Installation(folder).run("finish_restore").check_returncode()


def _with_a_club(folder):
    (folder / "token").write_text(Installation(folder).migrated().new_token())


class Visitor:
    """Keeps cookies, for the pages that need a sign-in. Any refusal raises."""

    def __init__(self, address):
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self.address, self.opener = address, urllib.request.build_opener(*handlers)

    def read(self, path, data=None):
        with self.opener.open(self.address + path, data, timeout=30) as response:
            return response.read().decode()

    def submit(self, path, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.read(path))[1]
        return self.read(path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode())

    def captains_link(self, teams_page):
        """The API never gives one."""
        return re.search(r"/team/[\w-]+/", self.read(teams_page))[0]


class Installation:
    """Stops every process that it started when its `with` block ends."""

    def __init__(self, folder, **environment):
        self.folder, self.port, self.processes, self.token = folder, free_port(), [], None
        self.address = f"http://127.0.0.1:{self.port}"
        self.environment = {**os.environ, "UPCARD_DATA": str(folder / "data"), "DATABASE_URL": ""}
        self.environment |= environment
        self.python = sys.executable
        # Without bytecode, each of a hundred processes would compile Upcard afresh.
        for unwanted in ("DJANGO_ALLOW_ASYNC_UNSAFE", "PYTHONDONTWRITEBYTECODE"):
            self.environment.pop(unwanted, None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self.processes):
            process.kill()
            process.wait()

    @property
    def command(self):
        return [self.python, ROOT / "manage.py"]

    def migrated(self):
        (self.folder / "data").mkdir()
        shutil.copy(made_once(_migrated) / "data" / "upcard.sqlite3", self.folder / "data")
        return self

    def run(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, encoding="utf-8")

    def start(self, name, command):
        with (self.folder / f"{name}.log").open("a") as log:
            process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        self.processes.append(process)
        return process

    def log(self, name="serve"):
        return (self.folder / f"{name}.log").read_text(encoding="utf-8", errors="replace")

    def serve(self, *flags):
        eventually(lambda: not listening(self.port))
        command = [*self.command, "serve", f"--port={self.port}", *flags]
        self.server = self.start("serve", command)
        eventually(lambda: self.server.poll() is not None or self.ask("/healthz")[0] == 200, 240)
        assert self.server.poll() is None, self.log()
        return self

    def redis(self):
        port = int(self.environment.setdefault("REDIS_PORT", str(free_port())))
        self.environment["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
        options = ["--port", str(port), "--bind", "127.0.0.1", "--save", "", "--dir", self.folder]
        process = self.start("redis", [program("redis-server"), *options])
        eventually(lambda: listening(port))
        return process

    def worker(self, *flags):
        before = self.log("worker").count("ready.") if (self.folder / "worker.log").exists() else 0
        process = self.start("worker", [*self.command, "worker", *flags])
        eventually(
            lambda: process.poll() is not None or self.log("worker").count("ready.") > before
        )
        assert process.poll() is None, self.log("worker")
        return process

    @property
    def welcome_path(self):
        return re.findall(r"/welcome/\S+", self.log())[-1]

    def new_token(self):
        return self.run("token", "--club", "The Crown").stdout.splitlines()[-1]

    def take_token(self):
        if self.environment["DATABASE_URL"] or (self.folder / "data").exists():
            self.token = self.new_token()
        else:
            shutil.copytree(made_once(_with_a_club) / "data", self.folder / "data")
            self.token = (made_once(_with_a_club) / "token").read_text()

    def ask(self, path, body=None, method=None):
        """The status and the answer, or (0, None) if the server did not answer."""
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, headers, method=method)
        try:
            try:
                response = _DIRECT.open(request, timeout=30)
            except urllib.error.HTTPError as refusal:
                response = refusal
            with response:
                text = response.read().decode()
        except (OSError, HTTPException):
            return 0, None
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.loads(text) if is_json else text

    def night(self, players=8, **house_rules):
        """An event with its first round drawn: its API path, and that round's games."""
        names = [f"Player {n}" for n in range(players)]
        wanted = {"name": "Night", "rounds": 3, "players": names, "house_rules": house_rules}
        path = f"/api/v1/events/{self.ask('/api/v1/events/', wanted)[1]['id']}/"
        assert self.ask(f"{path}rounds/", {"number": 1})[0] in (201, 202)
        eventually(lambda: self.ask(f"{path}rounds/1/")[0] == 200)
        return path, self.ask(f"{path}rounds/1/")[1]["games"]

    def score(self, game, number):
        """One point to the game's first side."""
        hand = {"key": f"h{number}", "number": number, "tricks": 3}
        hand["maker"] = game["sides"][0][0]["id"]
        return self.ask(f"/api/v1/games/{game['id']}/hands/", hand)[0]
