"""Scoring while the same server does slow work: `python -m benchmarks.neighbours`."""

import asyncio
import datetime as dt
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, count, cycle
from random import Random

from benchmarks.hosting import scratch
from benchmarks.hosting.client import Answer, Connection
from benchmarks.hosting.load import Pad, p95, pads, serve, show
from league.accounts.services import accounts
from league.archives.services import archives, job_files
from league.core.services.transactions import write_transaction
from league.models import Club, Job, User
from league.play.events.services import events
from league.play.games.queries.games import game_sheets
from league.play.games.services import results
from league.play.rounds.services import draws
from scoring import preset
from tests.running import Installation

NIGHTS, READERS, SECONDS = 520, 4, 12


def ten_years(club: Club) -> None:
    """Of 16 from 120 players, for two rounds, by their totals."""
    random, names = Random(1), [f"Regular {number}" for number in range(120)]
    with write_transaction():
        for week in range(NIGHTS):
            event = events.create_event(
                club,
                name=f"Week {week}",
                names=random.sample(names, 16),
                date=dt.date(2016, 1, 5) + dt.timedelta(weeks=week),
                rules=preset("north-american"),
                planned_rounds=2,
                by=scratch.BY,
            )
            for number in (1, 2):
                draws.request_round(event, number, by=scratch.BY)
            for sheet in game_sheets(event):
                score = random.sample([10, random.randrange(10)], 2)
                results.enter_totals(sheet.game, score, seen=None, by=scratch.BY)
            events.finish_event(event, by=scratch.BY)


async def scoring(tables: Iterator[Pad], until: Callable[[], bool]) -> list[Answer]:
    """Ten hands a second."""
    answers = []
    while not until():
        answers.append(await next(tables).score())
        await asyncio.sleep(0.1)
    assert all(answer.status == 200 for answer in answers)
    return answers


async def beside_readers(port: int, tables: Iterator[Pad], pages: list[str]) -> None:
    async def read(first: int, until: Callable[[], bool]) -> None:
        connection = Connection(port)
        for number in count(first):
            if until():
                return
            assert (await connection.ask(pages[number % len(pages)])).status == 200

    def after(seconds: float) -> Callable[[], bool]:
        deadline = time.perf_counter() + seconds
        return lambda: time.perf_counter() > deadline

    await scoring(tables, after(1))
    quiet, over = p95(await scoring(tables, after(SECONDS))), after(SECONDS)
    readers = [read(number, over) for number in range(READERS)]
    busy = p95((await asyncio.gather(scoring(tables, over), *readers))[0])
    reached = f"{busy:.0f} ms, or {busy / quiet:.1f} times the quiet"
    show(f"p95 to score, beside {READERS} slow readers", reached, "2 times", busy <= 2 * quiet)


async def beside_jobs(upcard: Installation, tables: Iterator[Pad], jobs: dict) -> None:
    for name, start in jobs.items():
        began, asking = time.perf_counter(), asyncio.create_task(asyncio.to_thread(start))
        waiting = Job.objects.filter(priority=Job.Priority.LONG, failure="")
        answers = await scoring(tables, lambda: asking.done() and not waiting.exists())  # noqa: B023
        asking.result()
        assert not Job.objects.exclude(failure="").exists()
        slowest, took = max(answer.seconds for answer in answers), time.perf_counter() - began
        reached = f"{1000 * slowest:.0f} ms, in its {took:.0f} s"
        show(f"Slowest hand, beside {name}", reached, "200 ms", slowest <= 0.2)


def largest_draw(upcard: Installation) -> None:
    wanted = {"name": "Largest", "rounds": 70, "players": [f"P{n}" for n in range(1024)]}
    event = upcard.ask("/api/v1/events/", wanted)[1]["id"]
    assert upcard.ask(f"/api/v1/events/{event}/rounds/", {"number": 1})[0] == 202


def import_league(upcard: Installation) -> None:
    """500 teams in divisions of 20, and 4,750 results."""
    rows = [
        f"Section {division},T{division} {home},{away % 10},T{division} {away},{9 - away % 10}"
        for division in range(25)
        for home, away in combinations(range(20), 2)
    ]
    text = "\n".join(["Division,Home,Home games,Away,Away games", *rows])
    path = f"/api/v1/imports/{upcard.ask('/api/v1/imports/', {'text': text})[1]['id']}/"
    while upcard.ask(path)[1]["state"] == "reading":
        time.sleep(0.2)
    assert upcard.ask(path, {}, "PUT")[0] == 202


def main() -> None:
    club, small = scratch.new_club(), scratch.new_club()
    ten_years(club)
    event = scratch.night(club, 200, playing=1, hands=None, target=121)
    scratch.night(small, 88)
    user, home = User.objects.create(email="benchmark@example.org"), club.get_absolute_url()
    pages = [f"{home}players/regular-{number}/" for number in range(3)]
    pages += [home, f"{home}players/", f"{home}nights/", f"{event.get_absolute_url()}results.xlsx"]
    archive = archives.export_club(club)
    with scratch.installation() as upcard:
        upcard.token = accounts.issue_token(club, "Benchmark")
        serve(upcard)
        jobs = {
            "the largest draw": partial(largest_draw, upcard),
            "a league’s import": partial(import_league, upcard),
            "a restore": partial(job_files.request_restore, archive, user=user),
            "saving the site": partial(job_files.request_site, small, user=user),
        }

        async def both() -> None:
            tables = cycle(pads(upcard.port, event))
            await beside_readers(upcard.port, tables, pages)
            await beside_jobs(upcard, tables, jobs)

        asyncio.run(both())


if __name__ == "__main__":
    main()
