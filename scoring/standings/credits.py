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


@dataclass(frozen=True, kw_only=True)
class Credits(Settings):
    sit_out: SitOut = setting(SitOut.AVERAGE, "Sitting out scores")
    sit_out_points: int = setting(7, "Points for sitting out, when fixed")
    absence: Absence = setting(Absence.NOTHING, "When someone misses a round")
    forfeit_points: int | None = setting(
        None,
        "Points for a side whose opponents do not play",
        hint="Leave empty for the points that win a game, or one for each hand.",
        most=121,
    )

    @property
    def sit_out_rule(self) -> str:
        if self.sit_out is SitOut.FIXED:
            return f"Sitting out scores {self.sit_out_points}."
        if self.sit_out is SitOut.AVERAGE:
            return "Sitting out scores the player’s own average."
        return "Sitting out scores nothing."
