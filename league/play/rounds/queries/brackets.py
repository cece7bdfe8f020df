"""A knockout as it stands. Only its seeding and its matches are stored."""

import math
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from league.models import Entrant, Event
from league.pairing.brackets import Bracket, Decision, Tie, bracket, trees
from league.pairing.formats.knockouts import ties_due
from league.play.events.queries.entrants import entrants_by_id, entrants_by_name
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheets

HEADINGS = {
    "": "The bracket",
    "Winners": "Winners’ bracket",
    "Losers": "Losers’ bracket",
    "Final": "For the title",
}
# As paper.css prints a tree: the characters on a line, by the rounds across, and heights in mm.
LINE_WIDTHS = {1: 44, 2: 44, 3: 28, 4: 20, 5: 15}
TREE_MM = 215
TIE_MM = 3.6
LINE_MM = 3.2


def bracket_of(
    event: Event, entrants: Mapping[int, Entrant], matches: Collection[MatchSheet]
) -> Bracket | None:
    """Build the event's bracket, or return None until there are two to seed.

    Whoever has left forfeits each tie that they reach.
    """
    seeded = sorted((e.seeding, pk) for pk, e in entrants.items() if e.seeding is not None)
    if len(seeded) < 2:
        return None
    seeds = [pk for _, pk in seeded]
    double = event.kind.lives == 2
    decisions = {
        sheet.match.slot: Decision(sheet.ids, sheet.winner.pk if sheet.winner else None)
        for sheet in matches
        if sheet.decided
    }
    while True:
        sheet = bracket(seeds, decisions, double=double, ladder=event.kind.is_ladder)
        given_up = [tie for tie in sheet.ready if any(entrants[e].withdrawn for e in tie.entrants)]
        if not given_up:
            return replace(sheet, drawn=frozenset(each.match.slot for each in matches))
        for tie in given_up:
            first_gone, other = sorted(tie.entrants, key=lambda pk: _stayed_until(entrants[pk]))
            decisions[tie.key] = Decision((first_gone, other), winner=other)


def _stayed_until(entrant: Entrant) -> float:
    return entrant.left_at.timestamp() if entrant.withdrawn and entrant.left_at else math.inf


def round_name(titles: Iterable[str], number: int) -> str:
    """Name a bracket's round by the title that its ties share, or else by its number."""
    distinct = set(titles)
    return distinct.pop() if len(distinct) == 1 else f"Round {number}"


def in_a_sentence(name: str) -> str:
    """Turn "Final" into "the final", and "Round 2" into "round 2"."""
    return name.lower() if re.fullmatch(r"\w+ \d+", name) else f"the {name.lower()}"


class Idle(NamedTuple):
    """An entrant with no tie in a bracket's round, and why."""

    entrant: Entrant
    why: str
    still_in: bool = False

    @property
    def names(self) -> list[str]:
        """Return its players' names, which are what they will look for, or else its title."""
        return [player.name for player in self.entrant.players] or [self.entrant.name]


def idle_entrants(
    event: Event, entrants: Mapping[int, Entrant], matches: Collection[MatchSheet]
) -> list[Idle]:
    """Return those who have no tie in the latest round.

    `matches` are all that have been released.
    """
    if not (event.is_bracket and matches and (sheet := bracket_of(event, entrants, matches))):
        return []
    latest = max(each.match.round.number for each in matches)
    playing = {pk for each in matches if each.match.round.number == latest for pk in each.ids}
    last_ties = {pk: tie for tie in sheet.ties for pk in tie.entrants}
    idle = [_idle(e, last_ties.get(pk)) for pk, e in entrants.items() if pk not in playing]
    return sorted(idle, key=lambda each: each.entrant.sort_key)


def _idle(entrant: Entrant, last_tie: Tie | None) -> Idle:
    if last_tie is None:
        return Idle(entrant, "Not in the draw")
    if entrant.withdrawn:
        return Idle(entrant, "Left the draw")
    stage = in_a_sentence(last_tie.title)
    if not last_tie.decided:
        verb = "Plays next in" if last_tie.section == "Losers" else "Through to"
        return Idle(entrant, f"{verb} {stage}", still_in=True)
    return Idle(entrant, f"Won {stage}" if last_tie.winner == entrant.pk else f"Out in {stage}")


