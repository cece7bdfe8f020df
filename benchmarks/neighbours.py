"""Scoring beside slow work: `python -m benchmarks.neighbours`.

It times hands while one server does each long job. With `--locks` it does the work in this process
instead, and counts processor time, which other work on the machine disturbs least. A unit is one
stored hand in the same run.
"""

import asyncio
import math
import re
import secrets
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import combinations, count, product
from pathlib import Path
from random import Random
from statistics import median

from django.db import connection

from benchmarks.hosting import history, scratch
from benchmarks.hosting.client import Answer, Connection
from benchmarks.hosting.load import Pad, p95, pads, serve, show
from benchmarks.walk.meter import RECENT, Meter
from league.accounts.services import accounts
from league.archives.services import archives, backups, job_files
from league.clubs.services import clubs, deletion
from league.core.services import job_runner, transactions
from league.corrections.services.anonymising import anonymise
from league.corrections.services.merging import merge_players
from league.imports import services as imports
from league.models import Club, Job, Upload, User
from league.play.events.services import events
from league.play.rounds.services import draws
from league.publishing.static_site import save_parts, site_files, zip_chunks
from league.server import gc_tuning
from scoring import preset
from tests.running import Installation, Visitor, eventually

READERS, SECONDS, HANDS_AT_A_TABLE = 4, 12, 200
MOST_UNITS, MOST_GROWTH = 50, 12
Work = Iterator[tuple[str, Callable[[], object]]]


async def scoring(tables: Iterator[Pad], until: Callable[[], bool]) -> list[Answer]:
    """Ten hands a second, at one new table after another, as an idle connection is closed."""
    answers = []
    while not until():
        if len(answers) % HANDS_AT_A_TABLE == 0:
            pad = next(tables)
        answers.append(await pad.score())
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


