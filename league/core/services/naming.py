"""Names that people type, and the addresses made from them."""

import datetime as dt
import re
from collections.abc import Collection, Iterable
from itertools import chain, count
from typing import Any

from django.db.models import QuerySet
from django.utils.dateformat import format as format_date
from django.utils.text import slugify

from league.core.errors import Invalid
from league.core.queries.typed_text import as_published
from league.models.journal import current_journal
from league.text.names import MAX_NAME_LENGTH, is_suffix, name_key, tidy
from scoring.wording import spelt

_AND = r"\s*[&+/]\s*|\s+and\s+"
_BETWEEN_COLUMNS = r"\s*[,;\t]\s*|(?<=\w)\s+[-–—]\s+(?=\w+ \w)"
_RESERVED = frozenset(
    {"new", "nights", "players", "roll-of-honour", "seasons", "static"}
    # A static site makes a folder of each, and Windows has none of these.
    | {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
)


def clean_name(typed: str, field: str = "name") -> str:
    name = tidy(typed)
    if not name_key(name):
        raise Invalid("A name cannot be empty.", field)
    if len(name) > MAX_NAME_LENGTH:
        raise Invalid(f"“{name[:30]}…” is longer than {MAX_NAME_LENGTH} characters.", field)
    return name


def named(typed: str, field: str = "name") -> dict[str, str]:
    """Return the columns of a `Named` row."""
    name = clean_name(typed, field)
    return {"name": name, "name_key": name_key(name)}


def has_partners(line: str) -> bool:
    """Return whether it names more than one person, as a pair is written."""
    return len(_split(line, f"{_AND}|{_BETWEEN_COLUMNS}")) > 1


def people_in(typed: str) -> list[str]:
    """Return the names in one box. Only “&” and its like part them, and never a comma."""
    return _split(typed, _AND)


def split_pair(line: str, size: int = 2) -> tuple[str, list[str]]:
    """Return the title and the players of "Ann & Bob", "The Aces: Ann & Bob", or only a title.

    `size` is the number of players in a side.
    """
    title, _, people = line.rpartition(":")
    names = _split(people, f"{_AND}|{_BETWEEN_COLUMNS}")
    if len(names) == size + 1 and not title and names[0] == _split(people, _BETWEEN_COLUMNS)[0]:
        title, *names = names
    if len(names) == size:
        return clean_name(title, "players") if title.strip() else "", names
    if len(names) == 1 and not title:
        return clean_name(line, "players"), []
    wanted = "a pair" if size == 2 else f"a side of {spelt(size)}"
    raise Invalid(
        f"“{line[:60]}” is not {wanted}. Write it like “{example_side(size)}”.", "players"
    )


def split_team(line: str, pairs: int) -> tuple[str, list[str]]:
    """Return the title and the players of "Aces: Ann & Bob, Cat & Dan", or only a title."""
    title, _, people = line.rpartition(":")
    names = _split(people, f"{_AND}|{_BETWEEN_COLUMNS}") if title else []
    if len(names) == 2 * pairs:
        return clean_name(title, "players"), names
    if len(names) <= 2:  # a team may be called “Branch 12: Dog & Duck”
        return clean_name(line, "players"), []
    raise Invalid(
        f"“{title[:60]}” has {len(names)} players, but a team here has {2 * pairs}.", "players"
    )


def example_side(size: int) -> str:
    """Return how a side of this size is written, like "Ann & Bob"."""
    return " & ".join(("Ann", "Bob", "Cat")[:size])


def _split(text: str, between: str) -> list[str]:
    """Split a line into names, leaving a “Jr.” with the name before it."""
    names: list[str] = []
    for part in filter(None, re.split(between, text.strip(), flags=re.IGNORECASE)):
        if names and is_suffix(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def refuse_twins(names: Iterable[str], field: str) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise Invalid(
                f"“{name}” is listed twice. If they are two people, add something to tell them "
                f"apart, such as “{name} (tall)”.",
                field,
            )
        seen.add(name_key(name))


def free_slug(name: str, siblings: QuerySet[Any], fallback: str) -> str:
    journal = current_journal()
    stem = _stem(as_published(journal.club_id if journal else None, name), fallback)
    return unused_slug(
        stem, set(siblings.filter(slug__startswith=stem).values_list("slug", flat=True)), fallback
    )


def unused_slug(name: str, taken: Collection[str], fallback: str) -> str:
    stem = _stem(name, fallback)
    slugs = chain([stem], (f"{stem}-{n}" for n in count(2)))
    return next(slug for slug in slugs if slug not in taken and slug not in _RESERVED)


def _stem(name: str, fallback: str) -> str:
    return slugify(name)[:60].strip("-_") or fallback


def redated(name: str, was: dt.date, now: dt.date) -> str:
    """Return a night's name with its new date in place of the old one, if it has that."""
    for form in ("j F Y", "j M Y", "F j, Y", "Y-m-d", "jS F", "j F", "F j", "j M", "M j"):
        old = re.compile(rf"\b{re.escape(format_date(was, form))}\b")
        if old.search(name):
            return old.sub(format_date(now, form), name)[:MAX_NAME_LENGTH]
    return name
