"""A running copy of a built download, and a browser to try it with."""

import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from tests.browser.conftest import FLAGS
from tests.running import Installation, eventually

AWKWARD = "Zoë’s Łódź club"  # no one Windows code page has all of it
PATIENCE = 240  # seconds


class Copy(Installation):
    """An installation of a download, with no Python on its PATH and a browser that takes notes."""

    worker_gets_jobs = True

    def __init__(self, folder: Path, program: Path) -> None:
        super().__init__(folder)
        self.program, self.commands_run = program, set[str]()
        tools = folder.parent / "tools"
        tools.mkdir()
        (tools / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{folder / "shown"}"\n')
        (tools / "xdg-open").chmod(0o755)
        self.environment |= {"PATH": str(tools), "BROWSER": "xdg-open", "WAKEPY_FAKE_SUCCESS": "1"}

    @property
    def command(self) -> list[str | Path]:
        return [self.program]

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        self.commands_run.add(str(arguments[0]))
        return super().run(*arguments)

    def start(self, name: str, command: list[str | Path]) -> subprocess.Popen[bytes]:
        """Start a process with pipes, as Python under Wine cannot write to a Linux file."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = subprocess.Popen(command, env=self.environment, bufsize=0, **pipes)
        log = (self.folder / f"{name}.log").open("ab", buffering=0)

        def copy() -> None:
            with log:
                shutil.copyfileobj(process.stdout, log)

        threading.Thread(target=copy, daemon=True).start()
        self.processes.append(process)
        self.commands_run.add(name)
        return process

    def double_click(self) -> None:
        self.start("serve", self.command)

    def shown(self, count: int) -> str:
        """Wait until the browser has been given this many addresses, and return the last."""
        notes = self.folder / "shown"
        pages = eventually(
            lambda: notes.exists() and notes.read_text().split()[count - 1 :], PATIENCE
        )
        return pages[0]

    def process_ids(self) -> list[int]:
        """Return the processes that run from the temporary folder that this copy is in."""
        pattern = ["pgrep", "--full", self.program.parents[2].name]
        return [int(found) for found in subprocess.run(pattern, capture_output=True).stdout.split()]

    def process_count(self) -> int:
        return len(self.process_ids())

    def __exit__(self, *details: object) -> None:
        super().__exit__(*details)
        for process in self.process_ids():  # on Windows, a double click leaves its server behind
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)


@contextmanager
def browser_page() -> Iterator[Page]:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        context = browser.new_context(viewport={"width": 1280, "height": 800})
        context.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        yield context.new_page()
