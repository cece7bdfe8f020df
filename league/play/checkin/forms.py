"""Forms for an event's notice and for signing up."""

from typing import Any

from django import forms

from league.http.forms import settings
from league.http.forms.base import Form, date_field, figure_field, name_field, time_field
from league.http.forms.editing import EditForm
from league.limits import MAX_CONTACT_LENGTH, MAX_ENTRANTS, MAX_NOTICE_LENGTH, MAX_PLACE_LENGTH
from league.models import Event, SignUp
from league.money.forms import MoneyField
from scoring.standings.prizes import PrizeRules

_FEES = ("fee", "door_fee")


class NoticeForm(EditForm):
    """Edits an event's date, place, fees and sign-up settings."""

    date = date_field("Date")
    starts_at = time_field("Starts at", required=False)
    place = forms.CharField(label="Place", max_length=MAX_PLACE_LENGTH, required=False)
    notes = forms.CharField(
        label="Notes",
        max_length=MAX_NOTICE_LENGTH,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
    sign_up_open = forms.BooleanField(label="Let people sign up", required=False)
    places = figure_field("Places", MAX_ENTRANTS, least=1, required=False)
    closes_on = date_field("Sign-up closes on", required=False)
    closes_at = time_field("and at", required=False)

    tucked_title = "Close sign-up before play begins"
    tucked_away = ("closes_on", "closes_at")

    def __init__(self, *args: Any, event: Event) -> None:
        super().__init__(*args, initial={name: getattr(event, name) for name in self.base_fields})
        self.event = event
        for name, like in settings.fields_for(event.prizes or PrizeRules(), _FEES).items():
            self.fields[name] = MoneyField(like, event.club.currency)
        each = f"For each {event.entrant_noun}."
        self.fields["fee"].help_text = f"{each} The fees make the pot, under Results → Prizes."
        limit = f"The most {event.entrant_noun}s, before a waiting list."
        self.fields["places"].help_text = f"{limit} Leave it empty for no limit."
        self.order_fields(["date", "starts_at", "place", *_FEES])

    def clean_notes(self) -> str:
        return "\n".join(self.cleaned_data["notes"].splitlines())

    def changes(self) -> dict[str, Any]:
        """Return the keyword arguments for `update_event`."""
        data, prizes = self.cleaned_data, self.event.prizes
        if prizes or any(data[name] for name in _FEES):
            prizes = (prizes or PrizeRules()).updated({name: data[name] for name in _FEES})
        return {name: data[name] for name in self.base_fields} | {"prizes": prizes}


class SignUpForm(Form):
    name = name_field("Your name", widget=forms.TextInput(attrs={"autocomplete": "name"}))
    partner = name_field(
        "Your partner’s name",
        required=False,
        help_text="Leave it empty to be paired with someone at the door.",
    )
    contact = forms.CharField(
        label="Phone or email (optional)",
        help_text="Only the organisers see it.",
        max_length=MAX_CONTACT_LENGTH,
        required=False,
    )
    consequences_title = "Is this one person?"

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if event.side_size == 1:
            del self.fields["partner"]

    @property
    def line(self) -> str:
        """The name, or both partners' names, as one line like “Ann & Bob”."""
        data = self.cleaned_data
        return " & ".join(filter(None, [data["name"], data.get("partner")]))

    def is_one_place(self) -> bool:
        """Return whether to go on, asking first if one name looks like two people."""
        two = "partner" not in self.fields and any(s in self.line for s in (" & ", " and ", " + "))
        doubt = f"“{self.line}” would have one place. Partners change, so sign up one at a time."
        return self.agreed_to([doubt] if two else [])


class OwnSignUpForm(SignUpForm, EditForm):
    """Edits a sign-up, starting from the names as they were typed."""

    def __init__(self, *args: Any, row: SignUp, name: str) -> None:
        first, _, partner = name.rpartition(" & ") if row.people == 2 else (name, "", "")
        initial = {"name": first or partner, "partner": first and partner, "contact": row.contact}
        super().__init__(*args, event=row.event, initial=initial)
        self.fields["name"].max_length = None  # type: ignore[attr-defined]

    def changes(self) -> dict[str, Any]:
        renamed = {"name", "partner"} & set(self.changed_data)
        return {"name": self.line if renamed else None, "contact": self.cleaned_data["contact"]}
