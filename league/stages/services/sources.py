"""Checking that a table is ready to fill a stage, and closing it."""

from collections.abc import Collection

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor, warn
from league.models import Event, Season
from league.pairing.intake import Intake
from league.play.events.services import events
from league.play.rounds.queries.rounds import released_numbers, round_sheets, what_is_missing
from league.play.rounds.queries.stages import stages_beside
from league.play.standings.queries.pairs_league import all_nights, begun_nights, private_nights
from league.play.standings.queries.season_of_nights import nights_of
from league.play.standings.queries.standings import current_standings, standings_of
from league.stages.queries.sequels import can_join
from scoring.wording import counted


def qualifiers_with(source: Event | Season, ids: Collection[int], intake: Intake) -> list[Event]:
    """Return the source, if it is an event, and the stages with these ids, earliest first."""
    own = [source] if isinstance(source, Event) else []
    if not (wanted := set(ids) - {event.pk for event in own}):
        return own
    others = [stage for stage in can_join(source) if stage.pk in wanted]
    if len(others) < len(wanted):
        raise Invalid(
            f"Only a stage that is played beside {source}, with sides of the same size, can fill "
            "the next one with it.",
            "also_from",
        )
    if intake.group:
        raise Invalid("Take the places from one group, or from several stages, not both.", "group")
    for other in others:
        if len(set(stages_beside(other)) & set(others)) < len(others) - 1:
            raise Invalid(f"{other} leads to another of those, or follows it.", "also_from")
        if intake.beaten_in and not other.is_bracket:
            raise Invalid(f"{other} is no bracket, so has no losers of a round.", "also_from")
    return sorted([*own, *others], key=lambda event: event.pk)


def check_played_out(event: Event, *, is_one_of_several: bool) -> None:
    """Refuse an event that has no table yet, or lacks a score."""
    where = f" in {event}" if is_one_of_several else ""
    played = round_sheets(event, released=True)
    if not (played or current_standings(event)["begun"]):
        raise Conflict(f"There is no result yet from round 1{where}.")
    if not event.is_bracket and (missing := what_is_missing(played)):
        raise Conflict(f"There is no result yet from {missing}{where}.")


def close_season(season: Season, by: Actor) -> Event:
    """Return the event whose rules a stage takes over. Refuse if there is no table yet."""
    if season.is_pub_league:
        if division := season.divisions.first():
            return division
        raise Conflict(f"{season} has no teams yet.")
    if season.is_pairs_league:
        return _close_pairs_league(season, by)
    nights = nights_of(season)
    begun = [n for n, table in zip(nights, standings_of(nights), strict=True) if table["begun"]]
    if not begun:
        raise Conflict("No night has been played yet.")
    doubts = [f"{night} has not finished." for night in nights if not night.finished]
    warn(by, doubts, "The standings may yet change")
    return begun[-1]


def _close_pairs_league(season: Season, by: Actor) -> Event:
    """Finish the league's latest night, as those who stayed away have then missed it."""
    nights = begun_nights(season)
    if season.has_own_dates and not any(table["begun"] for table in standings_of(nights)):
        raise Conflict("No match has been played yet.")
    if not nights:
        raise Conflict("No night has been played yet.")
    doubts = [f"{each} has not been played." for each in all_nights(season) if each not in nights]
    doubts += private_nights(season)
    last = nights[-1]
    played = len(released_numbers(last))
    if not last.finished and played < last.planned_rounds:
        rounds = counted(last.planned_rounds, "round")
        doubts.append(f"{last} would be finished now, after {played} of its {rounds}.")
    events.finish_event(last, by=by)
    warn(by, doubts, "The standings may yet change")
    return last
