"""What the room's screen shows at each stage of a night or a season.

A slide may hold any number of rows. The screen measures them, and pages through those that fit.
"""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from league.core.queries.visibility import counts_toward
from league.models import Event, Season
from league.money.queries.prizes import published_prizes
from league.night_seasons.queries.tables import table_of_nights
from league.play.checkin.queries.door import head_count
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.own_cards import Stack, stack_of
from league.play.rounds.queries import fixtures
from league.play.rounds.queries.brackets import bracket_view
from league.play.rounds.queries.clock import Clock, clock_of
from league.play.rounds.queries.rounds import RoundSheet
from league.play.rounds.queries.routes import places_by_name
from league.play.rounds.queries.stages import (
    qualifiers_of,
    short_name,
    tournament_name,
    visible_stages,
)
from league.play.standings.queries.final_order import FinalPlace, final_order
from league.play.standings.queries.in_play import Played, played_so_far
from league.play.standings.queries.standings import Ledger, current_standings
from league.play.standings.queries.tables import StandingsTable, TableRow, table_row
from scoring.wording import counted

PODIUM = 3
STAGES_IN_A_TREE = 3
# With more tables than one page holds, a name is found sooner in a list by name.
TABLES_AT_A_GLANCE = 6
NAMES_ON_A_CARD = 3
TABLES_AWAITED = 4
CARDS_AWAITED = 6


class Slide(NamedTuple):
    """One slide of the TV screen. `kind` names its template, and `stage` is whose it is."""

    kind: str
    title: str
    rows: Sequence[Any]
    note: str = ""
    stage: Event | None = None


class RankedRow(NamedTuple):
    """A row of a standings slide. `moved` is the places gained in the latest round."""

    row: TableRow
    moved: int


class TableCard(NamedTuple):
    """A table on a seating slide.

    `games` is each side's games so far, where a match is the best of several.
    """

    sheet: GameSheet
    games: tuple[float, ...]


class Show(NamedTuple):
    """All that the screen shows. The slides start again whenever the `scene` changes."""

    scene: str
    slides: list[Slide]
    round: RoundSheet | None = None
    awaited: str = ""
    sequel: Event | None = None
    clock: Clock | None = None
    title: str = ""  # in place of the event's name, where several stages are shown
    stage: str = ""  # which of those the round and the clock belong to


def event_show(event: Event, today: dt.date) -> Show:
    """Return an event's show, with that of any other stage of its tournament that is in play."""
    if event.is_league:
        return Show("league", list(_league_slides(event, today)))
    stages = visible_stages(event)
    if order := final_order(event, stages):
        return Show(
            "finished", [*_final_slides(order), *_prizes(event)], title=tournament_name(stages)
        )
    own = _stage_show(event, stages)
    beside = [
        s for s in stages if s != event and not s.finished and s.date <= max(today, event.date)
    ]
    if not beside:
        return own
    shows = {event: own} | {stage: _stage_show(stage, stages) for stage in beside}
    slides = [
        slide._replace(title=f"{short_name(stage)}: {slide.title}", stage=stage)
        for stage in sorted(shows, key=lambda stage: (stage.finished, stage.pk))
        for slide in shows[stage].slides
    ]
    scene = " ".join(show.scene for show in shows.values())
    return own._replace(
        scene=scene, slides=slides, title=tournament_name(stages), stage=short_name(event)
    )


def _final_slides(order: Sequence[FinalPlace]) -> list[Slide]:
    rows = [
        table_row(
            place.entrant.pk,
            place.name,
            rank=place.rank,
            level=place.level,
            note="",
            total=0,
            cells=[""],
            figures={},
        )
        for place in order
    ]
    return [
        Slide("winners", "The winners", [row for row in rows if row["rank"] <= PODIUM]),
        Slide("standings", "Final order", [RankedRow(row, 0) for row in rows]),
    ]


