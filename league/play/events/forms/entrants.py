"""Forms that add, change and withdraw an event's entrants."""

import re
from typing import Any

from django import forms
from django.db.models import QuerySet

from league.clubs.queries import doubts_about
from league.core.services.naming import example_side, split_pair
from league.http.forms import settings
from league.http.forms.base import Form, LinesField, UploadField, figure_field, name_field
from league.http.forms.editing import EditForm
from league.imports.forms.lists import ListForm
from league.limits import MAX_ENTRANTS
from league.models import Club, Entrant, Player
from league.play.events.services.entrants import MAX_HANDICAP, MAX_PAIR_LENGTH, Leaving
from league.readers.export import to_csv
from league.readers.kinds import FileKind
from league.readers.pasted import pasted_names
from league.readers.records import UnreadableFile
from league.readers.review import Outcome
from scoring.standings.fines import Marks
from scoring.wording import listed, spelt

NAMING_PAIRS = "For its pairs to have their own figures, write “Aces: Ann & Bob, Cat & Dan”."
_HEADING = re.compile(r"(?i)((first|full|team) )?(name|player|pair|team)s?( 1(?=\t))?(\t|$)")


class PlayersField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Player) -> str:
        return obj.full_name


class _PlayerField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Player) -> str:
        return obj.full_name


