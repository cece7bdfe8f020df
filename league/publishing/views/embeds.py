"""Tables to embed in another site, and to download as files."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from league.http.attachments import spreadsheet
from league.http.live_pages import public_page
from league.http.public_access import shows_all_of_event, shows_event, shows_season
from league.http.request import UpcardRequest
from league.models import Event, Season
from league.night_seasons.queries.tables import table_of_nights
from league.play.rounds.queries.fixtures import divisions
from league.play.standings.queries.standings import current_standings, standings_of
from league.play.standings.queries.tables import spreadsheet_rows
from league.publishing.queries.downloads import Rows, event_tables, season_tables


@xframe_options_exempt
@shows_event
def embed_event(request: UpcardRequest, event: Event) -> HttpResponse:
    def context() -> dict[str, Any]:
        return {"event": event, "tables": [(event, current_standings(event))]}

    return public_page(request, "publishing/embed.html", event, context)


@xframe_options_exempt
@shows_season
def embed_season(request: UpcardRequest, season: Season) -> HttpResponse:
    def context() -> dict[str, Any]:
        if not season.is_pub_league:
            return {"season": season, "tables": [(season, table_of_nights(season))]}
        listed = divisions(season)
        return {"season": season, "tables": list(zip(listed, standings_of(listed), strict=True))}

    return public_page(request, "publishing/embed.html", season, context)


@shows_all_of_event
def download_event(request: UpcardRequest, event: Event, name: str, kind: str) -> HttpResponse:
    return _download(event, event_tables(event), name, kind)


@shows_season
def download_season(request: UpcardRequest, season: Season, name: str, kind: str) -> HttpResponse:
    return _download(season, season_tables(season), name, kind)


def _download(
    subject: Event | Season, tables: Mapping[str, Callable[[], Rows]], name: str, kind: str
) -> HttpResponse:
    if name not in tables:
        raise Http404
    rows = tables[name]()
    if kind == "json":
        data = json.dumps({name: rows}, ensure_ascii=False)
        return HttpResponse(data, content_type="application/json")
    return spreadsheet(spreadsheet_rows(rows), f"{subject.slug}-{name}", kind)
