"""Money that changed hands, and money that was asked for. Amounts are in hundredths."""

from django.db import models
from django.utils import timezone

from league.limits import MAX_NOTE_LENGTH
from league.models.clubs import Club, Player
from league.models.entrants import Entrant
from league.models.events import Event
from league.models.journal import JournaledModel
from league.models.seasons import Season
from league.models.sign_ups import SignUp


class Payment(JournaledModel):
    """A sum that the club took or gave. No later setting changes it, and it outlives its event."""

    class Kind(models.TextChoices):
        FEE = "fee", "Entry fee"
        REFUND = "refund", "Entry fee given back"
        FINES = "fines", "Fines and stakes"
        CUPS = "cups", "The tables’ cups"
        PAYOUT = "payout", "Prize"
        DUES = "dues", "Dues or a season’s fee"
        RAFFLE = "raffle", "Raffle"
        INCOME = "income", "Other money in"
        EXPENSE = "expense", "Expense"

    class Tariff(models.TextChoices):
        AHEAD = "ahead"
        AT_THE_DOOR = "at-the-door"

    OUTGOING = (Kind.REFUND, Kind.PAYOUT, Kind.EXPENSE)

    club = models.ForeignKey(Club, models.CASCADE, related_name="payments")
    kind = models.CharField(max_length=8, choices=Kind)
    amount = models.PositiveIntegerField()
    tariff = models.CharField(max_length=12, choices=Tariff, blank=True, help_text="Of a fee.")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="payments")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="payments")
    # Whose it is: a person on a door's list, an entrant, or else one of the club's players.
    sign_up = models.ForeignKey(SignUp, models.SET_NULL, null=True, related_name="payments")
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="payments")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="payments")
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    at = models.DateTimeField(default=timezone.now)
    taken_by = models.TextField(blank=True, help_text="Empty where an earlier version did not say.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def signed_amount(self) -> int:
        """What it adds to the money that the club holds."""
        return -self.amount if self.kind in self.OUTGOING else self.amount


class Charge(JournaledModel):
    """A sum that a player was asked for, such as dues. It is no money until a payment meets it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="charges")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="charges")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="charges")
    amount = models.PositiveIntegerField()
    note = models.CharField(max_length=MAX_NOTE_LENGTH)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.note
