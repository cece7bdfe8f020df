"""A league's rules for matches and its table, as one frozen value."""

from dataclasses import dataclass

from scoring.errors import InvalidSettings
from scoring.settings import Choice, Settings, setting
from scoring.wording import counted

MAX_PAIRS = 8
MAX_GAMES = 64


class DecidedBy(Choice):
    GAMES = "games", "The team that wins more games"
    POINTS = "points", "The team with more points, adding up all the games"


class Withdrawal(Choice):
    REMOVE = "remove", "All its results are removed"
    KEEP_FIRST_HALF = "keep-first-half", "Its first-half results stand, and the rest are removed"
    AWARD = "award", "Its results stand, and its remaining matches are walkovers"


@dataclass(frozen=True, kw_only=True)
class LeagueRules(Settings):
    """How a match is played and what it is worth.

    The defaults follow St Austell. Its rules for walkovers and withdrawals are not known, so those
    defaults are Upcard's own.
    """

    pairs: int = setting(
        3, "Pairs in a team", hint="A match has a table for each.", least=1, most=MAX_PAIRS
    )
    games: int = setting(9, "Games in a match", least=1, most=MAX_GAMES)
    decided_by: DecidedBy = setting(DecidedBy.GAMES, "Who wins a match")

    win: int = setting(2, "League points for a win")
    draw: int = setting(1, "League points for a draw")
    loss: int = setting(0, "League points for a loss")
    per_game: int = setting(0, "Extra league points for each game won")
    narrow_loss: int = setting(0, "Extra league points for a narrow loss")
    narrow_margin: int = setting(
        1,
        "Widest margin that counts as a narrow loss",
        hint="In games, or in points if they decide the match.",
        least=1,
    )

    walkover_games: int | None = setting(
        None, "Games awarded for a walkover", hint="Leave empty for all of them.", most=MAX_GAMES
    )
    walkover_points: int | None = setting(
        None, "League points for a walkover", hint="Leave empty for the same as a win."
    )
    withdrawal: Withdrawal = setting(Withdrawal.REMOVE, "When a team withdraws")

    least_registered: int = setting(
        4, "Fewest registered players that a team may field", most=2 * MAX_PAIRS
    )
    confirmation: bool = setting(True, "The other captain must confirm a match card")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.walkover_games is not None and self.walkover_games > self.games:
            raise InvalidSettings(
                f"A match has {counted(self.games, 'game')}, "
                f"so a walkover cannot award {self.walkover_games}.",
                "walkover_games",
            )
        if self.least_registered > self.players:
            raise InvalidSettings(
                f"A team has {self.players} players, so it cannot field {self.least_registered}.",
                "least_registered",
            )

    @property
    def players(self) -> int:
        """How many play for a team on the night."""
        return 2 * self.pairs
