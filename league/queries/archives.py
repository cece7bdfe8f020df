"""A whole club as one file: a zip of a manifest and, for each table, a line of JSON for each row.

Sign-ins, tokens and the keys of scoring links are left out. A restore makes new keys.
"""

import datetime as dt
import json
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Field, Model

from league import __version__, models
from scoring.settings import Settings

FORMAT, VERSION = "upcard-club", 1
MANIFEST = "manifest.json"
# Each table, after those that it refers to, with its path to the club.
TABLES: dict[type[Model], str] = {
    models.Club: "pk",
    models.Player: "club",
    models.Venue: "club",
    models.HouseRules: "club",
    models.Season: "club",
    models.Team: "season__club",
    models.Registration: "season__club",
    models.Event: "club",
    models.Entrant: "event__club",
    models.Round: "event__club",
    models.SitOut: "round__event__club",
    models.Match: "round__event__club",
    models.Table: "event__club",
    models.Game: "round__event__club",
    models.Seat: "game__round__event__club",
    models.Change: "club",
    models.StoredHand: "game__round__event__club",
    models.GameResult: "game__round__event__club",
    models.Dispute: "game__round__event__club",
    models.MatchResult: "match__round__event__club",
    models.MatchCard: "match__round__event__club",
    models.OwnCard: "entrant__event__club",
    models.Adjustment: "entrant__event__club",
    models.PlayOff: "winner__event__club",
}
_LEFT_OUT = {(models.Team, "key"), (models.Table, "key"), (models.Club, "epoch")}


class _Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        if isinstance(o, dt.datetime):
            return o.isoformat()  # Django's own drops the microseconds
        return o.as_dict() if isinstance(o, Settings) else super().default(o)


def columns_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {f.attname: f for f in model._meta.concrete_fields if (model, f.name) not in _LEFT_OUT}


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
                    file.write(json.dumps(row, cls=_Encoder).encode() + b"\n")
    return data.getvalue()
