"""Those whom an event ranks, and their players."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

from django.db import models

from league.models.clubs import Player, Team
from league.models.events import Event
from league.models.fields import optional_settings_field
from league.models.journal import JournaledModel
from league.text.names import MAX_NAME_LENGTH, name_key
from scoring.standings.fines import Marks


class Entrant(JournaledModel):
    """What an event ranks: a player, a side (by its members, its title or both), or a team."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    members: "models.ManyToManyField[Player, EntrantMember]" = models.ManyToManyField(
        Player, through="EntrantMember", related_name="entries"
    )
    card = models.PositiveSmallIntegerField(null=True, help_text="Its tally card’s number.")
    title = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="entries")
    group = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    withdrawn = models.BooleanField(default=False)
    left_at = models.DateTimeField(null=True, help_text="Who left first forfeited first.")
    ranked = models.BooleanField(default=True, help_text="A spare fills a seat, unranked.")
    stays_at = models.PositiveSmallIntegerField(null=True, help_text="A table's number.")
    seeding = models.PositiveSmallIntegerField(null=True, help_text="Its line in a bracket.")
    qualified_as = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    pair = models.ForeignKey(
        "Pair", models.SET_NULL, null=True, related_name="+", help_text="Where names do not say."
    )
    stands_in_for = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="In the season’s table."
    )
    place = models.PositiveSmallIntegerField(null=True, help_text="Among those who qualified.")
    carried = models.JSONField(
        null=True, blank=True, help_text="Its figures from the stage before, by name."
    )
    handicap = models.PositiveSmallIntegerField(default=0)
    labels = models.JSONField(default=list, help_text="Its categories, and prizes that it drew.")
    marks = optional_settings_field(Marks)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint("event", "team", name="one_entry_for_a_team"),
            models.UniqueConstraint("event", "card", name="one_entrant_for_a_card"),
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, players: Iterable[Player], **columns: Any) -> Self:
        """Return an unsaved entrant with these members, for `create_entrants`."""
        entrant = cls(**columns)
        entrant.players = tuple(players)
        return entrant

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """Its members, in order. `with_players` reads them for many entrants at once."""
        if self.pk is None or self.team_id:
            return ()
        return tuple(member.player for member in self.member_rows.select_related("player"))

    @property
    def player(self) -> Player | None:
        """Its only member, if it has just one."""
        return self.players[0] if len(self.players) == 1 else None

    @cached_property
    def sort_key(self) -> tuple[str, str]:
        return self.group, name_key(self.name)

    @property
    def name(self) -> str:
        if self.team:
            return self.team.name
        return self.title or " & ".join(player.name for player in self.players)


class EntrantMember(JournaledModel):
    """One of an entrant's players. `position` is their order in its name and in its seats."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="member_rows")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint("entrant", "position", name="one_member_in_a_place")]

    def __str__(self) -> str:
        return f"{self.player}, in {self.entrant.event}"
