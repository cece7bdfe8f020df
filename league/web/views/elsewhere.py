"""The tables away from their own pages: on the room's screen, in another site, and as files."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from league.models import Event, Season
from league.queries.downloads import Rows, event_tables, season_tables
from league.queries.night_seasons import table_of_nights
from league.queries.rounds import released_numbers, round_sheet
from league.queries.seasons import divisions
from league.queries.standings import current_standings, standings_of
from league.queries.tables import spreadsheet_rows
from league.web.access import shows_event, shows_season
from league.web.files import spreadsheet
from league.web.live import public_page
from league.web.showing import shows_all_of_event

T = TypeVar("T")
ROWS_IN_A_COLUMN = 8
TABLES_ON_A_SLIDE = 6


@shows_event
def screen(request: HttpRequest, event: Event) -> HttpResponse:
    def context() -> dict[str, Any]:
        table, numbers = current_standings(event), released_numbers(event)
        in_play = numbers and not event.finished and not event.league
        shown = round_sheet(event, numbers[-1]) if in_play else None
        rows = table["rows"] if table["begun"] or not shown else []
        slides = [
            (division, _in_lots(slide, ROWS_IN_A_COLUMN))
            for division, own in groupby(rows, lambda row: row["division"])
            for slide in _in_lots(list(own), 2 * ROWS_IN_A_COLUMN)
        ]
        games = list({g.game.table.number: g for g in shown.games}.values()) if shown else []
        return {
            "event": event,
            "shown": shown,
            "seating": _in_lots(games, TABLES_ON_A_SLIDE),
            "standings": table,
            "slides": slides,
            "awaited": shown.missing_tables
            if shown and 0 < 2 * len(shown.missing) <= min(len(games), 8)
            else "",
        }

    return public_page(request, "public/screen.html", event, context)


@xframe_options_exempt
@shows_event
def embed_event(request: HttpRequest, event: Event) -> HttpResponse:
    def context() -> dict[str, Any]:
        return {"event": event, "tables": [(event, current_standings(event))]}

    return public_page(request, "public/embed.html", event, context)


@xframe_options_exempt
@shows_season
def embed_season(request: HttpRequest, season: Season) -> HttpResponse:
    def context() -> dict[str, Any]:
        if season.nights:
            return {"season": season, "tables": [(season, table_of_nights(season))]}
        listed = divisions(season)
        return {"season": season, "tables": list(zip(listed, standings_of(listed), strict=True))}

    return public_page(request, "public/embed.html", season, context)


@shows_all_of_event
def download_event(request: HttpRequest, event: Event, name: str, kind: str) -> HttpResponse:
    return _download(event, event_tables(event), name, kind)


@shows_season
def download_season(request: HttpRequest, season: Season, name: str, kind: str) -> HttpResponse:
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


def _in_lots(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