def _stage_show(event: Event, stages: Sequence[Event]) -> Show:
    played, table = played_so_far(event), current_standings(event)
    clock = clock_of(event, played)
    if not (clock.number or table["begun"] or event.finished):
        if event.is_stage and table["rows"]:
            return Show(
                "between", list(_table_slides("Who has gone through", table, {})), clock=clock
            )
        here = _table_slides("Who is playing", table, {})
        return Show(
            "before", [Slide("welcome", "Welcome", _welcome_lines(event)), *here], clock=clock
        )
    ranking = list(_bracket(event) if event.is_bracket else _standings(event, table, played))
    latest, sequel = next(reversed(played.rounds), None), _sequel(event, played, stages)
    bracket_won = event.is_bracket and sum(row["rank"] == 1 for row in table["rows"]) == 1
    if event.finished or (bracket_won and latest and not latest.missing):
        winners = [] if sequel else _winners(table)
        slides = [*winners, *_prizes(event), *ranking]
        return Show("finished", slides or [Slide("words", "That is the end", [])], sequel=sequel)
    if event.kind.is_self_paced:
        return Show("league", ranking or list(_table_slides("Who is playing", table, {})))
    if played.cards:
        return Show("own cards", ranking, awaited=_cards_awaited(stack_of(event, played)))
    if latest is None or not clock.is_drawn:
        moves = [
            Slide("sentences", "Where to sit", event.seating_rules or ["Choose your own seat."])
        ]
        return Show(str(clock.number), ranking or moves, clock=clock)
    slides = [*_seating_slides(latest), *ranking]
    return Show(str(latest.round.number), slides, latest, _awaited(latest), sequel, clock)


def season_show(season: Season, today: dt.date) -> Show:
    if not season.is_pub_league:
        slides = list(_table_slides("Season’s standings", table_of_nights(season), {}))
    else:
        cups = [cup for cup in fixtures.cups(season) if counts_toward(season, cup)]
        events = [*fixtures.divisions(season), *cups]
        slides = [slide for event in events for slide in _league_slides(event, today)]
    return Show("league", slides or [Slide("words", "The tables will appear here", [])])


def _league_slides(event: Event, today: dt.date) -> Iterator[Slide]:
    if event.is_bracket:
        yield from (s._replace(title=f"{event}: {s.title.lower()}") for s in _bracket(event))
        return
    played = played_so_far(event)
    dates = {s.round.number: s.round.date for s in played.rounds if s.round.date}
    number = fixtures.latest_week(dates, today)
    for week in (s for s in played.rounds if s.round.number == number and s.matches):
        date = dates[week.round.number]
        yield Slide("fixtures", f"{event}, {date.day} {date:%B}", week.matches)
    scored = [s.round.number for s in played.rounds if any(m.counted for m in s.matches)]
    earlier = Ledger(event, played).ranks_after(scored[-2]) if len(scored) > 1 else {}
    yield from _table_slides(event.name, current_standings(event), earlier)


def _seating_slides(sheet: RoundSheet) -> Iterator[Slide]:
    games = {game.game.table.number: game for game in sheet.missing}
    tables = len(sheet.by_table)
    if not games:
        return
    cards = [TableCard(game, _games_won(sheet, game)) for _, game in sorted(games.items())]
    if len(games) < tables:
        yield Slide("tables", "Still playing", cards)
        return
    if tables > TABLES_AT_A_GLANCE and not sheet.started:
        yield Slide("seats", "Find your table", places_by_name(sheet))
    byes = [*sheet.sitting_out, *(each.entrant for each in sheet.idle if each.still_in)]
    resting = [
        byes[start : start + NAMES_ON_A_CARD] for start in range(0, len(byes), NAMES_ON_A_CARD)
    ]
    yield Slide("tables", "Who sits where", [*cards, *resting])


def _games_won(sheet: RoundSheet, game: GameSheet) -> tuple[float, ...]:
    if sheet.round.event.options.best_of > 1:
        for match in sheet.matches:
            if match.match.pk == game.game.match_id and match.score:
                won = dict(zip(match.ids, match.score, strict=True))
                return tuple(won.get(side[0], 0) for side in game.drawn)
    return ()


