"""Forms for paper cards, laid out so that the keyboard alone gets through them."""

import json
from typing import Any

from django import forms

from league.core.errors import Conflict
from league.core.queries.history import hand_facts
from league.http.forms.base import Form, SignedInput, UploadField, figure_field, reason_field
from league.limits import MAX_SCORE
from league.models import Entrant, Event, GameResult, OwnCard
from league.play.events.forms.entrants import EntrantChoice
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.services.results import MAX_LONERS
from scoring import Hand, ImpossibleScore, Layout, Outcome, ScoringError, hand_from_points
from scoring.facts import MAX_PENALTY
from scoring.game import leaders, needs_deciding_hand
from scoring.hand import hand_values
from scoring.menu import menu
from scoring.paper import can_fall, renege_from_points
from scoring.variants import variant_of

Kind = GameResult.Kind


class SettlingForm(Form):
    """A form that carries its page's revision, so that an old page overwrites nothing."""

    seen = forms.IntegerField(widget=forms.HiddenInput)
    reason = reason_field()

    def __init__(self, *args: Any, sheet: GameSheet, **kwargs: Any) -> None:
        super().__init__(*args, initial={"seen": sheet.game.revision}, **kwargs)
        self.sheet = sheet

    def add_service_error(self, error: Exception) -> None:
        if isinstance(error, Conflict) and "revision" in error.standing:
            self.resubmit_with(seen=error.standing["revision"])
            error = Conflict(f"{error} To replace that with yours, save again.")
        super().add_service_error(error)


class TotalsForm(SettlingForm):
    accept_odd = forms.BooleanField(label="Let this total stand anyway", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sheet = self.sheet
        self.odd = bool(self.data.get("accept_odd"))
        standing = sheet.finished and not sheet.void
        least = -MAX_SCORE if can_fall(sheet.event.rules) else 0
        for side, name in enumerate(sheet.sides):
            initial = sheet.state.score[side] if standing else None
            self.fields[f"score_{side}"] = figure_field(name, MAX_SCORE, least, initial=initial)
        has_partners = len(set(sheet.names)) > len(sheet.sides)
        for seat, name in enumerate(sheet.names if has_partners else ()):
            made = sheet.state.figures[seat].loners_made or None
            self.fields[f"loners_{seat}"] = figure_field(
                name, MAX_LONERS, required=False, initial=made
            )
        if sheet.event.rules.has_deciding_hand:
            self.fields["winner"] = forms.TypedChoiceField(
                label="If it is level, who won the deciding hand?",
                choices=[("", "It is not level"), *enumerate(sheet.sides)],
                coerce=int,
                empty_value=None,
                required=False,
                initial=sheet.state.winner if sheet.deciding_hand_winner else None,
            )

    @property
    def scores(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("score_")]

    @property
    def loners(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("loners_")]

    def totals(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[name] for name in ("seen", "reason", "accept_odd")} | {
            "score": [data[field.name] for field in self.scores],
            "loners": [data[field.name] or 0 for field in self.loners] or None,
            "winner": data.get("winner"),
        }

    def add_service_error(self, error: Exception) -> None:
        self.odd = self.odd or (isinstance(error, ImpossibleScore) and error.field != "winner")
        super().add_service_error(error)


class EndingForm(SettlingForm):
    """A form to end a game on time, by forfeit or as void, or to clear its result."""

    CLEAR = "clear"

    ending = forms.ChoiceField(label="What happened", widget=forms.RadioSelect)

    field_order = ["ending"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, prefix="end", **kwargs)
        sheet = self.sheet
        choices = []
        if sheet.result:
            choices.append((self.CLEAR, "Clear the result, so that any hands count"))
        if sheet.hands and not sheet.played.finished:
            choices += _endings_on_time(sheet)
        choices += [
            (f"{Kind.FORFEIT} {n}", f"{s} win by forfeit") for n, s in enumerate(sheet.sides)
        ]
        choices.append((Kind.DOUBLE_FORFEIT, "Nobody turned up: all lose"))
        choices.append((Kind.VOID, "Void: it counts for nobody"))
        self.fields["ending"].choices = choices  # type: ignore[attr-defined]


def _endings_on_time(sheet: GameSheet) -> list[tuple[str, str]]:
    called, score = f"Time was called at {sheet.score}", sheet.played.score
    if not needs_deciding_hand(sheet.event.rules, score):
        return [(Kind.TIME, called)]
    return [
        (f"{Kind.TIME} {side}", f"{called}, and {sheet.sides[side]} won the deciding hand")
        for side in leaders(score)
    ]


class PenaltyForm(Form):
    points = figure_field("Points", MAX_PENALTY, -MAX_PENALTY, help_text="To take two, type -2.")
    reason = reason_field("Reason", required=True)

    def __init__(self, *args: Any, sheet: GameSheet) -> None:
        super().__init__(*args, prefix="penalty")
        side = forms.TypedChoiceField(
            label="Side", choices=list(enumerate(sheet.sides)), coerce=int, widget=forms.RadioSelect
        )
        self.fields = {"side": side, **self.fields}


class RecordingForm(SettlingForm):
    file = UploadField(label="A file in Euchre Game Notation")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, prefix="recording", **kwargs)
        del self.fields["reason"]
        self.fields["first_seat"] = forms.TypedChoiceField(
            label="The file’s first player is",
            choices=[("", "Whoever has that name"), *enumerate(self.sheet.names)],
            coerce=int,
            empty_value=None,
            required=False,
        )


