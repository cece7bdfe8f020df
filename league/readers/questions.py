"""What a reader asks when a file could mean more than one thing, and how it is answered."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from league.text.names import name_key

SKIP = "skip"
EDIT = "edit"
NEW, ALL_NEW = "new", "all-new"
SAME_AS = "same-as:"
COUNT_OR_SKIP = {"count": "Count them", SKIP: "Leave them out"}

_LONGEST_SLUG = 40


@dataclass(frozen=True, slots=True)
class Answer:
    """One way to answer a question. `option` gives the same answer on the command line."""

    value: str
    label: str
    option: str


@dataclass(frozen=True, slots=True)
class Question:
    """A doubt that must be settled before a file is used.

    `id` is made from what the question is about and never from a row's number, so an answer
    can be kept for next week's sheet. `rows` is empty for a question about the whole file.
    """

    id: str
    rows: tuple[int, ...]
    text: str
    choices: tuple[Answer, ...]

    @property
    def with_options(self) -> str:
        """The question, and the command-line option for each answer."""
        options = (f"\n  {choice.option}  ({choice.label})" for choice in self.choices)
        return self.text + "".join(options)


def question_id(topic: str, subject: str = "") -> str:
    """An id that needs no quotes in a shell, such as `player:median`."""
    key = name_key(subject)
    slug = "-".join(re.findall(r"[^\W_]+", key))
    if slug.replace("-", " ") != key or len(slug) > _LONGEST_SLUG:
        # The slug has lost something, and two subjects must never share an answer.
        slug = f"{slug[:_LONGEST_SLUG]}-{_digest(key)}".strip("-")
    return f"{topic}:{slug}" if slug else topic


def meant_by(written: str, answers: Mapping[str, str]) -> str:
    """Return the name that an answer gives in place of this one, or else the name itself."""
    answer = answers.get(question_id("name", written), "") if answers else ""
    meant = answer.removeprefix(SAME_AS).strip() if answer.startswith(SAME_AS) else ""
    return meant or written


def row_id(cells: Sequence[str]) -> str:
    """The id of the question about a row that cannot be read, made from what the row holds."""
    words = re.findall(r"[^\s,;|]+", name_key(" ".join(cells)))
    return f"row:{_digest(' '.join(words))}"


def answer_option(id_: str, value: str, row: int = 0) -> str:
    """The command-line option that gives an answer."""
    if value == EDIT:
        return f'--edit-row "{row}=..."'
    pair = f"{id_}={value}"
    return f"--answer {pair}" if re.fullmatch(r"[\w:=-]+", pair) else f'--answer "{pair}"'


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
