"""How a file's matches differ from those that a season has."""

import datetime as dt
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from functools import partial

from league.core.errors import Conflict
from league.core.services import history
from league.core.services.actors import Actor
from league.core.services.transactions import bump_revision
from league.imports.services.differences import REASON, Difference
from league.imports.services.match_rows import SortedMatches, store
from league.imports.services.missing_matches import Row
from league.models import MatchResult
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheet
from league.play.games.services.after_scoring import after_result
from league.play.rounds.queries.fixtures import week_dates
from league.pub_leagues.services.matches import (
    award_match,
    enter_score,
    move_match,
    reopen_match,
    reschedule,
    set_date,
)
from league.readers.records import MatchRecord
from league.text.history_actions import Action
from league.text.history_sentences import day
from scoring.paper import dashed
from scoring.wording import listed


def is_moved(sheet: MatchSheet, record: MatchRecord) -> bool:
    """Return whether a row gives another date to a match that is still to be played."""
    return _has_other_date(sheet, record) and not (record.has_result or sheet.started)


def _has_other_date(sheet: MatchSheet, record: MatchRecord) -> bool:
    return record.date not in (None, sheet.date, sheet.match.round.date)


def match_difference(
    sheet: MatchSheet, record: MatchRecord, moved: Collection[int], by: Actor
) -> Difference | None:
    """Return how a row would change a listed match's date, or a result that it has already.

    `moved` are the ids of all the matches that the file moves.
    """
    match = sheet.match
    if record.is_given_up:
        return _walkover_difference(sheet, record.walkover, by)
    if record.games is None:
        if match.pk not in moved:
            return None
        move = partial(reschedule, match, record.date, reason=REASON, leaving=moved, by=by)
        return Difference(f"{match} is on {_date_and_not(record, sheet)}.", move)
    if sheet.score == record.games and sheet.finished:
        if not _has_other_date(sheet, record):
            return None
        redate = partial(move_match, sheet, record.date, reason=REASON, by=by)
        return Difference(f"{match} was played on {_date_and_not(record, sheet)}.", redate)
    if not (sheet.finished or sheet.cards):
        return None
    was = dashed(sheet.score) if sheet.finished else "as on the card that is waiting"
    correct = partial(enter_score, match, record.games, seen=match.revision, reason=REASON, by=by)
    return Difference(f"{match} is {dashed(record.games)}, not {was}.", correct, loses=True)


def _date_and_not(record: MatchRecord, sheet: MatchSheet) -> str:
    """Return the row's date and the match's own, as in “8 May 2027, not 7 May 2027”."""
    return ", not ".join(day(date) for date in (record.date, sheet.date) if date)


def _walkover_difference(sheet: MatchSheet, winner: int | None, by: Actor) -> Difference | None:
    match, result = sheet.match, sheet.result
    if not sheet.started or (
        result and result.kind != MatchResult.Kind.SCORE and result.winner == winner
    ):
        return None
    was = dashed(sheet.score) if sheet.finished else "as it has been scored so far"
    award = partial(award_match, match, winner, seen=match.revision, reason=REASON, by=by)
    now = "a double forfeit" if winner is None else f"a walkover to {sheet.sides[winner].name}"
    return Difference(f"{match} is {now}, not {was}.", award, loses=True)


def replacement_difference(old: Sequence[MatchSheet], rows: Sequence[Row], by: Actor) -> Difference:
    """Return the one difference that takes out stored matches and puts rows in their place."""
    records, night = [record for record, _ in rows], old[0].date
    gone = listed([_in_words(sheet, night) for sheet in old])
    text = f"{day(night) if night else 'Postponed'}: "
    if records:
        text += f"replace {gone} with {listed([_row_in_words(each, night) for each in records])}."
    else:
        text += f"remove the result of {gone}, which is not in the file."
    return Difference(text, partial(_replace, old, rows, by), loses=True)


def _in_words(sheet: MatchSheet, night: dt.date | None) -> str:
    score = dashed(sheet.score) if sheet.finished else ""
    return _with_details(str(sheet.match), score, sheet.date, night)


def _row_in_words(record: MatchRecord, night: dt.date | None) -> str:
    score = dashed(record.games) if record.games else ""
    if record.is_double_forfeit:
        score = "a double forfeit"
    if record.walkover is not None:
        score = f"a walkover to {(record.home, record.away)[record.walkover]}"
    return _with_details(f"{record.home} v {record.away}", score, record.date, night)


def _with_details(teams: str, score: str, date: dt.date | None, night: dt.date | None) -> str:
    """Return a match with its score, and with its date if that is not the `night` in question."""
    details = ", ".join(filter(None, [score, day(date) if date and date != night else ""]))
    return f"{teams} ({details})" if details else teams


def _replace(old: Sequence[MatchSheet], rows: Sequence[Row], by: Actor) -> None:
    division, week = old[0].event, old[0].match.round
    season = division.season
    assert season is not None
    assert week.date is not None
    change = history.record(division, Action.MATCHES_CORRECTED, by=by, reason=REASON)
    for sheet in old:
        _take_out(sheet, by)
    found = SortedMatches(
        new=[(record, record.date or week.date) for record, sheet in rows if sheet is None],
        listed=[(sheet.match, record) for record, sheet in rows if sheet],
    )
    if dates := {date for _, date in found.new} - {each.date for each in division.rounds.all()}:
        found.nights = sorted({*dates, *week_dates(season).values()})
    store(season, found, change, lambda _: nullcontext(), by)
    if found.nights:
        bump_revision(season)
    after_result(division)


def _take_out(sheet: MatchSheet, by: Actor) -> None:
    """Clear a match's result. Delete a fixture, or a match that came only with its result."""
    match = sheet.match
    reopen_match(match, seen=match.revision, reason=REASON, by=by)
    if sheet.result and sheet.games:  # the secretary's result may have stood over a card
        match.refresh_from_db(fields=["revision"])
        reopen_match(match, seen=match.revision, reason=REASON, by=by)
    if sheet.games and match_sheet(match).started:
        raise Conflict(f"{match} was scored game by game, so a file cannot remove its result.")
    if not sheet.finished or match.results.filter(entered__action=Action.MATCHES_ADDED).exists():
        match.delete()
    elif match.moved_to and not match.postponed:
        set_date(match, False, None, by)
