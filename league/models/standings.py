"""What counts in the standings beside games and matches, and the standings as last computed."""

from django.db import models

from league.models.entrants import Entrant
from league.models.events import Event
from league.models.history import LIVE, Fact
from scoring.standings.results import SAT_OUT


class OwnCard(Fact):
    """A player's own card. Each round holds points, `SAT_OUT`, or null if it was missed.

    A card that was entered by its `total` alone has no rounds, and says how many it `sat_out`.
    Only a club's sheet gives `against`, round by round, or the night's `wins`.
    """

    SAT_OUT = SAT_OUT

    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="own_cards")
    rounds = models.JSONField()
    total = models.SmallIntegerField(null=True)
    sat_out = models.PositiveSmallIntegerField(default=0)
    loners = models.PositiveSmallIntegerField(default=0)
    against = models.JSONField(default=list)
    wins = models.PositiveSmallIntegerField(null=True)

    class Meta(Fact.Meta):
        constraints = [models.UniqueConstraint("entrant", condition=LIVE, name="one_own_card")]

    def __str__(self) -> str:
        return f"Card of {self.entrant}"

    @property
    def points(self) -> int:
        """Its total, as it was entered or as its rounds add up."""
        if self.total is not None:
            return self.total
        return sum(entry for entry in self.rounds if isinstance(entry, int))


class Adjustment(Fact):
    """Points given or, when negative, taken. In a league they are league points."""

    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="adjustments")
    points = models.SmallIntegerField()

    def __str__(self) -> str:
        return f"{self.entrant}: {self.points:+}"


class PlayOff(Fact):
    """A tie-break between two entrants whom the rules leave level. It changes no figures."""

    winner = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    loser = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"{self.winner} beat {self.loser} in a play-off"


class StoredStandings(models.Model):
    """Cached standings that every process shares.

    The table can be shown only at the event's current revision. Its ranks and figures, and the
    `careers`, hold for as long as `results_stamp` does, which a player's new name does not change.
    """

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.CharField(max_length=80)
    table = models.JSONField()
    results_stamp = models.CharField(max_length=80, default="")
    careers = models.JSONField(null=True, help_text="Each player’s figures, once it is closed.")

    def __str__(self) -> str:
        return f"Standings of {self.event}"
