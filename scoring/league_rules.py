"""A league's rules for matches and its table, as one frozen value."""

from dataclasses import dataclass
from typing import Self

from scoring.errors import InvalidSettings
from scoring.settings import Choice, Settings, setting
from scoring.wording import counted

MAX_PAIRS = 8
MAX_GAMES = 500


class DecidedBy(Choice):
    GAMES = "games", "The team that wins more games"
    POINTS = "points", "The team with more points, adding up all the games"


class Withdrawal(Choice):
    REMOVE = "remove", "All its results are removed"
    KEEP_FIRST_HALF = "keep-first-half", "Its first-half results stand, and the rest are removed"
    AWARD = "award", "Its results stand, and its remaining matches are walkovers"


class LatePayer(Choice):
    WINNERS = "winners", "The winners"
    HOME = "home", "The home team"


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
    first_to: int | None = setting(
        None,
        "Or it stops when a team has won",
        hint="First to 5 takes up to 9 games. Leave empty to play them all.",
        least=1,
        most=MAX_GAMES,
    )
    any_length: bool = setting(False, "Matches vary in length, and only the total is known")
    halved_games: bool = setting(False, "A drawn game is half a game to each team")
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
    unfulfilled: int = setting(0, "League points lost for not fulfilling a match")
    late_card: int = setting(0, "League points lost for a late card")
    late_payer: LatePayer = setting(LatePayer.WINNERS, "Who loses them")

    least_registered: int = setting(
        4, "Fewest registered players that a team may field", most=2 * MAX_PAIRS
    )
    least_squad: int = setting(0, "Fewest players that a team must register", most=60)
    most_borrowed: int | None = setting(
        None, "Times that another team’s player may be borrowed", hint="Leave empty for no limit."
    )
    signing: bool = setting(False, "A player with no team signs on by playing")
    drawn_line_ups: bool = setting(False, "Who plays with whom is drawn on the night")
    confirmation: bool = setting(True, "The other captain must confirm a match card")

    promoted: int = setting(
        2,
        "Teams that go up, and down, between two divisions",
        hint="The tables mark these places. Put 0 if divisions are side by side.",
        most=18,
    )
    split_season: bool = setting(False, "Each half has its own table, and their winners play off")
    weekly_highs: bool = setting(False, "Publish each week’s highest and lowest pair")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.walkover_games is not None and self.walkover_games > self.games:
            raise InvalidSettings(
                f"A match has {counted(self.games, 'game')}, "
                f"so a walkover cannot award {self.walkover_games}.",
                "walkover_games",
            )
        if self.first_to and (self.any_length or self.halved_games):
            raise InvalidSettings("A match that is first to a number has whole games.", "first_to")
        if self.first_to and self.games < (longest := 2 * self.first_to - 1):
            raise InvalidSettings(f"First to {self.first_to} can take {longest} games.", "games")
        if self.least_registered > self.players:
            raise InvalidSettings(
                f"A team has {self.players} players, so it cannot field {self.least_registered}.",
                "least_registered",
            )

    @property
    def players(self) -> int:
        """How many play for a team on the night."""
        return 2 * self.pairs

    @property
    def games_for_a_walkover(self) -> int:
        return (self.first_to or self.games) if self.walkover_games is None else self.walkover_games

    @property
    def match_length(self) -> str:
        """In words that can follow "a match is"."""
        if self.any_length:
            return "any number of games"
        return (
            f"first to {counted(self.first_to, 'game')}"
            if self.first_to
            else counted(self.games, "game")
        )

    def lasting(self, games: int | str) -> Self:
        """With matches of so many games, or of "any" number."""
        return self.but(any_length=True) if games == "any" else self.but(games=games)