class HandsForm(Form):
    """A row for each hand still to come: each side's points and, if the card says, who called."""

    after = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=999)

    def __init__(self, *args: Any, sheet: GameSheet, **kwargs: Any) -> None:
        super().__init__(*args, initial={"after": len(sheet.hands)}, prefix="hands", **kwargs)
        self.sheet = sheet
        rules = sheet.event.rules
        shown = str(self.data.get("hands-after", ""))
        done = (
            int(shown)
            if shown.isascii() and shown.isdigit() and len(shown) < 4
            else len(sheet.hands)
        )
        longest = rules.hands or min(2 * (rules.target or 0) - 1, 30)
        self.numbers = range(done + 1, max(longest, done + 2) + 1)
        calls = [("", "")] + [(f"{seat}", name) for seat, name in enumerate(sheet.names)]
        if sheet.layout != Layout.THREE_HANDED:
            calls += [(f"{seat} alone", f"{name}, alone") for seat, name in enumerate(sheet.names)]
        if rules.renege_cost:  # its points alone are not a hand that one side scored
            calls += [(f"{n} reneged", f"{name} reneged") for n, name in enumerate(sheet.names)]
        least = -20 if can_fall(rules) else 0
        for number in self.numbers:
            for side, name in enumerate(sheet.sides):
                field = figure_field(f"Hand {number}, {name}", 20, least, required=False)
                self.fields[f"{number}_{side}"] = field
            self.fields[f"{number}_call"] = forms.ChoiceField(
                label=f"Hand {number}, who called", choices=calls, required=False
            )

    @property
    def rows(self) -> list[tuple[int, list[forms.BoundField]]]:
        columns = [*self.sheet.layout.sides, "call"]
        return [(n, [self[f"{n}_{column}"] for column in columns]) for n in self.numbers]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        sheet = self.sheet
        hands = []
        for number in self.numbers:
            points = [data.get(f"{number}_{side}") for side in sheet.layout.sides]
            call = data.get(f"{number}_call", "")
            if call or any(scored is not None for scored in points):
                try:
                    hands.append(self._hand([scored or 0 for scored in points], call))
                except ScoringError as error:
                    self.add_error(None, f"Hand {number}: {error}")
        if not hands and not self.errors:
            self.add_error(None, "Type the points of at least one hand.")
        return {**data, "hands": hands}

    def _hand(self, points: list[int], call: str) -> Hand:
        rules, layout = self.sheet.event.rules, self.sheet.layout
        seat, _, how = call.partition(" ")
        if how == "reneged":
            return renege_from_points(rules, points, int(seat), layout)
        maker = int(seat) if seat else None
        return hand_from_points(rules, points, maker=maker, alone=bool(how), layout=layout)


