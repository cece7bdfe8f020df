"""How stored text refers to a row: `[[player:12]]`. A name is then stored once, in its own row."""

import re
from collections.abc import Callable, Mapping
from typing import Any

PLAYER, FULL_NAME, FORMER_NAME, SIGN_UP = "player", "full-name", "formername", "signup"
MENTION = re.compile(r"\[\[([a-z-]+):(\d{1,18})\]\]")


class Marked(str):
    """Text whose mentions are Upcard's own, and not something that a user typed."""


def mention(kind: str, pk: int) -> Marked:
    return Marked(f"[[{kind}:{pk}]]")


def id_in(text: str) -> int:
    """Return the id in a mention, or 0 if there is none, as when a restore found its row gone."""
    return int(found[2]) if (found := MENTION.fullmatch(text)) else 0


def escaped(typed: str) -> str:
    """Escape what a user typed, so that it can never pass for a mention."""
    return re.sub(r"\[(?=\[[a-z-]+:\d)", "[ ", typed)


def marker(names: Mapping[str, str]) -> Callable[[str], Marked]:
    """Return a function that replaces each of these names with its mention.

    The longest name wins, so “Ann” is not found in “Ann Smith”. A name of one word must match in
    case too, or “will” would be Will.
    """
    folded = {name.lower(): mark for name, mark in names.items()}
    options = [
        f"(?i:{re.escape(name)})" if " " in name else re.escape(name)
        for name in sorted(names, key=len, reverse=True)
    ]
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(options) or '(?!)'})(?!\w)")

    def mark(typed: str) -> Marked:
        return Marked(
            pattern.sub(lambda name: folded.get(name[0].lower(), name[0]), escaped(typed))
        )

    return mark


def replaced(value: Any, by: Callable[[str, int], str]) -> Any:
    """Return text, or any JSON, with each mention replaced by `by(kind, id)`."""
    if isinstance(value, str):
        return MENTION.sub(lambda found: by(found[1], int(found[2])), value)
    if isinstance(value, dict):
        return {key: replaced(part, by) for key, part in value.items()}
    return [replaced(part, by) for part in value] if isinstance(value, list) else value
