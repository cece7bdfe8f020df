"""One real server under load, beside a bare view behind it: `python -m benchmarks.serving`.

It needs Linux and redis-server, and takes about two minutes.
"""

import asyncio
import re
import signal
import sys
import time
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from types import SimpleNamespace

from benchmarks.hosting import scratch
from benchmarks.hosting.client import Answer, Connection
from league.models import Event
from league.queries.games import game_sheets
from scoring.wording import counted
from tests.running import Installation, eventually

SERVE = "from django.core.management import execute_from_command_line as run; run()"
PHONES, TABLES, CROWD_SECONDS = 500, 50, 30


class Pad:
    def __init__(self, port: int, key: str, game: int) -> None:
        self.connection, self.path, self.game = Connection(port), f"/t/{key}/sync/", game
        self.numbers, self.etag = count(1), ""

    async def score(self) -> Answer:
        number = next(self.numbers)
        write = {"action": "hand", "key": str(number), "game": self.game, "number": number}
        hand = {"outcome": "made", "maker": number % 4}
        answer = await self.connection.ask(self.path, body={"writes": [write | {"hand": hand}]})
        self.etag = answer.etag
        return answer


def pads(port: int, event: Event) -> list[Pad]:
    waiting = [sheet.game for sheet in game_sheets(event) if not sheet.started]
    return [Pad(port, game.table.key, game.pk) for game in waiting]


async def rate(port: int, path: str, *, polling: bool = False) -> float:
    """Requests a second, from eight connections that never rest."""
    etag = (await Connection(port).ask(path)).etag if polling else ""
    until = time.perf_counter() + 1.5

    async def ask_again() -> int:
        connection, asked = Connection(port), 0
        while time.perf_counter() < until:
            assert (await connection.ask(path, etag=etag)).status == (304 if polling else 200)
            asked += 1
        connection.close()
        return asked

    return sum(await asyncio.gather(*(ask_again() for _ in range(8)))) / 1.5


async def after_a_hand(port: int, path: str, tables: list[Pad]) -> float:
    reader, times = Connection(port), []
    for pad in tables * 2:
        await pad.score()
        times.append((await reader.ask(path)).seconds)
        await asyncio.sleep(0.3)
    return median(times)


async def crowd(
    port: int, pages: list[str], tables: list[Pad]
) -> tuple[list[Answer], list[Answer]]:
    """Phones poll the standings every 2 s. Pads poll as often, and score a hand every 5 s."""
    reads, writes, random = list[Answer](), list[Answer](), Random(1)
    until = time.perf_counter() + CROWD_SECONDS

    async def poll(address: str, holder: Pad | SimpleNamespace) -> None:
        connection = Connection(port)
        await asyncio.sleep(random.uniform(0, 2))
        while time.perf_counter() < until:
            reads.append(answer := await connection.ask(address, etag=holder.etag))
            holder.etag = answer.etag
            await asyncio.sleep(2 - answer.seconds)

    async def score(pad: Pad) -> None:
        await asyncio.sleep(random.uniform(0, 5))
        while time.perf_counter() < until:
            writes.append(answer := await pad.score())
            await asyncio.sleep(5 - answer.seconds)

    phones = [poll(pages[n % len(pages)], SimpleNamespace(etag="")) for n in range(PHONES)]
    await asyncio.gather(*phones, *(poll(pad.path, pad) for pad in tables), *map(score, tables))
    return reads, writes


def megabytes(pid: int, measure: str) -> float:
    """Of the server and its child. Pss counts a page that they share once, and Rss twice."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    maps = [Path(f"/proc/{each}/smaps_rollup").read_text() for each in [pid, *children]]
    return sum(int(re.findall(rf"{measure}:\s+(\d+)", text)[0]) for text in maps) / 1024


def serve(upcard: Installation) -> None:
    command = [sys.executable, "-c", SERVE, "serve", f"--port={upcard.port}"]
    upcard.server = upcard.start("serve", command)
    eventually(lambda: upcard.ask("/healthz")[0] == 200)
    eventually(lambda: upcard.ask("/healthz")[1]["jobs_waiting"] == 0)


def show(work: str, reached: str, target: str, met: bool) -> None:
    print(f"{work:<44}{reached:<42}{target:<18}{'met' if met else 'MISSED'}", flush=True)


async def measure_pages(upcard: Installation, event: Event, tables: list[Pad]) -> None:
    port, page = upcard.port, event.get_absolute_url()
    tries = [
        (await rate(port, "/bare/"), await rate(port, page, polling=True), await rate(port, page))
        for _ in range(3)
    ]
    bare, polled, cached = map(median, zip(*tries, strict=True))
    print(f"The bare view answers {bare:,.0f} requests a second.")
    show("Unchanged poll", f"{polled / bare:.2f} of that", "1/2", polled >= bare / 2)
    show("88 players, 8 rounds, cached", f"{cached / bare:.2f} of that", "1/3", cached >= bare / 3)
    fresh = await after_a_hand(port, page, tables)
    reached = f"{1000 * fresh:.1f} ms, or {fresh * bare:.0f} bare requests"
    show("The same page just after a hand", reached, "25 ms", fresh <= 0.025)


async def measure_crowd(upcard: Installation, pages: list[str], tables: list[Pad]) -> None:
    reads, writes = await crowd(upcard.port, pages, tables)
    errors = sum(answer.status not in (200, 304) for answer in reads + writes)
    show(
        f"{PHONES} phones, {len(tables)} tables in {counted(len(pages), 'event')}",
        f"{errors} errors in {len(reads + writes):,}",
        "none",
        not errors,
    )
    for work, answers, target in (("read", reads, 50), ("score", writes, 100)):
        p95 = 1000 * quantiles([answer.seconds for answer in answers], n=20)[-1]
        show(f"  p95 to {work}", f"{p95:.0f} ms", f"{target} ms", p95 < target)
    memory, twice = (megabytes(upcard.server.pid, measure) for measure in ("Pss", "Rss"))
    reached = f"{memory:.0f} MB ({twice:.0f} with shared pages twice)"
    show("  the server’s memory", reached, "200 MB", memory < 200)


async def measure_frozen(tables: list[Pad]) -> None:
    slowest = max([(await pad.score()).seconds for pad in tables * 2])
    show("A hand with Redis frozen, slowest", f"{1000 * slowest:.0f} ms", "500 ms", slowest < 0.5)


def main() -> None:
    club = scratch.new_club()
    small, large, spare = (scratch.night(club, players) for players in (88, 4 * TABLES, 40))
    several = [scratch.night(club, players) for players in (88, 88, 4 * TABLES - 2 * 88)]
    with Installation(scratch.FOLDER) as upcard:
        serve(upcard)
        asyncio.run(measure_pages(upcard, small, pads(upcard.port, small)))
        for events in (several, [large]):
            pages = [event.get_absolute_url() for event in events]
            tables = [pad for event in events for pad in pads(upcard.port, event)]
            asyncio.run(measure_crowd(upcard, pages, tables))
    with Installation(scratch.FOLDER) as upcard:
        broker = upcard.redis()
        upcard.worker()
        serve(upcard)
        broker.send_signal(signal.SIGSTOP)
        asyncio.run(measure_frozen(pads(upcard.port, spare)))


if __name__ == "__main__":
    main()
