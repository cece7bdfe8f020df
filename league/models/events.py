"""An event, and the links from a stage to the events that fill it."""

import uuid
from collections.abc import Sequence
from functools import cached_property

from django.db import models

from league.limits import MAX_PLACE_LENGTH
from league.models.clubs import Club
from league.models.fields import new_seed, optional_settings_field, settings_field
from league.models.journal import JournaledModel
from league.models.paths import path_to
from league.models.seasons import Season
from league.models.series import Series
from league.pairing.formats import KINDS, Kind
from league.pairing.intake import Intake
from league.pairing.options import DrawOptions, Partners
from league.text.names import MAX_NAME_LENGTH
from scoring import Rules
from scoring.league_rules import LeagueRules
from scoring.standings import Credits
from scoring.standings.named_prizes import NamedPrize
from scoring.standings.prizes import PrizeRules


def format_choices() -> list[tuple[str, str]]:
    """Return the formats as choices. It is a function so that a new one needs no migration."""
    return [(kind.key, kind.label) for kind in KINDS.values()]


class Event(JournaledModel):
    """A night, a tournament, a division or a cup. `match_rules` is set where teams play matches."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="events")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    slug = models.SlugField(max_length=70)
    date = models.DateField()
    starts_at = models.TimeField(null=True)
    place = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    notes = models.TextField(blank=True)
    sign_up_open = models.BooleanField(default=False)
    places = models.PositiveSmallIntegerField(null=True, help_text="The most entrants it takes.")
    closes_on = models.DateField(null=True)
    closes_at = models.TimeField(null=True)
    door_key = models.CharField(max_length=32, blank=True, db_index=True)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="following")
    series = models.ForeignKey(Series, models.SET_NULL, null=True, related_name="events")
    series_date = models.DateField(null=True, help_text="Its usual date, even if it is moved.")
    paused = models.BooleanField(default=False, help_text="Its autopilot is.")
    next_round_at = models.DateTimeField(null=True, help_text="While autopilot counts down.")
    timed_round = models.PositiveSmallIntegerField(
        null=True, help_text="A round that is being timed, though Upcard did not draw it."
    )
    timed_until = models.DateTimeField(null=True, help_text="When that round’s clock runs out.")
    format = models.CharField(max_length=20, choices=format_choices)
    rules = settings_field(Rules)
    credits = settings_field(Credits)
    options = settings_field(DrawOptions)
    match_rules = optional_settings_field(LeagueRules)
    prizes = optional_settings_field(PrizeRules)
    named_prizes = models.JSONField(default=list, help_text="Each is a `NamedPrize`, in order.")
    legacy_rules = models.BooleanField(
        default=False, help_text="Version 0.2.0 or earlier finished it, with prizes or teams."
    )
    rank_by = models.JSONField(default=list)
    planned_rounds = models.PositiveSmallIntegerField()
    rounds_follow_format = models.BooleanField(default=False)
    qualifier = models.ForeignKey("self", models.SET_NULL, null=True, related_name="later_stages")
    other_qualifiers: "models.ManyToManyField[Event, OtherQualifier]" = models.ManyToManyField(
        "self",
        through="OtherQualifier",
        through_fields=("stage", "source"),
        symmetrical=False,
        related_name="joint_stages",
    )
    intake = optional_settings_field(Intake)
    follows_table = models.BooleanField(
        default=False, help_text="Its entrants change if the table before it does."
    )
    source = models.CharField(max_length=64, blank=True, help_text="A digest of what was imported.")
    guest_slug = models.CharField(
        max_length=20,
        blank=True,
        db_default="",
        db_index=True,
        help_text="Its club’s slug while it had no account, which old links still have.",
    )
    fairness = models.TextField(blank=True, help_text="The draw so far, in a sentence.")
    seed = models.PositiveIntegerField(default=new_seed)
    calendar_id = models.UUIDField(
        null=True, default=uuid.uuid4, help_text="Null if calendars already know it by its address."
    )
    drawn_by_lot = models.BooleanField(
        default=False, help_text="An organiser chose new lots over the routes on printed cards."
    )
    published = models.BooleanField(default=True)
    finished = models.BooleanField(default=False)
    revision = models.PositiveBigIntegerField(default=0)
    structure_revision = models.PositiveBigIntegerField(
        default=0, help_text="A revision of all but what happens within its games."
    )
    results_revision = models.PositiveBigIntegerField(
        default=0, db_default=0, help_text="A revision of all but its club’s names and settings."
    )

    class Meta:
        constraints = [models.UniqueConstraint("club", "slug", name="one_event_at_an_address")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("public-event", *self.address)

    @property
    def address(self) -> tuple[str, str]:
        return self.club.slug, self.slug

    @property
    def kind(self) -> Kind:
        return KINDS[self.format]

    @property
    def has_fixed_sides(self) -> bool:
        return self.kind.fixed_sides

    @property
    def is_bracket(self) -> bool:
        return self.kind.lives is not None

    @property
    def known_rounds(self) -> int | None:
        """Return the number of rounds, if it is known.

        None in double elimination until it is over, as its final may be played twice.
        """
        return None if self.kind.lives == 2 and not self.finished else self.planned_rounds

    @property
    def is_league(self) -> bool:
        """Whether a pub league's teams play matches in it, as in a division or their cup."""
        return self.match_rules is not None

    @property
    def is_division(self) -> bool:
        return self.kind.is_division

    @property
    def seats_itself(self) -> bool:
        return self.kind.seats_itself

    @property
    def may_have_cards(self) -> bool:
        """Whether its format can do without knowing who beat whom, as players' own cards must."""
        is_matches = self.is_league or self.is_bracket or self.kind.of_a_season
        return not (is_matches or self.is_division or self.kind.entrant == "team")

    @property
    def takes_totals(self) -> bool:
        """Whether a total from each card is enough to rank it."""
        by_points = self.rank_by[:1] in (["points"], ["average"], ["loners"])
        has_single_games = self.may_have_cards and self.options.best_of == 1
        return self.seats_itself or (by_points and has_single_games)

    @property
    def has_card_grid(self) -> bool:
        """Whether its scores fit one box for a round, as a match of several games does not."""
        return self.entrant_noun != "team" and self.options.best_of == 1

    @property
    def follows_card_routes(self) -> bool:
        """Whether it is seated by card number, as the printed cards say, and not by lot."""
        has_routes = self.kind.card_routes is not None and not self.is_stage
        return has_routes and not self.drawn_by_lot and self.club.uses_paper

    @property
    def seating_rules(self) -> Sequence[str]:
        """Return the sentences that say how players move from one round to the next."""
        return self.kind.seating_rules(self.options)

    @property
    def is_stage(self) -> bool:
        """Whether it comes after the table of another event, its `qualifier`, or of a season."""
        return self.intake is not None

    @cached_property
    def has_later_stages(self) -> bool:
        """Whether any stage is filled from its table. A public page reads this with the event."""
        return self.later_stages.exists()

    @property
    def ends_season(self) -> bool:
        """Whether it is a stage after its season's table, and so does not count in that."""
        return self.intake is not None and self.intake.after_season

    @property
    def takes_stand_ins(self) -> bool:
        """Whether a player's points can count for someone else in its season's table."""
        return (
            self.kind.entrant == "player"
            and self.season_id is not None
            and not (self.ends_season or self.is_cup)
        )

    @property
    def carries_points(self) -> bool:
        return self.intake is not None and self.intake.carry_points

    @property
    def is_closed(self) -> bool:
        """Whether its results now change only by an organiser's correction."""
        return self.finished or bool(self.is_league and self.season and self.season.closed)

    @property
    def side_size(self) -> int:
        """Return how many names make one entrant. A team has one name."""
        return self.options.tables.seats_a_side if self.kind.entrant == "pair" else 1

    @property
    def tables_an_entrant(self) -> int:
        """Return how many tables an entrant plays at in a round: a team has one for each pair."""
        return self.options.team_pairs if "team_pairs" in self.kind.options else 1

    @property
    def draws_partners(self) -> bool:
        """Whether people enter singly, to be paired by lot. A later stage is given its sides."""
        is_drawn = self.options.partners is Partners.DRAWN
        return is_drawn and self.side_size > 1 and self.qualifier_id is None

    @property
    def chosen_side_size(self) -> int:
        """Return how many people enter together as a side: 1 where partners are drawn."""
        return 1 if self.draws_partners else self.side_size

    @property
    def own_prizes(self) -> list[NamedPrize]:
        return [NamedPrize(**prize) for prize in self.named_prizes]

    @property
    def keeps_legacy_rules(self) -> bool:
        """Whether its prizes and byes stay as an earlier version had them, until it is reopened."""
        return self.legacy_rules and self.finished

    @property
    def pot_holder(self) -> "Event":
        """The stage that holds its tournament's pot: the first, unless only a later one has one."""
        earlier = None if self.keeps_legacy_rules else self.qualifier or self._first_after_season()
        if earlier is None or earlier.keeps_legacy_rules:
            return self
        holder = earlier.pot_holder
        return self if self.prizes and not holder.prizes else holder

    def _first_after_season(self) -> "Event | None":
        """Return the first stage that was filled from the same season's table, if it is another."""
        if not (self.ends_season and self.season_id and self.pk):
            return None
        stages = Event.objects.filter(season=self.season_id, intake__after_season=True)
        return stages.filter(pk__lt=self.pk, qualifier=None).order_by("pk").first()

    @property
    def is_cup(self) -> bool:
        """Whether it is a pub league's cup or later stage, with a night and a pub for each tie."""
        if self.is_division or not (self.is_bracket or self.is_league):
            return False
        return self.season is not None and self.season.is_pub_league

    @property
    def is_repeatable(self) -> bool:
        """Whether there can be a next night like it."""
        is_unique = self.is_league or self.is_cup or self.kind.is_self_paced
        return not (is_unique or self.qualifier_id or self.ends_season)

    @property
    def can_have_series(self) -> bool:
        """Whether it can repeat by itself. A pairs league has its own weeks."""
        return self.is_repeatable and not (self.season and self.season.is_pairs_league)

    @property
    def entrant_noun(self) -> str:
        if self.is_league:
            return "team"
        return "side" if self.side_size > 2 else self.kind.entrant


class OtherQualifier(JournaledModel):
    """An event whose table fills a stage together with that of the stage's own `qualifier`."""

    stage = models.ForeignKey(Event, models.CASCADE, related_name="+")
    source = models.ForeignKey(Event, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("stage", "source", name="one_link_to_a_qualifier")]

    def __str__(self) -> str:
        return f"{self.source}, for {self.stage}"
