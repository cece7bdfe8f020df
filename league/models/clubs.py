"""A club, and what it keeps from one event to the next."""

from django.db import models
from django.urls import reverse

from league.files.names import MAX_NAME_LENGTH
from league.models.fields import new_link_key, settings_field
from scoring import Rules


class Club(models.Model):
    """The tenant. Its slug never changes, so its addresses survive a rename."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    slug = models.SlugField(max_length=70, unique=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    revision = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("public-club", args=[self.slug])


class Named(models.Model):
    """Something known by name. Spellings with one `name_key` are one name."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.TextField()

    class Meta:
        abstract = True
        ordering = ["name_key"]

    def __str__(self) -> str:
        return self.name


class Player(Named):
    club = models.ForeignKey(Club, models.CASCADE, related_name="players")

    class Meta(Named.Meta):
        constraints = [models.UniqueConstraint("club", "name_key", name="one_player_of_a_name")]


class Venue(Named):
    """A pub. `capacity` is how many matches it can hold on one night."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="venues")
    capacity = models.PositiveSmallIntegerField(default=1)

    class Meta(Named.Meta):
        constraints = [models.UniqueConstraint("club", "name_key", name="one_venue_of_a_name")]


class Team(Named):
    """A pub's team in one season: a rename or a move leaves past seasons as they were."""

    season = models.ForeignKey("Season", models.CASCADE, related_name="teams")
    slug = models.SlugField(max_length=70)
    venue = models.ForeignKey(Venue, models.RESTRICT, related_name="teams")
    captain = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    phone = models.CharField(max_length=40, blank=True)
    key = models.CharField(max_length=32, unique=True, default=new_link_key)

    class Meta(Named.Meta):
        constraints = [
            models.UniqueConstraint("season", "name_key", name="one_team_of_a_name"),
            models.UniqueConstraint("season", "slug", name="one_team_at_an_address"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("public-team", args=[*self.season.address, self.slug])


class HouseRules(Named):
    """Rules that a club saved to use again. An event takes a copy."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="house_rules")
    rules = settings_field(Rules)

    class Meta(Named.Meta):
        constraints = [models.UniqueConstraint("club", "name_key", name="one_rule_set_of_a_name")]