class CorrectionForm(Form):
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**62)
    hand = forms.ChoiceField(label="What really happened")
    reason = reason_field()

    def __init__(self, *args: Any, sheet: GameSheet, was: Hand, seen: int, **kwargs: Any) -> None:
        super().__init__(*args, initial={"seen": seen, "hand": _code(was)}, **kwargs)
        rules = sheet.event.rules
        groups = {"As it stands": [was]}
        for option in menu(rules, sheet.names).options:
            title = f"{option.label} called" if option.seat is not None else "Something else"
            groups.setdefault(title, []).extend(option.hands())
        if not variant_of(rules).both_sides_score:
            groups["Points only"] = [
                Hand(Outcome.POINTS, side=side, points=points)
                for side in sheet.layout.sides
                for points in sorted(hand_values(rules, sheet.layout))
            ]
        self.hands = {_code(hand): hand for hands in groups.values() for hand in hands}
        self.fields["hand"].choices = [  # type: ignore[attr-defined]
            *((t, [(_code(h), sheet.describe(h)) for h in hands]) for t, hands in groups.items()),
            ("remove", "It was never played: remove it"),
        ]

    def chosen(self) -> Hand | None:
        return self.hands.get(self.cleaned_data["hand"])


class OwnCardForm(Form):
    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)
    loners = figure_field("Loners made", MAX_LONERS, required=False)
    reason = reason_field()

    def __init__(
        self, *args: Any, event: Event, entrants: list[Entrant], card: OwnCard | None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fields["entrant"] = EntrantChoice(entrants, label="Whose card")
        self.fields["entrant"].widget.attrs["autofocus"] = card is None
        self.round_names = [f"round_{n}" for n in range(1, event.planned_rounds + 1)]
        # The number pad has no S for a round sat out, and no minus sign.
        needs_letters = len(entrants) % event.options.tables.seats or can_fall(event.rules)
        keys = {"inputmode": "text" if needs_letters or event.seats_itself else "numeric"}
        for number, name in enumerate(self.round_names, 1):
            self.fields[name] = forms.RegexField(
                r"(?i)^(-?[0-9]{1,3}|s|out)$",
                label=f"Round {number}",
                required=False,
                error_messages={"invalid": "Type the points, or S."},
                widget=SignedInput(attrs={"class": "figure", "autocomplete": "off", **keys}),
            )
        if card is not None:
            self.initial = {"entrant": card.entrant_id, "replaces": card.pk, "loners": card.loners}
            self.initial |= dict(zip(self.round_names, card.rounds, strict=False))

    @property
    def rounds(self) -> list[forms.BoundField]:
        return [self[name] for name in self.round_names]

    def entries(self) -> list[int | str | None]:
        typed = [self.cleaned_data[name] for name in self.round_names]
        return [None if not t else OwnCard.SAT_OUT if t.isalpha() else int(t) for t in typed]

    def add_service_error(self, error: Exception) -> None:
        if isinstance(error, Conflict) and "card" in error.standing:
            self.resubmit_with(replaces=error.standing["card"])
            error = Conflict(f"{error} To replace it with this one, save again.")
        super().add_service_error(error)


class MoveCardForm(Form):
    def __init__(self, *args: Any, entrants: list[Entrant]) -> None:
        super().__init__(*args, prefix="move")
        self.fields["entrant"] = EntrantChoice(entrants, label="It is really the card of")


def _code(hand: Hand) -> str:
    return json.dumps(hand_facts(hand), separators=(",", ":"))
