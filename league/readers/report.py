"""The record that a reader keeps: what became of each row, its questions and its warnings."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

from league.readers.questions import EDIT, SKIP, Answer, Question, answer_option, question_id
from league.readers.records import UnreadableFile
from league.text.names import name_key
from scoring import ScoringError
from scoring.wording import listed

if TYPE_CHECKING:
    from league.text.similar_names import Lookalikes

ANSWERED = "Left out, as answered."
SAME_AS = "same-as:"

_LONGEST_QUOTE = 60
_MOST_ROWS_NAMED = 8
_MOST_SEARCHES = 500  # for names that look alike, as each search takes longer in a larger club

Fields = Mapping[str, str]


class BadRow(ValueError):
    """Why one row cannot be read. `Report.reading` adds which row it was."""


class SkippedRow(Exception):
    """Why a row is left out on purpose. `Report.reading` records it."""


def counted(noun: str, items: Iterable[int]) -> str:
    """Either “hand 1” or “hands 1, 2 and 3”."""
    numbers = sorted(set(items))
    shown: list[object] = [*numbers]
    if len(numbers) > _MOST_ROWS_NAMED + 1:
        shown[_MOST_ROWS_NAMED:] = [f"{len(numbers) - _MOST_ROWS_NAMED} more"]
    return f"{noun}{'s' if len(numbers) > 1 else ''} {listed(map(str, shown))}"


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


class Report:
    """Collects what a reader finds, so that it can all be shown at once.

    A problem is something that cannot be read, and a question something that can be read in
    more than one way. Either stops the file from being used. A warning does not.
    """

    def __init__(
        self,
        unit: str = "Row",
        answers: Mapping[str, str] | None = None,
        known: Collection[str] = (),
    ) -> None:
        self.unit = unit
        self.is_kind_chosen = False
        self.answers = answers or {}
        self.used: dict[int, list[Fields]] = {}
        self.skipped: dict[int, str] = {}
        self.problems: list[tuple[tuple[int, ...], str]] = []
        self._known = {name_key(name): name for name in known}
        self._warnings: list[tuple[tuple[int, ...], str]] = []
        self._open: dict[str, tuple[str, Mapping[str, str], list[int]]] = {}
        self._answered: dict[str, str] = {}
        self._only_row = 0

    def use(self, row: int, fields: Fields) -> None:
        """Record something that a row was understood to say. A row may say several things."""
        self.used.setdefault(row, []).append(fields)

    def skip(self, row: int, why: str) -> None:
        """Record that a whole row is left out."""
        self.used.pop(row, None)
        self.skipped[row] = why

    def skip_and_warn(self, row: int, why: str) -> None:
        self.skip(row, why)
        self.warn(why, row)

    def pass_over(self, row: int, why: str) -> None:
        """Record that part of a row is left out. The row is skipped unless another part is used."""
        self.skipped.setdefault(row, why)

    def problem(self, cause: str, *rows: int) -> None:
        self.problems.append(self._placed(cause, rows))

    def warn(self, doubt: str, *rows: int) -> None:
        self._warnings.append(self._placed(doubt, rows))

    def ask(self, id_: str, text: str, choices: Mapping[str, str], *rows: int) -> str:
        """Return the answer to a question, or record the question as open and return "".

        `choices` gives each answer's value and its label.
        """
        if (answer := self.answers.get(id_, "")) in choices and answer != EDIT:
            self._answered[id_] = answer
            return answer
        self._open.setdefault(id_, (text, choices, []))[2].extend(rows)
        return ""

    def identify(self, name: str, row: int) -> str:
        """Return the name that is meant, and ask about one that the club does not know.

        Raises `SkippedRow` if the answer is that it is not a name.
        """
        if not (name and (self._known or self.answers)) or name_key(name) in self._known:
            return name
        id_ = question_id("name", name)
        answer = self.answers.get(id_, "")
        if (meant := self.same_as(name)) != name:
            self._answered[id_] = answer
            return meant
        if not self._known and answer != SKIP:
            return name
        choices = {"new": "It is a new name"}
        if not answer and id_ not in self._open and len(self._open) < _MOST_SEARCHES:
            choices |= {SAME_AS + like: f"It is {like}" for like in self._names_like(name)}
        choices[SKIP] = "It is not a name, so leave it out"
        text = f"{quoted(name)} is not one of the club’s names. Is it new?"
        if self.ask(id_, text, choices, row) == SKIP:
            raise SkippedRow(ANSWERED)
        return name

    def ask_which_name(self, name: str, shorter: str, row: int) -> None:
        """Ask whether a name is another with words beside it. `identify` applies the answer."""
        id_ = question_id("name", name)
        if not (self.knows(name) or self.is_skipped(id_)) and self.same_as(name) == name:
            text = f"{quoted(name)} may be {shorter}, with other words beside it. Which is it?"
            choices = {"new": f"It is {name}"}
            if not self._known or self.knows(shorter):
                choices[SAME_AS + shorter] = f"It is {shorter}"
            self.ask(id_, text, choices, row)

    def same_as(self, name: str) -> str:
        """The name that an answer gives in place of this one, or else the name itself."""
        answer = self.answers.get(question_id("name", name), "") if self.answers else ""
        meant = answer.removeprefix(SAME_AS).strip() if answer.startswith(SAME_AS) else ""
        return self._known.get(name_key(meant), name) if self._known else meant or name

    def is_skipped(self, id_: str) -> bool:
        """Whether the user has chosen to leave out the row with this id."""
        if self.answers.get(id_) == SKIP:
            self._answered[id_] = SKIP
        return self.answers.get(id_) == SKIP

    def knows(self, name: str) -> bool:
        return bool(self._known) and name_key(name) in self._known

    @contextmanager
    def reading(self, *rows: int, about: str = "") -> Iterator[None]:
        """Record a refusal as a problem of these rows, and carry on after the block."""
        try:
            yield
        except (BadRow, ScoringError) as refusal:
            self.problem(f"{about}: {refusal}" if about else str(refusal), *rows)
        except SkippedRow as reason:
            for row in rows:
                self.skip(row, str(reason))

    def on_row(self, row: int) -> "Report":
        """A view that places everything on one row, for cells that are read along it."""
        along = copy(self)
        along._only_row = row
        return along

    def __len__(self) -> int:
        return len(self.problems) + len(self._warnings) + len(self._open)

    @property
    def questions(self) -> list[Question]:
        return [
            Question(
                id_,
                *self._placed(text, tuple(rows)),
                tuple(
                    Answer(v, label, answer_option(id_, v, *rows[:1]))
                    for v, label in choices.items()
                ),
            )
            for id_, (text, choices, rows) in self._open.items()
        ]

    @property
    def answered(self) -> Mapping[str, str]:
        """The answers that this file needed."""
        return self._answered

    @property
    def warnings(self) -> tuple[str, ...]:
        return _in_order(self._warnings)

    def close(self) -> tuple[str, ...]:
        """Return the warnings, or raise `UnreadableFile` if a problem or a question is open."""
        if stops := [*self.problems, *((each.rows, each.text) for each in self.questions)]:
            raise UnreadableFile(_in_order(stops))
        return self.warnings

    @cached_property
    def _lookalikes(self) -> "Lookalikes":
        from league.text.similar_names import Lookalikes  # slow to import, and seldom needed

        return Lookalikes(self._known.values())

    def _names_like(self, name: str) -> list[str]:
        """Known names that it may be a slip for, or that it holds, as “Plucky Crown” does."""
        words = name_key(name).split()
        endings = (" ".join(words[cut:]) for cut in range(1, len(words)))
        return [*self._lookalikes.of(name), *(self._known[e] for e in endings if e in self._known)]

    def _placed(self, message: str, rows: tuple[int, ...]) -> tuple[tuple[int, ...], str]:
        rows = (self._only_row,) if self._only_row else tuple(sorted(set(rows)))
        return rows, f"{counted(self.unit, rows)}: {message}" if rows else message


def _in_order(notes: list[tuple[tuple[int, ...], str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for _, text in sorted(notes, key=lambda note: note[0][:1])))
