"""Forms for choosing a file, and for saying how it is to be read."""

from typing import Any

from django import forms

from league.clubs.queries import rule_sets
from league.http.forms.base import Form, UploadField, figure_field, name_field
from league.http.forms.editing import EditForm
from league.imports.forms.questions import PREFIX, answers_sent, question_field
from league.imports.services import Choices
from league.imports.services.earlier import PASTED
from league.imports.services.plans import AGAIN, taking_names
from league.models import Club, Season, Upload
from league.play.standings.queries.season_of_nights import seasons_of_nights
from league.readers.columns import Column, Survey
from league.readers.kinds import OF_GAMES, OF_PEOPLE, TABLES, FileKind, fields_of
from league.readers.questions import EDIT
from scoring.league_rules import MAX_GAMES
from scoring.rules import MAX_HANDS

_AS_HEADED, _LEFT_OUT = "", "-"
MOST_COLUMNS_OFFERED = 60


class FileForm(Form):
    file = UploadField(label="A spreadsheet or a text file", required=False)
    text = forms.CharField(
        label="Or paste it here",
        widget=forms.Textarea(attrs={"rows": 5}),
        required=False,
        strip=False,
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and bool(data["file"]) == bool(data["text"].strip()):
            raise forms.ValidationError("Choose a file, or paste some text: one or the other.")
        return data

    def named_data(self) -> tuple[str, bytes]:
        if self.cleaned_data["file"]:
            return str(self.files["file"]), self.cleaned_data["file"]
        return PASTED, self.cleaned_data["text"].encode()


class ChoicesForm(EditForm):
    """The options for reading a file. It offers those that suit its kind, once that is known."""

    kind = forms.ChoiceField(
        label="The file holds",
        choices=[("", "Whatever its headings say"), *((k.value, k.label) for k in FileKind)],
        required=False,
    )
    name = name_field("Name of the event, or of a new season", required=False)

    tucked_title = "Set the columns"

    def __init__(self, *args: Any, upload: Upload) -> None:
        self.was = was = Choices(**upload.choices)
        super().__init__(*args, initial=upload.choices | {"name": was.name or upload.name})
        kind, club = was.kind or upload.report.get("kind"), upload.club
        if kind in OF_PEOPLE:
            del self.fields["name"]
            self._offer("event", "Add them to", "The club’s players", taking_names(club))
        if not kind or kind in OF_GAMES:
            self._offer_rules(club)
        if kind == FileKind.NIGHTS:
            seasons = seasons_of_nights(club)
            self._offer("season", "Add it to", "Its season, or a new one", seasons)
        elif kind not in (*OF_GAMES, *OF_PEOPLE):
            self._offer_seasons(club)
        if was.again or upload.report.get("repeats"):
            self.fields["again"] = forms.BooleanField(label=AGAIN, required=False)
        self.alike = list((upload.report.get("near_misses", {}) | dict(was.same_as)).items())
        for index, (written, meant) in enumerate(self.alike):
            self.fields[f"same_{index}"] = forms.BooleanField(
                label=f"“{written}” is {meant}", required=False, initial=written in was.same_as
            )
        self.order_fields([name for name in self.fields if name.startswith("same_")])
        self.kind_known = kind
        self._ask(upload.report)
        if kind in TABLES and (found := upload.report.get("survey")):
            columns = tuple(Column(**column) for column in found["columns"])
            self._offer_columns(Survey(columns, found["headed"]), FileKind(kind))

    def choices(self) -> Choices:
        data = self.cleaned_data
        plain = ("name", "kind", "rules", "hands", "like", "season", "games", "again", "event")
        chosen = {name: data[name] for name in plain if data.get(name)}
        picked = {
            n.removeprefix("column_"): key for n, key in data.items() if n.startswith("column_")
        }
        columns = {index: key.strip(_LEFT_OUT) for index, key in picked.items() if key}
        if columns and chosen.setdefault("kind", self.kind_known) == self.kind_known:
            chosen |= {"columns": columns, "headed": data["headed"]}
        same = {
            written: meant for n, (written, meant) in enumerate(self.alike) if data[f"same_{n}"]
        }
        answers, edits = {**self.was.answers, **answers_sent(data)}, dict(self.was.edits)
        for name in self.changed_data:
            if name.startswith("row-"):
                edits[name.removeprefix("row-")] = data[name] or None
        return Choices(same_as=same, answers=answers, edits=edits, **chosen)

    @property
    def reads_as_previewed(self) -> bool:
        """Whether nothing was changed but the ticks beside the differences."""
        return set(self.changed_data) <= {"apply"}

    @property
    def up_front(self) -> list[forms.BoundField]:
        return [field for field in super().up_front if field.name not in self.review_names]

    def _ask(self, report: dict[str, Any]) -> None:
        """Add a field for each question and for each row to correct, and the differences."""
        before, texts = (
            set(self.fields),
            {row["number"]: row["text"] for row in report.get("rows", [])},
        )
        self.questions: list[str] = []
        self.answered: list[str] = []
        for question in report.get("questions", []):
            name = PREFIX + question["id"]
            self.fields[name] = question_field(question)
            self.questions.append(name)
            if any(c["value"] == EDIT for c in question["choices"]):
                for number in texts.keys() & question["rows"]:
                    name = f"row-{number}"
                    self.fields[name] = forms.CharField(
                        label=f"Or correct row {number}", initial=texts[number], required=False
                    )
                    self.questions.append(name)
        for question in report.get("answered", []):
            name = PREFIX + question["id"]
            self.fields[name] = question_field(question)
            self.answered.append(name)
        if differences := report.get("differences"):
            self.fields["apply"] = forms.MultipleChoiceField(
                label="Tick the changes to make",
                choices=[(each["id"], each["text"]) for each in differences],
                initial=[each["id"] for each in differences if not each["loses"]],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self.initial.pop("apply", None)
        self.review_names = self.fields.keys() - before

    def question_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in dict.fromkeys(self.questions)]

    def answered_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.answered]

    def _offer_rules(self, club: Club) -> None:
        rules = [(key, preset.label) for key, preset in rule_sets(club).items()]
        self.fields["rules"] = forms.ChoiceField(label="Rules", choices=rules)
        hint = "Leave it empty to end games as those rules do."
        self.fields["hands"] = figure_field(
            "Hands in a game", MAX_HANDS, 1, required=False, help_text=hint
        )
        events = club.events.filter(match_rules__isnull=True).order_by("-pk")[:100]
        self._offer("like", "Or the rules and ranking of", "No other event", events)

    def _offer_seasons(self, club: Club) -> None:
        self._offer(
            "season",
            "Add it to",
            "Its season, or a new one",
            club.seasons.filter(kind=Season.Kind.PUB_LEAGUE),
        )
        self.fields["games"] = forms.RegexField(
            r"(?i)^([0-9]{1,3}|any)$",
            label="Games in a match",
            help_text="For a new season. Leave it empty for 9, or type “any” if they vary.",
            required=False,
            strip=True,
            error_messages={"invalid": "Type a number, or “any”."},
            widget=forms.TextInput(attrs={"class": "figure"}),
        )

    def clean_games(self) -> int | str:
        typed = self.cleaned_data["games"].lower()
        if typed.isdigit() and not 1 <= int(typed) <= MAX_GAMES:
            raise forms.ValidationError(f"A match has from 1 to {MAX_GAMES} games.")
        return int(typed) if typed.isdigit() else str(typed)

    def _offer(self, name: str, label: str, nothing: str, rows: Any) -> None:
        if choices := [(row.pk, row.name) for row in rows]:
            self.fields[name] = forms.TypedChoiceField(
                label=label, choices=[("", nothing), *choices], coerce=int, required=False
            )

    def _offer_columns(self, found: Survey, kind: FileKind) -> None:
        headed = found.headed if self.was.headed is None else self.was.headed
        self.fields["headed"] = forms.BooleanField(
            label="The first row is headings", required=False
        )
        self.initial["headed"] = headed
        uses = [(_AS_HEADED, "As its heading says"), (_LEFT_OUT, "Leave it out")]
        for column in found.columns[:MOST_COLUMNS_OFFERED]:
            chosen = self.was.columns.get(str(column.index))
            self.fields[f"column_{column.index}"] = forms.ChoiceField(
                label=column.heading[:60] or f"Column {column.index + 1}",
                help_text=", ".join(sample[:30] for sample in column.samples),
                choices=[*uses, *fields_of(kind).items()],
                initial=_AS_HEADED if chosen is None else chosen or _LEFT_OUT,
                required=False,
            )
        self.tucked_away = ("headed", *(name for name in self.fields if name.startswith("column_")))


class RowForm(Form):
    """Corrects one row of a file, leaves it out, or puts it back as it was."""

    text = forms.CharField(
        label="The row",
        help_text="Keep a comma between its cells. Your own file is not changed.",
        max_length=10_000,
        required=False,
    )
