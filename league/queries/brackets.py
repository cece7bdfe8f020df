"""A knockout as it stands. Only its seeding and its matches are stored."""

import math
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from league.models import Entrant, Event
from league.pairing.brackets import Bracket, Decision, Tie, bracket
from league.queries.entrants import entrants_by_id, entrants_by_name
from league.queries.matches import MatchSheet, match_sheets


def bracket_of(
    event: Event, entrants: Mapping[int, Entrant], matches: Iterable[MatchSheet]
) -> Bracket | None:
    """None until there are two to seed. Whoever has left forfeits each tie that they reach."""
    seeded = sorted((e.seeding, pk) for pk, e in entrants.items() if e.seeding is not None)
    if len(seeded) < 2:
        return None
    seeds, double = [pk for _, pk in seeded], event.kind.lives == 2
    decisions = {
        sheet.match.slot: Decision(sheet.ids, sheet.winner.pk if sheet.winner else None)
        for sheet in matches
        if sheet.decided
    }
    while True:
        sheet = bracket(seeds, decisions, double=double)
        given_up = [tie for tie in sheet.ready if any(entrants[e].withdrawn for e in tie.entrants)]
        if not given_up:
            return sheet
        for tie in given_up:
            first_gone, other = sorted(tie.entrants, key=lambda pk: _stayed_until(entrants[pk]))
            decisions[tie.key] = Decision((first_gone, other), winner=other)


def _stayed_until(entrant: Entrant) -> float:
    return entrant.left_at.timestamp() if entrant.withdrawn and entrant.left_at else math.inf


def seeds_of(event: Event) -> list[Entrant]:
    """Best first, if the organiser seeded them. A draw by lot is not shown until it is made."""
    here = [entrant for entrant in entrants_by_name(event) if entrant.seeding]
    return sorted(here, key=lambda entrant: entrant.seeding or 0) if event.options.seeded else []


def bracket_view(event: Event) -> dict[str, Any] | None:
    """The ties by section and round, with names and scores. A bye is shown only as its outcome."""
    entrants = entrants_by_id(event)
    matches = {s.match.slot: s for s in match_sheets(event, entrants, round__released=True)}
    sheet = bracket_of(event, entrants, matches.values())
    if sheet is None or not matches:
        return None
    sections: dict[str, list[dict[str, Any]]] = {}
    ties = [tie for tie in sheet.ties if not tie.is_bye]
    order = list(dict.fromkeys(tie.section for tie in ties))
    ties.sort(key=lambda tie: order.index(tie.section))
    for (section, title), own in groupby(ties, lambda tie: (tie.section, tie.title)):
        shown = [_tie(tie, matches.get(tie.key), entrants, event) for tie in own]
        sections.setdefault(section, []).append({"title": title, "ties": shown})
    return {"sections": sections, "champion": entrants.get(sheet.champion or 0)}


def _tie(
    tie: Tie, sheet: MatchSheet | None, entrants: Mapping[int, Entrant], event: Event
) -> dict[str, Any]:
    scores = dict(zip(sheet.ids, sheet.score, strict=False)) if sheet else {}
    sides = []
    for side in tie.sides:
        entrant = entrants.get(side.entrant or 0)
        sides.append(
            {
                "name": entrant.name if entrant else side.source,
                "known": entrant is not None,
                "seed": entrant.seeding if entrant and event.options.seeded else None,
                "points": scores.get(side.entrant or 0),
                "won": entrant is not None and tie.winner == entrant.pk,
            }
        )
    walked_over = tie.decided and not (sheet and sheet.decided)
    return {
        "number": tie.key.partition("-")[2],
        "sides": sides,
        "sheet": sheet,
        "when": sheet.date if sheet and event.is_cup else None,
        "where": sheet.match.venue if sheet and sheet.match.neutral else None,
        "note": "Walkover" if walked_over else sheet.state.label if sheet else "",
    }
