"""Forms for a league's week: its results on one screen, a walkover, and taking it off."""

from typing import Any

from django import forms

from league.core.errors import ConfirmationRequired, Conflict
from league.http.forms.base import (
    Form,
)
from league.models import Match
from league.play.games.queries.match_sheet import MatchSheet
from league.play.rounds.queries.fixtures import Week
from league.pub_leagues.forms.scores import ScoreField, Typed, as_typed


class WeekForm(Form):
    """A week's results.

    Each box remembers what it showed, so that only what the secretary changed is saved.
    """

    def __init__(self, *args: Any, week: Week) -> None:
        super().__init__(*args)
        self.week = week
        for sheet in week.matches:
            pk = sheet.match.pk
            self.fields[f"score_{pk}"] = ScoreField(str(sheet.match), sheet)
            self.fields[f"was_{pk}"] = forms.CharField(widget=forms.HiddenInput, required=False)
            self.fields[f"seen_{pk}"] = forms.IntegerField(widget=forms.HiddenInput, required=False)
            shown = as_typed(sheet)
            self.initial[f"score_{pk}"] = self.initial[f"was_{pk}"] = shown
            self.initial[f"seen_{pk}"] = sheet.match.revision

    @property
    def divisions(self) -> list[tuple[Any, list[tuple[MatchSheet, forms.BoundField]]]]:
        return [
            (division, [(sheet, self[f"score_{sheet.match.pk}"]) for sheet in division.matches])
            for division in self.week.divisions
        ]

    @property
    def is_of_another_draw(self) -> bool:
        return any(name.startswith("score_") and name not in self.fields for name in self.data)

    def changed(self) -> list[tuple[MatchSheet, Typed | str, int | None]]:
        """Return each changed match, with what was typed and the revision that was seen."""
        data = self.cleaned_data
        return [
            (sheet, data[f"score_{pk}"], data.get(f"seen_{pk}"))
            for sheet in self.week.matches
            if f"score_{(pk := sheet.match.pk)}" in data
            and self.data.get(f"score_{pk}", "").strip() != data.get(f"was_{pk}")
        ]

    def refused_for(self, sheet: MatchSheet, error: Exception) -> None:
        """Show a service's error beside the match that caused it."""
        if isinstance(error, ConfirmationRequired):
            self.add_service_error(error)
            return
        message = str(error)
        if isinstance(error, Conflict) and "revision" in error.standing:
            self.resubmit_with(**{f"seen_{sheet.match.pk}": error.standing["revision"]})
            message += " To replace that with yours, save again."
        self.add_error(f"score_{sheet.match.pk}", message)


class WalkoverForm(Form):
    """Says who did not turn up to one of a week's matches.

    A choice is a match's id, its revision when the page was made, and the side that wins.
    """

    absent = forms.RegexField(r"^[0-9]{1,18} [0-9]{1,9} (0|1|nobody)$", label="Who did not turn up")

    def __init__(self, *args: Any, week: Week) -> None:
        super().__init__(*args)
        self.matches = {sheet.match.pk: sheet.match for sheet in week.matches}
        choices: list[tuple[str, Any]] = [("", "Choose…")]
        for sheet in (sheet for sheet in week.matches if sheet.outstanding):
            match, seen = sheet.match, f"{sheet.match.pk} {sheet.match.revision}"
            absent = [
                (f"{seen} 1", str(match.home)),
                (f"{seen} 0", str(match.away)),
                (f"{seen} nobody", f"Both {match.home} and {match.away}"),
            ]
            choices.append((str(match), absent))
        self.fields["absent"].widget = forms.Select(choices=choices)

    def clean_absent(self) -> tuple[Match, int | None, int]:
        """Return the match, the side that wins if either does, and the revision that was seen."""
        pk, seen, winner = self.cleaned_data["absent"].split()
        if int(pk) not in self.matches:
            raise forms.ValidationError("That match is no longer in this week.")
        return self.matches[int(pk)], None if winner == "nobody" else int(winner), int(seen)


class LostWeekForm(Form):
    """Takes a week off. It carries the date, as the week's number will then have another."""

    date = forms.DateField(widget=forms.HiddenInput)
