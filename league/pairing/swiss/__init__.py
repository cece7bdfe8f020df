"""Swiss draws for fixed pairs and teams: like plays like, with no avoidable rematch."""

from league.pairing.swiss.draw import next_round

__all__ = ["next_round"]
