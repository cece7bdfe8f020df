"""Two entrants meeting over one or more games."""

import uuid

from django.db import models
from django.db.models import F, Q

from league.models.clubs import Venue
from league.models.deletion import restrict_unless_deleted
from league.models.entrants import Entrant
from league.models.events import Event
from league.models.history import LIVE, Fact
from league.models.journal import JournaledModel
from league.models.rounds import Round


class Match(JournaledModel):
    """Two entrants meeting over one or more games.

    Its round holds the date on the fixture list. `slot` is its place in a bracket.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    home = models.ForeignKey(Entrant, restrict_unless_deleted, related_name="home_matches")
    away = models.ForeignKey(Entrant, restrict_unless_deleted, related_name="away_matches")
    slot = models.CharField(max_length=16, blank=True)
    postponed = models.BooleanField(default=False)
    moved_to = models.DateField(null=True)
    venue = models.ForeignKey(
        Venue,
        restrict_unless_deleted,
        null=True,
        related_name="+",
        help_text="If its hosts moved since.",
    )
    neutral = models.BooleanField(default=False, help_text="Its `venue` was chosen for a cup.")
    late_card = models.BooleanField(default=False)
    settled = models.BooleanField(default=False, help_text="Captains can no longer change it.")
    line_up_noted = models.BooleanField(default=False, help_text="Its flags have been seen.")
    calendar_id = models.UUIDField(default=uuid.uuid4)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=~Q(home=F("away")), name="nobody_plays_themselves")
        ]

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"

    @property
    def event(self) -> Event:
        return self.round.event

    @property
    def pub(self) -> Venue | None:
        return self.venue or (self.home.team.venue if self.home.team else None)


class MatchResult(Fact):
    """The secretary's result for a match, which overrides its games. Lists are home, away."""

    class Kind(models.TextChoices):
        SCORE = "score", "Score"
        WALKOVER = "walkover", "Walkover"
        DOUBLE_FORFEIT = "double-forfeit", "Double forfeit"

    match = models.ForeignKey(Match, models.CASCADE, related_name="results")
    kind = models.CharField(max_length=16, choices=Kind)
    games = models.JSONField(default=list)
    points = models.JSONField(default=list)
    winner = models.PositiveSmallIntegerField(null=True)

    class Meta(Fact.Meta):
        constraints = [models.UniqueConstraint("match", condition=LIVE, name="one_match_result")]

    def __str__(self) -> str:
        return self.get_kind_display()


class MatchCard(Fact):
    """One captain's report, live until it is confirmed, replaced or set aside.

    `scores` are the games in playing order, with null for a pair that forfeited. A captain who
    only objects to the other's card has none.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="cards")
    side = models.PositiveSmallIntegerField()
    scores = models.JSONField(default=list)
    objection = models.TextField(blank=True)

    class Meta(Fact.Meta):
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint("match", "side", condition=LIVE, name="one_card_from_a_side")
        ]

    def __str__(self) -> str:
        return f"Card for {self.match}"


class CardPhoto(JournaledModel):
    """The signed card, as one side photographed it. It is a row, so that backups hold it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="photos")
    side = models.PositiveSmallIntegerField()
    jpeg = models.BinaryField()

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint("match", "side", name="one_photo_for_a_side")]

    def __str__(self) -> str:
        return f"Photo of the card for {self.match}"
