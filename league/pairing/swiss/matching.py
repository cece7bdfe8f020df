"""The cheapest way to pair everyone, by Edmonds' blossom method.

The libraries are imported when first needed, because loading either would slow every start-up.
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from importlib.util import find_spec

from league.pairing.round_robin.packing import Pair, pair

Matching = frozenset[Pair]
Edge = tuple[int, int, int]


def cheapest_matching(size: int, costs: Mapping[Pair, int]) -> Matching | None:
    """Pair off `range(size)` by the games in `costs`, or None if they cannot seat everyone."""
    ceiling = max(costs.values(), default=0) + 1
    edges = [(one, other, ceiling - cost) for (one, other), cost in costs.items()]
    # rustworkx is far faster, but has no wheel for Windows on ARM.
    games = _by_rustworkx(size, edges) if find_spec("rustworkx") else _by_networkx(edges)
    matching = frozenset(pair(*game) for game in games)
    return matching if 2 * len(matching) == size else None


def _by_rustworkx(size: int, edges: list[Edge]) -> Iterable[Pair]:
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def _by_networkx(edges: list[Edge]) -> Iterable[Pair]:
    networkx = import_module("networkx")  # By name, as type checks run where it is not installed.
    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    games: set[Pair] = networkx.max_weight_matching(graph, maxcardinality=True)
    return games
