"""Forms that start a night with no account, and keep it in a club."""

from collections.abc import Iterable
from typing import Any
from zoneinfo import available_timezones

from django import forms

from league.accounts.services import members
from league.clubs.forms import currency_field, time_zone_field
from league.http.forms.base import Form, figure_field, name_field
from league.limits import MAX_ENTRANTS
from league.models import Club, User
from league.play.events.forms.events import NewEventForm
from league.play.events.forms.recipes import CLUB_NIGHT
from league.text.currencies import BRITISH_ZONES, likely_sign
from scoring.sentences import Section, aside


class NightForm(NewEventForm):
    head_count = figure_field("How many are playing?", MAX_ENTRANTS, least=1, required=False)
    time_zone = time_zone_field()
    currency = currency_field()

    field_order = ["head_count", "players"]

    def __init__(self, data: Any = None, *, time_zone: str = "") -> None:
        club = _club_as_sent(data or {"time_zone": time_zone})
        super().__init__(data, club=club, recipe=CLUB_NIGHT)
        del self.fields["file"]
        players = self.fields["players"]
        players.label, players.help_text = "Or their names", "One on each line."
        players.widget.attrs["rows"] = 3
        self.as_settings("name", "time_zone", "currency")
        if time_zone in BRITISH_ZONES:
            self.initial["time_zone"] = time_zone
        elif not self.is_bound:
            # Only the browser knows its zone. In these it asks again, as their usual rules differ.
            guessing = {"data-guess-zone": True, "data-reload-in": " ".join(sorted(BRITISH_ZONES))}
            self.fields["time_zone"].widget.attrs |= guessing

    def sections(self) -> Iterable[Section]:
        name = aside(f"It is called “{self['name'].value()}”.", "name")
        where = aside(
            "Its clock and currency are those of where you play.", "time_zone", "currency"
        )
        about, *rest = super().sections()
        return [Section.of(about.title, [name, *about.sentences, where]), *rest]

    def night_details(self) -> dict[str, Any]:
        """Return the keyword arguments for `start_night`."""
        data = self.cleaned_data
        return self.event_details() | {
            "head_count": data["head_count"],
            "time_zone": data["time_zone"] or "UTC",
            "currency": data["currency"],
        }


def _club_as_sent(data: Any) -> Club:
    """Return an unsaved club for the form's defaults. Where it is is known once that is sent."""
    club = Club(currency="", scores_on=Club.ScoresOn.PAPER)
    if data.get("time_zone") in available_timezones():
        club.time_zone = data["time_zone"]
        club.currency = data.get("currency", "").strip()[:4] or likely_sign(club.time_zone)
    return club


class KeepForm(Form):
    """Asks for one of the clubs that the user organises, or for the name of a new one."""

    club = forms.ModelChoiceField(
        Club.objects.none(), label="Keep it in", widget=forms.RadioSelect, required=False
    )
    name = name_field("Or in a new club called", required=False)

    def __init__(self, *args: Any, user: User) -> None:
        super().__init__(*args)
        organised = [member.club_id for member in user.memberships.all() if member.organises]
        self.fields["club"].queryset = Club.objects.filter(pk__in=organised).order_by("name")  # type: ignore[attr-defined]
        if len(organised) == 1:
            self.initial["club"] = organised[0]
        if not members.may_add_clubs(user):
            del self.fields["name"]
        if not organised:
            del self.fields["club"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not (data.get("club") or data.get("name") or self.errors):
            raise forms.ValidationError("Choose a club to keep it in.")
        return data
