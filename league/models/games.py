"""Tables, the games played at them, and what was recorded of each."""

from dataclasses import astuple
from typing import Self

from django.db import models
from django.db.models import Q

from league.models.clubs import Player
from league.models.deletion import restrict_unless_deleted
from league.models.entrants import Entrant
from league.models.events import Event
from league.models.fields import new_link_key
from league.models.history import LIVE, Change, Fact
from league.models.journal import JournaledModel
from league.models.matches import Match
from league.models.names import with_names
from league.models.rounds import Round
from league.models.security import HasUid
from scoring import Hand, Outcome
from scoring.settlement import Settlement


class Table(HasUid, JournaledModel):
    """A numbered place in the room or, in a league, in one match's pub."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="tables")
    number = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=32, unique=True, default=new_link_key)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(
                "event", "number", condition=Q(match=None), name="one_table_of_a_number"
            ),
            models.UniqueConstraint("match", "number", name="one_match_table_of_a_number"),
        ]

    def __str__(self) -> str:
        return f"Table {self.number}"

    @property
    def label(self) -> str:
        """What players call it. Where pairs arrange their own dates, it stands for one match."""
        return f"Match {self.number}" if self.event.kind.is_self_paced else str(self)


class Game(JournaledModel):
    """One game at a table in a round.

    `leg` counts the games at one table within a round. `start` is each side's handicap.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="games")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="games")
    table = models.ForeignKey(Table, models.CASCADE, related_name="games")
    leg = models.PositiveSmallIntegerField(default=1)
    first_dealer = models.PositiveSmallIntegerField(null=True)
    start = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint("round", "table", "leg", name="one_game_at_a_table_at_once")
        ]

    def __str__(self) -> str:
        leg = f", game {self.leg}" if self.leg > 1 or self.event.is_league else ""
        if self.event.kind.is_self_paced:
            return f"Match {self.table.number}{leg}"
        return f"{self.round}, table {self.table.number}{leg}"

    @property
    def event(self) -> Event:
        return self.round.event


class Seat(JournaledModel):
    """A place at a game, clockwise from 0. The player is unknown where only a side was named.

    `round` or `match`, with `leg`, repeat the game's, so that the database can refuse a player in
    two seats at once. A league's seats name the match: its weeks are not played all at one time.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, restrict_unless_deleted, related_name="seats")
    player = models.ForeignKey(Player, restrict_unless_deleted, null=True, related_name="seats")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    leg = models.PositiveSmallIntegerField(default=1)
    since = models.PositiveSmallIntegerField(default=0, help_text="Hands played here by others.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint("game", "position", name="one_player_in_a_seat"),
            models.UniqueConstraint("round", "leg", "player", name="one_seat_in_a_round"),
            models.UniqueConstraint("match", "leg", "player", name="one_seat_in_a_match_leg"),
        ]

    def __str__(self) -> str:
        return str(self.player or self.entrant)


class Stint(JournaledModel):
    """A player's time in a seat, until a substitute took it after `until` hands."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="stints")
    entrant = models.ForeignKey(Entrant, restrict_unless_deleted, related_name="stints")
    player = models.ForeignKey(Player, restrict_unless_deleted, null=True, related_name="stints")
    until = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.player or self.entrant)


class StoredHand(Fact):
    """The facts of a `scoring.Hand`, by seat. Its points are always derived."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=12, choices=[(o.value, o.label) for o in Outcome])
    maker = models.PositiveSmallIntegerField(null=True)
    alone = models.JSONField(default=list)
    tricks = models.PositiveSmallIntegerField(null=True)
    offender = models.PositiveSmallIntegerField(null=True)
    side = models.PositiveSmallIntegerField(null=True)
    points = models.SmallIntegerField(null=True)
    bid = models.JSONField(null=True, help_text="In bid euchre: a number, or a lone bid’s name.")

    FACTS = ("outcome", "maker", "alone", "tricks", "offender", "side", "points", "bid")

    class Meta(Fact.Meta):
        constraints = [
            models.UniqueConstraint("game", "number", condition=LIVE, name="one_live_hand")
        ]

    def __str__(self) -> str:
        return f"Hand {self.number}"

    @property
    def hand(self) -> Hand:
        return Hand(**{fact: getattr(self, fact) for fact in self.FACTS})


class GameResult(Fact):
    """How a game ended, when its hands do not say. All but `TIME` replace their score."""

    class Kind(models.TextChoices):
        TOTALS = "totals", "Totals from the card"
        TIME = "time", "Time was called"
        FORFEIT = "forfeit", "Forfeit"
        DOUBLE_FORFEIT = "double-forfeit", "Double forfeit"
        VOID = "void", "Void"

    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    kind = models.CharField(max_length=16, choices=Kind)
    score = models.JSONField(default=list)
    loners = models.JSONField(default=list, help_text="Loners made, by seat.")
    winner = models.PositiveSmallIntegerField(null=True)

    class Meta(Fact.Meta):
        constraints = [models.UniqueConstraint("game", condition=LIVE, name="one_game_result")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @classmethod
    def of(cls, settlement: Settlement, game: Game, entered: Change | None = None) -> Self:
        kind, score, loners, winner = astuple(settlement)
        result = cls(game=game, kind=kind, score=list(score), loners=list(loners), winner=winner)
        if entered:
            result.entered = entered
        return result

    @property
    def settlement(self) -> Settlement:
        return Settlement(self.kind, tuple(self.score), tuple(self.loners), self.winner)


class Dispute(JournaledModel):
    """Writes from a pad that clashed with what stands, kept until an organiser rules on them."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="disputes")
    cause = models.TextField()
    writes = models.JSONField()
    settled = models.ForeignKey(Change, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(with_names(self.cause))
