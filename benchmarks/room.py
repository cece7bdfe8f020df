"""A full room against real servers: `python -m benchmarks.room`. It needs Linux.

With TEST_DATABASE_URL naming an empty PostgreSQL database, it has two servers, Redis and a worker.
"""

import asyncio
import gc
from contextlib import ExitStack
from itertools import product

from benchmarks.hosting import scratch
from benchmarks.hosting.load import crowd, megabytes, p95, pads, serve, show
from league.http.links import link
from league.models import Event
from tests.running import Installation

# Phones, players, and the targets: p95 to read and to score, and megabytes.
ROOMS = [(500, 200, 50, 100, 200), (1000, 400, 100, 200, 250)]


def measure(
    servers: list[Installation], event: Event, own: bool, phones: int, *targets: int
) -> None:
    """With `own`, every player's phone is on My night, and the rest are on the standings."""
    pages = [link("my-night", event, entrant.pk) for entrant in event.entrants.all()] * own
    pages += [event.get_absolute_url()] * (phones - len(pages))
    ports = [server.port for server in servers]
    each = [pads(port, event) for port in ports]
    tables = [pad for n, own in enumerate(each) for pad in own[n :: len(ports)]]
    gc.freeze()  # or this process pauses to sweep the night that it made, and blames the server
    reads, writes = asyncio.run(crowd(ports, pages, tables, phones))
    errors = sum(answer.status not in (200, 304) for answer in reads + writes)
    reached = f"{errors} errors in {len(reads + writes):,}"
    show(
        f"{phones:,} phones, {len(tables)} tables{', My night' * own}", reached, "none", not errors
    )
    memory = max(megabytes(server.server.pid) for server in servers)
    figures = [("p95 to read", p95(reads), "ms"), ("p95 to score", p95(writes), "ms")]
    figures.append(("a server’s memory", memory, "MB"))
    for (work, figure, unit), target in zip(figures, targets, strict=True):
        show(f"  {work}", f"{figure:.0f} {unit}", f"{target} {unit}", figure < target)


def main() -> None:
    club = scratch.new_club()
    for (phones, players, *targets), own in product(ROOMS, (False, True)):
        event = scratch.night(club, players)
        with ExitStack() as running:
            servers = [running.enter_context(scratch.installation())]
            if scratch.HOSTED:
                servers[0].redis()
                servers[0].worker()
                shared = {"REDIS_URL": servers[0].environment["REDIS_URL"]}
                servers.append(running.enter_context(scratch.installation(**shared)))
            for server in servers:
                serve(server)
            measure(servers, event, own, phones, *targets)


if __name__ == "__main__":
    main()
