"""The digest by which an imported event is recognised when its file comes again."""

from dataclasses import dataclass, fields

from league.imports.services.plans import Plan, digest_of
from scoring import Rules

_LATER_RULES = {
    *("game", "floor", "euchre_deducts", "tricks", "lowest_bid", "lowest_no_trump"),
    *("call_two", "call_one", "moon", "renege_cost"),
}


def digest(plan: Plan) -> str:
    """Return the digest of the games and their rules, by which a repeat is recognised."""
    return digest_of(plan.contents.results, _AsFirstDigested(plan.rules))


@dataclass(frozen=True, slots=True)
class _AsFirstDigested:
    """Rules with a stable `repr`.

    Digests are stored, so a rule that came later enters one only where it is used.
    """

    rules: Rules

    def __repr__(self) -> str:
        pairs = ((f.name, getattr(self.rules, f.name), f.default) for f in fields(self.rules))
        kept = (f"{k}={v!r}" for k, v, usual in pairs if k not in _LATER_RULES or v != usual)
        return f"Rules({', '.join(kept)})"
