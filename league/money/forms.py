"""Forms for a night's fees and prizes."""

from decimal import Decimal
from itertools import chain, repeat
from typing import Any

from django import forms

from league.core.digests import digest
from league.http.forms import settings
from league.http.forms.base import Form, figure_field, ticks_field
from league.http.forms.editing import EditForm
from league.models import Event
from league.play.checkin.queries.fees import paid_entrants
from league.play.events.queries.entrants import entrants_by_name
from scoring.settings import Settings
from scoring.standings.named_prizes import MAX_AMOUNT, MAX_NAMED_PRIZES, NamedPrize
from scoring.standings.prizes import PrizeRules


class MoneyField(forms.DecimalField):
    """An amount that is typed in pounds or dollars, and cleaned to hundredths."""

    def __init__(self, like: forms.Field, currency: str) -> None:
        super().__init__(
            label=f"{like.label} ({currency})" if currency else like.label,
            help_text=like.help_text,
            required=like.required,
            initial=None if like.initial is None else Decimal(like.initial).scaleb(-2),
            min_value=Decimal(0),
            max_value=Decimal(MAX_AMOUNT // 100),
            decimal_places=2,
            widget=forms.TextInput(attrs={"inputmode": "decimal", "class": "figure wide"}),
        )

    def clean(self, value: Any) -> Any:
        amount = super().clean(value and value.strip(" £$€"))
        return None if amount is None else int(amount * 100)


def _fields_with_money(values: Settings, currency: str) -> dict[str, forms.Field]:
    sums = {setting.name for setting in values.describe() if setting.most == MAX_AMOUNT}
    fields = settings.fields_for(values)
    return {name: MoneyField(f, currency) if name in sums else f for name, f in fields.items()}


class PrizesForm(EditForm):
    """Edits an event's fees, prize rules and categories, and who has paid."""

    tucked_title = "Other prizes, fines and a side pot"

    def __init__(self, *args: Any, event: Event) -> None:
        entrants = entrants_by_name(event)
        super().__init__(*args, initial={"paid": paid_entrants(event)})
        self.fields |= _fields_with_money(event.prizes or PrizeRules(), event.club.currency)
        usual = ("fee", "door_fee", "places", "kept")
        self.tucked_away = tuple(name for name in self.fields if name not in usual)
        for name in self.tucked_away:
            self.fields[name].required = False
        if event.side_size == 2:
            self.fields["fee"].help_text = "For each pair. 0 if the night is free."
        choices = [(entrant.pk, entrant.name) for entrant in entrants]
        self.labelled = {}
        for prize in event.own_prizes:
            if not prize.label:
                continue
            name = f"label_{digest(prize.label)[:8]}"
            self.fields[name] = ticks_field(prize.asked, choices)
            self.labelled[name] = prize.label
            self.initial[name] = [e.pk for e in entrants if prize.label in e.labels]
        self.fields["paid"] = ticks_field("Who has paid (never published)", choices)
        if event.prizes and event.prizes.door_fee is not None:
            hint = "A new tick takes the fee at the door. “Paid ahead” is on the door’s list."
            self.fields["paid"].help_text = hint

    def rules(self) -> PrizeRules:
        """Return the prize rules. A required box that was emptied gets its default."""
        optional = {setting.name for setting in PrizeRules.describe() if setting.optional}
        given = {n: v for n, v in self.cleaned_data.items() if v not in (None, "") or n in optional}
        return settings.read_into(PrizeRules(), given)

    def labels(self) -> dict[str, list[int]]:
        """Return the ids of the ticked entrants, by category."""
        return {label: self.cleaned_data[name] for name, label in self.labelled.items()}


class NamedPrizesForm(Form):
    """Edits the named prizes, with a part for each and an empty part for a new one.

    A prize whose name is cleared is removed.
    """

    def __init__(self, *args: Any, event: Event) -> None:
        prizes = event.own_prizes
        super().__init__(*args)
        # An old page may have had more parts, or fewer.
        sent = sum(f"{number}-title" in self.data for number in range(1, MAX_NAMED_PRIZES + 2))
        self.numbers = range(1, (sent or len(prizes) + 1) + 1)
        for number, prize in zip(self.numbers, chain(prizes, repeat(None)), strict=False):
            fields = _fields_with_money(prize or NamedPrize(), event.club.currency)
            fields["title"].initial = prize.title if prize else ""
            fields["title"].help_text = "Clear it to remove the prize." if prize else ""
            fields["order"] = figure_field("Order in the list", 99, initial=number)
            self.fields |= {f"{number}-{name}": field for name, field in fields.items()}
            self.fields[f"was_{number}"] = forms.CharField(
                widget=forms.HiddenInput, required=False, initial=fields["title"].initial
            )

    def clean(self) -> dict[str, Any]:
        data, blank = self.cleaned_data, NamedPrize().as_dict()
        for number in self.numbers:
            if data.get(f"{number}-title") == "" and not data.get(f"was_{number}"):
                typed = (
                    data.get(f"{number}-{name}") not in (None, "", usual)
                    for name, usual in blank.items()
                )
                if any(typed):
                    self.add_error(f"{number}-title", "Give this prize a name.")
        return data

    def old_titles(self) -> dict[str, str]:
        """Return each prize's title when the page was made, by its new title."""
        data = self.cleaned_data
        return {data[f"{number}-title"]: data[f"was_{number}"] for number in self.numbers}

    @property
    def parts(self) -> list[dict[str, Any]]:
        """The title and fields of each prize's section, and whether it starts open."""
        parts = []
        for number in self.numbers:
            fields = [field for field in self if field.name.startswith(f"{number}-")]
            title = fields[0].value()
            is_open = not title or any(field.errors for field in fields)
            parts.append({"title": title or "Add a prize", "fields": fields, "open": is_open})
        return parts

    def prizes(self) -> list[NamedPrize]:
        """Return the prizes that have a title, in the chosen order."""
        data, names = self.cleaned_data, NamedPrize().as_dict()
        # A prize that is given another's place goes to the far side of it.
        order = sorted(self.numbers, key=lambda n: (data[f"{n}-order"], data[f"{n}-order"] - n))
        return [
            NamedPrize(**{name: data[f"{number}-{name}"] for name in names})
            for number in order
            if data[f"{number}-title"]
        ]