def seeds_of(event: Event) -> list[Entrant]:
    """Return the seeds, best first, if the organiser seeded them.

    A draw by lot is not shown until it is made.
    """
    here = [entrant for entrant in entrants_by_name(event) if entrant.seeding]
    return sorted(here, key=lambda entrant: entrant.seeding or 0) if event.options.seeded else []


def bracket_view(event: Event) -> dict[str, Any] | None:
    """Return the ties with names and scores: by section and round, and again as trees to be drawn.

    A bye that the seeding gives is shown only as its outcome.
    """
    entrants = entrants_by_id(event)
    matches = {s.match.slot: s for s in match_sheets(event, entrants, round__released=True)}
    sheet = bracket_of(event, entrants, matches.values())
    if sheet is None or not matches:
        return None
    by_section: dict[str, list[Tie]] = {}
    shown = {}
    for tie in sheet.ties:
        if tie.number:
            by_section.setdefault(tie.section, []).append(tie)
            shown[tie.key] = _tie(tie, matches.get(tie.key), entrants, event)
    sections = {
        section: [
            {"title": title, "ties": [shown[tie.key] for tie in own]}
            for title, own in groupby(ties, lambda tie: tie.title)
        ]
        for section, ties in by_section.items()
    }
    rows = {across: _ties_per_page(shown.values(), width) for across, width in LINE_WIDTHS.items()}
    drawn = max(each.match.round.number for each in matches.values())
    next_round = round_name((tie.title for tie in ties_due(sheet)), drawn + 1)
    return {
        "next_round": in_a_sentence(next_round),
        "sections": sections,
        "trees": [tree for ties in by_section.values() for tree in _trees(ties, shown, rows)],
        "champion": entrants.get(sheet.champion or 0),
        "may_be_replayed": event.kind.lives == 2 and not sheet.over and "F2" not in shown,
    }


def _ties_per_page(ties: Collection[dict[str, Any]], width: int) -> int:
    """Return how many ties fit down a sheet of A4 or Letter.

    None do if a word would have to be split.
    """
    sides = (side for tie in ties for side in tie["sides"] if side["known"])
    names = {f"{side['seed'] or ''} {side['name']}".strip() for side in sides}
    wrapped = [textwrap.wrap(name, width, break_long_words=False) for name in names]
    if width < LINE_WIDTHS[2] and any(len(line) > width for lines in wrapped for line in lines):
        return 0
    caption = max(1 + bool(tie["when"]) + bool(tie["where"]) for tie in ties)
    return int(TREE_MM / (TIE_MM + LINE_MM * (caption + 2 * max(map(len, wrapped)))))


def _trees(
    ties: Sequence[Tie], shown: Mapping[str, dict[str, Any]], rows: Mapping[int, int]
) -> Iterator[dict[str, Any]]:
    """Yield a section, in parts that each fit a sheet of paper."""
    parts = trees(ties, rows)
    onward = {key: tie.number for tie in ties for key in tie.follows}
    for number, tree in enumerate(parts, 1):
        part = f", part {number} of {len(parts)}" if len(parts) > 1 else ""
        rounds = [
            {
                "title": column.title,
                "joins": column.joins,
                "places": [
                    tie
                    and {
                        "tie": shown[tie.key],
                        "is_fed": at > 0 and any(key in shown for key in tie.follows),
                        "onward": onward.get(tie.key) if column is tree[-1] else None,
                    }
                    for tie in column.places
                ],
            }
            for at, column in enumerate(tree)
        ]
        yield {"title": HEADINGS[ties[0].section] + part, "rounds": rounds}


def _tie(
    tie: Tie, sheet: MatchSheet | None, entrants: Mapping[int, Entrant], event: Event
) -> dict[str, Any]:
    scores = dict(zip(sheet.ids, sheet.score, strict=False)) if sheet else {}
    sides = []
    for side in tie.sides:
        entrant = entrants.get(side.entrant or 0)
        sides.append(
            {
                "name": entrant.name if entrant else side.source or "Nobody",
                "known": entrant is not None,
                "seed": entrant.seeding if entrant and event.options.seeded else None,
                "points": scores.get(side.entrant or 0),
                "won": entrant is not None and tie.winner == entrant.pk,
            }
        )
    walked_over = tie.winner is not None and not (sheet and sheet.decided)
    return {
        "number": str(tie.number),
        "sides": sides,
        "sheet": sheet,
        "when": sheet.date if sheet and event.is_cup else None,
        "where": sheet.match.venue if sheet and sheet.match.neutral else None,
        "note": "Walkover" if walked_over else sheet.state.label if sheet else "",
    }
