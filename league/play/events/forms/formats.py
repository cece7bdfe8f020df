"""Forms that start a night in a format with questions of its own. Each is reached by a recipe."""

from typing import Any

from django import forms

from league.http.forms import settings
from league.pairing.formats.kind import Kind
from league.pairing.formats.movements import MOVEMENT, own_movement
from league.pairing.formats.pods import PODS
from league.pairing.options import DrawOptions
from league.play.events.forms.events import NewEventForm
from league.play.events.forms.movements import MovementFields


class _OneFormatForm(NewEventForm):
    """The form for a new night, with its format already chosen."""

    kind: Kind

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        key = self.kind.key
        self.fields["format"] = forms.ChoiceField(
            choices=[(key, key)], initial=key, widget=forms.HiddenInput
        )
        for option in DrawOptions().as_dict().keys() - set(self.kind.options):
            self.fields.pop(option, None)


class NewMovementForm(MovementFields, _OneFormatForm):
    kind = MOVEMENT

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["rounds"].required = True
        self.fields["rounds"].help_text = ""
        self.add_movement_fields(own_movement(DrawOptions()))


class NewPodsForm(_OneFormatForm):
    kind = PODS

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= settings.fields_for(DrawOptions(), ["partner_games"])
        self.fields[
            "rounds"
        ].help_text = "A round is one game. Leave it empty to play one pod, with no second draw."
        self.order_fields([*self.field_order[:-1], "partner_games", "rounds"])
