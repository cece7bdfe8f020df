"""A match card: the form for every game's score, and a sent card's lines."""

from collections.abc import Sequence
from typing import Any

from django import forms

from league.http.forms.base import (
    Form,
    SignedInput,
)
from league.limits import MAX_SCORE
from league.models import MatchCard
from league.play.games.queries.match_sheet import MatchSheet
from league.pub_leagues.queries.line_ups import line_up
from scoring.match import playing_order
from scoring.paper import can_fall

_KEYPAD = {"class": "figure", "autocomplete": "off", "inputmode": "decimal"}


class CardForm(Form):
    """Every game's score in playing order. F, or a dot on a keypad, marks a forfeit."""

    def __init__(self, *args: Any, sheet: MatchSheet, side: int | None) -> None:
        super().__init__(*args)
        assert sheet.event.match_rules is not None
        self.sheet, self.order = sheet, playing_order(sheet.event.match_rules)
        own = sheet.scores_from(side)
        keypad = _KEYPAD | ({"inputmode": "text"} if can_fall(sheet.event.rules) else {})
        known: list[Any] = list(own) if own else [game.on_a_card for game in sheet.games]
        known += [None] * (len(self.order) - len(known))
        for number, score in enumerate(known, 1):
            for team, entrant in enumerate(sheet.sides):
                self.fields[f"game_{number}_{team}"] = forms.RegexField(
                    rf"(?i)^(-?[0-9]{{1,{len(str(MAX_SCORE))}}}|[f.,])$",
                    label=f"Game {number}, {entrant}",
                    initial=score and ("F" if score[team] is None else score[team]),
                    required=False,
                    strip=True,
                    error_messages={"invalid": "Points, or F."},
                    widget=SignedInput(attrs=keypad),
                )
            if sheet.event.rules.has_deciding_hand:
                self.fields[f"winner_{number}"] = forms.TypedChoiceField(
                    label=f"Game {number}: if it was level, who won the deciding hand",
                    choices=[("", "If level, who won?"), *enumerate(sheet.sides)],
                    coerce=int,
                    empty_value=None,
                    initial=score[2] if score and len(score) > 2 else None,
                    required=False,
                )

    @property
    def was_typed_in(self) -> bool:
        return self.is_bound and any(self[name].data for name in self.changed_data)

    @property
    def games(self) -> list[dict[str, Any]]:
        has_decider = self.sheet.event.rules.has_deciding_hand
        return [
            {
                "names": names,
                "fields": [self[f"game_{number}_{team}"] for team in (0, 1)],
                "winner": self[f"winner_{number}"] if has_decider else None,
            }
            for number, names in enumerate(pairings(self.sheet), 1)
        ]

    def clean(self) -> dict[str, Any]:
        data, scores = self.cleaned_data, []
        last = len(self.order)
        # A match that is first to a number leaves its last games empty.
        while self.sheet.event.match_rules and self.sheet.event.match_rules.first_to and last > 1:
            if any(self[f"game_{last}_{team}"].data for team in (0, 1)):
                break
            last -= 1
        for number in range(1, last + 1):
            typed = [data.get(f"game_{number}_{team}", "0") for team in (0, 1)]
            typed = ["F" if points in ("f", ".", ",") else points for points in typed]
            if "" in typed and "F" not in typed:
                self.add_error(f"game_{number}_{typed.index('')}", "Missing.")
            scores.append([None if points == "F" else int(points or 0) for points in typed])
            if (winner := data.get(f"winner_{number}")) is not None:
                scores[-1].append(winner)
        return data | {"scores": scores}


def pairings(sheet: MatchSheet) -> list[tuple[str, ...]]:
    """Return who meets in each game, by name where the line-up gives both."""
    assert sheet.event.match_rules is not None
    places = line_up(sheet)

    def pair(side: int, number: int) -> str:
        names = [seat.name for seat in places[side][2 * number : 2 * number + 2] if seat]
        return " & ".join(names) if len(names) == 2 else f"{sheet.sides[side]} pair {number + 1}"

    order = playing_order(sheet.event.match_rules)
    return [(pair(0, slot.home_pair), pair(1, slot.away_pair)) for slot in order]


def card_lines(sheet: MatchSheet, card: MatchCard) -> list[tuple[tuple[str, ...], str, list[str]]]:
    """Return each game's pairs and score, and what anyone else says that it was."""
    differences, lines = sheet.differences(card), []
    for number, (names, score) in enumerate(zip(pairings(sheet), card.scores, strict=False), 1):
        others = [
            f"{team}’s card has {_as_written(other)}"
            if team
            else f"Scored live as {_as_written(other)}"
            for team, other in differences.get(number, ())
        ]
        lines.append((names, _as_written(score), others))
    return lines


def _as_written(score: Sequence[int | None] | None) -> str:
    """Write a game like “10–6”, with F for a forfeit and W for winning a deciding hand."""
    if score is None:
        return "no such game"
    return "–".join(
        "F" if points is None else f"{points}{'W' if side in score[2:] else ''}"
        for side, points in enumerate(score[:2])
    )
