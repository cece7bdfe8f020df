"""What a round that was not played is worth."""

from dataclasses import dataclass

from scoring.settings import Choice, Settings, setting


class SitOut(Choice):
    AVERAGE = "average", "The player’s own average"
    FIXED = "fixed", "A fixed number of points"
    NOTHING = "none", "Nothing"


class Absence(Choice):
    NOTHING = "nothing", "It counts for nothing"
    LOSS = "loss", "It counts as a loss"
    REMOVED = "removed", "A leaver is taken out of the standings"
    ERASED = "erased", "A leaver is taken out, and so is every result against them"


@dataclass(frozen=True, kw_only=True)
class Credits(Settings):
    sit_out: SitOut = setting(SitOut.AVERAGE, "Sitting out scores")
    sit_out_points: int = setting(7, "Points for sitting out, when fixed")
    bye_wins: bool = setting(False, "A bye, or a round sat out, also counts as a win")
    absence: Absence = setting(Absence.NOTHING, "When someone misses a round")
    forfeit_points: int | None = setting(
        None,
        "Points for a side whose opponents do not play",
        hint="Leave empty for the points that win a game, or one for each hand.",
        most=121,
    )

    @property
    def sit_out_rule(self) -> str:
        worth = {
            SitOut.FIXED: str(self.sit_out_points),
            SitOut.AVERAGE: "the player’s own average",
            SitOut.NOTHING: "nothing",
        }
        as_a_win = "counts as a win, and " if self.bye_wins else ""
        return f"Sitting out {as_a_win}scores {worth[self.sit_out]}."