def hands_file(size: int) -> bytes:
    """9,600 hands for each unit of size."""
    random, lines = Random(1), ["Round,Player 1,Player 2,Player 3,Player 4,Hand,Caller,Outcome"]
    for game in range(1200 * size):
        names = [f"Player {(game % 25) * 4 + seat}" for seat in range(4)]
        place = ",".join([str(game // 25 + 1), *names])
        lines += [f"{place},{hand},{random.choice(names)},Made it" for hand in range(1, 9)]
    return "\n".join(lines).encode()


def league_file(size: int) -> bytes:
    """Divisions of 20 teams: at size 10, 500 teams and 4,750 results."""
    rows = [
        f"Section {division},T{division} {home},{away % 10},T{division} {away},{9 - away % 10}"
        for division in range(math.ceil(2.5 * size))
        for home, away in combinations(range(20), 2)
    ]
    return "\n".join(["Division,Home,Home games,Away,Away games", *rows]).encode()


def files(size: int) -> Iterator[tuple[str, bytes, imports.Choices]]:
    yield "hands", hands_file(size), imports.Choices(rules="progressive")
    yield "a league", league_file(size), imports.Choices()


def largest_event(size: int) -> dict:
    return {"names": [f"P{number}" for number in range(1024)], "planned_rounds": 7 * size}


def years_of_nights(size: int) -> tuple[Club, User]:
    owner = User.objects.create(email=f"owner{size}@example.org", is_host=True)
    club = clubs.create_club(f"{size} years", owner=owner)
    history.add_years(club, size)
    with connection.cursor() as cursor:  # copies of one night would compress too well
        cursor.execute("update league_change set key = lower(hex(randomblob(8))) where key != ''")
    return club, owner


def imports_and_draws(size: int) -> Work:
    club, by = scratch.new_club(), scratch.BY
    for name, data, choices in files(size):
        upload = imports.start(club, name, data, choices, by=by)
        job_runner.run_due_jobs()
        yield f"Importing {name}", partial(imports.store, upload)
        yield f"Undoing the import of {name}", partial(imports.undo, upload, by=by)
    rules = preset("progressive")
    event = events.create_event(club, name="Largest", rules=rules, by=by, **largest_event(size))
    yield "The largest draw", partial(draws.request_round, event, 1, by=by)
    yield "Taking it back", partial(draws.take_back_round, event, 1, by=by)
    draws.request_round(event, 1, by=by)
    yield "Deleting its event", partial(events.delete_event, event, by=by)


def whole_club(size: int) -> Work:
    club, owner = years_of_nights(size)
    archives_taken = []
    yield "An archive", lambda: archives_taken.append(archives.export_club(club))
    yield "A backup", backups.take
    kept = backups.RECENT_KEPT - 1 + backups.DAYS_KEPT
    plain, backup = Path(connection.settings_dict["NAME"]), backups.listing()[0]
    megabytes = [kept * path.stat().st_size / 1e6 for path in (backup, plain)]
    print("{} backups take {:.0f} MB, and plain copies {:.0f} MB".format(kept, *megabytes))
    yield "Saving the site", partial(save_parts, club)
    scratch.night(club, 40)
    job_runner.run_due_jobs()
    yield "The site after one more night", partial(save_parts, club)
    yield "Zipping the site", lambda: sum(map(len, zip_chunks(site_files(club))))
    yield from changes_to_the_past(club, size)
    yield "Restoring the archive", partial(job_files.request_restore, *archives_taken, user=owner)
    yield "Deleting the club", partial(deletion.delete_club, club)


def changes_to_the_past(club: Club, size: int) -> Work:
    by, regular = scratch.BY, club.players.get(name="Regular 0")
    scored = history.play_night(club, [f"Visitor {n}" for n in range(40 * size)], clubs.today(club))
    job_runner.run_due_jobs()
    twin, newcomer = scored.entrants.first().members.get(), scored.entrants.last().members.get()
    yield "Merging a newcomer into a regular", partial(merge_players, twin, regular, by=by)
    yield "Anonymising that regular", partial(anonymise, regular, by=by)
    yield "Deleting a large night", partial(events.delete_event, scored, by=by)
    regular = club.players.get(name="Regular 1")
    yield "Merging a regular into a newcomer", partial(merge_players, regular, newcomer, by=by)


def time_locks(sizes: list[int], only: str) -> None:
    """Print each piece of work's longest transaction, and its whole cost with its jobs."""
    held, usual = list[float](), transactions._transaction

    @contextmanager
    def timed_transaction() -> Iterator[None]:
        started = time.thread_time()
        with usual():
            yield
        held.append(time.thread_time() - started)

    transactions._transaction = timed_transaction
    gc_tuning.tune()
    meter, smaller = Meter(re.compile(""), profile=0), dict[str, float]()
    for size, group in product(sizes, (imports_and_draws, whole_club)):
        for name, start in group(size) if only in group.__name__ else ():
            meter.time_hands(RECENT)
            held.clear()
            started = time.process_time()
            start()
            job_runner.run_due_jobs()
            seconds, longest = time.process_time() - started, max(held, default=0) / meter.unit
            assert not Job.objects.exclude(failure="").exists()
            whole = seconds / meter.unit
            growth = whole / smaller.setdefault(name, whole)
            lock = f"lock {longest:.0f} ({1000 * longest * meter.unit:.0f} ms)"
            reached = f"{lock}; all {whole:.0f} ({seconds:.1f} s), x{growth:.1f}"
            met = longest <= MOST_UNITS and growth <= MOST_GROWTH
            show(f"Size {size}: {name}", reached, f"{MOST_UNITS}; x{MOST_GROWTH}", met)


def work_for_a_server(upcard: Installation, club: Club, owner: User, size: int) -> Work:
    def stored(data: bytes, choices: imports.Choices) -> str:
        upload = imports.start(club, "File", data, choices, by=scratch.BY)
        eventually(lambda: not Upload.objects.get(pk=upload.pk).is_busy, 600)
        return f"/api/v1/imports/{upload.pk}/"

    def ask(path: str, method: str, body: dict | None = None) -> None:
        assert 200 <= upcard.ask(path, body or {}, method)[0] < 300, path

    def download(path: str) -> None:
        with visitor.opener.open(upcard.address + path, timeout=600) as response:
            while response.read(1_000_000):
                pass

    visitor, own = Visitor(upcard.address), f"/run/{club.slug}/"
    visitor.submit(f"/welcome/{accounts.issue_link(owner)}/", password=secrets.token_hex())
    yield "an archive", partial(download, f"{own}files/archive.zip")
    yield "a backup", partial(visitor.submit, "/backups/")
    yield "saving the site", partial(job_files.request_site, club, user=owner)
    yield "downloading it", partial(download, f"/waiting/{owner.job_files.get().pk}/?download")
    yield "a restore", partial(job_files.request_restore, archives.export_club(club), user=owner)
    for name, data, choices in files(size):
        upload = stored(data, choices)
        yield f"importing {name}", partial(ask, upload, "PUT")
        yield "undoing that", partial(ask, upload, "DELETE")
    rules, by = preset("progressive"), scratch.BY
    event = events.create_event(club, name="Largest", rules=rules, by=by, **largest_event(size))
    path = f"/api/v1/events/{event.pk}/"
    yield "the largest draw", partial(ask, f"{path}rounds/", "POST", {"number": 1})
    yield "deleting its event", partial(ask, path, "DELETE")
    yield "deleting the club", partial(visitor.submit, f"{own}delete/")


async def beside_work(tables: Iterator[Pad], work: Work) -> None:
    quiet = count()
    unit = median(answer.seconds for answer in await scoring(tables, lambda: next(quiet) > 30))
    waiting = Job.objects.filter(priority=Job.Priority.LONG, failure="")
    for name, start in work:
        began, asking = time.perf_counter(), asyncio.create_task(asyncio.to_thread(start))
        answers = await scoring(tables, lambda: asking.done() and not waiting.exists())  # noqa: B023
        asking.result()
        assert not Job.objects.exclude(failure="").exists()
        slowest, took = max(answer.seconds for answer in answers), time.perf_counter() - began
        reached = f"{slowest / unit:.0f} units, or {1000 * slowest:.0f} ms, in its {took:.0f} s"
        show(f"Slowest hand, beside {name}", reached, "50 units", slowest <= MOST_UNITS * unit)


def time_hands(size: int) -> None:
    club, owner = years_of_nights(size)
    event = scratch.night(scratch.new_club(), 400, playing=1, hands=None, target=121)
    home, night = club.get_absolute_url(), club.events.first().get_absolute_url()
    pages = [f"{home}players/regular-{number}/" for number in range(3)]
    pages += [home, f"{home}players/", f"{home}nights/", f"{night}results.xlsx"]
    with scratch.installation() as upcard:
        upcard.token = accounts.issue_token(club, "Benchmark")
        serve(upcard)

        async def both() -> None:
            tables = iter(pads(upcard.port, event))
            await beside_readers(upcard.port, tables, pages)
            await beside_work(tables, work_for_a_server(upcard, club, owner, size))

        asyncio.run(both())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--locks", action="store_true")
    parser.add_argument("--sizes", type=int, nargs="+", help="10 is ten years, and the limits")
    parser.add_argument("--only", default="", choices=["", "imports", "club"], help="with --locks")
    options = parser.parse_args()
    if options.locks:
        time_locks(options.sizes or [1, 10], options.only)
    else:
        time_hands(max(options.sizes or [10]))


if __name__ == "__main__":
    main()
