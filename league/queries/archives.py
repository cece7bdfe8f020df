"""A whole club as one file: a zip of a manifest and, for each table, a line of JSON for each row.

The layout is written out, so that a new column goes in only by a decision. Any change to it raises
`VERSION`, and adds a step to `services/archive_upgrades.py`.
"""

import datetime as dt
import json
from base64 import b64encode
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Field, Model

from league import __version__, models
from scoring.settings import Settings

FORMAT, VERSION = "upcard-club", 2
MANIFEST = "manifest.json"
_FACT = "entered superseded"
# Each table, after those that it refers to: its path to the club, and its columns beside the id.
_LAYOUT: dict[type[Model], tuple[str, str]] = {
    models.Club: (
        "pk",
        "name slug time_zone currency audience short_names lasting_codes colour crest revision",
    ),
    models.Player: ("club", "name name_key club full_name slug"),
    models.FormerName: ("player__club", "player name slug"),
    models.Venue: ("club", "name name_key club capacity"),
    models.HouseRules: ("club", "name name_key club rules"),
    models.Season: (
        "club",
        "club name slug rules league nights pairs_league rank_by starts_on match_time halves "
        "weeks_off seed published closed revision",
    ),
    models.Team: ("season__club", "name name_key season slug venue captain phone email"),
    models.Registration: ("season__club", "season team player since until"),
    models.Pair: ("season__club", "season title player partner substitute since"),
    models.Event: (
        "club",
        "club season name slug date format rules credits options league prizes rank_by "
        "planned_rounds rounds_follow_format qualifier through source fairness seed published "
        "finished revision outline starts_at place notes sign_up_open places closes_on closes_at "
        "previous paused named_prizes",
    ),
    models.Entrant: (
        "event__club",
        "event player partner title team group withdrawn left_at ranked stays_at seeding "
        "qualified_as pair place paid handicap labels marks",
    ),
    models.SignUp: (
        "event__club",
        "event name people contact state booked vouched paid arrived_at entrant",
    ),
    models.Round: ("event__club", "event number released date half clock_ends_at"),
    models.SitOut: ("round__event__club", "round entrant at_home"),
    models.Match: (
        "round__event__club",
        "round home away slot postponed moved_to venue neutral settled late_card line_up_noted "
        "calendar_id revision",
    ),
    models.Table: ("event__club", "event match number"),
    models.Game: ("round__event__club", "round match table leg first_dealer start revision"),
    models.Seat: ("game__round__event__club", "game position entrant player round match leg since"),
    models.Stint: ("entrant__event__club", "seat entrant player until"),
    models.Change: (
        "club",
        "club season event match game kind action about round data prose reason actor by undone "
        "at key answer",
    ),
    models.StoredHand: (
        "game__round__event__club",
        f"{_FACT} game number outcome maker alone tricks offender side points bid",
    ),
    models.GameResult: ("game__round__event__club", f"{_FACT} game kind score loners winner"),
    models.Dispute: ("game__round__event__club", "game cause writes settled"),
    models.MatchResult: ("match__round__event__club", f"{_FACT} match kind games points winner"),
    models.MatchCard: ("match__round__event__club", f"{_FACT} match side scores objection"),
    models.OwnCard: ("entrant__event__club", f"{_FACT} entrant rounds loners against wins"),
    models.Adjustment: ("entrant__event__club", f"{_FACT} entrant points"),
    models.PlayOff: ("winner__event__club", f"{_FACT} winner loser"),
}
TABLES: dict[type[Model], str] = {model: path for model, (path, _) in _LAYOUT.items()}
LEFT_OUT = {
    # Credentials, which a restore makes anew.
    *((model, "key") for model in (models.Team, models.Table, models.SignUp)),
    (models.Event, "door_key"),
    (models.Club, "epoch"),
    # Identities, as a restored archive is a new club.
    *((model, "uid") for model in (models.Club, models.Player, models.Team, models.Table)),
    # What is about to happen on this server.
    (models.Event, "next_round_at"),
    (models.Club, "expires_at"),
    # What undo needs. Its records hold ids, so they stay behind.
    (models.Change, "operation"),
    (models.Round, "drawn_at"),
}


class RowEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        if isinstance(o, dt.datetime):
            return o.isoformat()  # Django's own drops the microseconds
        if isinstance(o, bytes | memoryview):
            return b64encode(o).decode()
        return o.as_dict() if isinstance(o, Settings) else super().default(o)


def columns_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    archived = {"id", *_LAYOUT[model][1].split()}
    return {field.attname: field for field in model._meta.concrete_fields if field.name in archived}


def file_of(model: type[Model]) -> str:
    return f"{model._meta.model_name}.jsonl"


def packed(club: models.Club) -> bytes:
    """It is whole only if the club's revision has not moved meanwhile."""
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        manifest = {"format": FORMAT, "version": VERSION, "made_by": f"Upcard {__version__}"}
        archive.writestr(MANIFEST, json.dumps(manifest))
        for model, path in TABLES.items():
            rows = model._default_manager.filter(**{path: club.pk}).order_by("pk")
            with archive.open(file_of(model), "w") as file:
                for row in rows.values(*columns_of(model)).iterator():
                    file.write(json.dumps(row, cls=RowEncoder).encode() + b"\n")
    return data.getvalue()
