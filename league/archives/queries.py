"""A whole club as one file: a zip of a manifest and, for each table, a line of JSON for each row.

The layout is written out, so that a new column goes in only by a decision. Any change to it raises
`VERSION`, and adds a step to `services/archive_upgrades.py`.
"""

import json
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import (
    BooleanField,
    CharField,
    DateTimeField,
    Field,
    ForeignKey,
    Func,
    IntegerField,
    JSONField,
    Model,
    TextField,
)
from django.db.models.functions import Cast, JSONObject

from league import __version__, models
from league.core.queries.club_tables import TABLES
from league.core.queries.row_changes import RowEncoder
from league.core.queries.snapshots import read_snapshot

FORMAT, VERSION = "upcard-club", 3
MANIFEST = "manifest.json"
_ROWS_AT_A_TIME = 2000
_EFFORT = 1  # of compression: more takes several times as long, and saves a fifth
_WRITTEN_BY_THE_DATABASE = (
    *(IntegerField, ForeignKey, CharField, TextField),
    *(BooleanField, JSONField, DateTimeField),
)
_FACT = "entered superseded"
# Each table's columns, beside the id.
_COLUMNS: dict[type[Model], str] = {
    models.Club: (
        "name slug time_zone currency scores_on audience short_names lasting_codes colour crest "
        "revision"
    ),
    models.Player: ("name name_key club full_name slug categories"),
    models.FormerName: ("player name slug"),
    models.Venue: ("name name_key club capacity"),
    models.HouseRules: ("name name_key club rules"),
    models.Season: (
        "club name slug kind rules match_rules ranking_rules pairs_league rank_by "
        "starts_on match_time halves "
        "weeks_off seed published closed revision"
    ),
    models.Team: ("name name_key season slug venue captain phone email"),
    models.Registration: ("season team player since until"),
    models.Pair: ("season title player partner substitute since"),
    models.Series: ("club slug every starts_on weeks_off stopped"),
    models.Event: (
        "club season name slug date format rules credits options match_rules prizes rank_by "
        "planned_rounds rounds_follow_format qualifier intake follows_table "
        "source fairness seed drawn_by_lot published "
        "finished revision structure_revision starts_at place notes "
        "sign_up_open places closes_on closes_at "
        "calendar_id previous series series_date paused named_prizes legacy_rules"
    ),
    models.OtherQualifier: ("stage source"),
    models.Entrant: (
        "event card title team group withdrawn left_at ranked stays_at seeding "
        "qualified_as pair stands_in_for place carried handicap labels marks"
    ),
    models.EntrantMember: ("entrant player position"),
    models.SignUp: ("event name player party side title contact state booked arrived_at entrant"),
    models.Payment: (
        "club kind amount tariff event season sign_up entrant player note at taken_by"
    ),
    models.Charge: ("club player season amount note at"),
    models.ShortenedText: ("club shortened original"),
    models.Round: ("event number released date half clock_ends_at"),
    models.SitOut: ("round entrant at_home"),
    models.Match: (
        "round home away slot postponed moved_to venue neutral settled late_card line_up_noted "
        "calendar_id revision"
    ),
    models.Table: ("event match number"),
    models.Game: ("round match table leg first_dealer start revision"),
    models.Seat: ("game position entrant player round match leg since"),
    models.Stint: ("seat entrant player until"),
    models.Change: (
        "club season event match game kind action about round data prose reason actor by undone "
        "at key answer"
    ),
    models.StoredHand: (f"{_FACT} game number outcome maker alone tricks offender side points bid"),
    models.GameResult: (f"{_FACT} game kind score loners winner"),
    models.Dispute: ("game cause writes settled"),
    models.MatchResult: (f"{_FACT} match kind games points winner"),
    models.MatchCard: (f"{_FACT} match side scores objection"),
    models.OwnCard: (f"{_FACT} entrant rounds total sat_out loners against wins"),
    models.Adjustment: (f"{_FACT} entrant points"),
    models.PlayOff: (f"{_FACT} winner loser"),
}
LEFT_OUT = {
    # Credentials, which a restore makes anew.
    *((model, "key") for model in (models.Team, models.Table, models.SignUp)),
    (models.Event, "door_key"),
    (models.Club, "epoch"),
    # It keys only stored standings, which are worked out again.
    (models.Event, "results_revision"),
    # Identities, as a restored archive is a new club.
    *((model, "uid") for model in (models.Club, models.Player, models.Team, models.Table)),
    # What is about to happen on this server.
    *((models.Event, name) for name in ("next_round_at", "timed_round", "timed_until")),
    (models.Club, "expires_at"),
    (models.Club, "guest_key"),
    (models.Event, "guest_slug"),
    # What undo needs. Its records hold ids, so they stay behind.
    (models.Change, "operation"),
    (models.Round, "drawn_at"),
}


def columns_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """Return a model's archived fields, by column name."""
    archived = {"id", *_COLUMNS[model].split()}
    return {field.attname: field for field in model._meta.concrete_fields if field.name in archived}


def file_of(model: type[Model]) -> str:
    return f"{model._meta.model_name}.jsonl"


def packed(club: models.Club) -> bytes:
    """Return a club's archive, as the club stood at one instant."""
    data = BytesIO()
    with read_snapshot(), ZipFile(data, "w", ZIP_DEFLATED, compresslevel=_EFFORT) as archive:
        manifest = {"format": FORMAT, "version": VERSION, "made_by": f"Upcard {__version__}"}
        archive.writestr(MANIFEST, json.dumps(manifest))
        for model in TABLES:
            lines = _json_lines(model, club)
            with archive.open(file_of(model), "w") as file:
                while batch := list(islice(lines, _ROWS_AT_A_TIME)):
                    file.write(("\n".join(batch) + "\n").encode())
    return data.getvalue()


def _json_lines(model: type[Model], club: models.Club) -> Iterator[str]:
    """Yield each of the club's rows as JSON.

    The database writes it for the long tables, many times faster and without the interpreter.
    """
    columns, rows = columns_of(model), model._default_manager.order_by("pk")
    own = rows.filter(**{TABLES[model]: club.pk})
    if not all(isinstance(field, _WRITTEN_BY_THE_DATABASE) for field in columns.values()):
        return (json.dumps(row, cls=RowEncoder) for row in own.values(*columns).iterator())
    row = JSONObject(**{name: _AsJSON(name, output_field=field) for name, field in columns.items()})
    # By id, so that the database sorts the ids and not the text.
    lines = rows.filter(pk__in=own.values("pk")).values_list(Cast(row, TextField()), flat=True)
    return lines.iterator(_ROWS_AT_A_TIME)


class _AsJSON(Func):
    """A column as a value in JSON. SQLite stores truth as a number, and JSON and times as text."""

    template = "%(expressions)s"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        match self.output_field:
            case BooleanField():
                context["template"] = (
                    "json(case %(expressions)s when 1 then 'true' else 'false' end)"
                )
            case JSONField():
                context["template"] = "json(%(expressions)s)"
            case DateTimeField():
                context["template"] = "replace(%(expressions)s, ' ', 'T') || '+00:00'"
        return self.as_sql(compiler, connection, **context)
