"""Pods: four stay at a table until each has partnered each, and then the room is drawn again.

A *sitting* is the rounds for which one draw of pods lasts. Whoever is left over sits all of it out,
unless a chair comes free.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain, islice
from math import ceil
from types import MappingProxyType

from league.pairing import rotation
from league.pairing.fairness import tablemates_at
from league.pairing.rotation.night import Night
from league.pairing.rotation.tables import table_of
from league.pairing.seating import Seating, Table
from scoring.wording import counted

PARTNERS = 3  # that each of a pod has


def plan(
    players: Sequence[int],
    rounds: int,
    *,
    seed: int,
    partner_games: int = 1,
    played: Sequence[Seating] = (),
    sit_out_first: Collection[int] = (),
    stationary: Mapping[int, int] = MappingProxyType({}),
    progress: Callable[[float], None] = lambda share: None,
) -> list[Seating]:
    """Return the next `rounds` rounds. Partners stay together for `partner_games` of them."""
    length, last_round = PARTNERS * partner_games, len(played) + rounds
    night = Night(sorted(players), rounds, played, frozenset(sit_out_first), stationary)

    def finish_sitting(night: Night) -> Night:
        while night.rounds and len(night.played) % length:
            seating = _same_pods(night)
            if len(night.played) % partner_games == 0:
                seating = Seating(tuple(map(_next_partners, seating.tables)), seating.sitting_out)
            night = night.after([seating])
        return night

    night = finish_sitting(night)
    # To the search for new company, a whole sitting is one round.
    openings = rotation.plan(
        players,
        ceil(night.rounds / length),
        seed=seed,
        played=night.played[length - 1 :: length],
        sit_out_first=night.sit_out_first,
        stationary=stationary,
        progress=progress,
    )
    for opening in openings:
        night = finish_sitting(night.after([opening]))
    return list(night.played[len(played) : last_round])


def fairness_sentence(rounds: Sequence[Seating], partner_games: int) -> str:
    """Return how often two players share a pod again, or "" for a night of one sitting."""
    sittings = rounds[:: PARTNERS * partner_games]
    if len(sittings) < 2:
        return ""
    tables = (table for seating in sittings for table in seating.tables)
    shared = Counter(frozenset(two) for table in tables for two in tablemates_at(table))
    if again := sum(times > 1 for times in shared.values()):
        return f"{counted(again, 'pair')} of players will have shared a pod more than once."
    return "No two players share a pod twice."


def _next_partners(table: Table) -> Table:
    """Keep north in place and turn the other three, so that three turns give every partnership."""
    (north, south), (east, west) = table
    return (north, east), (west, south)


def _same_pods(night: Night) -> Seating:
    """Return the last round's pods, with those who are waiting in any chairs that have come free.

    If too few are waiting, the emptiest pods break up. Any four left over make a new one.
    """
    willing = [player for player in night.players if player not in night.sit_out_first]
    here, count = set(willing), len(willing) // 4
    last = [[*chain(*table)] for table in night.played[-1].tables]
    fullest = sorted(range(len(last)), key=lambda index: -len(here.intersection(last[index])))
    kept = {index: last[index] for index in fullest[:count]}

    # Those whose pod has broken up come first, and then whoever has sat out most.
    playing, staying = set(night.played[-1].seated), set(chain(*kept.values()))
    rests = Counter(player for seating in night.played for player in seating.sitting_out)
    unseated = (player for player in willing if player not in staying)
    waiting = iter(sorted(unseated, key=lambda player: (player not in playing, -rests[player])))

    pods = {
        index: [player if player in here else next(waiting) for player in chairs]
        for index, chairs in kept.items()
    }
    # Tables are numbered without a gap, so the last pod takes a table that has emptied.
    beyond = [pods[index] for index in sorted(pods) if index >= count]
    room = [
        pods.get(index) or (beyond.pop() if beyond else list(islice(waiting, 4)))
        for index in range(count)
    ]
    _bring_pods_home(room, night.stationary)
    return Seating(tuple(map(table_of, room)), tuple(sorted([*waiting, *night.sit_out_first])))


def _bring_pods_home(room: list[list[int]], stationary: Mapping[int, int]) -> None:
    """Bring each stationary player's pod to their table, unless that would displace another."""
    for player, number in sorted(stationary.items()):
        away = next((index for index, pod in enumerate(room) if player in pod), None)
        if away is None or not 0 < number <= len(room):
            continue
        holders = [(each, number) for each in room[number - 1]]
        holders += [(each, away + 1) for each in room[away]]
        if not any(stationary.get(each) == table for each, table in holders):
            room[away], room[number - 1] = room[number - 1], room[away]
