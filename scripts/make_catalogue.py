"""Make the catalogue of charts, or improve it: a chart is only ever replaced by a better.

    python -m scripts.make_catalogue
    python -m scripts.make_catalogue --players 20 22 --rounds 8 --steps 100_000_000 --seed 2
    python -m scripts.make_catalogue --players 19 --rounds 11 --steps 100_000_000 --tabu

The hardest sizes need several seeds and many steps. Each gain is saved at once.
`--tabu` does better where fresh opponents are just running out.
"""

import argparse
from collections.abc import Iterator
from math import comb
from random import Random

from league.pairing.fairness import fairness
from league.pairing.rotation import catalogue
from league.pairing.rotation.catalogue import Row, Size
from league.pairing.rotation.charts import full_rounds
from league.pairing.rotation.tables import in_fours
from league.pairing.rotation.whist import whist
from scripts.chart_search import AT_THE_BOUND, Excess, Found, search, tabu_search

Charts = dict[Size, list[Row]]

PLAYERS = range(6, 65)
SHORT_NIGHTS = range(3, 13)
MOST_PLAYERS_HALFWAY = 50


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--players", type=int, nargs="+", default=PLAYERS)
    parser.add_argument("--rounds", type=int, nargs="+")
    parser.add_argument("--steps", type=int, default=5_000_000, help="for each size")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tabu", action="store_true", help="use tabu search instead of annealing")
    options = parser.parse_args()

    charts = catalogue.parse(catalogue.PATH.read_text(encoding="ascii"))
    for count in options.players:
        for rounds in sorted(options.rounds or _lengths(count), reverse=True):
            if _covered(charts, count, rounds):
                continue
            chance = Random(f"{options.seed}/{count}/{rounds}")
            if options.tabu:
                candidates = tabu_search(count, rounds, options.steps, chance)
            else:
                neighbours = _neighbours(charts, count, rounds)
                candidates = search(count, rounds, neighbours, options.steps, chance)
            reached = _improve(charts, count, rounds, candidates)
            print(f"{count} players, {rounds} rounds: {reached} above the bounds", flush=True)


def _lengths(count: int) -> set[int]:
    """Short nights, and the two either side of the point where fresh opponents run out.

    A live search does worst around that point, so it starts from those two.
    """
    lengths = set(SHORT_NIGHTS)
    if count <= MOST_PLAYERS_HALFWAY:
        halfway = comb(count, 2) // (count // 4 * 4)
        lengths |= {halfway, halfway + 1}
    # From one round short of a full rotation, a whist tournament cannot be bettered.
    return {rounds for rounds in lengths if not whist(count) or rounds < full_rounds(count) - 1}


def _neighbours(charts: Charts, count: int, rounds: int) -> list[list[Row]]:
    return [charts[count, r] for r in (rounds + 1, rounds - 1) if (count, r) in charts]


def _improve(charts: Charts, count: int, rounds: int, candidates: Iterator[Found]) -> Excess | None:
    size = count, rounds
    best = Found.measured(charts[size]).excess if size in charts else None
    while best != AT_THE_BOUND and (found := next(candidates, None)):
        if best is None or found.excess < best:
            best, charts[size] = found
            _save(charts, count)
    return best


def _save(charts: Charts, count: int) -> None:
    for size in [size for size in charts if size[0] == count and _covered(charts, *size)]:
        del charts[size]
    draft = catalogue.PATH.with_suffix(".tmp")
    draft.write_text(catalogue.render(charts), encoding="ascii")
    draft.replace(catalogue.PATH)


def _covered(charts: Charts, count: int, rounds: int) -> bool:
    """Whether the next longer chart starts with so many rounds without a repeat."""
    longer = [length for players, length in charts if players == count and length > rounds]
    if not longer:
        return False
    rows = charts[count, min(longer)]
    return not fairness([in_fours(row) for row in rows]).tablemates.count


if __name__ == "__main__":
    main()
