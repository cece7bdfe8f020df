"""An event in a few words: for a chat's preview of its link, and to paste into one."""

from collections.abc import Sequence
from typing import Any

from django.utils.dateformat import format as in_words
from django.utils.dateformat import time_format

from league.models import Event
from league.play.checkin.queries.notices import fee_of
from league.play.standings.queries.tables import StandingsTable, TableRow
from league.publishing.queries.home import TablePreview
from scoring.wording import listed

NAMED_IN_A_PREVIEW = 3


def winners_of(event: Event, table: StandingsTable) -> list[TableRow]:
    """Return the winners' rows, or none until the event is won."""
    won = event.finished and table["begun"] and TablePreview(event, table).is_won
    return [row for row in table["rows"] if row["rank"] == 1] if won else []


def preview_of(event: Event, table: StandingsTable) -> str:
    """Return a link preview's text: what is on, who leads, or who won."""
    date = "" if event.is_league else f"{in_words(event.date, 'l j F Y')}. "
    if winners := winners_of(event, table):
        return f"{date}Won by {listed(row['name'] for row in winners)}."
    if table["begun"] or event.is_league:
        return date + (leaders_of(table) or "Fixtures, results and the table.")
    time = time_format(event.starts_at, "g:i a") if event.starts_at is not None else ""
    entry = f"Entry: {fee}." if (fee := fee_of(event)) else ""
    when = ", ".join(filter(None, [date.removesuffix(". "), time, event.place]))
    return " ".join(filter(None, [f"{when.removesuffix('.')}.", entry]))


def leaders_of(table: StandingsTable) -> str:
    """Return the top few places as one line of text."""
    rows = table["rows"][:NAMED_IN_A_PREVIEW] if table["begun"] else []
    return " ".join(f"{_line(row)}." for row in rows)


def results_text(title: str, table: StandingsTable, prizes: Sequence[dict[str, Any]] = ()) -> str:
    """Return the results as text, a line to a place.

    It has no columns, as a chat's typeface would not keep them straight.
    """
    lines, group = [title], ""
    for row in table["rows"]:
        if row["division"] != group:
            group = row["division"]
            lines += ["", group]
        lines.append(_line(row))
    if prizes:
        lines += ["", *map(_prize_line, prizes)]
    return "\n".join(lines)


def _prize_line(prize: dict[str, Any]) -> str:
    won = f"{prize['title']}: {listed(prize['winners'])}"
    if not prize["each"]:
        return won
    if len(prize["winners"]) > 1:
        return f"{won}, {prize['each']} each"
    return f"{won}, {prize['each']}"


def _line(row: TableRow) -> str:
    return f"{row['rank']}{'=' if row['level'] else '.'} {row['name']}, {row['cells'][-1]}"
