"""How the service grows with its data, as ratios within one run: `python -m benchmarks.scale`.

It takes about five minutes.
"""

import gc
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from django.db.models import F
from django.test import Client

from benchmarks.hosting import scratch
from league.core.queries import cache
from league.core.services import job_runner
from league.core.services.transactions import write_transaction
from league.imports import services as imports
from league.models import Change, Club, Event, Game, Season, StoredHand, StoredStandings, Upload
from league.play.games.queries.games import game_sheets
from league.play.games.services import hands
from league.server import gc_tuning
from scoring import Hand, Outcome

CLUBS, STORED_HANDS = 100, 1_000_000


def cost(work: Callable[[], object], tries: int) -> tuple[float, float]:
    """The median seconds, and then the peak of Python's own memory in one more try."""
    times = []
    for _ in range(tries):
        gc.collect()
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return median(times), peak / 2**20


def compare(
    title: str, small: Callable[[], object], large: Callable[[], object], tries: int
) -> None:
    (quick, light), (slow, heavy) = cost(small, tries), cost(large, tries)
    verdict = "met" if max(slow / quick, heavy / light) <= 12 else "MISSED"
    print(
        f"{title:<46}{quick:.3f} s to {slow:.3f} s: {slow / quick:.1f}x; "
        f"{light:.1f} MB to {heavy:.1f} MB: {heavy / light:.1f}x  (12x: {verdict})",
        flush=True,
    )


def from_nothing(address: str) -> None:
    """The page, with no stored standings and nothing in any cache."""
    StoredStandings.objects.all().delete()
    cache.clear_all()
    Season.objects.update(revision=F("revision") + 1)
    Event.objects.update(structure_revision=F("structure_revision") + 1, revision=F("revision") + 1)
    assert Client(HTTP_HOST="localhost").get(address).status_code == 200


def import_hands(rows: int) -> None:
    """Previewed and then stored, into a new club."""
    random, lines = Random(1), ["Round,Player 1,Player 2,Player 3,Player 4,Hand,Caller,Outcome"]
    for game in range(rows // 8):
        names = [f"Player {(game % 25) * 4 + seat}" for seat in range(4)]
        place = ",".join([str(game // 25 + 1), *names])
        lines += [f"{place},{hand},{random.choice(names)},Made it" for hand in range(1, 9)]
    choices, data = imports.Choices(rules="progressive"), "\n".join(lines).encode()
    upload = imports.start(scratch.new_club(), "Hands", data, choices, by=scratch.BY)
    job_runner.run_due_jobs(slow=True)
    imports.store(upload)
    job_runner.run_due_jobs(slow=True)
    assert Upload.objects.get(pk=upload.pk).state == Upload.State.STORED


def seconds_to_score(club: Club) -> float:
    times = []
    for sheet in game_sheets(scratch.night(club, 88, rounds=1)):
        for number in range(1, 9):
            started = time.perf_counter()
            hand = Hand(Outcome.MADE, number % 4)
            hands.record_hand(sheet.game, hand, number=number, key=str(number), by=scratch.BY)
            times.append(time.perf_counter() - started)
    return median(times)


def store_a_million_hands() -> None:
    """Each with its own line of history, as from a pad, in games far longer than real ones."""
    for _ in range(CLUBS):
        with write_transaction():
            event = scratch.night(scratch.new_club(), 100, rounds=1)
            games = list(Game.objects.filter(round__event=event))
            places = [(g, n) for g in games for n in range(STORED_HANDS // CLUBS // len(games))]
            held = {"club_id": event.club_id, "event": event, "kind": Change.Kind.HAND}
            changes = Change.objects.bulk_create(
                Change(game=g, key=f"k{n}", **held) for g, n in places
            )
            StoredHand.objects.bulk_create(
                StoredHand(game=game, number=number + 1, outcome="made", maker=0, entered=change)
                for (game, number), change in zip(places, changes, strict=True)
            )


def main() -> None:
    gc_tuning.tune()  # as a server does
    club = scratch.new_club()
    empty = seconds_to_score(club)
    for title, pages in [
        ("Standings from nothing, 88 to 880 players", [scratch.night(club, n) for n in (88, 880)]),
        ("Tables from nothing, 50 to 500 teams", [scratch.season(club, n) for n in (50, 500)]),
    ]:
        small, large = (partial(from_nothing, page.get_absolute_url()) for page in pages)
        compare(title, small, large, tries=7)
    small, large = (partial(import_hands, rows) for rows in (5_000, 50_000))
    compare("An import, 5,000 to 50,000 rows", small, large, tries=1)
    store_a_million_hands()
    full = seconds_to_score(club)
    print(
        f"{'A hand, with none to 1,000,000 stored':<46}{1000 * empty:.1f} ms to "
        f"{1000 * full:.1f} ms: {full / empty:.2f}x  "
        f"(1.5x: {'met' if full <= 1.5 * empty else 'MISSED'})"
    )


if __name__ == "__main__":
    main()
