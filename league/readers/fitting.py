"""Finding the rules that a file's games were played under."""

from collections.abc import Callable
from dataclasses import dataclass

from scoring import PRESETS, Rules, preset

_USUAL_HANDS = (4, 5, 6, 7, 8, 9, 10, 12, 16, 20, 24)
_GAMES_TO_A_DOUBT = 4


@dataclass(frozen=True, slots=True)
class Fit:
    """A preset, and a number of hands in place of its own end to a game."""

    rules: str
    hands: int | None = None

    @property
    def words(self) -> str:
        if self.hands:
            return f"games of {self.hands} hands"
        return f"{PRESETS[self.rules].label} rules"

    @property
    def why(self) -> str:
        return f"Many of its games do not fit these rules. They fit {self.words}."

    @property
    def options(self) -> str:
        return f"--rules {self.rules}" + f" --hands {self.hands}" * bool(self.hands)


def better_fit(rules: Rules, doubts: Callable[[Rules], tuple[int, int]]) -> Fit | None:
    """The plainest rules that at least halve the doubts, if there are many.

    `doubts` counts those that a reading has under some rules, and the games that it finds.
    """
    now, games = doubts(rules)
    if now < 2 or now * _GAMES_TO_A_DOUBT < games:
        return None
    same_game = [key for key, each in PRESETS.items() if each.rules.game is rules.game]
    fits = [*map(Fit, same_game), *(Fit(same_game[0], hands) for hands in _USUAL_HANDS)]
    left = {fit: doubts(preset(fit.rules, hands=fit.hands))[0] for fit in fits}
    best = min(fits, key=lambda fit: left[fit])
    return best if 2 * left[best] <= now else None