class ArrivalsForm(ListForm):
    """Takes entrants' names: ticked, typed, pasted or uploaded."""

    ticked = PlayersField(
        Player.objects.none(),
        label="Tick who is here",
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "ticks"}),
    )
    players = LinesField(label="Players", help_text="One name on each line.", required=False)
    file = UploadField(label="Or choose a spreadsheet", required=False)

    consequences_title = "Are these the same people?"

    def __init__(
        self,
        *args: Any,
        known: QuerySet[Player],
        pairs: bool,
        teams: bool = False,
        side_size: int = 2,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.pairs, self.teams, self.side_size = pairs, teams, side_size
        self.side_noun = "pair" if side_size == 2 else "side"
        if teams:
            self.fields["players"].label = "Teams"
            self.fields["players"].help_text = f"One team on each line. {NAMING_PAIRS}"
        if pairs or teams or not known.exists():
            del self.fields["ticked"]
        else:
            self.fields["ticked"].queryset = known  # type: ignore[attr-defined]
            self.fields["players"].label = "New players"
            self.fields["players"].widget.attrs["rows"] = 3
        if pairs:
            del self.fields["file"]
            self.fields["players"].label = f"{self.side_noun.capitalize()}s"
            self.fields[
                "players"
            ].help_text = f"One {self.side_noun} on each line, like “{example_side(side_size)}”."

    def clean(self) -> dict[str, Any]:
        """Collect the names. Columns and headings, pasted or in a file, are read as a roster is."""
        data = self.cleaned_data
        typed = data.get("players", [])
        headed = bool(typed) and _HEADING.match(typed[0]) is not None
        if self.pairs:
            return data | {"players": pasted_names(typed[1:] if headed else typed, pairs=True)}
        if headed or any("\t" in line for line in typed):
            typed = self.read(
                "players", self.data["players"].encode(), FileKind.ROSTER, "players"
            ).players
        elif not (self.teams and any(":" in line for line in typed)):  # its commas part pairs
            typed = self._without_headings(pasted_names(typed))
        if data.get("file"):
            typed = [*typed, *self.read("file", data["file"], FileKind.ROSTER, "players").players]
            # A browser forgets the file if the form comes back, so its names go in the box.
            if typed:
                self.resubmit_with(players="\n".join(typed))
        return data | {"players": list(typed)}

    def _without_headings(self, names: list[str]) -> list[str]:
        """Return the names, asking first about any line that may be a heading, like “Reserves”."""
        try:
            review = self.review(to_csv([["Name"], *([name] for name in names)]), FileKind.ROSTER)
        except UnreadableFile:
            return names
        self.ask([each for each in review.questions if each.id.startswith("heading:")], "players")
        skipped = (row for row in review.rows if row.outcome is Outcome.SKIPPED)
        left_out = {row.number - 2 for row in skipped} if review.answered else set()
        return [name for index, name in enumerate(names) if index not in left_out]

    def names_are_clear(self, club: Club) -> bool:
        """Return whether to go on, asking first about names that resemble others."""
        typed = self.cleaned_data["players"]
        if self.teams:
            return True
        doubts = []
        if self.pairs:
            sides = [split_pair(line, self.side_size) for line in typed]
            typed = [name for _, names in sides for name in names]
            if titles := [title for title, names in sides if not names]:
                doubts.append(
                    f"Each of these will be a whole {self.side_noun}’s name: "
                    f"{listed(titles[:12])}. If they are people, write {spelt(self.side_size)} on "
                    f"a line, like “{example_side(self.side_size)}”."
                )
        return self.agreed_to(doubts + doubts_about(club, typed[: 2 * MAX_ENTRANTS]))

    def names(self) -> list[str]:
        ticked = [player.full_name for player in self.cleaned_data.get("ticked", ())]
        return [*ticked, *self.cleaned_data["players"]]


class EntrantChoice(forms.TypedChoiceField):
    def __init__(self, entrants: list[Entrant], **options: Any) -> None:
        by_id = {str(entrant.pk): entrant for entrant in entrants}
        choices = [("", "Choose…"), *((pk, entrant.name) for pk, entrant in by_id.items())]
        super().__init__(choices=choices, coerce=by_id.get, empty_value=None, **options)


class DoorForm(ArrivalsForm):
    """Adds entrants or spares from the check-in page."""

    spare = forms.BooleanField(
        label="They are spares: unranked, and seated only to fill a table", required=False
    )


class EntrantForm(EditForm):
    players = forms.CharField(
        help_text="Change a name to bring in a substitute.",
        max_length=MAX_PAIR_LENGTH,
    )
    card = figure_field(
        "Card number",
        MAX_ENTRANTS,
        least=1,
        required=False,
        help_text="If someone else has that number, the two exchange.",
    )
    stays_at = figure_field(
        "Stays at table",
        MAX_ENTRANTS,
        least=1,
        required=False,
        help_text="For someone who cannot move about. It holds from the next round drawn.",
    )
    handicap = figure_field(
        "Handicap",
        MAX_HANDICAP,
        help_text="The points that they start a game on. Partners average theirs.",
    )
    ranked = forms.BooleanField(label="Ranked. Untick this for a spare", required=False)

    def __init__(self, *args: Any, entrant: Entrant) -> None:
        columns = ("card", "stays_at", "handicap", "ranked")
        initial = {name: getattr(entrant, name) for name in columns}
        event, names = entrant.event, [player.name for player in entrant.players]
        size = event.options.tables.seats_a_side
        people = ", ".join(" & ".join(names[n : n + size]) for n in range(0, len(names), size))
        initial["players"] = ": ".join(filter(None, [entrant.title, people]))
        super().__init__(*args, initial=initial)
        if event.kind.entrant == "player":
            del self.fields["players"]
            if entrant.player:
                hint = "This corrects their name on every page. It does not bring in someone else."
                self.fields["name"] = name_field(
                    "Name", initial=entrant.player.full_name, help_text=hint
                )
                self.order_fields(["name"])
        else:
            self.fields["players"].label = f"The {event.entrant_noun}"
        if event.kind.entrant == "team":
            self.fields["players"].help_text = NAMING_PAIRS
        if event.takes_stand_ins:
            self.fields["stands_in_for"] = _PlayerField(
                event.club.players.exclude(entries=entrant).order_by("name_key"),
                label="Plays in place of",
                help_text="For a substitute. That player has their points for the season.",
                empty_label="Nobody",
                initial=entrant.stands_in_for_id,
                required=False,
            )
        if (prizes := entrant.event.pot_holder.prizes) and prizes.charges:
            self.fields |= settings.fields_for(entrant.marks or Marks())
            self.tucked_title = "Fines and stakes that are not in the hands"
            self.tucked_away = tuple(Marks().as_dict())

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        marks = {"marks": settings.read_into(Marks(), data)} if self.tucked_away else {}
        plain = ("stays_at", "handicap", "ranked", "stands_in_for")
        return {name: data[name] for name in plain if name in data} | marks


class LeavingForm(Form):
    """Asks what becomes of a leaver's unfinished game."""

    game = forms.ChoiceField(
        label="What becomes of it",
        choices=Leaving,
        widget=forms.RadioSelect,
        initial=Leaving.AFTER_IT.value,
    )
    substitute = forms.CharField(
        label="The substitute, if there is one",
        help_text="Someone new, or someone who is sitting out.",
        max_length=MAX_PAIR_LENGTH,
        required=False,
    )
    spare = forms.BooleanField(label="Leave a new substitute out of the standings", required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("substitute") and data.get("game") != Leaving.SUBSTITUTE:
            self.add_error("game", "You have named a substitute. Choose that, or clear the name.")
        return data
