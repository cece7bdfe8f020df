"""What can follow a table: its formats, its date, and the ready choices of “What next?”."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

from league.models import Event, Season
from league.pairing.formats import KINDS, KNOCKOUT, ROTATION, SINGLES, STEPLADDER, SWISS, Kind
from league.play.rounds.queries.fixtures import week_dates
from league.play.rounds.queries.qualifying import SourceTable, fed_by, ranked_in
from league.play.standings.queries.pairs_league import all_nights

WEEK = dt.timedelta(weeks=1)


@dataclass(frozen=True, slots=True)
class ReadyChoice:
    """A usual next stage. `values` fill in the form, and `noun` ends the stage's name."""

    title: str
    summary: str
    noun: str
    values: Mapping[str, object]


def season_of(source: Event | Season) -> Season | None:
    """Return the season that a stage belongs to because of where it comes from."""
    if isinstance(source, Season):
        return source
    return source.season if source.ends_season or source.is_cup else None


def formats_after(source: Event | Season) -> list[Kind]:
    """Return the formats that a table's entrants can go on to."""
    kinds = [k for k in KINDS.values() if (k.draw or k.seats_itself) and not k.of_a_season]
    if (season := season_of(source)) and season.is_pub_league:
        return [kind for kind in kinds if kind.lives and kind.entrant == ranked_in(source)]
    return [kind for kind in kinds if (kind.entrant == "team") == (ranked_in(source) == "team")]


def date_after(source: Event | Season, today: dt.date) -> dt.date:
    """Return a stage's usual date: the same day, or the week after a league's last."""
    if isinstance(source, Event):
        dates = [round_.date for round_ in source.rounds.all() if round_.date]
        last = max(dates, default=source.date)
        return last if source.is_cup else max(last, today)
    weeks = week_dates(source).values() if source.is_pub_league else ()
    last = max(weeks or [night.date for night in all_nights(source)], default=source.starts_on)
    return min(last, dt.date.max - WEEK) + WEEK


def ready_choices(source: Event | Season, table: SourceTable) -> dict[str, ReadyChoice]:
    """Return the usual stages to follow this table, the likeliest first."""
    formats = formats_after(source)
    if isinstance(source, Event) and source.is_bracket:
        return _after_a_bracket(source, table)
    own = source.kind if isinstance(source, Event) else None
    usual = ROTATION if ranked_in(source) == "player" else SWISS
    again = next(kind for kind in (own, usual, *formats) if kind in formats)
    same = {"format": again.key}
    if isinstance(source, Event) and not source.rounds_follow_format:
        same |= {"rounds": str(source.planned_rounds)}
    top = 2 if len(table.groups) > 1 and ranked_in(source) != "player" else 4
    intakes = [stage.intake for stage in fed_by(source) if stage.intake]
    taken = max((intake.through or 0 for intake in intakes), default=0)
    finals = "play-offs" if isinstance(source, Season) else "knockout"
    choices = {
        "knockout": ReadyChoice(
            "Play-offs for the top" if isinstance(source, Season) else "A knockout for the top",
            "The best are seeded into a bracket.",
            finals,
            {"format": KNOCKOUT.key, "through": top},
        ),
        "stepladder": ReadyChoice(
            "A stepladder",
            "The lowest two play first, and each winner meets the next above.",
            "stepladder",
            {"format": STEPLADDER.key, "through": 8 if ranked_in(source) == "player" else top},
        ),
        "plate": ReadyChoice(
            "A plate, or another flight",
            "Those who finished lower have a contest of their own.",
            "plate",
            same | {"first": (taken or top) + 1},
        ),
        "second-day": ReadyChoice(
            "A final, with points kept" if isinstance(source, Season) else "A second day",
            "They play on, and keep the points that they have.",
            "final" if isinstance(source, Season) else "second day",
            same | {"carry_points": True},
        ),
    }
    if KNOCKOUT not in formats:
        del choices["knockout"], choices["stepladder"]
    if again.lives:
        del choices["second-day"]
    return {"plate": choices["plate"]} | choices if taken else choices


def _after_a_bracket(source: Event, table: SourceTable) -> dict[str, ReadyChoice]:
    rounds = len(table.bracket.sittings) if table.bracket else 0
    format = (SINGLES if source.kind.is_singles else KNOCKOUT).key
    has_two_lives = source.kind.lives == 2
    consolation = ReadyChoice(
        "A consolation",
        "Those who went out first have a bracket of their own.",
        "consolation",
        {"format": format, "beaten_in": 2 if has_two_lives else 1},
    )
    if has_two_lives or source.kind.is_ladder or rounds < 2:
        return {"consolation": consolation}
    third = ReadyChoice(
        "A game for third place",
        "The two who lost the semi-finals play each other.",
        "third place",
        {"format": format, "beaten_in": rounds - 1},
    )
    if source.rounds.filter(released=True).count() >= rounds - 1:
        return {"third-place": third, "consolation": consolation}
    return {"consolation": consolation, "third-place": third}
