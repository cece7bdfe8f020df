"""A server's memory in steady play: `python -m benchmarks.memory [MINUTES]`. It needs Linux.

Half the phones are on the standings and half on My night. A round lasts ten minutes.
"""

import asyncio
import sys

from benchmarks.hosting import scratch
from benchmarks.hosting.load import CROWD_SECONDS, crowd, megabytes, pads, serve
from league.http.links import link
from league.models import Event
from league.play.games.queries.games import game_sheets
from league.play.games.services import results
from league.play.rounds.services import draws
from tests.running import Installation

PLAYERS, PHONES = 200, 400
SPELLS_IN_A_ROUND = 600 // CROWD_SECONDS


def start_next_round(event: Event) -> None:
    number = event.rounds.filter(released=True).count()
    for sheet in game_sheets(event, round__number=number):
        results.enter_totals(sheet.game, (121, 60), seen=None, reason="Time", by=scratch.BY)
    draws.request_round(event, number + 1, by=scratch.BY)


async def watch(upcard: Installation, event: Event, minutes: float) -> None:
    pages = [link("my-night", event, entrant.pk) for entrant in event.entrants.all()]
    pages += [event.get_absolute_url()] * (PHONES - len(pages))
    tables, requests, hands = pads(upcard.port, event), 0, 0
    for spell in range(1, round(minutes * 60 / CROWD_SECONDS) + 1):
        reads, writes = await crowd([upcard.port], pages, tables, PHONES)
        for pad in tables:
            pad.connection.close()
        assert all(answer.status in (200, 304) for answer in reads + writes)
        requests, hands = requests + len(reads), hands + len(writes)
        so_far = f"{spell * CROWD_SECONDS / 60:4.1f} minutes, {requests:7,} polls, {hands:5,} hands"
        print(f"{so_far}: {megabytes(upcard.server.pid):.1f} MB", flush=True)
        if spell % SPELLS_IN_A_ROUND == 0:
            start_next_round(event)
            tables = pads(upcard.port, event)


def main() -> None:
    minutes = float(sys.argv[1]) if len(sys.argv) > 1 else 10
    rounds = 1 + round(minutes) // 10
    event = scratch.night(scratch.new_club(), PLAYERS, rounds, playing=1, hands=None, target=121)
    with scratch.installation() as upcard:
        serve(upcard)
        asyncio.run(watch(upcard, event, minutes))


if __name__ == "__main__":
    main()
