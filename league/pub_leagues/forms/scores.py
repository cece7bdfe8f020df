"""The field in which a match's score is typed, like “6-3”."""

import re
from typing import Any, NamedTuple

from django import forms

from league.play.games.queries.match_sheet import MatchSheet, State
from league.readers.cells import games_won

_GAMES = r"(\d{1,3}(?: ?½|\.5(?!\d))?|½)"
_POINTS = r"(?:\W{1,3}(\d{1,5})\W{1,3}(\d{1,5})\W?)?"
_SCORE = re.compile(rf"{_GAMES}[^\w½]{{1,3}}{_GAMES}{_POINTS}", re.ASCII)
_DECIMAL = r"(\d{1,3})[.,·](\d+)"
_DECIMALS = re.compile(rf"{_DECIMAL}[^\w½]{{1,3}}{_DECIMAL}(\W.*)?", re.ASCII)
_FRACTIONS = {"": "", "5": "½"}  # by the decimal places, less any noughts at the end
POSTPONED = "P"


class Typed(NamedTuple):
    games: tuple[float, ...]
    points: tuple[int, ...]


class ScoreField(forms.CharField):
    """A match's score: “6-3”, or “6-3 171-140” with the points too, or P for postponed."""

    def __init__(self, label: str, sheet: MatchSheet) -> None:
        league = sheet.event.match_rules
        self.match_rules = league
        wide = league is not None and (
            league.decided_by == "points"
            or league.halved_games
            or league.any_length
            or league.games > 19
        )
        attrs = {"class": "figure wide" if wide else "figure", "autocomplete": "off"}
        widget = forms.TextInput(attrs=attrs)
        super().__init__(label=label, max_length=24, required=False, widget=widget)

    def clean(self, value: Any) -> Any:
        typed = super().clean(value)
        if typed.upper() in ("", POSTPONED, "P-P"):
            return typed[:1].upper()
        if not (found := _SCORE.fullmatch(self._with_halves(typed))):
            raise forms.ValidationError(f"“{typed}” is not a score. Type it like 6-3.")
        home, away, *points = filter(None, found.groups())
        return Typed((games_won(home), games_won(away)), tuple(map(int, points)))

    def _with_halves(self, typed: str) -> str:
        """Rewrite decimal halves as “½”.

        “4,5-4,5” is a draw. “4,5-150,171” is games and points, as 150 is too many for games.
        """
        if not (found := _DECIMALS.fullmatch(typed)):
            return re.sub(r"(?<=\d) 1/2(?!\d)", "½", typed)
        home, home_part, away, away_part, rest = found.groups("")
        if (
            self.match_rules
            and not self.match_rules.any_length
            and int(away) > self.match_rules.games
        ):
            return typed
        halves = [_FRACTIONS.get(part.rstrip("0")) for part in (home_part, away_part)]
        if None in halves:
            raise forms.ValidationError(
                f"“{typed}” is not whole games or halves. Type it like 6-3, or 4½-4½."
            )
        return f"{home}{halves[0]}-{away}{halves[1]}{rest}"


def as_typed(sheet: MatchSheet) -> str:
    """Return a match's result as it would be typed in a `ScoreField`."""
    if sheet.state == State.POSTPONED:
        return POSTPONED
    if sheet.state != State.PLAYED:
        return ""
    points = (
        sheet.points
        if sheet.event.match_rules and sheet.event.match_rules.decided_by == "points"
        else ""
    )
    return f"{sheet.score[0]}-{sheet.score[1]} {points.replace('–', '-')}".strip()
