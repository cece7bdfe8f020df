"""Round robins for fixed pairs and teams: everyone meets everyone else in their group once."""

from league.pairing.round_robin.groups import split
from league.pairing.round_robin.schedule import meetings, plan, rounds_owed

__all__ = ["meetings", "plan", "rounds_owed", "split"]