def _awaited(sheet: RoundSheet) -> str:
    few = 0 < 2 * len(sheet.missing) <= min(len(sheet.by_table), 2 * TABLES_AWAITED)
    return sheet.missing_tables if few and sheet.started else ""


def _cards_awaited(stack: Stack) -> str:
    if not 0 < len(stack.out) <= CARDS_AWAITED:
        return ""
    return f"{'card' if len(stack.out) == 1 else 'cards'} {stack.numbers_out}"


def _welcome_lines(event: Event) -> list[str]:
    """Return how the night will be played, and who is here, in a few short sentences."""
    rounds = "" if event.is_bracket else f"{counted(event.planned_rounds, 'round')}. "
    lines = [f"{rounds}Games {event.rules.game_length}.", f"{event.kind.label}."]
    if minutes := event.options.minutes:
        lines.append(f"A round lasts {counted(minutes, 'minute')}.")
    return [*lines, f"{head_count(event)}."]


def _standings(event: Event, table: StandingsTable, played: Played) -> Iterator[Slide]:
    if table["begun"]:
        scored = [sheet.round.number for sheet in played.rounds if sheet.started]
        earlier = Ledger(event, played).ranks_after(scored[-2]) if len(scored) > 1 else {}
        yield from _table_slides(
            "Final standings" if event.finished else "Standings", table, earlier
        )


def _table_slides(title: str, table: StandingsTable, earlier: Mapping[int, int]) -> Iterator[Slide]:
    for group, rows in groupby(table["rows"], itemgetter("division")):
        places = [
            RankedRow(row, earlier.get(row["entrant"], row["rank"]) - row["rank"]) for row in rows
        ]
        kind = "standings" if table["begun"] else "names"
        yield Slide(
            kind,
            f"{title}, {group}" if group else title,
            places if table["begun"] else [place.row["name"] for place in places],
            table["columns"][-1]["title"] if table["begun"] else "",
        )


def _bracket(event: Event) -> Iterator[Slide]:
    """Yield the last stages as a tree, and any earlier one while it is being played."""
    view = bracket_view(event)
    sections = view["sections"] if view else {}
    for section, stages in sections.items():
        for stage in stages[:-STAGES_IN_A_TREE]:
            ties = [tie for tie in stage["ties"] if _is_reached(tie)]
            if not all(any(side["won"] for side in tie["sides"]) for tie in ties):
                yield Slide("bracket", stage["title"], [stage | {"ties": ties}])
        last = stages[-STAGES_IN_A_TREE:]
        tree = last[:1] + [
            stage | {"forked": len(before["ties"]) == 2 * len(stage["ties"])}
            for before, stage in pairwise(last)
        ]
        if any(_is_reached(tie) for stage in tree for tie in stage["ties"]):
            yield Slide("bracket", section if len(sections) > 1 else "The bracket", tree)


def _is_reached(tie: Mapping[str, Any]) -> bool:
    return any(side["known"] for side in tie["sides"])


def _winners(table: StandingsTable) -> list[Slide]:
    grouped = any(row["division"] for row in table["rows"])
    best = [row for row in table["rows"] if row["rank"] <= (1 if grouped else PODIUM)]
    return [Slide("winners", "The winners", best)] if table["begun"] and best else []


def _prizes(event: Event) -> list[Slide]:
    prizes = published_prizes(event)
    awarded = prizes["prizes"] if prizes else []
    won = [prize | {"winner": name} for prize in awarded for name in prize["winners"]]
    return [Slide("prizes", "Prizes", won)] if won else []


def _sequel(event: Event, played: Played, stages: Sequence[Event]) -> Event | None:
    """Return the stage that the best go on to, once this event has been played out."""
    complete = len(played.rounds) >= event.planned_rounds
    over = event.finished or (complete and not any(sheet.missing for sheet in played.rounds))
    later = (stage for stage in stages if event in qualifiers_of(stage))
    return next((s for s in later if s.intake and s.intake.takes_the_top), None) if over else None
